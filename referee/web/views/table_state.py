"""What the table page's scripts are told: every round's schedule and scores, by seat id."""

from typing import Any

from referee.rules.model.adjustments import ADJUSTMENT_RULES, FOR_GOING_OUT, adjustments_played
from referee.rules.model.contract import contract_in_brief
from referee.rules.rulings.buy import no_buying_faults
from referee.scoring.codec import encode
from referee.scoring.events import End, Scores
from referee.scoring.match import Entry, Match
from referee.scoring.sheet import RoundSheet, Sheet
from referee.wording.log import adjustment_label, log_line


def table_state(sheet: Sheet) -> dict[str, Any]:
    match = sheet.match
    scores = match.of_kind(Scores)
    return {
        "id": match.id,
        "version": match.version,
        "playing": sheet.status == "playing",
        "hasRounds": sheet.final_totals is None,
        "ends": [entry.key for entry in match.of_kind(End)],
        "players": [{"id": s, "name": sheet.name(s)} for s in sheet.seats],
        "rounds": [_round(sheet, round, scores) for round in sheet.rounds],
        "undo": _undo(match),
    }


def _undo(match: Match) -> dict[str, Any] | None:
    if not (latest := match.latest_undoable):
        return None
    line = log_line(match, latest)
    return {"key": latest.key, "label": line.text, "by": line.author, "device": latest.device}


def _round(sheet: Sheet, round: RoundSheet, scores: list[Entry[Scores]]) -> dict[str, Any]:
    settings = round.rules.settings
    playing = [seat for seat in sheet.seats if seat in round.playing]
    return {
        "number": round.number,
        "contract": contract_in_brief(round.rules.contract),
        "playing": [] if round.skipped else playing,
        "out": round.hands.out,
        "nobodyOut": round.hands.nobody_out,
        "hands": {
            seat: {"points": hand.points, "cards": encode(hand.cards), "sum": hand.sum}
            for seat, hand in round.hands.by_seat.items()
        },
        # So that the page can reopen the round for an undo that is still waiting.
        "scores": [
            {"key": e.key, **encode(e.event)} for e in scores if e.event.round == round.number
        ],
        "adjustments": [
            {
                "seat": a.seat,
                "points": a.points,
                "key": a.key,
                "label": adjustment_label(a.rule, a.note),
            }
            for a in round.adjustments
        ],
        "buying": not no_buying_faults(round.rules),
        "buys": round.buys,
        "buysLeft": {seat: sheet.buys_left(round, seat) for seat in playing},
        "values": dict(settings.values),
        "bonuses": [
            {
                "rule": rule,
                "label": ADJUSTMENT_RULES[rule].label,
                "points": points,
                "forOut": rule in FOR_GOING_OUT,
            }
            for rule, points in adjustments_played(settings).items()
        ],
    }

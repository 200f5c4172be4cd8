"""What the Referee screen's scripts are told about the round that it rules on."""

from typing import Any

from referee.rules.model.cards import EVERY_CARD, RANKS, Card
from referee.rules.model.profile import Rules
from referee.scoring.codec import encode
from referee.scoring.sheet import RoundSheet, Sheet
from referee.web.views.seats import seat_marks
from referee.wording.questions import question_rules


def round_state(rules: Rules) -> dict[str, Any]:
    """Of a game alone, whose players are known only by their places."""
    settings = rules.settings
    names = [f"Player {number}" for number in range(1, (rules.player_count or 4) + 1)]
    return {
        "where": {
            "profile": rules.profile.id,
            "round": rules.round,
            "player_count": rules.player_count,
        },
        "deal": rules.deal,
        "slots": [
            {"title": slot.in_words().capitalize(), **slot._asdict()} for slot in rules.contract
        ],
        "exact": settings.opening_sizes == "exact",
        "smallest": min(rules.smallest("set"), rules.smallest("run")),
        "wilds": [str(card) for card in (*EVERY_CARD, *map(Card, RANKS)) if rules.is_wild(card)],
        "rules": question_rules(rules),
        "players": [{"id": name, "name": name} for name in names],
        "first": names[0],
        "table": [],
        "buys": settings.buys,
        # The facts about a discard that can change a verdict under these rules.
        "matters": {
            "buys": settings.buy_on_turn and rules.buys_left(0, 0) != 0,
            "stock": settings.stock_runs_out == "round_ends"
            or (settings.buy_needs_stock and settings.extra_cards > 0),
            "last": not settings.consecutive_buys,
            "down": not settings.buy_after_opening,
            "wild": not settings.discard_wilds,
        },
    }


def referee_state(sheet: Sheet, round: RoundSheet | None = None) -> dict[str, Any]:
    """Of a match's latest round, or of the one given."""
    round, marks = round or sheet.latest_round, seat_marks(sheet)
    return round_state(round.rules) | {
        "where": {"match": sheet.match.id, "round": round.number},
        "version": sheet.match.version,
        "first": round.first,
        "players": [
            {"id": seat, "name": sheet.name(seat), **marks[seat]._asdict()}
            | {"down": seat in round.opened, "barred": sheet.why_barred(round, seat)}
            for seat in round.playing
        ],
        "table": [
            {"id": t.id, "player": t.seat, "cards": encode(t.meld.cards)} for t in round.table
        ],
    }

"""What the Referee screen's scripts are told about a round, and about a match."""

from typing import Any

from referee.rules.model.contract import contract_in_brief
from referee.rules.model.profile import Rules
from referee.scoring.sheet import RoundSheet, Sheet


def round_state(rules: Rules) -> dict[str, Any]:
    return {
        "number": rules.round,
        "contract": contract_in_brief(rules.contract),
        "slots": [[slot.in_words().capitalize(), *slot] for slot in rules.contract],
        "exact": rules.settings.opening_sizes == "exact",
    }


def referee_state(sheet: Sheet) -> list[dict[str, Any]]:
    """Each round so far, since a dispute can outlast its round. The last is being played."""
    return [_match_round(sheet, round) for round in sheet.rounds[: sheet.latest_round.number]]


def _match_round(sheet: Sheet, round: RoundSheet) -> dict[str, Any]:
    return round_state(round.rules) | {
        "match": sheet.match.id,
        "first": sheet.name(round.first),
        "players": [
            {
                "id": seat,
                "name": sheet.name(seat),
                "opened": seat in round.opened,
                "barred": sheet.why_barred(round, seat),
            }
            for seat in round.playing
        ],
        "table": [
            {"id": t.id, "player": sheet.name(t.seat), "cards": list(map(str, t.meld.cards))}
            for t in round.table
        ],
    }

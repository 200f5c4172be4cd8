"""Turning a request into an entry, or refusing it. A module for each family of entry types."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from referee.scoring.checks import extras, flow, scores, seating, table
from referee.scoring.checks.draft import Data, Draft
from referee.scoring.match import Entry
from referee.scoring.sheet import Sheet

_CHECKS: dict[str, Callable[[Draft], Data]] = {
    "scores": scores.check_scores,
    "totals": scores.check_totals,
    "buy": extras.check_buy,
    "adjust": extras.check_adjust,
    "undo": flow.check_undo,
    "end": flow.check_end,
    "skip": flow.check_skip,
    "rule": flow.check_rule,
    "game": flow.check_game,
    "join": seating.check_join,
    "sit_out": seating.check_sit_out,
    "leave": seating.check_leave,
    "seats": seating.check_seats,
    "open": table.check_open,
    "layoff": table.check_play,
    "swap": table.check_play,
    "ruling": table.check_ruling,
    "overrule": table.check_overrule,
}


def draft_entry(sheet: Sheet, request: Mapping[str, Any], at: datetime) -> Entry:
    """The entry that a well-formed request adds to this sheet's match."""
    draft = Draft(sheet, request, at)
    data = _CHECKS[request["type"]](draft)
    draft.settle_objections()
    return draft.entry(data)

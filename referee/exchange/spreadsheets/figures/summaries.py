"""Leaving out what is kept beside the matches: standings, trophy counts, the cards' values."""

import re
from collections import Counter, defaultdict
from datetime import date

from referee.exchange.pad import PadMatch
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.layout.patterns import LARGEST_COUNT, share_of_rounds
from referee.exchange.spreadsheets.layout.tables import SCORED, Draft, Line, Table
from referee.scoring.names import name_key

_SUMMARY = re.compile(
    r"\b(?:overall|summary|all[ -]?time|lifetime|leaderboard|league table|stats|statistics"
    r"|averages|trophies|trophy count|card values|kitty)\b",
    re.IGNORECASE,
)
_CARD = re.compile(
    r"\b(?:aces?|kings?|queens?|jacks?|jokers?|faces?|courts?|pictures?|wilds?|deuces?|twos|tens"
    r"|cards?|others?)\b|^(?:\d+|[AKQJ])(?:s|\W+(?:\d+|[AKQJ]))*$",
    re.IGNORECASE,
)
_Result = frozenset[tuple[str, int]]  # each player's name key and final total


def is_side_table(table: Table, alone: bool = False) -> bool:
    """Whether a table with no rounds holds counts, the cards' values or a summary.

    If it is `alone` in its file, small numbers may be a match, so long as they look like one.
    """
    numbered = [line for line in table.lines if any(line.values)]
    if table.given or not numbered or any(line.role == "round" for line in numbered):
        return False
    lines = [line for line in numbered if line.role in (*SCORED, "total")]
    largest = max((abs(value or 0) for line in lines for value in line.values), default=0)
    if largest > LARGEST_COUNT:
        return _is_summary(table, lines, alone)
    totals = any(line.role == "total" or (line.facts.date and not lines[1:]) for line in lines)
    like_a_match = totals or share_of_rounds([line.values for line in lines]) >= 0.75
    return not (alone and like_a_match and largest > 1)  # 1 and 0 are a win and a loss


def _is_summary(table: Table, lines: list[Line], alone: bool) -> bool:
    like_rounds = sum(line.role == "unlabelled" or line.values.count(0) == 1 for line in lines)
    if like_rounds > 2 or table.facts.date or any(x.facts.date or x.facts.match for x in lines):
        return False
    cards = sum(bool(_CARD.search(name.text)) for name in table.names)
    summary = not alone and _SUMMARY.search(f"{table.facts.title} {table.names[0].sheet}")
    return bool(summary) or 3 * cards > 2 * len(table.names)


def without_summaries(
    found: list[tuple[PadMatch, Draft]], report: Report
) -> list[tuple[PadMatch, Draft]]:
    """Leave out final or running totals that only restate or add up the file's other matches."""
    alike: dict[_Result, list[tuple[int, date | None]]] = defaultdict(list)
    for match, draft in found:
        if match.rounds:
            alike[_result(match)].append((draft.detail, match.played_on))
    kept = []
    everything: Counter[str] = Counter()
    for match, draft in found:
        fuller = (day for detail, day in alike[_result(match)] if detail > draft.detail)
        same_day = (not match.played_on or day in (None, match.played_on) for day in fuller)
        if not draft.exported and any(same_day):
            report.warn(f"The totals at cell {draft.place} repeat another match and were left out.")
        else:
            kept.append((match, draft))
            everything.update(dict(_result(match)))
    matches = []
    for match, draft in kept:
        # A grand total is half of everything, itself included. One or two may be added up wrongly.
        halves = sum(0 < 2 * total == everything[name] for name, total in _result(match))
        alone = not match.rounds and not match.played_on and not draft.exported
        if alone and len(kept) > 2 and halves >= max(2, len(match.players) / 2):
            place = draft.lines[0].cells[0].place
            report.warn(f"The totals at cell {place} add up the other matches and were left out.")
        else:
            matches.append((match, draft))
    return matches


def _result(match: PadMatch) -> _Result:
    return frozenset(zip(map(name_key, match.players), match.final_totals, strict=True))

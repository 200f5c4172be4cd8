"""Tables in which each line is a whole match, known by its final totals."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import median

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.dates import date_in, is_year, names_a_time
from referee.exchange.spreadsheets.cells.labels import round_number
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.cells.values import is_dash, number_in
from referee.exchange.spreadsheets.layout.facts import Facts
from referee.exchange.spreadsheets.layout.patterns import (
    LARGEST_COUNT,
    RUN_OF_TOTALS,
    share_worked_out,
    starts_over,
    steps,
)
from referee.exchange.spreadsheets.layout.tables import Draft, Line, Table
from referee.rules.model.setting_tables import FEWEST_PLAYERS

_LARGE_FOR_A_HAND = 100
_MOST_FOOTERS = 5


def whole_matches(table: Table, report: Report) -> list[Draft]:
    """A match for each line; or none if the lines are rounds, even ones called `Game 1`."""
    lines = [line for line in table.lines if line.is_scored]
    footers = _footers(lines)
    lines = lines[: len(lines) - len(footers)]
    unlabelled = bool(lines) and not any(line.role == "round" for line in lines)
    # Numbered lines that each have a day of their own may be numbered matches.
    days = _days(line for line in lines if line.label.isdigit())
    may_be_matches = unlabelled or len(days) > max(1, len(lines) / 2)
    told = report.choices.scores == "totals"
    marked = any(line.mark in ("start", "join") for line in lines)
    if may_be_matches and (told or (not marked and _are_whole_matches(lines, table, report))):
        _settle_footers(footers, lines, report)
        return _one_match_a_line(table, report)
    if unlabelled:
        _number_games(lines)
    return []


def _footers(lines: list[Line]) -> list[Line]:
    """The last few lines, if they alone have no date or number."""
    dates = (line.facts.date and date_in(line.facts.date.text) for line in lines)
    keys = list(zip(dates, (re.sub(r"\D", "", line.facts.match) for line in lines), strict=True))
    keyed = list(takewhile(any, keys))
    few = len(lines) - len(keyed) <= min(len(keyed), _MOST_FOOTERS)
    alone = len(keyed) > 1 and not any(map(any, keys[len(keyed) :]))
    return lines[len(keyed) :] if few and alone else []


def _settle_footers(footers: list[Line], matches: list[Line], report: Report) -> None:
    """What counts the matches above it, or is worked out from them, is no match."""
    above = [line.values for line in matches]
    for line in (line for line in footers if not line.mark):
        counts = all(0 <= (value or 0) <= min(len(matches), LARGEST_COUNT) for value in line.values)
        if counts or share_worked_out(line.values, above) == 1:
            line.role = "aside"
        elif is_year(line.facts.date.text) if line.facts.date else line.label or line.facts.title:
            report.warn(f"Cells {line.span} have no day or number, but were read as a match.")


def _number_games(lines: list[Line]) -> None:
    """Some families call each round a game."""
    named = [line for line in lines if line.facts.match]
    changes = sum(a.facts.match != b.facts.match for a, b in pairwise(named))
    if changes + 1 > 0.75 * len(lines):
        numbers = [round_number(re.sub(r"\D", "", line.facts.match)) for line in named]
        counts_on = len(_days(named)) > 1 and 1 not in numbers  # through several matches
        for line, number in zip(named, numbers, strict=True):
            line.role, line.number = "round", None if counts_on else number
            line.facts = line.facts._replace(match="")


def _are_whole_matches(lines: list[Line], table: Table, report: Report) -> bool:
    """Whether lines with no round's label are final totals, in which nobody has a zero."""
    keyed = sum(any(line.facts[:3]) for line in lines)  # by a date, a match or a title
    alike = [(a, b) for a, b in pairwise(lines) if not b.facts.differs_from(a.facts)]
    apart = 1 < len(lines) == keyed and 2 * len(alike) < len(lines)
    if apart and _are_days_of_play(lines):
        return True
    went_out = _with_a_zero(lines, dashes_absent=apart and bool(_days(lines)))
    rises = _rises(pairwise(lines) if apart else alike)
    rising = min(rises, default=-1) >= 0
    running = rising and (went_out or rises.count(0) > apart)  # one total may repeat by chance
    if 2 * went_out > len(lines) or running or _start_over(lines):
        return False
    if len(lines) == 1:
        return not any(line.role == "total" for line in table.lines)
    if apart or all(names_a_time(line.label) for line in lines):
        return _are_large(lines) or not _one_is_blank(lines) or _ask(lines[0], report)
    if report.choices.scores or rising or not _are_large(lines):
        return False
    return (2 * keyed > len(lines) and not went_out) or _ask(lines[0], report)


def _are_days_of_play(lines: list[Line]) -> bool:
    """Whether the lines have dates, and either large numbers or no sign of anyone going out."""
    days = len(_days(lines))
    went_out = _with_a_zero(lines, True) or (_one_is_blank(lines) and 3 * days <= len(lines))
    return days > 0 and (_are_large(lines) or not went_out)


def _days(lines: Iterable[Line]) -> set[str]:
    return {line.facts.date.text for line in lines if line.facts.date}


def _are_large(lines: list[Line]) -> bool:
    return median([abs(v) for line in lines for v in line.values if v] or [0]) >= _LARGE_FOR_A_HAND


def _one_is_blank(lines: list[Line]) -> bool:
    """One blank or x in most lines may be whoever went out, or whoever was away."""
    return 2 * sum(line.values.count(None) == 1 for line in lines) > len(lines)


def _ask(line: Line, report: Report) -> bool:
    question = (
        f"Nobody has 0 in cells {line.span}. "
        "Are those one round's points, or the final totals of a whole match?"
    )
    return (report.choices.scores or report.ask("scores", question, "rounds", "totals")) == "totals"


def _with_a_zero(lines: list[Line], dashes_absent: bool) -> int:
    zeros = ([cell.text for cell in line.cells if number_in(cell.text) == 0] for line in lines)
    return sum(any(not (dashes_absent and is_dash(text)) for text in texts) for texts in zeros)


def _start_over(lines: list[Line]) -> bool:
    return any(starts_over(lines[max(at - RUN_OF_TOTALS, 0) : at], x) for at, x in enumerate(lines))


def _rises(pairs: Iterable[tuple[Line, Line]]) -> list[int]:
    return [rise for a, b in pairs for rise in steps(a.values, [v or None for v in b.values])]


def _one_match_a_line(table: Table, report: Report) -> list[Draft]:
    drafts = []
    caption = Facts()
    several = sum(line.is_scored for line in table.lines) > 1
    for line in table.lines:
        if line.role == "text":
            caption = line.facts
        elif line.is_scored:
            title = Facts(title=line.label if line.role == "unknown" else "")
            facts = line.facts.over(title).over(caption).over(table.facts)
            totals = _without_absentees(line, table, report) if several else line
            drafts.append(Draft(table.names, facts, totals=totals))
        elif any(line.values):
            report.say(f"Cells {line.span} were not read as a match.")
    return drafts


def _without_absentees(line: Line, table: Table, report: Report) -> Line:
    """Where every match has a cell for everyone, a total of 0 is someone who was not there."""
    cells = list(line.cells)
    for seat, cell in enumerate(cells if sum(map(bool, line.values)) >= FEWEST_PLAYERS else ()):
        if line.values[seat] == 0 and not is_dash(cell.text):
            total = f"{quoted(table.names[seat].text)} has a total of 0 in cell {cell.place}"
            report.warn(f"{total}, and was taken to have missed that match.")
            cells[seat] = cell._replace(text="")
    return replace(line, cells=cells)

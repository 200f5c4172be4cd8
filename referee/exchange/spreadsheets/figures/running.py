"""Telling each round's points from running totals."""

import re
from itertools import pairwise
from math import factorial, prod

from referee.exchange.pad import Scores
from referee.exchange.spreadsheets.cells.report import Report, ambiguous
from referee.exchange.spreadsheets.figures.scores import Figures
from referee.words import counted

# Points that only ever rise, this many times running, are not chance.
_CONVINCING_RISES = 15
# The odds against each round's points happening to come in rising order.
_CONVINCING_ODDS, _DOUBTFUL_ODDS, _SLIGHT_ODDS = 100_000, 100, 8
_TOO_LARGE_FOR_A_HAND = 200
_SAYS_RUNNING = re.compile(r"\b(?:running|cumulative)\b", re.IGNORECASE)
_Lines = list[list[int | None]]


def settle(matches: list[Figures], choice: Scores | None, report: Report) -> list[bool]:
    """Whether each match is in running totals: by its own figures, or like the file's others."""
    found = [_evidence(match) for match in matches]
    shown = {kind for kind in found if kind}
    running = []
    for match, kind in zip(matches, found, strict=True):
        if len(match.played) < 2 or match.draft.exported:
            kind = "rounds"
        elif choice in ("rounds", "running") and (len(shown) < 2 or not kind):
            kind = choice
        elif not kind and len(shown) == 1:
            (kind,) = shown
        elif not kind:
            first, last = match.lines[0].cells[0]._replace(sheet=""), match.lines[-1].cells[-1]
            question = (
                f"Are the scores in cells {first.place} to {last.place} each round's points, "
                "or running totals?"
            )
            raise ambiguous("scores", question, "rounds", "running")
        running.append(kind == "running")
    with_rounds = sum(bool(match.rounds) for match in matches)
    for count, what in (
        (with_rounds - sum(running), "each round's points"),
        (sum(running), "running totals"),
        (len(matches) - with_rounds, "final totals alone"),
    ):
        if count:
            share = "" if count == len(matches) else f" in {counted(count, 'match', 'matches')}"
            report.say(f"Scores were read as {what}{share}.")
    return running


def differences(rounds: list[list[int | None]]) -> list[list[int | None]]:
    """Each round's points from running totals, where a zero or a dash marks going out."""
    zeros_are_totals = _zeros_are_totals(rounds)
    totals = [0] * len(rounds[0])
    points = [list(line) for line in rounds]
    for line in points:
        for seat, now in enumerate(line):
            if now is not None and (now or zeros_are_totals):
                line[seat], totals[seat] = now - totals[seat], now
    return points


def _zeros_are_totals(rounds: _Lines) -> bool:
    """With bonuses a total can pass through 0, on a sheet that writes out whoever went out."""
    pairs = [
        (last, now)
        for column in zip(*rounds, strict=True)
        for last, now in pairwise([0, *column])
        if last is not None and now is not None
    ]
    written_out = [now - last for last, now in pairs if now and now <= last]
    marks = sum(now == 0 < last for last, now in pairs)
    return any(written_out) and len(written_out) > marks


def _evidence(match: Figures) -> Scores | None:
    """One player goes out of a round: they score zero, and their running total stands still."""
    rounds = match.played
    if len(rounds) < 2 or match.draft.exported:
        return None
    columns = [
        [value for value in column if value is not None] for column in zip(*rounds, strict=True)
    ]
    lean = sum(
        (total == sum(column)) - (total == next((v for v in column[::-1] if v), 0))
        for total, column in zip(match.totals, columns, strict=False)
    )
    if lean:
        return "rounds" if lean > 0 else "running"
    steps = [now - last for column in columns for last, now in pairwise(column)]
    falls = sum(step < 0 for step in steps)
    zeros = sum(map(_one_went_out, rounds[1:]))
    changes = [
        [None if now is None else now - (last or 0) for last, now in zip(a, b, strict=True)]
        for a, b in pairwise(rounds)
    ]
    stills = sum(map(_one_went_out, changes))
    if _odds_of_rising(columns) >= _CONVINCING_ODDS:
        return "running"
    if falls:
        one_bonus = falls > 2 and len({step for step in steps if step < 0}) == 1
        if stills > zeros and 2 * stills > len(changes) and (5 * falls <= len(steps) or one_bonus):
            return "running"
        nearly_rising = 10 * falls <= len(steps) and 2 * zeros < len(changes)
        if not (
            nearly_rising or _zeros_hide_a_rise(columns) or _bonuses_hide_a_rise(rounds, changes)
        ):
            return "rounds"
        return "running" if _SAYS_RUNNING.search(match.draft.facts.title) else None
    if _SAYS_RUNNING.search(match.draft.facts.title):
        return "running"
    if zeros == len(changes):
        return "rounds" if stills < zeros else None
    stands_still = all(0 in line for line in changes[:-1]) and 0 in steps
    never_zero = any(0 not in line and None not in line for line in rounds)
    if never_zero and (stands_still or stills > zeros or len(steps) >= _CONVINCING_RISES):
        return "running"
    return None


def _one_went_out(line: list[int | None]) -> bool:
    """With no zero, a lone blank or a lone bonus marks who did."""
    bonuses = sum(value < 0 for value in line if value)
    return line.count(0) == 1 or (0 not in line and line.count(None) + bonuses == 1)


def _rises(columns: list[list[int]]) -> list[bool]:
    """Whether each score is above that player's last, the zeros for going out aside."""
    return [now > last for column in columns for last, now in pairwise(filter(None, column))]


def _odds_of_rising(columns: list[list[int]]) -> int:
    """How unlikely it is that points only rise, as these do. 1 if they don't."""
    if not all(_rises(columns)):
        return 1
    return prod(factorial(len(column) - column.count(0)) for column in columns)


def _bonuses_hide_a_rise(rounds: _Lines, changes: _Lines) -> bool:
    """Whether these may be running totals that fall by a bonus for the player who went out."""
    if not all(map(_one_went_out, changes)) or not _one_went_out(rounds[0]):
        return False
    if not all(map(_one_went_out, rounds)):
        return True
    # A total that stays below zero looks like going out again, but for changing every time.
    written, fallen = (
        {v for line in lines for v in line if v and v < 0} for lines in (rounds, changes)
    )
    return len(written) > 1 and len(written) >= len(fallen)


def _zeros_hide_a_rise(columns: list[list[int]]) -> bool:
    """Whether these may be running totals with a zero or a dash for the player who went out."""
    rises = _rises(columns)
    if len(rises) >= 10 and 10 * rises.count(False) <= len(rises):
        return True
    large = any(value >= _TOO_LARGE_FOR_A_HAND for column in columns for value in column)
    return _odds_of_rising(columns) >= (_SLIGHT_ODDS if large else _DOUBTFUL_ODDS)

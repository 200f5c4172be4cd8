"""Telling each round's points from running totals."""

import re
from collections import Counter
from itertools import pairwise
from math import factorial, prod

from referee.exchange.pad import Scores
from referee.exchange.spreadsheets.cells.report import Report, ambiguous, in_how_many
from referee.exchange.spreadsheets.layout.tables import Draft, Line

# Points that only ever rise, this many times running, are not chance.
_CONVINCING_RISES = 15
# The odds against each round's points happening to come in rising order.
_CONVINCING_ODDS, _DOUBTFUL_ODDS, _SLIGHT_ODDS = 100_000, 100, 8
_TOO_LARGE_FOR_A_HAND = 200
_SAYS_RUNNING = re.compile(r"\b(?:running|cumulative)\b", re.IGNORECASE)
_DETAILS = ("final totals alone", "running totals", "each round's points")
_Lines = list[list[int | None]]


def mark_running_totals(drafts: list[Draft], choice: Scores | None, report: Report) -> None:
    """Mark the matches in running totals: by their own figures, or like the file's others."""
    judged = [draft for draft in drafts if len(_played(draft)) > 1 and not draft.exported]
    found = [_evidence(draft) for draft in judged]
    shown = {kind for kind in found if kind}
    for draft, kind in zip(judged, found, strict=True):
        if choice in ("rounds", "running") and (len(shown) < 2 or not kind):
            kind = choice
        elif not kind and len(shown) == 1:
            (kind,) = shown
        elif not kind:
            span = draft.rounds[0].cells[0].span_to(draft.rounds[-1].cells[-1])
            question = f"Are the scores in cells {span} each round's points, or running totals?"
            raise ambiguous("scores", question, "rounds", "running")
        draft.running = kind == "running"
    for detail, count in sorted(Counter(draft.detail for draft in drafts).items(), reverse=True):
        report.say(f"Scores were read as {_DETAILS[detail]}{in_how_many(count, len(drafts))}.")


def _played(draft: Draft) -> _Lines:
    return [line.values for line in draft.rounds if set(line.values) != {None}]


def to_points(rounds: list[Line]) -> None:
    """Turn running totals into each round's points. A zero or a dash marks going out."""
    zeros_are_totals = _zeros_are_totals([line.values for line in rounds])
    totals = [0] * len(rounds[0].cells)
    for line in rounds:
        for seat, now in enumerate(line.values):
            if now is not None and (now or zeros_are_totals):
                line.values[seat], totals[seat] = now - totals[seat], now
    while len(rounds) > 1 and set(rounds[-1].values) == {0}:
        rounds.pop()  # formulas carry the totals on through rounds not yet played


def _zeros_are_totals(rounds: _Lines) -> bool:
    """With bonuses a total can pass through 0, on a sheet that writes out whoever went out."""
    pairs = [pair for column in zip(*rounds, strict=True) for pair in pairwise([0, *column])]
    written_out = [now - last for last, now in pairs if now and last is not None and now <= last]
    marks = sum(now == 0 < (last or 0) for last, now in pairs)
    return any(written_out) and len(written_out) > marks


def _evidence(draft: Draft) -> Scores | None:
    """What the figures show. Whoever goes out scores zero, so their running total stands still."""
    rounds = _played(draft)
    columns = [[v for v in column if v is not None] for column in zip(*rounds, strict=True)]
    lean = sum(
        (total == sum(column)) - (total == next((v for v in column[::-1] if v), 0))
        for total, column in zip(draft.totals.values if draft.totals else [], columns, strict=False)
    )
    if lean:
        return "rounds" if lean > 0 else "running"
    moves = [now - last for column in columns for last, now in pairwise(column)]
    falls = sum(move < 0 for move in moves)
    zeros = sum(map(_one_went_out, rounds[1:]))
    changes = [
        [None if now is None else now - (last or 0) for last, now in zip(a, b, strict=True)]
        for a, b in pairwise(rounds)
    ]
    stills = sum(map(_one_went_out, changes))
    # Whether each score is above that player's last, the zeros for going out aside.
    rises = [now > last for column in columns for last, now in pairwise(filter(None, column))]
    odds = prod(factorial(len(c) - c.count(0)) for c in columns) if all(rises) else 1
    if odds >= _CONVINCING_ODDS:
        return "running"
    if falls:
        one_bonus = falls > 2 and len({move for move in moves if move < 0}) == 1
        if stills > zeros and 2 * stills > len(changes) and (5 * falls <= len(moves) or one_bonus):
            return "running"
        nearly_rising = 10 * falls <= len(moves) and 2 * zeros < len(changes)
        hidden = _zeros_hide_a_rise(columns, rises, odds) or _bonuses_hide_a_rise(rounds, changes)
        if not nearly_rising and not hidden:
            return "rounds"
    if _SAYS_RUNNING.search(draft.facts.title):
        return "running"
    if falls:
        return None
    if zeros == len(changes):
        return "rounds" if stills < zeros else None
    stands_still = all(0 in line for line in changes[:-1]) and 0 in moves
    never_zero = any(0 not in line and None not in line for line in rounds)
    convincing = stands_still or stills > zeros or len(moves) >= _CONVINCING_RISES
    return "running" if never_zero and convincing else None


def _one_went_out(line: list[int | None]) -> bool:
    """With no zero, a lone blank or a lone bonus marks who did."""
    bonuses = sum(value < 0 for value in line if value)
    return line.count(0) == 1 or (0 not in line and line.count(None) + bonuses == 1)


def _bonuses_hide_a_rise(rounds: _Lines, changes: _Lines) -> bool:
    """Whether these may be running totals that fall by a bonus for the player who went out."""
    if not all(map(_one_went_out, changes)) or not _one_went_out(rounds[0]):
        return False
    if not all(map(_one_went_out, rounds)):
        return True
    # A total that stays below zero looks like going out again, but for changing every time.
    written = {value for line in rounds for value in line if value and value < 0}
    fallen = {value for line in changes for value in line if value and value < 0}
    return len(written) > 1 and len(written) >= len(fallen)


def _zeros_hide_a_rise(columns: list[list[int]], rises: list[bool], odds: int) -> bool:
    """Whether these may be running totals with a zero or a dash for the player who went out."""
    if len(rises) >= 10 and 10 * rises.count(False) <= len(rises):
        return True
    large = any(value >= _TOO_LARGE_FOR_A_HAND for column in columns for value in column)
    return odds >= (_SLIGHT_ODDS if large else _DOUBTFUL_ODDS)

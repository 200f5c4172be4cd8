"""Telling each round's points from running totals, by which reading makes the likelier hands."""

import re
from collections import Counter
from itertools import dropwhile, pairwise
from math import factorial, log, prod, sqrt

from referee.exchange.spreadsheets.cells.report import Report, in_how_many
from referee.exchange.spreadsheets.layout.tables import Draft

# How much likelier one reading must be, as a natural logarithm: for one zero a round to settle it,
# to stand, to need no warning, and to outweigh totals that seem to stand still.
_CLOSE, _ENOUGH, _PLAINLY, _BEYOND_DOUBT = 2.5, 5.5, 7.0, 25.0
# The same measure of how rare these are: a round that not just one player went out of, a bonus
# of a new size, and running totals with a mark in place of the total that stands still.
_ODD_ROUND, _NEW_BONUS, _MARKS = 3.0, 2.0, 3.0
# The odds against each round's points happening to come in rising order.
_CONVINCING_ODDS, _DOUBTFUL_ODDS, _SLIGHT_ODDS = 100_000, 100, 8
_TOO_LARGE_FOR_A_HAND, _USUAL_BONUS, _LARGEST_BONUS = 200, 40, 50
_SAYS_RUNNING = re.compile(r"\b(?:running|cumulative)\b", re.IGNORECASE)
_DETAILS = ("final totals alone", "running totals", "each round's points")
_CHOICES = ("totals", "running", "rounds")
_Lines = list[list[int | None]]


def mark_running_totals(drafts: list[Draft], report: Report) -> None:
    """Mark the matches in running totals: by their own figures, or like the file's others."""
    choice = report.choices.scores
    judged = [draft for draft in drafts if len(_played(draft)) > 1 and not draft.exported]
    leans = [_lean(draft) for draft in judged]
    shown = {lean > 0 for lean in leans if abs(lean) >= _PLAINLY}
    for draft, lean in zip(judged, leans, strict=True):
        span = draft.rounds[0].cells[0].span_to(draft.rounds[-1].cells[-1])
        draft.running = lean > 0
        if choice in ("rounds", "running") and (len(shown) < 2 or abs(lean) < _PLAINLY):
            draft.running = choice == "running"
        elif abs(lean) < _PLAINLY and len(shown) == 1:
            (draft.running,) = shown
        elif abs(lean) < _ENOUGH:
            question = f"Are the scores in cells {span} each round's points, or running totals?"
            draft.running = report.ask("scores", question, "rounds", "running") == "running"
        elif abs(lean) < _PLAINLY:
            taken, other = _DETAILS[draft.detail], _DETAILS[3 - draft.detail]
            report.warn(f"Cells {span} were read as {taken}, but could be {other}.")
    details = Counter(draft.detail for draft in drafts)
    for detail, count in sorted(details.items(), reverse=True):
        report.say(f"Scores were read as {_DETAILS[detail]}{in_how_many(count, len(drafts))}.")
    if choice and (asked := _CHOICES.index(choice)) not in details:
        report.warn(f"No scores could be read as {_DETAILS[asked]}. Check the columns' roles.")


def to_points(draft: Draft) -> None:
    """Turn running totals into each round's points."""
    written = [line.values for line in draft.rounds]
    for line, points in zip(draft.rounds, _as_running(written)[1], strict=True):
        line.values = points
    while len(draft.rounds) > 1 and set(draft.rounds[-1].values) == {0}:
        draft.rounds.pop()  # formulas carry the totals on through rounds not yet played


def _played(draft: Draft) -> _Lines:
    return [line.values for line in draft.rounds if set(line.values) != {None}]


def _lean(draft: Draft) -> float:
    """How far the figures speak for running totals; below 0, for each round's points."""
    rounds = _played(draft)
    columns = [[v for v in column if v is not None] for column in zip(*rounds, strict=True)]
    by_totals = sum(
        (total == next((v for v in column[::-1] if v), 0)) - (total == sum(column))
        for total, column in zip(draft.totals.values if draft.totals else [], columns, strict=False)
    )
    if by_totals:
        return _PLAINLY * by_totals
    said = _PLAINLY * bool(_SAYS_RUNNING.search(draft.facts.title))
    lean = _oddness(rounds) - _as_running(rounds)[0]
    settled = _weighed(lean, said, columns, rounds)
    return max(settled, -_ENOUGH) if _bonuses_explain(lean, rounds) else settled


def _bonuses_explain(lean: float, rounds: _Lines) -> bool:
    """Whether these could be running totals, with a usual bonus for each fall."""
    if lean < -(_ENOUGH if all(map(_one_zero, rounds)) else _BEYOND_DOUBT):
        return False
    changes = _changes(rounds, marked=False)
    outs = [[v for v in line if v is not None and v <= 0] for line in changes]
    possible = all(1 <= len(line) <= 2 and min(line) >= -_LARGEST_BONUS for line in outs)
    minus = any(v and v < 0 for line in rounds for v in line)
    return possible and (minus or not any(v % 5 for line in outs for v in line))


def _weighed(lean: float, said: float, columns: list[list[int]], rounds: _Lines) -> float:
    """The lean, allowing for zeros that mark who went out and for a title that says running."""
    if all(map(_one_zero, rounds)):
        # Whoever goes out every time has a running total of 0 too, so those zeros tell little.
        if rounds[2:] and not all(map(any, columns)):
            return max(_lean_of_marked(columns), 0 if lean >= _ENOUGH else -_ENOUGH)
        close = rounds[2:] and lean > -_CLOSE
        return max(_lean_of_marked(columns), -_ENOUGH if close else -_PLAINLY) or said
    return _for_points(lean, columns, rounds) + said if lean < _ENOUGH else lean + said


def _for_points(lean: float, columns: list[list[int]], rounds: _Lines) -> float:
    """Bonuses can make running totals look like points, so that takes more to be sure of."""
    moves = [(now, now - last) for column in columns for last, now in pairwise([0, *column])]
    stills = {now for now, move in moves if move == 0 != now}
    if min(now for now, _ in moves) > 0 > min(move for _, move in moves) and not stills:
        return -_PLAINLY  # a fall, and no sign of anyone going out
    went_out = sum(line.count(0) == 1 for line in _changes(rounds, marked=False))
    if len(stills) > 1 and 4 * went_out >= 3 * len(rounds) and lean > -_BEYOND_DOUBT:
        return max(lean, 0)
    return lean if lean > -_ENOUGH else min(lean + _PLAINLY / 2, -_ENOUGH)


def _one_zero(line: list[int | None]) -> bool:
    return min(filter(None, line), default=0) >= 0 and (line.count(0) or line.count(None)) == 1


def _lean_of_marked(columns: list[list[int]]) -> float:
    """With one zero in each round these are points, unless the other numbers only ever rise."""
    rises = [now > last for column in columns for last, now in pairwise(filter(None, column))]
    odds = prod(factorial(len(c) - c.count(0)) for c in columns) if all(rises) else 1
    if odds >= _CONVINCING_ODDS:
        return _PLAINLY
    large = any(value >= _TOO_LARGE_FOR_A_HAND for column in columns for value in column)
    nearly = len(rises) >= 10 and 10 * rises.count(False) <= len(rises)
    never_fall = all(column == sorted(column) for column in columns)
    same = all(len(set(column)) == 1 for column in columns)
    doubt = nearly or odds >= (_SLIGHT_ODDS if large else _DOUBTFUL_ODDS)
    return 0 if doubt or (never_fall and not same) else -_PLAINLY


def _as_running(rounds: _Lines) -> tuple[float, _Lines]:
    """The likeliest points behind these totals, where a zero is a total or else a mark."""
    totals, marks = _changes(rounds, marked=False), _changes(rounds, marked=True)
    unmarked = sum(0 not in line and None not in line for line in rounds)
    readings = (_oddness(totals), totals), (_oddness(marks) + _MARKS * (1 + 2 * unmarked), marks)
    return min(readings, key=lambda reading: reading[0])


def _changes(rounds: _Lines, marked: bool) -> _Lines:
    totals, changes = [0] * len(rounds[0]), [list(line) for line in rounds]
    for line in changes:
        for seat, now in enumerate(line):
            if now is not None and (now or not marked):
                line[seat], totals[seat] = now - totals[seat], now
    return changes


def _oddness(rounds: _Lines) -> float:
    """Minus the logarithm of how likely these points are.

    Hands are mostly small, one player a round goes out, and a family has few sizes of bonus.
    """
    values = [value for line in rounds for value in line if value]
    hands, bonuses = [v for v in values if v > 0], Counter(-v for v in values if v < 0)
    unit = 1 if any(value % 5 for value in values) else 5
    usual = min(max(sum(hands) / max(len(hands), 1), 20), _TOO_LARGE_FOR_A_HAND / 2)
    sizes = (log(size / unit) + size / _USUAL_BONUS + (size % 5 > 0) for size in bonuses)
    of_hands = len(hands) * log(usual / unit) + sum(hands) / usual
    of_bonuses = sum(sizes) + _NEW_BONUS * sum(map(sqrt, range(len(bonuses) + 1)))
    return of_hands + of_bonuses + _oddness_of_outs(rounds)


def _oddness_of_outs(rounds: _Lines) -> float:
    """Rounds of zeros at the end are one oddity together: formulas carry totals on."""
    played = list(dropwhile(lambda line: not any(line), reversed(rounds)))
    outs = [
        [v for v in line if v is not None and v <= 0] or [0] * (None in line) for line in played
    ]
    written = Counter(value for line in outs for value in line)
    variety = sum(count * log(written.total() / count) for count in written.values())
    shared = sum(max(len(line) - 1, 0) + max(line.count(0) - 1, 0) for line in outs)
    return variety + _ODD_ROUND * (log(1 + outs.count([]), 2) + shared + (played != rounds[::-1]))

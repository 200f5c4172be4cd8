"""What numbers look like: a player's scores, running totals or the scorer's bookkeeping."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median

from referee.exchange.spreadsheets.cells.labels import kind_of, may_be_a_name
from referee.exchange.spreadsheets.layout.tables import Line, Numbers

LARGEST_COUNT = 20  # numbers that are all this small count wins or games, and are no totals
RUN_OF_TOTALS = 4  # lines of running totals, for a fall after them to be a new match
_CARDS_DEALT, _MORE_CARDS = range(5, 21), 4
_Working = Callable[[list[int]], float]
_WORKINGS: tuple[_Working, ...] = (sum, min, max, fmean, len, lambda each: max(each) - min(each))


def is_a_player(
    heading: str, mine: Numbers, players: Sequence[Numbers], labelled: bool = False
) -> bool:
    """Whether a heading is someone's name, going by its numbers and those of each player.

    `labelled` tells that another column labels the rounds.
    """
    numbers = [number for number in mine if number is not None]
    small = max(numbers, default=0) < _CARDS_DEALT.stop
    if not numbers or (small and not may_be_a_name(heading)):
        return False
    lines = [[theirs[at] for theirs in players] for at in range(len(mine))]
    out = [line for number, line in zip(mine, lines, strict=True) if number == 0]
    if out and not any(0 in line for line in out):
        return True
    theirs = [score for line in lines for score in line if score]
    large = not small and 3 * median(list(filter(None, numbers))) >= median(theirs or [0])
    regular = 2 * len(out) < len(numbers) and 2 * len(numbers) > sum(map(any, lines))
    likely = large or (labelled and kind_of(heading) == "round")
    return may_be_a_name(heading) and regular and likely and not are_bookkeeping(mine, players)


def are_bookkeeping(mine: Numbers, players: Sequence[Numbers]) -> bool:
    """Whether numbers plainly count the rounds or the cards, or are worked out from the scores."""
    numbers = [number for number in mine if number is not None]
    counting = len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(numbers))
    worked = share_worked_out(mine, players) >= 0.8 if numbers[1:] else is_their_sum(mine, players)
    return counting or counts_up(numbers) or are_cards_dealt(numbers) or worked


def share_worked_out(mine: Numbers, others: Sequence[Numbers]) -> float:
    """The share of some numbers that are the others' sum, least, most, mean, count or spread."""
    lines = [[s for o in others if (s := o[at]) is not None] or [0] for at in range(len(mine))]
    workings = [[work(line) for line in lines] for work in _WORKINGS]
    workings.append(list(accumulate(workings[0])))
    agreeing = max(
        sum(a is not None and abs(a - b) < 1 for a, b in zip(mine, working, strict=True))
        for working in workings
    )
    return agreeing / max(len(mine) - mine.count(None), 1)


def is_their_sum(mine: Numbers, players: Sequence[Numbers]) -> bool:
    lines = zip(mine, *players, strict=True)
    return all(number in (None, sum(filter(None, line))) for number, *line in lines)


def counts_up(numbers: list[int], start: int = 1) -> bool:
    """Whether the numbers go 1, 2, 3, perhaps starting over."""
    counting = all(now in (start, last + 1) for last, now in pairwise(numbers))
    return counting and numbers[:2] == [start, start + 1]


def is_serial(numbers: list[int]) -> bool:
    """Whether the numbers creep up or stand still, as ids, years and table numbers do."""
    if len(numbers) < 3 or numbers != sorted(numbers) or not any(n % 5 or n > 999 for n in numbers):
        return False
    unbroken = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    close = numbers[-1] - numbers[0] <= (numbers[0] / 5 if numbers[0] > 999 else 2 * len(numbers))
    return unbroken or (close and numbers[0] > (0 if numbers[3:] else 999))


def one_went_out(line: Numbers) -> bool:
    """With no zero, a lone blank or a lone bonus marks who did."""
    return (line.count(0) or sum(value is None or value < 0 for value in line)) == 1


def share_of_rounds(lines: Sequence[Numbers]) -> float:
    """The share of lines with one zero or blank, or one total that stands still as others rise."""
    zeros = sum((line.count(0) or (line[2:] and line.count(None))) == 1 for line in lines)
    still = sum(one_stands_still(a or [0] * len(b), b) for a, b in pairwise([[], *lines]))
    return max(zeros, still) / max(len(lines), 1)


def are_cards_dealt(numbers: list[int]) -> bool:
    rises = all(0 <= now - last <= _MORE_CARDS for last, now in pairwise(numbers))
    return rises and all(number in _CARDS_DEALT for number in numbers)


def are_contracts(numbers: list[int]) -> bool:
    """Whether they give the size of each meld, as 33, 34 and 444 do."""
    return len(set(numbers)) > 2 and all(n > 4 and set(str(n)) <= {"3", "4"} for n in numbers)


def steps(before: Numbers, after: Numbers) -> list[int]:
    """How far each player's number rises from one line to the next, where both have one."""
    pairs = zip(before, after, strict=True)
    return [now - last for last, now in pairs if now is not None and last is not None]


def one_stands_still(before: Numbers, after: Numbers) -> bool:
    """Whether one number stays the same and the others rise, as running totals do."""
    rises = [(now or 0) - (last or 0) for last, now in zip(before, after, strict=True)]
    return rises.count(0) == 1 and min(rises) == 0


def ends_running(lines: list[Line]) -> bool:
    """Whether the last two lines look like running totals. Two players are too few to tell."""
    enough = len(lines) > 1 and len(lines[-1].cells) > 2
    return enough and one_stands_still(lines[-2].values, lines[-1].values)


def keep_running(lines: list[Line]) -> bool:
    """Whether from each line to the next one total stands still, and none falls."""
    return all(min(steps(a.values, b.values), default=-1) == 0 for a, b in pairwise(lines))


def starts_over(before: list[Line], line: Line) -> bool:
    """Whether running totals end here: after a run of them, every one falls."""
    fall = steps(before[-1].values, line.values) if len(before) >= RUN_OF_TOTALS else []
    return len(fall) > 1 and max(fall) < 0 and keep_running(before[-RUN_OF_TOTALS:])

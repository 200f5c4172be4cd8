"""What numbers look like: a player's scores, running totals or the scorer's bookkeeping."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from statistics import mean, median

from referee.exchange.spreadsheets.cells.labels import may_be_a_name

Numbers = Sequence[int | None]
_CARDS_DEALT = range(5, 21)
_WORKINGS: tuple[Callable[[list[int]], float], ...] = (sum, min, max, mean)


def are_scores(heading: str, mine: Numbers, players: Sequence[Numbers]) -> bool:
    """Whether a heading is someone's name. `players` has each line's scores, beside `mine`."""
    numbers = [number for number in mine if number is not None]
    if max(numbers, default=0) < _CARDS_DEALT.stop:
        return False
    out = [line for number, line in zip(mine, players, strict=True) if number == 0]
    if out and not any(0 in line for line in out):
        return True
    theirs = [score for line in players for score in line if score]
    return (
        may_be_a_name(heading)
        and 2 * len(out) < len(numbers)
        and len(numbers) >= sum(map(any, players)) - 1
        and 3 * median(filter(None, numbers)) >= median(theirs or [0])
        and not are_bookkeeping(mine, players)
    )


def are_bookkeeping(mine: Numbers, players: Sequence[Numbers]) -> bool:
    """Whether numbers plainly count the rounds or the cards, or are worked out from the scores."""
    numbers = [number for number in mine if number is not None]
    counting = len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(numbers))
    lines = [[score for score in line if score is not None] or [0] for line in players]
    workings = [[work(line) for line in lines] for work in _WORKINGS]
    workings.append(list(accumulate(workings[0])))
    return counting or are_cards_dealt(numbers) or any(_mostly_agree(mine, w) for w in workings)


def _mostly_agree(mine: Numbers, worked: list[float]) -> bool:
    pairs = [(a, b) for a, b in zip(mine, worked, strict=True) if a is not None]
    return 5 * sum(abs(a - b) < 1 for a, b in pairs) >= 4 * len(pairs)


def are_cards_dealt(numbers: list[int]) -> bool:
    return numbers == sorted(numbers) and all(number in _CARDS_DEALT for number in numbers)


def steps(before: Numbers, after: Numbers) -> list[int]:
    """How far each player's number rises from one line to the next, where both have one."""
    pairs = zip(before, after, strict=True)
    return [now - last for last, now in pairs if now is not None and last is not None]


def one_stands_still(before: Numbers, after: Numbers) -> bool:
    """Whether one number stays the same and the others rise, as running totals do."""
    rises = [(now or 0) - (last or 0) for last, now in zip(before, after, strict=True)]
    return rises.count(0) == 1 and min(rises) == 0

"""Small pieces of English that messages are built from."""

from collections.abc import Iterable
from itertools import groupby


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `3 cards`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`Ann, Bob and Cy`."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def ordinal(number: int) -> str:
    """`1st`, `2nd`, `11th`."""
    suffixes = {} if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"


def rounds_in_words(numbers: Iterable[int]) -> str:
    """`round 7`, `rounds 9–11 and 14`."""
    ordered = sorted(set(numbers))
    parts = []
    for _, group in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        span = [str(number) for _, number in group]
        parts += span if len(span) < 3 else [f"{span[0]}–{span[-1]}"]
    return f"{'round' if len(ordered) == 1 else 'rounds'} {listed(parts)}"

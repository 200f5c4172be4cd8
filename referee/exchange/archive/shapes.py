"""Checks on the shape of plain data, which leave the data as it is.

An archive can hold a million entries, and marshmallow would copy every one of them.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from referee.errors import RefereeError, quoted

Shape = Callable[[Any], object]
_SURROGATE = re.compile("[\ud800-\udfff]")


class ShapeError(Exception):
    """What is wrong, and the path to where."""

    def __init__(self, problem: str, *path: str) -> None:
        super().__init__(problem)
        self.problem, self.path = problem, path


def at(place: object, shape: Shape, value: Any) -> Any:
    """Check one part, and add its place to whatever is wrong with it."""
    try:
        return shape(value)
    except ShapeError as error:
        raise ShapeError(error.problem, str(place), *error.path) from None
    except RefereeError as error:
        raise ShapeError(error.message, str(place)) from None


def need(holds: object, value: Any, what: str) -> None:
    if not holds:
        raise ShapeError(f"{quoted('null' if value is None else value)} is not {what}.")


def anything(_: Any) -> None:
    """For a part that is checked later."""


def flag(value: Any) -> None:
    need(type(value) is bool, value, "true or false")


def whole(low: int, high: int) -> Shape:
    what = f"a whole number from {low} to {high}"
    return lambda value: need(type(value) is int and low <= value <= high, value, what)


def text(longest: int, shortest: int = 0) -> Shape:
    what = f"a text of {shortest} to {longest} letters"
    return lambda value: need(
        type(value) is str and shortest <= len(value) <= longest and not _SURROGATE.search(value),
        value,
        what,
    )


def like(pattern: str, what: str) -> Shape:
    wanted = re.compile(pattern)
    return lambda value: need(type(value) is str and wanted.fullmatch(value), value, what)


def one_of(options: Collection[str], what: str) -> Shape:
    return lambda value: need(type(value) is str and value in options, value, what)


def or_null(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def list_of(item: Shape, most: int, fewest: int = 0) -> Shape:
    def check(value: Any) -> None:
        fits = type(value) is list and fewest <= len(value) <= most
        need(fits, value, f"a list of {fewest} to {most} items")
        for number, each in enumerate(value, 1):
            at(number, item, each)

    return check


def by_key(key: Shape, item: Shape) -> Shape:
    def check(value: Any) -> None:
        need(type(value) is dict, value, "an object")
        for name, each in value.items():
            key(name)
            at(name, item, each)

    return check


def fields(required: Mapping[str, Shape], **optional: Shape) -> Shape:
    known = {**required, **optional}

    def check(value: Any) -> None:
        need(type(value) is dict, value, "an object")
        for name, each in value.items():
            need(name in known, name, "a field that belongs here")
            at(name, known[name], each)
        if missing := required.keys() - value.keys():
            raise ShapeError(f"{quoted(min(missing))} is missing.")

    return check

"""Limits that a type hint can carry. `referee.schemas` holds input to them."""

from typing import NamedTuple


class Between(NamedTuple):
    """Of a number, or of the length of a text or a list."""

    low: int | None
    high: int | None = None


class Described(NamedTuple):
    """For the API's description."""

    text: str

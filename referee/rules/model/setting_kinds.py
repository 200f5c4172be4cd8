"""What a setting's declaration holds, and the usual kinds: a choice, yes or no, and a number."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import field
from typing import Any, NamedTuple

from referee.errors import RefereeError, quoted
from referee.words import counted, listed

NO_LIMIT = "unlimited"


class Topic(NamedTuple):
    id: str
    title: str


class About(NamedTuple):
    topic: Topic
    question: str
    rulings: Collection[str] = ()  # those whose verdict it can turn
    per_round: bool = False  # a round may set it for itself


class Span(NamedTuple):
    low: int
    high: int
    default: int | None = 0
    usual: tuple[int, ...] = ()


class Setting(NamedTuple):
    """One declaration. A *plain* value is one as TOML and JSON hold it."""

    about: About
    usual: tuple[Any, ...]  # the plain values that tables commonly play
    say: Callable[[Any], str]  # a plain value as a sentence
    read: Callable[[Any, bool], Any]  # reads a plain value, checking limits if asked
    allowed: str  # what a file may give it, in words
    schema: Mapping[str, Any]  # the same, as JSON Schema
    plain: Callable[[Any], Any] = lambda value: NO_LIMIT if value is None else value
    span: Span | None = None

    def with_default(self, default: Any) -> Any:
        """As a field of `Settings`."""
        return field(default=default, metadata={"setting": self})


def choice(about: About, /, default: str, **answers: str) -> Any:
    allowed = listed((f'"{word}"' for word in answers), "or")
    return _one_of(about, answers, allowed, {"enum": list(answers)}).with_default(default)


def yes_no(about: About, default: bool, yes: str, no: str) -> Any:
    answers = {True: yes, False: no}
    return _one_of(about, answers, "true or false", {"type": "boolean"}).with_default(default)


def number(about: About, span: Span, says: str, zero: str = "", no_limit: str = "") -> Any:
    """A number. `says` has its noun in braces. Giving a `no_limit` sentence allows "unlimited"."""
    allowed = f"{span.low} to {span.high}" + f', or "{NO_LIMIT}"' * bool(no_limit)

    def say(value: Any) -> str:
        if value in (0, NO_LIMIT):
            return no_limit if value else zero
        return re.sub("{(.+)}", lambda noun: counted(abs(value), noun[1]), says)

    def read(typed: Any, limited: bool) -> int | None:
        if no_limit and str(typed).strip().lower() == NO_LIMIT:
            return None
        if not is_within(typed, span, limited):
            raise bad_value(
                f"Use a whole number from {allowed}{', without quotes' * (not no_limit)}."
            )
        return int(typed)

    schema = {"anyOf": [json_number(span), {"const": NO_LIMIT}]} if no_limit else json_number(span)
    usual = (NO_LIMIT, *span.usual) if no_limit else span.usual
    return Setting(about, usual, say, read, allowed, schema, span=span).with_default(span.default)


def is_within(value: Any, span: Span, limited: bool = True) -> bool:
    return type(value) is int and (span.low <= value <= span.high or not limited)


def json_number(span: Span) -> dict[str, Any]:
    return {"type": "integer", "minimum": span.low, "maximum": span.high}


def field_name(typed: object) -> str:
    """A key or a choice, however its letters and gaps were typed."""
    return "_".join(str(typed).lower().replace("-", " ").split())


def bad_value(message: str, **details: Any) -> RefereeError:
    return RefereeError("bad_profile", message, **details)


def _one_of(about: About, answers: Mapping[Any, str], allowed: str, schema: Any) -> Setting:
    words = {field_name(value): value for value in answers}

    def read(typed: Any, _: bool) -> Any:
        if field_name(typed) not in words:
            raise bad_value(f"{quoted(typed)} won't do. Use {listed(words, 'or')}.")
        return words[field_name(typed)]

    return Setting(about, tuple(answers), answers.__getitem__, read, allowed, schema)

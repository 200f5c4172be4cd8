"""How the house-rules editor asks about each setting that is one choice or one number."""

from typing import Any, NamedTuple, get_type_hints

from referee.rules.model.questions import QUESTIONS
from referee.rules.model.setting_fields import NO_LIMIT, NUMBER_RANGES
from referee.rules.model.settings import Settings

# What families most often play differently. The editor shows these first and folds the rest.
COMMON = ("wild_cards", "ace", "buys", "perfect_cut", "values")
_OWN_CONTROLS = ("wild_cards", "decks", "values")
_LONGEST_LIST = 100


class Option(NamedTuple):
    value: Any
    field: str
    label: str


class Control(NamedTuple):
    """`choice` is a few sentences to pick from, `count` a list of numbers; points are typed."""

    kind: str
    question: str
    options: tuple[Option, ...] = ()


def as_field(value: Any) -> str:
    """A plain value as a form holds it."""
    return str(value).lower()


def _control(name: str, hint: Any) -> Control:
    question = QUESTIONS[name]
    if name not in NUMBER_RANGES:
        choices = (Option(value, as_field(value), question.say(value)) for value in question.usual)
        return Control("choice", question.text, tuple(choices))
    low, high = NUMBER_RANGES[name]
    if high - low > _LONGEST_LIST:
        return Control("bonus" if low else "penalty", question.text)
    counts = [Option(n, str(n), str(n or "None")) for n in range(low, high + 1)]
    no_limit = [Option(NO_LIMIT, NO_LIMIT, "No limit")] * (hint is not int)
    return Control("count", question.text, (*no_limit, *counts))


CONTROLS = {
    name: _control(name, hint)
    for name, hint in get_type_hints(Settings).items()
    if name not in _OWN_CONTROLS
}

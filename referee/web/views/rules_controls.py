"""How the house-rules editor asks about each setting that is one choice or one number."""

from typing import Any, NamedTuple

from referee.rules.model.setting_kinds import NO_LIMIT, Setting
from referee.rules.model.settings import SETTINGS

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
    options: tuple[Option, ...] = ()


def as_field(value: Any) -> str:
    """A plain value as a form holds it."""
    return str(value).lower()


def _control(setting: Setting) -> Control:
    if not (span := setting.span):
        return Control(
            "choice", tuple(Option(v, as_field(v), setting.say(v)) for v in setting.usual)
        )
    if span.high - span.low > _LONGEST_LIST:
        return Control("bonus" if span.low else "penalty")
    counts = [Option(n, str(n), str(n or "None")) for n in range(span.low, span.high + 1)]
    no_limit = [Option(NO_LIMIT, NO_LIMIT, "No limit")] * (NO_LIMIT in setting.usual)
    return Control("count", (*no_limit, *counts))


CONTROLS = {name: _control(SETTINGS[name]) for name in SETTINGS if name not in _OWN_CONTROLS}

"""A profile as a TOML file that a person can read and edit."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_type_hints

import tomli_w

from referee.rules.model.profile import Profile
from referee.rules.model.questions import QUESTIONS
from referee.rules.model.setting_fields import NO_LIMIT, NUMBER_RANGES
from referee.rules.model.settings import ROUND_SETTINGS, Settings
from referee.rules.model.topics import TOPICS
from referee.rules.profiles.data import dump_profile
from referee.words import listed

_HINTS = get_type_hints(Settings)
_TABLES = {
    "decks": "decks from each number of players up: { 2 = 2, 5 = 3 } is 2 decks, and 3 for five",
    "wild_cards": 'ranks or cards besides the jokers, such as ["2"] or ["AH", "AD"]',
    "values": "points by rank; JK is the joker, and a card such as AH may have its own",
}


def profile_toml(profile: Profile) -> str:
    """It has no [sections], so a line means the same wherever someone adds it."""
    return "\n".join(_lines(dump_profile(profile))) + "\n"


def allowed_values(setting: str) -> str:
    """What a file may give this setting, in words."""
    hint = _HINTS[setting]
    if setting in _TABLES:
        return _TABLES[setting]
    if setting in NUMBER_RANGES:
        low, high = NUMBER_RANGES[setting]
        return f"{low} to {high}" + ("" if hint is int else f', or "{NO_LIMIT}"')
    return listed(map(_toml, get_args(hint) or (True, False)), "or")


def _lines(data: dict[str, Any]) -> Iterator[str]:
    yield "# Rules for Rummy Referee. Edit them in any text editor, and upload them under Rules."
    for key in ("format", "id", "name", "description", "source", "based_on"):
        if data[key]:
            yield f"{key} = {_toml(data[key])}"
    yield "\n# 2S3+R4 is two sets of 3 and a run of 4. A round may also have its own"
    yield f"# {listed(ROUND_SETTINGS, 'or')}."
    yield from _list("rounds", data["rounds"])
    for topic in TOPICS:
        yield f"\n# ---- {topic.title} ----"
        for name in topic.settings:
            yield f"\n# {QUESTIONS[name].text}\n# ({allowed_values(name)})"
            if name == "values":
                yield from (f"values.{card} = {points}" for card, points in data[name].items())
            else:
                yield f"{name} = {_toml(data[name])}"
    yield "\n# The source leaves these open, and a ruling that turns on one says so."
    yield from _list("assumed", data["assumed"])


def _list(key: str, items: list[Any]) -> list[str]:
    return [f"{key} = [", *(f"  {_toml(item)}," for item in items), "]"]


def _toml(value: Any) -> str:
    """A value on one line, which tomli-w would spread over several."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")

"""A profile as a TOML file that a person can read and edit."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from referee.rules.model.profile import Profile
from referee.rules.model.settings import ROUND_SETTINGS, SETTINGS, TOPICS, settings_under
from referee.rules.profiles.data import TEXTS, dump_profile
from referee.words import listed


def profile_toml(profile: Profile) -> str:
    """The file's text. It has no [sections], so a line may be added anywhere."""
    return "\n".join(_lines(dump_profile(profile))) + "\n"


def _lines(data: dict[str, Any]) -> Iterator[str]:
    yield "# Rules for Rummy Referee. Edit them in any text editor, and upload them under Rules."
    for key in ("format", *TEXTS):
        if data[key]:
            yield f"{key} = {_toml(data[key])}"
    yield "\n# 2S3+R4 is two sets of 3 and a run of 4. A round may also have its own"
    yield f"# {listed(ROUND_SETTINGS, 'or')}."
    yield from _list("rounds", data["rounds"])
    for topic in TOPICS:
        yield f"\n# ---- {topic.title} ----"
        for name in settings_under(topic):
            yield f"\n# {SETTINGS[name].about.question}\n# ({SETTINGS[name].allowed})"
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

"""A setting's value as a rule in players' words."""

from typing import Any

from referee.rules.model.setting_tables import card_group
from referee.rules.model.settings import SETTINGS
from referee.words import counted


def setting_name(key: str) -> str:
    """The setting that a key is about: `last_discard` for `round.7.last_discard`."""
    parts = key.split(".")
    return parts[-1] if parts[0] == "round" else parts[0]


def statement(key: str, value: Any) -> str:
    """The rule that a plain value under a setting key makes, as a sentence."""
    parts = key.split(".")
    if parts[0] == "values" and len(parts) == 2:
        return f"Count {counted(value, 'point')} for {card_group(parts[1])}."
    sentence = SETTINGS[setting_name(key)].say(value)
    return f"Round {parts[1]}: {sentence}" if parts[0] == "round" else sentence

"""A profile to and from plain data, as held in its TOML file, a match or an API request."""

import difflib
import json
from collections.abc import Mapping
from dataclasses import fields as dataclass_fields
from functools import lru_cache
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from referee.errors import RefereeError, quoted
from referee.rules.model.contract import contract_code
from referee.rules.model.profile import Profile, Round
from referee.rules.model.setting_fields import (
    SETTING_FIELDS,
    ContractField,
    plain_value,
    text_field,
    whole_number,
)
from referee.rules.model.settings import MOST_ROUNDS, ROUND_SETTINGS, Settings

FORMAT = 1
MOST_DEALT = 30
LONGEST_NAME = 60
LONGEST_TEXT = 200
_SETTINGS = [field.name for field in dataclass_fields(Settings)]


class _Strict(Schema):
    """Takes keys in any letter case, and names the nearest key to one that it doesn't know."""

    error_messages = {"type": "This must be a table of settings."}  # noqa: RUF012

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, Mapping):
            tidy: dict[str, Any] = {}
            for typed, value in data.items():
                key = field_name(typed)
                if key not in self.fields:
                    raise ValidationError({str(typed): [self._unknown(key)]})
                if key in tidy:
                    raise ValidationError({str(typed): ["It is given twice. Remove one."]})
                tidy[key] = value
            data = tidy
        return super().load(data, **options)

    def _unknown(self, key: str) -> str:
        if key in _SETTINGS:
            return "A round can't have this setting. Move it above the rounds."
        if near := difflib.get_close_matches(key, self.fields, n=1):
            return f"There is no such setting here. Did you mean “{near[0]}”?"
        return "There is no such setting here. Remove it."


class _RoundBase(_Strict):
    contract = ContractField(required=True)
    deal = whole_number(1, MOST_DEALT, required=True)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Round:
        return Round(data.pop("contract"), data.pop("deal"), tuple(sorted(data.items())))


_RoundSchema = _RoundBase.from_dict({name: SETTING_FIELDS[name] for name in ROUND_SETTINGS})


class _ProfileBase(_Strict):
    format = whole_number(1, FORMAT)
    id = text_field(60, load_default="")
    name = text_field(LONGEST_NAME, required=True)
    description = text_field(LONGEST_TEXT)
    source = text_field(LONGEST_TEXT)
    based_on = text_field(60)
    assumed = fields.List(
        text_field(60), error_messages={"invalid": 'Use a list of settings, such as ["ties"].'}
    )
    rounds = fields.List(
        fields.Nested(_RoundSchema),
        required=True,
        validate=validate.Length(1, MOST_ROUNDS, error="A game has {min} to {max} rounds."),
        error_messages=dict.fromkeys(
            ("required", "invalid"),
            'List the rounds, like this: rounds = [{{ contract = "2S3", deal = 10 }}]',
        ),
    )


_SCHEMA = _ProfileBase.from_dict(dict(SETTING_FIELDS))()


def load_profile(data: Mapping[str, Any]) -> Profile:
    """The profile that this data describes. Whether it can be played is `playable`'s question."""
    _refuse_newer(data)
    try:
        loaded = _SCHEMA.load(data)
    except ValidationError as error:
        key, message = _first_problem(error.messages)
        raise RefereeError("bad_profile", f"{quoted(key)}: {message}", field=key) from None
    loaded.pop("format", None)
    settings = Settings(**{name: loaded.pop(name) for name in _SETTINGS if name in loaded})
    rounds = tuple(loaded.pop("rounds"))
    assumed = frozenset(map(tidy_key, loaded.pop("assumed", ())))
    profile = Profile(**loaded, rounds=rounds, settings=settings, assumed=assumed)
    if unknown := sorted(assumed - set(setting_values(profile))):
        message = f"“assumed”: {quoted(unknown[0])} is not a setting of this profile. Remove it."
        raise RefereeError("bad_profile", message, field="assumed")
    return profile


@lru_cache(maxsize=128)
def stored_profile(text: str) -> Profile:
    """The profile in this JSON. Many matches hold the same copy, so it is read once."""
    return load_profile(json.loads(text))


def dump_profile(profile: Profile) -> dict[str, Any]:
    """Plain data with every setting written out."""
    return {
        "format": FORMAT,
        "id": profile.id,
        "name": profile.name,
        "description": profile.description,
        "source": profile.source,
        "based_on": profile.based_on,
        "assumed": sorted(profile.assumed),
        **{name: plain_value(name, getattr(profile.settings, name)) for name in _SETTINGS},
        "rounds": [
            {
                "contract": contract_code(round.contract),
                "deal": round.deal,
                **{name: plain_value(name, value) for name, value in round.own_settings},
            }
            for round in profile.rounds
        ],
    }


def setting_values(profile: Profile) -> dict[str, Any]:
    """The plain value under each of the profile's setting keys."""
    data = dump_profile(profile)
    return (
        {name: data[name] for name in _SETTINGS}
        | {f"values.{card}": points for card, points in data["values"].items()}
        | {
            f"round.{number}.{name}": round[name]
            for number, round in enumerate(data["rounds"], 1)
            for name in ROUND_SETTINGS
            if name in round
        }
    )


def with_settings(profile: Profile, changes: Mapping[str, Any]) -> Profile:
    """The profile with plain values put under setting keys; those are then no longer assumed."""
    data = dump_profile(profile)
    changes = {tidy_key(key): value for key, value in changes.items()}
    rounds = {str(number): round for number, round in enumerate(data["rounds"], 1)}
    for key, value in changes.items():
        match key.split("."):
            case [name] if name in _SETTINGS:
                data[name] = value
            case ["values", card] if isinstance(data["values"], dict):
                data["values"] = {**data["values"], card: value}
            case ["round", number, name] if number in rounds and name in ROUND_SETTINGS:
                rounds[number][name] = value
            case _:
                message = f"{quoted(key)} is not a setting of {profile.name}."
                raise RefereeError("unknown_setting", message)
    data["assumed"] = [
        key for key in data["assumed"] if not {key, key.split(".")[0]} & set(changes)
    ]
    return load_profile(data)


def play_signature(profile: Profile) -> str:
    """Equal for two profiles that play alike, whatever they are called."""
    plain = Profile("", "", profile.rounds, profile.settings)
    return json.dumps(dump_profile(plain), sort_keys=True)


def field_name(typed: object) -> str:
    """The name of a field, however its letters and gaps were typed."""
    return "_".join(str(typed).lower().replace("-", " ").split())


def tidy_key(key: str) -> str:
    head, dot, tail = key.strip().lower().partition(".")
    return head + dot + (tail.upper() if head == "values" else tail)


def _refuse_newer(data: Mapping[str, Any]) -> None:
    version = next((value for key, value in data.items() if str(key).lower() == "format"), None)
    if isinstance(version, int) and version > FORMAT:
        raise RefereeError(
            "newer_format",
            f"This profile has format {version}, from a newer Rummy Referee. Upgrade to read it.",
        )


def _first_problem(messages: Any) -> tuple[str, str]:
    """The key of the first fault, such as `rounds.3.deal`, and what is wrong with it."""
    path = []
    while isinstance(messages, dict):
        key, messages = next(iter(messages.items()))
        if key != "_schema":
            path.append(str(key + 1) if isinstance(key, int) else key)
    return ".".join(path), messages[0]

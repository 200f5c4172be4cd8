"""A profile's shape in the API. `load_profile` is what checks one, as it does for a file."""

from typing import Any, get_args, get_type_hints

from marshmallow import Schema, fields

from referee.rules.model.questions import QUESTIONS
from referee.rules.model.setting_fields import MOST_CARD_POINTS, MOST_DECKS, NO_LIMIT, NUMBER_RANGES
from referee.rules.model.settings import MOST_ROUNDS, ROUND_SETTINGS, Settings
from referee.rules.profiles.data import FORMAT, LONGEST_NAME, LONGEST_TEXT, MOST_DEALT


def _whole(low: int, high: int) -> dict[str, Any]:
    return {"type": "integer", "minimum": low, "maximum": high}


def _table_of(value: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": value}


def _text(longest: int, description: str) -> fields.String:
    return fields.String(metadata={"maxLength": longest, "description": description})


def _setting(name: str) -> fields.Raw:
    hint = get_type_hints(Settings)[name]
    shape: dict[str, Any]
    if name == "decks":
        shape = {"anyOf": [_whole(1, MOST_DECKS), _table_of(_whole(1, MOST_DECKS))]}
    elif name == "values":
        shape = _table_of(_whole(0, MOST_CARD_POINTS))
    elif name == "wild_cards":
        shape = {"type": "array", "items": {"type": "string"}}
    elif name in NUMBER_RANGES:
        number = _whole(*NUMBER_RANGES[name])
        shape = number if hint is int else {"anyOf": [number, {"const": NO_LIMIT}]}
    else:
        shape = {"type": "boolean"} if hint is bool else {"enum": list(get_args(hint))}
    return fields.Raw(metadata={"description": QUESTIONS[name].text, **shape})


_SETTINGS = {name: _setting(name) for name in get_type_hints(Settings)}
ProfileRoundSchema = Schema.from_dict(
    {
        "contract": fields.String(required=True, metadata={"examples": ["2S3+R4"]}),
        "deal": fields.Integer(required=True, metadata=_whole(1, MOST_DEALT)),
        **{name: _SETTINGS[name] for name in ROUND_SETTINGS},
    },
    name="ProfileRound",
)
ProfileSchema = Schema.from_dict(
    {
        "format": fields.Integer(metadata=_whole(1, FORMAT)),
        "id": _text(LONGEST_NAME, "Made from the name if left out. It never changes."),
        "name": _text(LONGEST_NAME, "A name that is taken gets a number."),
        "description": _text(LONGEST_TEXT, "The game in a line."),
        "source": _text(LONGEST_TEXT, "Where the rules come from."),
        "based_on": _text(LONGEST_NAME, "The game that supplies whatever is left out."),
        "assumed": fields.List(fields.String()),
        **_SETTINGS,
        "rounds": fields.List(
            fields.Nested(ProfileRoundSchema), metadata={"minItems": 1, "maxItems": MOST_ROUNDS}
        ),
    },
    name="Profile",
)


class ProfileListSchema(Schema):
    profiles = fields.List(fields.Nested(ProfileSchema))

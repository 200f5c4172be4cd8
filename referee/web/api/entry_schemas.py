"""What each type of entry may carry."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from referee.errors import RefereeError, quoted
from referee.rules.model.settings import MOST_PLAYERS
from referee.rules.rulings.second_opinion import BEARING
from referee.scoring.points import MOST_POINTS, MOST_TOTAL
from referee.web.api.fields import Cards, Flag, RequestSchema, piles, text, whole
from referee.words import listed


class _Points(fields.Field[int | str]):
    def __init__(self) -> None:
        super().__init__(metadata={"type": ["integer", "string"], "examples": [35, "10+10+15"]})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int | str:
        if type(value) not in (int, str):
            raise ValidationError(f"{quoted(value)} is not a score. Use a whole number or a sum.")
        points: int | str = value
        return points


class _MissedCost(fields.Field[int | str]):
    def __init__(self) -> None:
        super().__init__(metadata={"type": ["integer", "string"], "examples": ["worst", 50]})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int | str:
        if value in ("worst", "average") or (type(value) is int and 0 <= value <= MOST_POINTS):
            cost: int | str = value
            return cost
        raise ValidationError(f"Use “worst”, “average” or points from 0 to {MOST_POINTS}.")


class HandSchema(RequestSchema):
    points = _Points()
    cards = Cards()

    @validates_schema
    def _one_way(self, data: dict[str, Any], **_: Any) -> None:
        if len(data) != 1:
            raise ValidationError("Give either points or cards. Leave a blank hand out.")


def _player(**options: Any) -> fields.String:
    return fields.String(metadata={"description": "A name or a seat id."}, **options)


def _note() -> fields.String:
    return text(200)


_COMMON: dict[str, Any] = {
    "key": text(64, 1, required=True),
    "seen": whole(0),
    "device": text(64, 1),
    "by": _player(),
    "overrule": Flag(),
}
_IN_ROUND = {"round": whole(required=True)}
_FROM_NOW = {"round": whole(metadata={"description": "The current round if left out."})}
_WHO = {"player": _player(required=True)}
_PLAY = {"player": _player(), "meld": text(20, required=True), "card": Cards(required=True)}
_BY_TYPE: dict[str, dict[str, Any]] = {
    "scores": {
        **_IN_ROUND,
        "hands": fields.Dict(_player(), fields.Nested(HandSchema)),
        "out": _player(),
        "nobody_out": Flag(),
    },
    "buy": {**_IN_ROUND, **_WHO, "penalty": Flag()},
    "adjust": {
        **_IN_ROUND,
        **_WHO,
        "rule": text(60),
        "points": whole(-MOST_POINTS, MOST_POINTS),
        "note": _note(),
    },
    "totals": {"totals": fields.Dict(_player(), whole(-MOST_TOTAL, MOST_TOTAL), required=True)},
    "undo": {"target": text(64, 1)},
    "end": {},
    "skip": _FROM_NOW,
    "rule": {"setting": text(60, required=True), "value": fields.Raw(required=True)},
    "game": {"profile": text(60, required=True)},
    "join": {**_FROM_NOW, **_WHO, "after": _player(), "cost": _MissedCost()},
    "sit_out": {**_FROM_NOW, **_WHO, "cost": _MissedCost()},
    "leave": {**_FROM_NOW, **_WHO, "cost": _MissedCost()},
    "seats": {
        "order": fields.List(_player(), validate=validate.Length(max=MOST_PLAYERS)),
        "dealer": _player(),
    },
    "open": {**_FROM_NOW, **_WHO, "melds": piles()},
    "layoff": {**_FROM_NOW, **_PLAY, "result": Cards()},
    "swap": {**_FROM_NOW, **_PLAY, "result": Cards()},
    "ruling": {
        **_FROM_NOW,
        "question": fields.String(required=True, validate=validate.OneOf(list(BEARING))),
        "player": _player(),
        "legal": Flag(required=True),
        "headline": text(300, 1, required=True),
        "reasons": fields.List(text(1000), validate=validate.Length(max=60)),
        "cards": piles(),
    },
    "overrule": {"target": text(64, 1, required=True), "note": _note()},
}
ENTRY_SCHEMAS: dict[str, Schema] = {
    kind: RequestSchema.from_dict(
        {"type": fields.String(required=True, validate=validate.OneOf([kind])), **_COMMON, **own},
        name=f"{kind.title().replace('_', '')}Entry",
    )()
    for kind, own in _BY_TYPE.items()
}


def load_entry(body: dict[str, Any]) -> dict[str, Any]:
    """A well-formed request, whatever its type."""
    kind = body.get("type")
    if not isinstance(kind, str) or kind not in ENTRY_SCHEMAS:
        message = f"An entry's “type” is one of {listed(ENTRY_SCHEMAS, 'or')}."
        raise RefereeError("bad_request", message, field="type")
    request: dict[str, Any] = ENTRY_SCHEMAS[kind].load(body)
    return request

"""The fields and small schemas that the API's areas share."""

from typing import Any

from marshmallow import Schema, fields, validate

from referee.rules.model.card_text import CardText
from referee.rules.model.cards import MOST_CARDS


class Cards(fields.Field[CardText]):
    """Card text: one string, or a list of strings."""

    default_error_messages = {"invalid": "Give cards as text, or as a list of texts."}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        shapes = [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]
        super().__init__(**options)
        self.metadata = {**self.metadata, "anyOf": shapes, "examples": ["5H 6H 7H JK"]}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> CardText:
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise self.make_error("invalid")
        return texts


class Flag(fields.Boolean):
    """True or false, and nothing that merely looks like them."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


def whole(low: int | None = None, high: int | None = None, **options: Any) -> fields.Integer:
    """Strict, or marshmallow would read 1.9 as 1."""
    return fields.Integer(
        strict=True,
        validate=validate.Range(low, high),
        error_messages={"invalid": "Use a whole number."},
        **options,
    )


def text(longest: int, shortest: int = 0, **options: Any) -> fields.String:
    return fields.String(validate=validate.Length(shortest, longest), **options)


def piles(**options: Any) -> fields.List[CardText]:
    """Several melds, each as card text."""
    return fields.List(Cards(), validate=validate.Length(max=MOST_CARDS), **options)


class RequestSchema(Schema):
    """An optional field that is null counts as left out."""

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict):
            data = {k: v for k, v in data.items() if v is not None or k not in self.fields}
        return super().load(data, **options)


class MeldSchema(Schema):
    kind = fields.String(validate=validate.OneOf(["set", "run"]))
    cards = fields.List(fields.String())


class RefusalSchema(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    can_overrule = fields.Boolean(metadata={"description": "Send it again with overrule: true."})

    class Meta:
        unknown = "include"


class ErrorSchema(Schema):
    error = fields.Nested(RefusalSchema, required=True)

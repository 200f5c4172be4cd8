"""What each ruling answers with. These schemas dump a verdict's own attributes."""

from marshmallow import Schema, fields

from referee.web.api.fields import MeldSchema


def _cards() -> fields.List[str]:
    return fields.List(fields.String())


def _melds() -> fields.List[object]:
    return fields.List(fields.Nested(MeldSchema))


class ReasonSchema(Schema):
    code = fields.String()
    message = fields.String()
    cards = _cards()
    assumed = fields.Boolean(metadata={"description": "The profile's source doesn't settle it."})
    setting = fields.String(allow_none=True)
    meld = fields.Integer(allow_none=True)


class TurningPointSchema(Schema):
    setting = fields.String(attribute="key")
    value = fields.Raw()
    assumed = fields.Boolean()
    alternatives = fields.List(fields.Raw())


class OpinionSchema(Schema):
    profile = fields.String()
    legal = fields.Boolean()
    headline = fields.String()


class VerdictSchema(Schema):
    legal = fields.Boolean()
    headline = fields.String()
    reasons = fields.List(fields.Nested(ReasonSchema))
    melds = _melds()
    turns_on = fields.List(fields.Nested(TurningPointSchema))
    elsewhere = fields.List(fields.Nested(OpinionSchema))


class OutlineSchema(MeldSchema):
    holes = fields.List(fields.Integer())


class PlanVerdictSchema(VerdictSchema):
    missing = fields.Integer(allow_none=True)
    leftover = _cards()
    nearest = fields.List(fields.Nested(OutlineSchema))


class LayoffVerdictSchema(VerdictSchema):
    stranded = fields.List(_cards(), metadata={"description": "For each of melds, given a hand."})


class SwapVerdictSchema(VerdictSchema):
    freed = _cards()
    wild_is = fields.String(allow_none=True)


class MoveSchema(Schema):
    kind = fields.String()
    text = fields.String()
    card = fields.String(allow_none=True)
    meld = fields.Integer(allow_none=True)
    melds = _melds()


class OutVerdictSchema(VerdictSchema):
    moves = fields.List(fields.Nested(MoveSchema))
    table = _melds()
    discard = fields.String(allow_none=True)
    warnings = fields.List(fields.String())


class DiscardVerdictSchema(VerdictSchema):
    fits = fields.List(fields.Integer())
    penalty_cards = fields.Integer()


class BuyVerdictSchema(VerdictSchema):
    buyer = fields.String(allow_none=True)
    extra_cards = fields.Integer()


class CardValueSchema(Schema):
    card = fields.String()
    value = fields.Integer()


class ScoreVerdictSchema(VerdictSchema):
    points = fields.Integer(allow_none=True)
    cards = fields.List(fields.Nested(CardValueSchema), attribute="card_values")


ANSWERS: dict[str, type[Schema]] = {
    "meld": VerdictSchema,
    "opening": VerdictSchema,
    "plan": PlanVerdictSchema,
    "layoff": LayoffVerdictSchema,
    "swap": SwapVerdictSchema,
    "out": OutVerdictSchema,
    "discard": DiscardVerdictSchema,
    "buy": BuyVerdictSchema,
    "score": ScoreVerdictSchema,
}

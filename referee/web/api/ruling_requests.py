"""What each ruling is asked with."""

from typing import Any

from marshmallow import Schema, fields, validate

from referee.rules.model.card_text import CardText
from referee.rules.model.settings import FEWEST_PLAYERS, MOST_PLAYERS
from referee.web.api.fields import Cards, Flag, RequestSchema, piles, whole


def _opened() -> fields.String:
    choices = validate.OneOf(["no", "this_turn", "earlier"])
    return fields.String(load_default="earlier", validate=choices)


def _names(**options: Any) -> fields.List[str]:
    return fields.List(fields.String(), validate=validate.Length(max=4 * MOST_PLAYERS), **options)


def _table() -> fields.List[CardText]:
    return piles(metadata={"description": "Left out, the match's own table, or none."})


class RulingRequestSchema(RequestSchema):
    profile = fields.String(metadata={"examples": ["liverpool"]})
    match = fields.String(metadata={"description": "In place of profile and player_count."})
    player_count = whole(FEWEST_PLAYERS, MOST_PLAYERS)
    round = whole(metadata={"examples": [2]})
    explain = Flag(load_default=True, metadata={"description": "Add turns_on and elsewhere."})


class SearchRequestSchema(RulingRequestSchema):
    hand = Cards(required=True)
    explain = Flag(load_default=False, metadata={"description": "Costs dozens more searches."})


class MeldRequestSchema(RulingRequestSchema):
    cards = Cards(required=True)


class OpeningRequestSchema(RulingRequestSchema):
    melds = fields.List(Cards(), required=True)
    leftover = Cards()


class PlayRequestSchema(RulingRequestSchema):
    meld = Cards(required=True)
    card = Cards(required=True)
    opened = _opened()


class LayoffRequestSchema(PlayRequestSchema):
    hand = Cards(metadata={"description": "To be warned of a wild that would strand a card."})


class OutRequestSchema(SearchRequestSchema):
    table = _table()
    opened = _opened()


class DiscardRequestSchema(RulingRequestSchema):
    card = Cards(required=True)
    table = _table()
    opened = _opened()


class BuyRequestSchema(RulingRequestSchema):
    players = _names()
    turn = fields.String(required=True)
    callers = _names(required=True)
    turn_takes = Flag()
    dealer = fields.String()
    discarder = fields.String()
    last_buyer = fields.String()
    buys_used = fields.Dict(fields.String(), whole(0))
    match_buys_used = fields.Dict(fields.String(), whole(0))
    opened_players = _names()
    stock_empty = Flag()


REQUESTS: dict[str, type[Schema]] = {
    "meld": MeldRequestSchema,
    "opening": OpeningRequestSchema,
    "plan": SearchRequestSchema,
    "layoff": LayoffRequestSchema,
    "swap": PlayRequestSchema,
    "out": OutRequestSchema,
    "discard": DiscardRequestSchema,
    "buy": BuyRequestSchema,
    "score": MeldRequestSchema,
}

"""The kinds of value that requests for entries and for rulings are made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from marshmallow import ValidationError, fields

from referee.errors import quoted
from referee.hints import Between, Described
from referee.rules.model.card_text import CardText
from referee.rules.model.cards import MOST_CARDS
from referee.rules.model.setting_kinds import Span, is_within
from referee.schemas import Special
from referee.scoring.events import CostRule, Key, MissedCost
from referee.scoring.points import MOST_POINTS

Player = Annotated[str, Described("A name or a seat id.")]
FromNow = Annotated[int | None, Described("The current round if left out.")]
Piles = Annotated[list[CardText], Between(0, MOST_CARDS)]


@dataclass(frozen=True)
class Sender:
    """What every request for an entry may carry."""

    type: str
    key: Key
    seen: Annotated[int, Between(0)] | None = None
    device: Key | None = None
    by: Player | None = None
    overrule: bool = False


@dataclass(frozen=True)
class TypedHand:
    points: int | str | None = None
    cards: CardText | None = None


def _accepting(test: Callable[[Any], bool], message: str, **schema: Any) -> Any:
    def check(value: Any) -> None:
        if not test(value):
            raise ValidationError(message.format(quoted(value)))

    return lambda **options: fields.Raw(**options | {"validate": check, "metadata": schema})


REQUEST_FIELDS: Special = {
    CardText: _accepting(
        lambda value: all(
            type(text) is str for text in (value if type(value) is list else [value])
        ),
        "Give cards as text, or as a list of texts.",
        anyOf=[{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
        examples=["5H 6H 7H JK"],
    ),
    int | str: _accepting(
        lambda value: type(value) in (int, str),
        "{} is not a score. Use a whole number or a sum.",
        type=["integer", "string"],
        examples=[35, "10+10+15"],
    ),
    MissedCost: _accepting(
        lambda value: value in get_args(CostRule) or is_within(value, Span(0, MOST_POINTS)),
        f"Use {', '.join(map(quoted, get_args(CostRule)))} or points from 0 to {MOST_POINTS}.",
        type=["integer", "string"],
        examples=["worst_hand", 50],
    ),
}

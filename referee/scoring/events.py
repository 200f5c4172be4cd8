"""What can happen in a match: a frozen class for each kind of entry.

A class's name and fields are its stored form, so neither may change, and a new field needs a
default. The limits in the hints bind archives that are imported, and nothing that is stored.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from referee.hints import Between
from referee.rules.model.cards import MOST_CARDS, Card
from referee.rules.model.meld import Meld
from referee.rules.model.profile import Profile
from referee.rules.model.question import Question
from referee.scoring.points import MOST_POINTS

Seat = Annotated[str, "a seat's id"]
RoundNumber = Annotated[int, Between(1)]
Key = Annotated[str, Between(1, 64)]
Note = Annotated[str, Between(0, 200)]
Points = Annotated[int, Between(-MOST_POINTS * MOST_CARDS, MOST_POINTS * MOST_CARDS)]
Pile = Annotated[tuple[Card, ...], Between(0, MOST_CARDS)]
Sentences = Annotated[tuple[Annotated[str, Between(0, 1000)], ...], Between(0, 60)]
# "worst" and "average" count the others' bonuses and penalties as well as their hands.
CostRule = Literal["worst_hand", "average_hand", "worst", "average"]
MissedCost = CostRule | int


@dataclass(frozen=True)
class Hand:
    """Points as they were valued when entered, beside the cards or the sum that gave them."""

    points: Annotated[int, Between(0, MOST_POINTS * MOST_CARDS)]
    cards: Pile = ()
    sum: str = ""


@dataclass(frozen=True)
class InRound:
    round: RoundNumber


@dataclass(frozen=True)
class Scores(InRound):
    hands: Mapping[Seat, Hand]
    out: Seat | None = None
    nobody_out: bool = False
    went_down: Mapping[Seat, bool] | None = None  # on a ladder; anyone left out stays as they were


@dataclass(frozen=True)
class Totals:
    """The final totals of a match that has no scores by round."""

    totals: Mapping[Seat, Points]


@dataclass(frozen=True)
class Buy(InRound):
    seat: Seat
    penalty: Annotated[int, Between(0, MOST_POINTS)] = 0


@dataclass(frozen=True)
class Adjust(InRound):
    """A bonus or a penalty."""

    seat: Seat
    rule: str | None
    note: Note
    points: Points
    bars: bool | None = None  # the player may not meld in this round
    follows_out: bool = False  # it belongs to whoever went out, even after a correction


@dataclass(frozen=True)
class Undo:
    target: Key


@dataclass(frozen=True)
class End:
    """The match was given up."""


@dataclass(frozen=True)
class Finish:
    """The match stops, with winners."""

    rounds: tuple[RoundNumber, ...]  # the rounds that were over; only they count


@dataclass(frozen=True)
class Skip(InRound):
    """Nobody scores in this round."""


@dataclass(frozen=True)
class Rule(InRound):
    """A setting changed from this round on."""

    setting: str
    value: Any


@dataclass(frozen=True)
class Game:
    """Another game, in place of one that was wrongly chosen."""

    profile: Profile


@dataclass(frozen=True)
class Absence(InRound):
    seat: Seat
    cost: MissedCost  # of each round that the player misses


@dataclass(frozen=True)
class Join(Absence):
    after: Seat | None
    missed: tuple[RoundNumber, ...]
    # Someone who comes back keeps their old seat and costs, unless these say otherwise.
    moves: bool = False  # to the left of `after`
    repriced: tuple[RoundNumber, ...] = ()  # the missed rounds that now have this `cost`


class SitOut(Absence):
    """A player misses this round."""


class Leave(Absence):
    """A player misses this round and all later ones."""


@dataclass(frozen=True)
class Seats(InRound):
    order: tuple[Seat, ...]
    dealer: Seat


@dataclass(frozen=True)
class Open(InRound):
    seat: Seat
    melds: Annotated[tuple[Meld, ...], Between(0, MOST_CARDS)]


@dataclass(frozen=True)
class Play(InRound):
    seat: Seat | None
    meld: str  # its id on the table
    card: Card
    before: Meld
    after: Meld


class Layoff(Play):
    """A card added to a meld."""


class Swap(Play):
    """A natural put in the place of a wild."""


@dataclass(frozen=True)
class Ruling(InRound):
    """A verdict as it was shown. It has no field for a hand."""

    seat: Seat | None
    question: Question
    legal: bool
    headline: Annotated[str, Between(0, 300)]
    reasons: Sentences
    cards: Annotated[tuple[Pile, ...], Between(0, MOST_CARDS)]


@dataclass(frozen=True)
class Overrule:
    target: Key  # of a ruling
    note: Note


Deed = Buy | Adjust | Join | SitOut | Leave | Open | Layoff | Swap  # of one player
Stop = End | Finish
Event = Deed | Stop | Scores | Totals | Undo | Skip | Rule | Game | Seats | Ruling | Overrule

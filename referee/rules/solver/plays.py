"""What the search for a way out keeps track of, and what it answers with."""

from typing import NamedTuple

from referee.rules.model.cards import Card
from referee.rules.solver.runs import Run, Shape
from referee.rules.solver.sets import ANY_NUMBER, SetPlay


class RunPlay(NamedTuple):
    """A run with all its naturals, and what each number of wilds at its ends would make it."""

    suit: str
    run: Run
    paddings: dict[int, Shape]


class Discard(NamedTuple):
    card: Card | None  # None for a wild


Play = RunPlay | SetPlay | Discard
Way = list[Play] | None


class Purse(NamedTuple):
    """The wilds. `left` may dip below zero while a swap that frees one is still to come."""

    left: int
    own: int  # those that the opening may still use
    surplus: int  # those that no meld has room for yet

    def spend(self, count: int, opening: int = 0, room: int = 0) -> "Purse":
        surplus = max(-ANY_NUMBER, self.surplus - count - room)
        own = self.own if self.own == ANY_NUMBER else self.own - opening
        return Purse(self.left - count, own, surplus)

    def no_better_than(self, other: "Purse") -> bool:
        return self.left <= other.left and self.own <= other.own and self.surplus >= other.surplus


class Task(NamedTuple):
    """Where the search stands, apart from the runs and cards of the suit in hand."""

    suit: int  # a place in the search's order of suits
    run_slots: tuple[int, ...]
    pool: int  # the naturals left to the sets, packed by rank
    may_discard: bool

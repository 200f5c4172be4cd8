"""One round of the score sheet."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from referee.rules.model.meld import Meld
from referee.rules.model.profile import Profile, Rules
from referee.scoring.events import Adjust, MissedCost
from referee.scoring.hands import Hands


class Adjustment(NamedTuple):
    seat: str
    rule: str | None
    points: int
    note: str
    key: str  # of its entry


@dataclass
class TabledMeld:
    id: str
    seat: str
    meld: Meld


@dataclass
class RoundSheet:
    number: int
    profile: Profile  # as it stood for this round
    playing: list[str] = field(default_factory=list)  # in playing order
    seated: int = 0  # the pack is for everyone who has sat down, even if they miss this round
    dealer: str = ""
    hands: Hands = field(default_factory=Hands)
    adjustments: list[Adjustment] = field(default_factory=list)
    absent: dict[str, MissedCost] = field(default_factory=dict)
    skipped: bool = False
    dropped: bool = False  # no part of a short match, and so also `skipped`
    buys: Counter[str] = field(default_factory=Counter)
    opened: dict[str, str] = field(default_factory=dict)  # by seat, the latest entry to say so
    barred: set[str] = field(default_factory=set)
    table: list[TabledMeld] = field(default_factory=list)
    contracts: dict[str, int] = field(default_factory=dict)  # by seat, on a ladder only

    @property
    def name(self) -> str:
        """`round 3`, or on a ladder `deal 3`."""
        return f"{'deal' if self.contracts else 'round'} {self.number}"

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @cached_property
    def rules(self) -> Rules:
        """The round's rules; on a ladder, the lowest player's. `rules_for` gives any player's."""
        own = [self.contracts[seat] for seat in self.playing] if self.contracts else [self.number]
        return self.profile.rules(min(own), self.seated)

    def rules_for(self, seat: str | None) -> Rules:
        if seat in self.contracts:
            return self.profile.rules(self.contracts[seat], self.seated)
        return self.rules

    @cached_property
    def by_contract(self) -> list[tuple[Rules, list[str]]]:
        """Each contract in play, the highest first, with the seats of those who are on it."""
        seats: dict[int, list[str]] = {}
        for seat in self.playing:
            seats.setdefault(self.contracts.get(seat, self.number), []).append(seat)
        return [(self.rules_for(seats[n][0]), seats[n]) for n in sorted(seats, reverse=True)]

    @property
    def made(self) -> list[str]:
        """Who went down, once the deal is being scored: as was said then, or as marked in play."""
        said, out = self.hands.went_down, self.hands.out
        if self.skipped or not (self.scored or said):
            return []
        return [s for s in self.playing if s == out or said.get(s, s in self.opened)]

    @property
    def first(self) -> str:
        """Who starts."""
        return self.playing[(self.playing.index(self.dealer) + 1) % len(self.playing)]

    @property
    def scored(self) -> bool:
        """Has any hand been entered?"""
        return bool(self.hands.by_seat)

    @property
    def begun(self) -> bool:
        """Has it anything to show on the sheet?"""
        return bool(self.hands.by_seat or self.skipped or self.adjustments or self.hands.went_down)

    @property
    def waiting_for(self) -> list[str]:
        return [] if self.skipped else [s for s in self.playing if s not in self.hands.by_seat]

    @property
    def over(self) -> bool:
        return not self.waiting_for

    def holder_of(self, adjust: Adjust) -> str | None:
        """The seat that gets a bonus or penalty. One for going out goes to whoever is now out."""
        if not adjust.follows_out:
            return adjust.seat
        return None if self.hands.nobody_out else self.hands.out or adjust.seat

    def adjustments_of(self, seat: str) -> list[Adjustment]:
        return [adjustment for adjustment in self.adjustments if adjustment.seat == seat]

    def points(self, seat: str) -> int | None:
        """The seat's cell, adjustments included; `None` while it is blank."""
        hand = self.hands.by_seat.get(seat)
        points = hand.points if hand else self._missed_cost(seat)
        return None if points is None else points + self._adjusted_by(seat)

    def counts_for(self, seat: str) -> int:
        """What this round adds to the seat's total; an adjustment counts even in a blank cell."""
        points = self.points(seat)
        return self._adjusted_by(seat) if points is None else points

    def _adjusted_by(self, seat: str) -> int:
        return sum(one.points for one in self.adjustments_of(seat)) if self.adjustments else 0

    def _missed_cost(self, seat: str) -> int | None:
        if seat not in self.absent or not self.scored:
            return None
        cost = self.absent[seat]
        if isinstance(cost, int):
            return cost
        played = [
            hand.points if cost in ("worst_hand", "average_hand") else self.counts_for(other)
            for other, hand in self.hands.by_seat.items()
        ]
        if cost in ("worst_hand", "worst"):
            return max(played)
        return (2 * sum(played) + len(played)) // (2 * len(played))

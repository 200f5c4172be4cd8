"""A match as it is kept: its own copy of a profile, its seats, and its entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from referee.errors import RefereeError
from referee.rules.model.profile import Profile
from referee.scoring.codec import KIND_NAMES, encode
from referee.scoring.events import Event, Game, Undo

MOST_ENTRIES = 5000  # and then one more, to end or finish the match
ROUNDS = "rounds"  # the option that holds the chosen rounds; the others are settings
E = TypeVar("E", covariant=True)


class Entry(NamedTuple, Generic[E]):
    """An event, with when and by whom it was recorded."""

    version: int  # the match's version once this was recorded, from 1
    key: str
    event: E
    at: datetime
    device: str | None = None
    by: str | None = None  # the seat that the sending phone speaks for
    overruled: tuple[str, ...] = ()  # the refusals that the table set aside

    def encoded(self) -> dict[str, Any]:
        """Its fields, with the event as a `type` and plain `data`."""
        own = self._asdict()
        event = own.pop("event")
        return own | {"type": KIND_NAMES[type(event)], "data": encode(event)}


@dataclass(frozen=True)
class Match:
    id: str
    profile: Profile
    seats: tuple[str, ...]  # those who began, each to the left of the one before
    dealer: str  # of the first round
    names: Mapping[str, str]  # of every seat, latecomers included
    entries: tuple[Entry[Event], ...] = ()
    chosen_rounds: tuple[int, ...] = ()  # in order; none if the table plays them all

    @property
    def version(self) -> int:
        return len(self.entries)

    @cached_property
    def in_force(self) -> list[Entry[Event]]:
        return not_undone(self.entries)

    @cached_property
    def game(self) -> Profile:
        """The game being played, before any change of rule."""
        games = self.of_kind(Game)
        return games[-1].event.profile if games else self.profile

    @property
    def on_ladder(self) -> bool:
        """Is each player on their own contract?"""
        return self.game.settings.progression == "own"

    def rounds_in(self, game: Profile) -> list[int]:
        """The numbers of a game's rounds that this table plays."""
        every = range(1, len(game.rounds) + 1)
        return [number for number in self.chosen_rounds if number in every] or list(every)

    def of_kind(self, kind: type[E]) -> list[Entry[E]]:
        """The entries in force whose events are of this kind."""
        found: list[Any] = [entry for entry in self.in_force if isinstance(entry.event, kind)]
        return found

    @property
    def latest_undoable(self) -> Entry[Event] | None:
        """What a plain Undo takes back."""
        return next((e for e in reversed(self.in_force) if not isinstance(e.event, Undo)), None)


def choose_rounds(game: Profile, numbers: Sequence[int]) -> tuple[int, ...]:
    """A table's choice of rounds as a match holds it, or a refusal."""
    if not numbers:
        raise RefereeError("no_rounds", "Choose at least one round to play.", field="rounds")
    chosen: set[int] = set()
    for number in numbers:
        game.rules(number)  # refuses a round that the game lacks
        if number in chosen:
            raise RefereeError("bad_request", f"Round {number} is chosen twice.", field="rounds")
        chosen.add(number)
    return tuple(sorted(chosen)) if len(chosen) < len(game.rounds) else ()


def not_undone(entries: Sequence[Entry[Event]]) -> list[Entry[Event]]:
    """The entries in force, in order. Taking back an undo restores what it took back."""
    taken_back: set[str] = set()
    kept = []
    for entry in reversed(entries):
        if entry.key not in taken_back:
            kept.append(entry)
            if isinstance(entry.event, Undo):
                taken_back.add(entry.event.target)
    return kept[::-1]


def settings_among(options: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key != ROUNDS}

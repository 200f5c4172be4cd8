"""A match as it is kept: its own copy of a profile, its seats, and its entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from referee.rules.model.profile import Profile


@dataclass(frozen=True)
class Entry:
    """One thing that happened. `data` names players by seat id, and is plain JSON."""

    version: int  # the match's version once this was recorded, from 1
    key: str
    type: str
    data: Mapping[str, Any]
    at: datetime
    device: str | None = None
    by: str | None = None  # the seat that the sending phone speaks for
    overruled: tuple[str, ...] = ()  # the refusals that the table set aside


@dataclass(frozen=True)
class Match:
    id: str
    profile: Profile
    seats: tuple[str, ...]  # those who began, each to the left of the one before
    dealer: str  # of the first round
    names: Mapping[str, str]  # of every seat, latecomers included
    entries: tuple[Entry, ...] = ()

    @property
    def version(self) -> int:
        return len(self.entries)


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries in force, in order. Taking back an undo restores what it took back."""
    taken_back: set[str] = set()
    kept = []
    for entry in reversed(entries):
        if entry.key not in taken_back:
            kept.append(entry)
            if entry.type == "undo":
                taken_back.add(entry.data["target"])
    return kept[::-1]


def latest_undoable(entries: Sequence[Entry]) -> Entry | None:
    """What a plain Undo takes back."""
    return next((entry for entry in reversed(standing(entries)) if entry.type != "undo"), None)

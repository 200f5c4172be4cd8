"""A request on its way to becoming an entry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from referee.errors import RefereeError, quoted
from referee.rules.model.verdict import Reason
from referee.scoring.match import Entry
from referee.scoring.names import name_key
from referee.scoring.sheet import RoundSheet, Sheet

Data = dict[str, Any]


def find_seat(sheet: Sheet, player: str) -> str:
    """The seat with this id, or of the player with this name."""
    if player in sheet.seats:
        return player
    for seat in sheet.seats:
        if name_key(sheet.name(seat)) == name_key(player):
            return seat
    raise RefereeError("unknown_player", f"{quoted(player)} is not playing in this match.")


def find_round(sheet: Sheet, number: int) -> RoundSheet:
    sheet.profile.rules(number)
    return sheet.rounds[number - 1]


@dataclass
class Draft:
    sheet: Sheet
    request: Mapping[str, Any]
    at: datetime
    objections: list[Reason] = field(default_factory=list)
    at_fault: str | None = None  # the first seat objected to, so a page can point at its field

    def round(self) -> RoundSheet:
        """The round that the request names, or else the one being played."""
        if self.sheet.final_totals is not None:
            raise RefereeError("unknown_round", "This match has final totals only, and no rounds.")
        if self.request.get("round") is not None:
            return find_round(self.sheet, self.request["round"])
        if self.sheet.current is None:
            raise RefereeError("match_over", "This match is over.")
        return self.sheet.current

    def played_round(self) -> RoundSheet:
        round = self.round()
        if round.skipped:
            message = f"Round {round.number} was skipped. Take that back first."
            raise RefereeError("round_skipped", message)
        return round

    def seat(self, player: str) -> str:
        return find_seat(self.sheet, player)

    def seat_in(self, round: RoundSheet, player: str) -> str:
        """The seat of someone who plays this round."""
        seat = self.seat(player)
        if seat not in round.playing:
            message = f"{self.sheet.name(seat)} is not playing round {round.number}."
            raise RefereeError("not_playing", message)
        return seat

    def object(self, code: str, message: str, seat: str | None = None) -> None:
        """Note something that the rules forbid, but that the table may overrule."""
        self.at_fault = self.at_fault or seat
        self.objections.append(Reason(code, message))

    def object_to(self, reasons: Iterable[Reason]) -> None:
        self.objections += reasons

    def settle_objections(self) -> None:
        if self.objections and not self.request.get("overrule"):
            message = " ".join(objection.message for objection in self.objections)
            raise RefereeError(
                self.objections[0].code, message, can_overrule=True, player=self.at_fault
            )

    def entry(self, data: Data) -> Entry:
        request, by = self.request, self.request.get("by")
        return Entry(
            version=self.sheet.match.version + 1,
            key=request["key"],
            type=request["type"],
            data=data,
            at=self.at,
            device=request.get("device"),
            by=self.seat(by) if by and by not in self.sheet.match.names else by or None,
            overruled=tuple(dict.fromkeys(objection.code for objection in self.objections)),
        )

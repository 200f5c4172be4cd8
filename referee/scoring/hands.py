"""The hands scored in one round, and who went out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from referee.scoring.match import Entry, standing


@dataclass(frozen=True)
class Hand:
    """Points as they were valued when entered, beside the cards or the sum that gave them."""

    points: int
    cards: tuple[str, ...] = ()
    sum: str = ""
    overruled: bool = field(default=False, compare=False)


@dataclass
class Hands:
    by_seat: dict[str, Hand] = field(default_factory=dict)
    declared_out: str | None = None
    nobody_out: bool = False

    @property
    def zeros(self) -> list[str]:
        return [seat for seat, hand in self.by_seat.items() if hand.points == 0]

    @property
    def out(self) -> str | None:
        """Who went out: as declared, or else whoever has the only zero."""
        if self.declared_out or self.nobody_out:
            return self.declared_out
        return self.zeros[0] if len(self.zeros) == 1 else None

    def apply(self, entry: Entry) -> None:
        """Lay a `scores` entry over these hands."""
        data = entry.data
        given = {
            seat: Hand(
                hand["points"],
                tuple(hand.get("cards", ())),
                hand.get("sum", ""),
                bool(entry.overruled),
            )
            for seat, hand in data["hands"].items()
        }
        out, nobody_out = data.get("out"), data.get("nobody_out", False)
        if out or nobody_out:
            if self.out and self.out != out:
                del self.by_seat[self.out]
            self.declared_out, self.nobody_out = out, nobody_out
        elif any(hand.points == 0 and not hand.cards for hand in given.values()):
            self.nobody_out = False
        self.by_seat |= given | ({out: Hand(0)} if out else {})
        if self.declared_out and self.by_seat[self.declared_out].points:
            self.declared_out = None


def hands_in(entries: Iterable[Entry], round: int) -> Hands:
    """One round's hands after these entries."""
    hands = Hands()
    for entry in standing(list(entries)):
        if entry.type == "scores" and entry.data["round"] == round:
            hands.apply(entry)
    return hands


def hands_before_each(entries: Sequence[Entry]) -> dict[str, dict[str, Hand]]:
    """By each `scores` entry's key, the hands of its round just before it."""
    before = {}
    by_round: dict[int, Hands] = {}
    for index, entry in enumerate(entries):
        if entry.type == "undo":
            by_round.clear()
        elif entry.type == "scores":
            if (round := entry.data["round"]) not in by_round:
                by_round[round] = hands_in(entries[:index], round)
            before[entry.key] = dict(by_round[round].by_seat)
            by_round[round].apply(entry)
    return before

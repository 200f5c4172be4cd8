"""A way out as moves, in an order in which they can be played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.rules.model.cards import Card, rank_at
from referee.rules.model.contract import Slot
from referee.rules.model.meld import Meld
from referee.rules.solver.budget import Budget
from referee.rules.solver.hand import take_wild
from referee.rules.solver.runs import Growth, Shape, Step
from referee.rules.solver.sets import SetPlay
from referee.rules.solver.turn import Turn
from referee.rules.solver.way_out import Discard, Play, RunPlay
from referee.words import listed

MoveKind = Literal["open", "layoff", "swap", "discard"]


@dataclass(frozen=True)
class Move:
    """`meld` is a place in the final table; `melds` is the opening, or that meld after the move."""

    kind: MoveKind
    text: str
    card: Card | None = None
    meld: int | None = None
    melds: tuple[Meld, ...] = ()


def play_out(
    turn: Turn, hand: Sequence[Card], table: Sequence[Meld], way: Sequence[Play]
) -> tuple[tuple[Move, ...], tuple[Meld, ...]]:
    """The moves, and the table that they leave."""
    player = _Player(turn, hand, table)
    player.play(way)
    return tuple(player.moves), tuple(player.table)


class _Player:
    def __init__(self, turn: Turn, hand: Sequence[Card], table: Sequence[Meld]) -> None:
        self.turn, self.table = turn, list(table)
        self.wilds = sorted(card for card in hand if card in turn.rules.wilds)
        self.naturals = sorted(card for card in hand if card not in turn.rules.wilds)
        self.moves: list[Move] = []
        # For each run: where its first card lies, what it must become, and the steps to that.
        self.lows: dict[int, int] = {}
        self.goals: dict[int, Shape] = {}
        self.steps: dict[int, list[Step]] = {}

    def play(self, way: Sequence[Play]) -> None:
        """Swaps that free a wild come as early as they may, so that every lay-off has its card."""
        plays = self._by_place([play for play in way if not isinstance(play, Discard)])
        discards = [play.card for play in way if isinstance(play, Discard)]
        if discards == [None] and self.turn.rules.settings.swapped_wild != "kept":
            discards = [self.wilds.pop()]  # one of the hand's own: a freed wild must be played
        elif discards and discards[0]:
            self.naturals.remove(discards[0])
        extra = self._share_wilds(plays, len(self.wilds) - discards.count(None))
        for place, play in plays.items():
            if isinstance(play, RunPlay):
                self._set_aside(place, play, play.paddings[min(play.paddings) + extra[place]])
        tabled = range(len(self.table))
        opening = [plays[place] for place in sorted(plays) if place not in tabled]
        if not self.turn.swaps_first:
            self._open(opening)
        for place in tabled:
            self._make_swaps(place, plays[place])
        if self.turn.swaps_first:
            self._open(opening)
        for place, play in sorted(plays.items()):
            self._finish(place, play, extra[place])
        for discard in discards:
            card = discard or self.wilds.pop()
            self.moves.append(Move("discard", f"Discard the {card.label}.", card))

    def _share_wilds(self, plays: dict[int, RunPlay | SetPlay], held: int) -> dict[int, int]:
        """Where the wilds go that no meld needs: on sets first."""
        spare, extra = held - sum(map(_wilds_needed, plays.values())), {}
        for place, play in sorted(plays.items(), key=lambda item: isinstance(item[1], RunPlay)):
            room = play.room if isinstance(play, SetPlay) else len(play.paddings) - 1
            extra[place] = min(spare, room)
            spare -= extra[place]
        return extra

    def _set_aside(self, place: int, play: RunPlay, last: Shape) -> None:
        """Keep a run's naturals from the sets, and work out its steps."""
        low, high, wilds = play.run.first
        for at in range(last.low, last.high + 1):
            on_table = not play.run.new and low <= at <= high and not wilds >> at & 1
            if not (last.wilds >> at & 1 or on_table):
                self.naturals.remove(Card(rank_at(at), play.suit))
        self.lows[place], self.goals[place] = low, last
        self.steps[place] = Growth(self.turn, Budget()).route(play.run.first, last) or []

    def _make_swaps(self, place: int, play: RunPlay | SetPlay) -> None:
        if isinstance(play, SetPlay):
            for _ in range(play.swaps):
                self._swap_in_set(place)
            return
        steps = self.steps[place]
        while steps and (steps[0].to is None or not self.turn.lays_off):
            self._step(place, steps.pop(0))

    def _finish(self, place: int, play: RunPlay | SetPlay, wilds: int) -> None:
        if isinstance(play, RunPlay):
            for step in self.steps[place]:
                self._step(place, step)
            return
        cards = [self._natural(play.rank) for _ in range(play.layoffs)]
        cards += [take_wild(self.wilds, Card(play.rank)) for _ in range(wilds)]
        for card in cards:
            self._lay_off(place, card, (*self.table[place].cards, card))

    def _by_place(self, melds: list[RunPlay | SetPlay]) -> dict[int, RunPlay | SetPlay]:
        """Each play by its meld's place in the final table, new ones in the contract's order."""
        plays: dict[int, RunPlay | SetPlay] = {}
        new: list[tuple[Slot, RunPlay | SetPlay]] = []
        for play in melds:
            if isinstance(play, SetPlay) and play.place is not None:
                plays[play.place] = play
            elif isinstance(play, SetPlay):
                new.append((Slot("set", sum(play.opens_with)), play))
            elif play.run.new:
                new.append((Slot("run", play.run.first.size), play))
            else:
                place = next(
                    place
                    for place, meld in enumerate(self.table)
                    if place not in plays
                    and (meld.kind, meld.suit, Shape.of(meld)) == ("run", play.suit, play.run.first)
                )
                plays[place] = play
        slots = sorted(range(len(new)), key=self.turn.contract.__getitem__)
        for slot, (_, play) in zip(slots, sorted(new, key=lambda item: item[0]), strict=True):
            plays[len(self.table) + slot] = play
        return plays

    def _natural(self, rank: int) -> Card:
        card = next(card for card in self.naturals if card.rank == rank)
        self.naturals.remove(card)
        return card

    def _open(self, plays: list[RunPlay | SetPlay]) -> None:
        if plays:
            melds = tuple(map(self._opening_meld, plays))
            self.table += melds
            text = f"Go down with {listed(f'a {meld.name}' for meld in melds)}."
            self.moves.append(Move("open", text, melds=melds))

    def _opening_meld(self, play: RunPlay | SetPlay) -> Meld:
        if isinstance(play, SetPlay):
            naturals, wilds = play.opens_with
            cards = [self._natural(play.rank) for _ in range(naturals)]
            cards += [take_wild(self.wilds, Card(play.rank)) for _ in range(wilds)]
            return Meld("set", tuple(cards))
        low, high, wilds = play.run.first
        faces = {place: Card(rank_at(place), play.suit) for place in range(low, high + 1)}
        cards = [take_wild(self.wilds, f) if wilds >> p & 1 else f for p, f in faces.items()]
        return Meld("run", tuple(cards))

    def _step(self, place: int, step: Step) -> None:
        run, low = self.table[place], self.lows[place]
        cards = list(run.cards)
        wild = None
        if step.swap is not None:
            wild = cards[step.swap - low]
            cards[step.swap - low] = wild.face
        if step.to is not None:
            laid = Card(rank_at(step.to), run.suit)
            if wild or self.goals[place].wilds >> step.to & 1:
                laid = take_wild([wild] if wild else self.wilds, laid)
            cards.insert(0 if step.to < low else len(cards), laid)
            self.lows[place] = min(low, step.to)
        if wild is None:
            self._lay_off(place, laid, tuple(cards))
        elif step.to is None:
            self._swap(place, wild.face, wild, tuple(cards))
        else:
            text = (
                f"Put the {wild.face.label} in place of the {wild.label} in the {run.name}, "
                f"and slide the {wild.label} to stand for the {laid.face.label}."
            )
            self._add("swap", text, wild.face, place, tuple(cards))

    def _swap_in_set(self, place: int) -> None:
        meld = self.table[place]
        card, wild = self._natural(meld.rank), meld.wilds[-1]
        at = max(index for index, laid in enumerate(meld.cards) if laid == wild)
        self._swap(place, card, wild, (*meld.cards[:at], card, *meld.cards[at + 1 :]))

    def _swap(self, place: int, card: Card, wild: Card, cards: tuple[Card, ...]) -> None:
        self.wilds.append(wild.bare)
        text = f"Swap the {card.label} for the {wild.label} in the {self.table[place].name}."
        self._add("swap", text, card, place, cards)

    def _lay_off(self, place: int, card: Card, cards: tuple[Card, ...]) -> None:
        meaning = f", as the {card.face.label}" if card.as_suit else ""
        text = f"Lay off the {card.label} on the {self.table[place].name}{meaning}."
        self._add("layoff", text, card, place, cards)

    def _add(
        self, kind: MoveKind, text: str, card: Card, place: int, cards: tuple[Card, ...]
    ) -> None:
        self.table[place] = Meld(self.table[place].kind, cards)
        self.moves.append(Move(kind, text, card, place, (self.table[place],)))


def _wilds_needed(play: RunPlay | SetPlay) -> int:
    """The wilds that a meld must be given, less those that it gives up."""
    if isinstance(play, SetPlay):
        return play.opens_with[1] - play.swaps
    had = 0 if play.run.new else play.run.first.wilds.bit_count()
    return play.run.now.wilds.bit_count() + min(play.paddings) - had

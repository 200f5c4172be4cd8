"""A meld as it lies on the table, and the ways that loose cards can be read as one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.rules.model.cards import ACE, HIGH_ACE, RANKS, SUITS, Card, rank_at, rank_plural
from referee.rules.model.contract import Kind
from referee.rules.model.profile import Rules


@dataclass(frozen=True)
class Meld:
    """A set, or a run from low to high. Its wilds, and only they, are declared."""

    kind: Kind
    cards: tuple[Card, ...]

    @property
    def rank(self) -> int:
        """A set's rank, or the rank that a run begins on."""
        return self.cards[0].face.rank

    @property
    def suit(self) -> str:
        """A run's suit."""
        return self.cards[0].face.suit

    @property
    def wilds(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.as_rank)

    @property
    def extent(self) -> tuple[Kind, int, str, int]:
        """Equal for melds that stand for the same cards, whichever of them are wild."""
        return self.kind, self.rank, self.suit if self.kind == "run" else "", len(self.cards)

    @property
    def name(self) -> str:
        """`set of sevens`, `run from 5♥ to 8♥`."""
        if self.kind == "set":
            return f"{'pair' if len(self.cards) == 2 else 'set'} of {rank_plural(self.rank)}"
        return f"run from {self.cards[0].face.label} to {self.cards[-1].face.label}"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))


def shapes(rules: Rules, cards: Sequence[Card], kind: Kind) -> list[Meld]:
    """Every meld of this kind that the cards can form, leaving sizes and wild limits aside."""
    if not cards or any(misdeclared(rules, card) for card in cards):
        return []
    naturals = sorted(card.bare for card in cards if not rules.is_wild(card))
    wilds = sorted(card for card in cards if rules.is_wild(card))
    if kind == "set":
        return list(_sets(naturals, wilds))
    return list(_runs(rules, naturals, wilds))


def misdeclared(rules: Rules, card: Card) -> bool:
    """Is this a natural that is said to stand for another card?"""
    as_itself = card.as_rank == card.rank and card.as_suit in ("", card.suit)
    return bool(card.as_rank) and not as_itself and not rules.is_wild(card)


def as_declared(cards: Sequence[Card], readings: list[Meld]) -> list[Meld]:
    """`JK=8` is how a set's wild is written, and `JK=8H` a run's: prefer readings that agree."""
    written = {"run" if card.as_suit else "set" for card in cards if card.as_rank}
    return [meld for meld in readings if written <= {meld.kind}] or readings


def _sets(naturals: list[Card], wilds: list[Card]) -> Iterator[Meld]:
    ranks = {card.rank for card in naturals} | {wild.as_rank for wild in wilds if wild.as_rank}
    if len(ranks) <= 1:
        for rank in ranks or RANKS:
            yield Meld("set", (*naturals, *(wild.standing_for(rank) for wild in wilds)))


def _runs(rules: Rules, naturals: list[Card], wilds: list[Card]) -> Iterator[Meld]:
    fixed = naturals + [wild for wild in wilds if wild.as_rank]
    free = [wild for wild in wilds if not wild.as_rank]
    suits = {card.face.suit for card in fixed} - {""}
    length = len(fixed) + len(free)
    if len(suits) > 1:
        return
    for suit in suits or SUITS:
        for start in RANKS:
            if not rules.allows_run(start, length):
                continue
            places = list(range(start, start + length))
            # Only a run with an ace at each end has two places for one rank.
            for order in (
                (places, places[::-1]) if places[-1] - start == HIGH_ACE - ACE else [places]
            ):
                if run := _fill_run(suit, order, fixed, free):
                    yield run


def _fill_run(suit: str, places: list[int], fixed: list[Card], free: list[Card]) -> Meld | None:
    laid: dict[int, Card] = {}
    for card in fixed:
        place = next((p for p in places if rank_at(p) == card.face.rank and p not in laid), None)
        if place is None:
            return None
        laid[place] = card.standing_for(card.as_rank, suit) if card.as_rank else card
    spare = list(free)
    holes = [place for place in sorted(places) if place not in laid]
    # A wild two stands for itself where it can, so those holes choose first.
    for place in sorted(holes, key=lambda hole: Card(rank_at(hole), suit) not in free):
        itself = Card(rank_at(place), suit)
        wild = spare.pop(spare.index(itself) if itself in spare else 0)
        laid[place] = wild.standing_for(itself.rank, suit)
    return Meld("run", tuple(laid[place] for place in sorted(laid)))

"""A hand as the searches see it: a count of each natural, and some wilds."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.rules.model.cards import KING, RANKS, SUITS, Card
from referee.rules.model.profile import Rules

# Counts are packed into one number, a byte for each card, so that a search can hash them
# and take several cards at once. UNIT is one copy of a card.
SUIT_BITS = 8 * KING
ONE_SUIT = (1 << SUIT_BITS) - 1
UNIT = {
    Card(rank, suit): 1 << SUIT_BITS * index + 8 * (rank - 1)
    for index, suit in enumerate(SUITS)
    for rank in RANKS
}


class Hand(NamedTuple):
    naturals: int
    wilds: tuple[Card, ...]

    @classmethod
    def of(cls, rules: Rules, cards: Iterable[Card]) -> "Hand":
        """From undeclared cards, in any order."""
        naturals, wilds = 0, []
        for card in cards:
            if card in rules.wilds:
                wilds.append(card)
            else:
                naturals += UNIT[card]
        return cls(naturals, tuple(sorted(wilds)))

    def in_suit(self, suit: str) -> int:
        """The packed counts of one suit, the ace in the lowest byte."""
        return self.naturals >> SUIT_BITS * SUITS.index(suit) & ONE_SUIT


def card_count(packed: int) -> int:
    """The sum of packed counts, as casting out nines sums a number's digits."""
    return packed % 255


def rank_counts(naturals: int) -> bytes:
    """How many cards there are of each rank, aces first."""
    halves = naturals + (naturals >> 2 * SUIT_BITS)
    return (halves + (halves >> SUIT_BITS) & ONE_SUIT).to_bytes(KING, "little")


def take_wild(wilds: list[Card], face: Card) -> Card:
    """Remove a wild and declare it as `face`; a wild two stands for itself where it can."""
    wild = wilds.pop(wilds.index(face) if face in wilds else 0)
    return wild.standing_for(face.rank, face.suit)

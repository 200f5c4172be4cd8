"""The cards in play at a table."""

from typing import NamedTuple

from referee.rules.model.cards import JOKER, SUITS, Card
from referee.rules.model.settings import Settings
from referee.words import counted


class Pack(NamedTuple):
    decks: int
    jokers: int

    @property
    def size(self) -> int:
        return 52 * self.decks + self.jokers

    def copies(self, card: Card) -> int:
        """How many of this card there are; without a suit, of its whole rank."""
        if card == JOKER:
            return self.jokers
        return self.decks * (1 if card.suit else len(SUITS))

    def __str__(self) -> str:
        jokers = counted(self.jokers, "joker") if self.jokers else "no jokers"
        return f"{counted(self.decks, 'deck')}, {jokers}"


def pack_for(settings: Settings, player_count: int | None) -> Pack:
    """The pack for this many players, or the largest that the game uses."""
    if player_count is None:
        counts = range(settings.min_players, settings.max_players + 1)
        return max(pack_for(settings, count) for count in counts)
    reached = [decks for players, decks in settings.decks if players <= player_count]
    decks = reached[-1] if reached else settings.decks[0][1]
    if settings.jokers == "one_fewer_than_players":
        return Pack(decks, player_count - 1)
    return Pack(decks, 0 if settings.jokers == "none" else decks * int(settings.jokers[0]))

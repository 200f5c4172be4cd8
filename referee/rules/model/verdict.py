"""What a ruling answers."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from referee.rules.model.cards import JOKER, Card, rank_plural
from referee.rules.model.meld import Meld
from referee.rules.model.profile import Rules

Opened = Literal["no", "this_turn", "earlier"]


@dataclass(frozen=True)
class Reason:
    """One fault: the cards concerned, the rule in a sentence, and the setting behind it."""

    code: str
    message: str
    cards: tuple[Card, ...] = ()
    setting: str | None = None
    assumed: bool = False
    meld: int | None = None  # which of several melds it is about, from 0


@dataclass(frozen=True, kw_only=True)
class Verdict:
    legal: bool
    reasons: tuple[Reason, ...] = ()
    melds: tuple[Meld, ...] = ()

    @property
    def outcome(self) -> Hashable:
        """The part that players argue about; two verdicts agree when this is equal."""
        return self.legal


def reason(
    rules: Rules, code: str, message: str, cards: Iterable[Card] = (), setting: str | None = None
) -> Reason:
    """A fault, marked as assumed if the setting behind it is."""
    if setting is None:
        return Reason(code, message, tuple(sorted(cards)))
    return Reason(
        code, message, tuple(sorted(cards)), rules.key(setting), rules.is_assumed(setting)
    )


def verdict_on(faults: Iterable[Reason], melds: Iterable[Meld]) -> Verdict:
    """Legal, with these melds, unless there are faults."""
    reasons = tuple(faults)
    return Verdict(legal=not reasons, reasons=reasons, melds=() if reasons else tuple(melds))


def copy_faults(rules: Rules, cards: Iterable[Card]) -> list[Reason]:
    """A fault for each card that appears more often than the pack holds it."""
    counts = Counter(card.bare for card in cards)
    for rank in {card.rank for card in counts if card != JOKER and not card.suit}:
        counts[Card(rank)] = sum(count for card, count in counts.items() if card.rank == rank)
    pack = rules.pack
    return [
        reason(
            rules,
            "too_many_copies",
            f"There {'is' if count == 1 else 'are'} {count} "
            f"{f'of the {card.label}' if card.suit else _rank_counted(card.rank, count)} here, "
            f"but the pack ({pack}) holds {pack.copies(card) or 'none'}.",
            [card],
            "jokers" if card == JOKER else "decks",
        )
        for card, count in sorted(counts.items())
        if count > pack.copies(card)
    ]


def _rank_counted(rank: int, count: int) -> str:
    return Card(rank).spoken if count == 1 else rank_plural(rank)

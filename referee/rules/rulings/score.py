"""What do these cards cost?"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from referee.errors import RefereeError
from referee.rules.model.cards import EVERY_CARD, MOST_CARDS, RANK_CODES, SUITS, Card
from referee.rules.model.pack import Pack
from referee.rules.model.profile import Rules
from referee.rules.model.settings import Settings
from referee.rules.model.verdict import Verdict, copy_faults


class CardValue(NamedTuple):
    card: Card
    value: int


@dataclass(frozen=True, kw_only=True)
class ScoreVerdict(Verdict):
    points: int | None = None
    card_values: tuple[CardValue, ...] = ()

    @property
    def outcome(self) -> Hashable:
        return self.points


def judge_score(rules: Rules, cards: Sequence[Card]) -> ScoreVerdict:
    values = tuple(CardValue(card.bare, card_value(rules.settings, card.bare)) for card in cards)
    faults = copy_faults(rules, cards)
    points = None if faults else sum(value for _, value in values)
    return ScoreVerdict(legal=not faults, reasons=tuple(faults), points=points, card_values=values)


def card_value(settings: Settings, card: Card) -> int:
    """A card's points; a rank alone will do where all its suits cost the same."""
    table = dict(settings.values)
    code = RANK_CODES[card.rank]
    found = {table.get(code + suit, table[code]) for suit in card.suit or SUITS}
    if len(found) > 1:
        raise RefereeError(
            "suit_needed",
            f"“{code}” needs its suit, because the suit changes what it costs. "
            f"Write it like {code}S or {code}H.",
        )
    return found.pop()


def can_total(rules: Rules, points: int) -> bool:
    """Does any hand from this pack add up to these points?"""
    return bool(_possible_totals(rules.settings, rules.pack) >> points & 1)


@lru_cache(maxsize=64)
def _possible_totals(settings: Settings, pack: Pack) -> int:
    """Bit t is set when some hand adds up to t."""
    by_size = [1] + [0] * MOST_CARDS
    for card in EVERY_CARD:
        value = card_value(settings, card)
        for _ in range(pack.copies(card)):
            by_size[1:] = [same | fewer << value for fewer, same in pairwise(by_size)]
    return reduce(or_, by_size)

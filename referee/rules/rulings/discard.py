"""May this card be discarded, and what does a call of "Rummy!" cost?"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from referee.rules.checks.layoff import fits
from referee.rules.model.cards import Card
from referee.rules.model.meld import Meld
from referee.rules.model.profile import Rules
from referee.rules.model.verdict import Opened, Verdict, copy_faults, reason


@dataclass(frozen=True, kw_only=True)
class DiscardVerdict(Verdict):
    """`fits` holds the places in the table of the melds that would have taken the card."""

    fits: tuple[int, ...] = ()
    penalty_cards: int = 0

    @property
    def outcome(self) -> Hashable:
        return self.legal, bool(self.fits), bool(self.penalty_cards)


def judge_discard(
    rules: Rules, card: Card, table: Sequence[Meld], opened: Opened = "earlier"
) -> DiscardVerdict:
    card = card.bare
    faults = []
    if rules.is_wild(card) and not rules.settings.discard_wilds:
        message = f"The {card.label} is wild, and a wild card is never discarded."
        faults.append(reason(rules, "wild_discard", message, [card], "discard_wilds"))
    faults += copy_faults(rules, [card, *(laid for meld in table for laid in meld.cards)])
    places = tuple(place for place, meld in enumerate(table) if fits(rules, meld, card)[0])
    callable_on = bool(places) and opened != "no" and not faults
    return DiscardVerdict(
        legal=not faults,
        reasons=tuple(faults),
        fits=places,
        penalty_cards=rules.settings.rummy_penalty if callable_on else 0,
    )

"""Why a hand can't go out, as exactly as can be said without another long search."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.rules.cards import Card, labels
from referee.rules.contract import contract_in_words
from referee.rules.errors import RefereeError
from referee.rules.meld import Meld
from referee.rules.profile import Rules
from referee.rules.rulings.layoff import layoff_turn_faults
from referee.rules.rulings.plan import judge_plan
from referee.rules.solver.budget import Budget
from referee.rules.solver.hand import Hand
from referee.rules.solver.runs import SHIFT, Growth, Run, Shape, places_in
from referee.rules.solver.sets import Sets
from referee.rules.solver.turn import Turn
from referee.rules.solver.way_out import find_way_out
from referee.rules.verdict import Opened, Reason, reason
from referee.rules.words import counted

NODES_FOR_A_REASON = 250


def obstacles(
    rules: Rules, hand: Sequence[Card], table: Sequence[Meld], opened: Opened
) -> list[Reason]:
    """The reasons for a hand that the search has found no way out for; never none."""
    turn = Turn.of(rules, opened)
    if turn.contract:
        with suppress(RefereeError):
            plan = judge_plan(rules, hand, 10 * NODES_FOR_A_REASON)
            if not plan.legal:
                message = "You have not opened, and you can't go out until you do."
                return [reason(rules, "not_opened", message), *plan.reasons]

    def goes_out_with(**changes: Any) -> bool:
        changed = replace(rules, settings=replace(rules.settings, **changes))
        if changed.settings != rules.settings:
            with suppress(RefereeError):
                budget = Budget(NODES_FOR_A_REASON)
                way = find_way_out(Turn.of(changed, opened), Hand.of(rules, hand), table, budget)
                return way is not None
        return False

    if turn.contract:
        faults = _discard_faults(rules, hand, goes_out_with)
        return faults or [_left_over(turn, len(hand), goes_out_with)]
    faults = layoff_turn_faults(rules, opened) if len(hand) > 1 else []
    faults = faults or _homeless_faults(turn, hand, table)
    return faults + _discard_faults(rules, hand, goes_out_with) or [_no_way(rules)]


def _discard_faults(
    rules: Rules, hand: Sequence[Card], goes_out_with: Callable[..., bool]
) -> list[Reason]:
    wilds = {card for card in hand if card in rules.wilds}
    if wilds and goes_out_with(discard_wilds=True):
        message = "The last card would be a wild, and a wild card is never discarded."
        return [reason(rules, "wild_discard", message, wilds, "discard_wilds")]
    if not goes_out_with(last_discard="optional"):
        return []
    if rules.settings.last_discard == "required":
        message = "Every card could be played, but one must be kept back for the discard."
        return [reason(rules, "discard_needed", message, (), "last_discard")]
    message = "One card would be left, and this round ends with no discard."
    return [reason(rules, "cards_left_over", message, (), "last_discard")]


def _left_over(turn: Turn, held: int, goes_out_with: Callable[..., bool]) -> Reason:
    """For a hand that can open."""
    rules = turn.rules
    if turn.lays_off:
        return _no_way(rules, "You can go down, but then")
    contract = contract_in_words(turn.contract)
    if rules.settings.whole_hand:
        message = (
            f"In round {rules.round} the whole hand goes down at once, and these "
            f"{counted(held, 'card')} can't all be made into {contract}."
        )
        setting = "whole_hand" if goes_out_with(whole_hand=False) else None
        return reason(rules, "cards_left_over", message, (), setting)
    message = (
        f"You can go down, but {contract} won't empty your hand, "
        "and you can't lay off in the turn you open."
    )
    if goes_out_with(lay_off_when_opening=True):
        return reason(rules, "opened_this_turn", message, (), "lay_off_when_opening")
    return reason(rules, "cards_left_over", message)


def _homeless_faults(turn: Turn, hand: Sequence[Card], table: Sequence[Meld]) -> list[Reason]:
    """The naturals that no meld could take, even with the rest of the hand to help."""
    rules = turn.rules
    counts = Hand.of(rules, hand)
    swappable = [wild for meld in table if meld.kind in turn.swaps_from for wild in meld.wilds]
    faces = {face for card in hand for face in (card, Card(card.rank))}
    wilds = len(counts.wilds) + sum(wild.face in faces for wild in swappable)
    sets, growth = Sets(turn, table, wilds), Growth(turn, Budget())

    def takes(meld: Meld, card: Card) -> bool:
        shape = Shape.of(meld)
        run = Run(shape, shape, shape.wilds * ("run" in turn.swaps_from), False)
        return any(SHIFT[place] == SHIFT[card.rank] for place in places_in(run.swappable)) or any(
            any(growth.reach(run, place, counts.in_suit(card.suit), wilds, True))
            for place in growth.ends_for(run, card.rank)
        )

    homeless = [
        card
        for card in hand
        if card not in rules.wilds
        and not sets.capacity(card.rank)
        and not any(m.kind == "run" and m.suit == card.suit and takes(m, card) for m in table)
    ]
    discards = rules.settings.last_discard != "forbidden"
    if len(homeless) <= discards:
        return []
    message = f"No meld can take the {labels(homeless, 'or')}"
    message += ", and only one card can be discarded." if discards else "."
    return [reason(rules, "no_home", message, homeless)]


def _no_way(rules: Rules, opening: str = "However the cards are played,") -> Reason:
    message = f"{opening} the melds can't take enough of them at once to empty your hand."
    if opening.endswith("then"):
        message = f"{opening} the melds can't take enough of your other cards to empty your hand."
    return reason(rules, "cards_left_over", message)

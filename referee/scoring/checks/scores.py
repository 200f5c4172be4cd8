"""Checking a `scores` entry."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from referee.errors import RefereeError
from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import Card
from referee.rules.model.profile import Rules
from referee.rules.model.verdict import copy_faults
from referee.rules.rulings.score import can_total, judge_score
from referee.scoring.checks.conflicts import refuse_conflicts
from referee.scoring.checks.draft import Data, Draft
from referee.scoring.hands import Hands
from referee.scoring.points import read_points
from referee.scoring.sheet import RoundSheet
from referee.words import listed


def check_scores(draft: Draft) -> Data:
    request, round = draft.request, draft.played_round()
    hands: dict[str, Data] = {}
    for player, hand in (request.get("hands") or {}).items():
        seat = draft.seat_in(round, player)
        if seat in hands:
            raise RefereeError("duplicate_name", f"{draft.sheet.name(seat)} has two hands here.")
        hands[seat] = _value_hand(draft, round.rules, seat, hand)
    data: Data = {"round": round.number, "hands": hands}
    if request.get("out") is not None:
        data["out"] = draft.seat_in(round, request["out"])
    if request.get("nobody_out"):
        data["nobody_out"] = True
    _refuse_contradictions(draft, round.rules, data)
    after = deepcopy(round.hands)
    after.apply(draft.entry(data))
    refuse_conflicts(draft, round, after)
    _check_copies(draft, round.rules, after, hands)
    _check_who_went_out(draft, round, after)
    return data


def check_totals(draft: Draft) -> Data:
    """A correction to a match that was imported with its final totals alone."""
    if draft.sheet.final_totals is None:
        raise RefereeError("has_rounds", "This match has rounds. Correct a round's score instead.")
    if not draft.request["totals"]:
        raise RefereeError("no_scores", "There is no total here.")
    totals = {draft.seat(player): total for player, total in draft.request["totals"].items()}
    return {"totals": draft.sheet.final_totals | totals}


def _value_hand(draft: Draft, rules: Rules, seat: str, hand: Mapping[str, Any]) -> Data:
    name = draft.sheet.name(seat)
    try:
        if "cards" in hand:
            return _value_cards(rules, hand)
        points = read_points(hand["points"])
    except RefereeError as error:
        raise RefereeError(error.code, f"{name}: {error.message}", player=seat) from None
    if not can_total(rules, points):
        message = f"No cards add up to {name}'s {points} in {rules.profile.name}."
        draft.object("impossible_total", message, seat)
    typed = "".join(str(hand["points"]).split())
    return {"points": points, "sum": typed} if "+" in typed else {"points": points}


def _value_cards(rules: Rules, hand: Mapping[str, Any]) -> Data:
    values = judge_score(rules, read_cards(hand["cards"], suits_needed=False)).card_values
    if not values:
        raise RefereeError("bad_points", "A blank is not a score. Name the cards, or enter 0.")
    return {"points": sum(value for _, value in values), "cards": [str(c) for c, _ in values]}


def _refuse_contradictions(draft: Draft, rules: Rules, data: Data) -> None:
    hands, out, nobody_out = data["hands"], data.get("out"), data.get("nobody_out")
    if not (hands or out or nobody_out):
        raise RefereeError("no_scores", "There is no score here. Give a hand, or who went out.")
    if out and nobody_out:
        raise RefereeError("contradiction", "Either someone went out or nobody did, not both.")
    if out and out in hands and hands[out]["points"]:
        message = f"{draft.sheet.name(out)} went out, so scores 0, not {hands[out]['points']}."
        raise RefereeError("contradiction", message, player=out)
    zeros = [seat for seat, hand in hands.items() if not hand["points"]]
    if nobody_out and zeros and not _has_free_cards(rules):
        message = f"{draft.sheet.name(zeros[0])} has 0, so went out; but this says that nobody did."
        raise RefereeError("contradiction", message, player=zeros[0])


def _has_free_cards(rules: Rules) -> bool:
    """Under some house rules a hand can be worth 0 without going out."""
    return any(points == 0 for _, points in rules.settings.values)


def _check_copies(draft: Draft, rules: Rules, after: Hands, given: Mapping[str, Data]) -> None:
    """Only a card in the hands given now can be at fault; older ones were already settled."""
    held = {
        seat: read_cards(hand.cards, suits_needed=False) for seat, hand in after.by_seat.items()
    }
    ranks = {card.rank for seat in given for card in held[seat]}
    cards = [card for hand in held.values() for card in hand if card.rank in ranks]
    for fault in copy_faults(rules, cards):
        holders = (
            seat
            for seat in given
            if any(fault.cards[0] in (card.bare, Card(card.rank)) for card in held[seat])
        )
        message = f"Counting all the hands: {fault.message[0].lower()}{fault.message[1:]}"
        draft.object(fault.code, message, next(holders, None))


def _check_who_went_out(draft: Draft, round: RoundSheet, after: Hands) -> None:
    before = round.hands
    new_zero = set(after.zeros) - set(before.zeros)
    if len(after.zeros) > 1 and new_zero and not _has_free_cards(round.rules):
        names = listed(draft.sheet.name(seat) for seat in after.zeros)
        message = f"{names} would each score 0, but only one player can go out."
        stray = max(new_zero - {after.declared_out}, key=after.zeros.index, default=None)
        draft.object("two_went_out", message, stray)
    full = all(seat in after.by_seat for seat in round.playing)
    settled = round.over and not before.zeros
    if full and not after.zeros and not after.nobody_out and not settled:
        message = f"Nobody has 0 in round {round.number}. Say who went out, or that nobody did."
        draft.object("nobody_out", message)

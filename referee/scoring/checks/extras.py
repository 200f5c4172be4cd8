"""Checking buys, bonuses and penalties."""

from referee.errors import RefereeError, quoted
from referee.rules.model.adjustments import (
    ADJUSTMENT_RULES,
    DOUBLING,
    EXTRA_BUY,
    FOR_GOING_OUT,
    WRONG_OPENING,
    adjustments_played,
)
from referee.rules.rulings.buy import allowance_faults, no_buying_faults, opened_buyer_faults
from referee.scoring.checks.draft import Data, Draft
from referee.scoring.match import Entry, standing
from referee.scoring.sheet import RoundSheet
from referee.words import listed


def check_buy(draft: Draft) -> Data:
    sheet, round = draft.sheet, draft.played_round()
    seat = draft.seat_in(round, draft.request["player"])
    name = sheet.name(seat)
    no_buying = no_buying_faults(round.rules)
    over_limit = allowance_faults(round.rules, name, round.buys[seat], sheet.match_buys(seat))
    draft.object_to(no_buying or over_limit)
    if seat in round.opened:
        draft.object_to(opened_buyer_faults(round.rules, name))
    data: Data = {"round": round.number, "seat": seat}
    cost = round.rules.settings.extra_buy
    if cost and over_limit and not no_buying and draft.request.get("penalty"):
        buys, penalties = _extra_buys(draft, round, seat)
        if penalties <= buys:  # or else it was recorded ahead of the buy
            data["penalty"] = cost
    return data


def _extra_buys(draft: Draft, round: RoundSheet, seat: str) -> tuple[int, int]:
    """A player's buys over the limit in a round, and the penalties recorded for such buys."""
    buys = [e for e in _standing_in(draft, round, "buy") if "buy_limit" in e.overruled]
    penalties = [one for one in round.adjustments_of(seat) if one.rule == EXTRA_BUY]
    return sum(entry.data["seat"] == seat for entry in buys), len(penalties)


def _standing_in(draft: Draft, round: RoundSheet, type: str) -> list[Entry]:
    entries = standing(draft.sheet.match.entries)
    return [e for e in entries if e.type == type and e.data["round"] == round.number]


def check_adjust(draft: Draft) -> Data:
    request, round = draft.request, draft.played_round()
    seat = draft.seat(request["player"])
    rule, points = request.get("rule"), request.get("points")
    data = {"round": round.number, "seat": seat, "rule": rule}
    data["note"] = " ".join((request.get("note") or "").split())
    if (rule is None) == (points is None):
        message = "Give either a rule of this game, or points with a note."
        raise RefereeError("bad_adjustment", message)
    if rule is not None:
        return data | _by_rule(draft, round, seat, rule)
    if not points:
        raise RefereeError("bad_adjustment", "An adjustment of 0 points changes nothing.")
    if not data["note"]:
        raise RefereeError("bad_adjustment", "Add a note that says what these points are for.")
    return data | {"points": points}


def _by_rule(draft: Draft, round: RoundSheet, seat: str, rule: str) -> Data:
    settings = round.rules.settings
    played = adjustments_played(settings)
    if rule not in played:
        others = f"It has {listed(played)}." if played else "Give points with a note instead."
        message = f"{round.profile.name} has no bonus or penalty {quoted(rule)}. {others}"
        raise RefereeError("unknown_rule", message)
    _object_if_counted(draft, round, seat, rule)
    if rule == DOUBLING and round.hands.out not in (None, seat):
        message = f"{draft.sheet.name(seat)} did not go out in round {round.number}."
        draft.object("did_not_go_out", message)
    data = {"points": played[rule], "bars": rule == WRONG_OPENING and settings.wrong_opening_bars}
    went_out = round.hands.out == seat or (rule == DOUBLING and not round.scored)
    return data | {"follows_out": True} if rule in FOR_GOING_OUT and went_out else data


def _object_if_counted(draft: Draft, round: RoundSheet, seat: str, rule: str) -> None:
    """Two people may each record the same thing."""

    def counted(earlier: str, holder: str) -> None:
        label, name = ADJUSTMENT_RULES[earlier].label, draft.sheet.name(holder)
        draft.object("already_counted", f"Round {round.number} already has “{label}” for {name}.")

    if rule == EXTRA_BUY:
        buys, penalties = _extra_buys(draft, round, seat)
        if 0 < buys <= penalties:
            counted(rule, seat)
        return
    feat = ADJUSTMENT_RULES[rule].feat
    for entry in reversed(_standing_in(draft, round, "adjust")):
        earlier, holder = entry.data["rule"], round.holder_of(entry)
        if earlier and holder:
            same_feat = feat and ADJUSTMENT_RULES[earlier].feat == feat
            if same_feat or (earlier, holder) == (rule, seat):
                counted(earlier, holder)
                return

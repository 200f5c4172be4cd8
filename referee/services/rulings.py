"""Putting a question to the referee. The API and the Referee screen both come through here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from referee.errors import RefereeError
from referee.rules.checks.layoff import judge_layoff
from referee.rules.checks.meld import judge_meld
from referee.rules.checks.opening import judge_opening
from referee.rules.checks.swap import judge_swap
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.card_text import CardText, check_hand_size, read_card, read_cards
from referee.rules.model.cards import Card
from referee.rules.model.meld import Meld
from referee.rules.model.profile import Profile, Rules
from referee.rules.model.settings import FEWEST_PLAYERS, MOST_PLAYERS
from referee.rules.model.verdict import Verdict
from referee.rules.rulings.buy import BuyCall, judge_buy
from referee.rules.rulings.discard import judge_discard
from referee.rules.rulings.out import judge_out, stranded_by
from referee.rules.rulings.plan import judge_plan
from referee.rules.rulings.score import judge_score
from referee.rules.rulings.second_opinion import (
    TurningPoint,
    assumed_values,
    other_opinions,
    turning_points,
)
from referee.scoring.checks.draft import find_round, find_seat
from referee.scoring.sheet import RoundSheet, Sheet
from referee.store.matches import find_match
from referee.store.profiles import all_profiles, find_profile

# A second opinion repeats a search dozens of times, so each gets few nodes.
# One that is undecided within them is left out.
SECOND_OPINION_BUDGET = 3000
NEED_A_ROUND = ("opening", "plan", "out", "buy")


@dataclass(frozen=True)
class Case:
    """One question, with the rules it is asked under and the match it came up in, if any."""

    question: str
    request: Mapping[str, Any]
    rules: Rules
    sheet: Sheet | None = None
    round: RoundSheet | None = None

    @cached_property
    def verdict(self) -> Verdict:
        return _JUDGES[self.question](self, self.rules)

    def turning_points(self) -> list[TurningPoint]:
        return turning_points(self.question, self.rules, self._judge_again, self.verdict)

    def assumed_values(self) -> list[tuple[str, int]]:
        return assumed_values(self.rules, self.verdict)

    def other_opinions(self) -> list[tuple[Profile, Verdict]]:
        return list(other_opinions(self.rules, self._judge_again, self.verdict, all_profiles()))

    def cards(self, field: str) -> tuple[Card, ...]:
        return read_cards(self.request.get(field, ()), suits_needed=self.question != "score")

    def table(self, rules: Rules) -> list[Meld]:
        if "table" not in self.request and self.round:
            return [tabled.meld for tabled in self.round.table]
        return [self.tabled(rules, text) for text in self.request.get("table", ())]

    def tabled(self, rules: Rules, text: CardText) -> Meld:
        """A meld on the match's own table keeps its meaning, even after a change of rule."""
        cards = read_cards(text)
        lying = self.round.table if self.round and rules is self.rules else ()
        known = (tabled.meld for tabled in lying if tabled.meld.cards == cards)
        return next(known, None) or read_tabled(rules, cards)

    def stranded(self, result: Meld) -> tuple[Card, ...]:
        """The cards of the given hand that a wild laid off this way leaves with no place."""
        meld = self.tabled(self.rules, self.request["meld"])
        return stranded_by(self.rules, meld, result, self.cards("hand"))

    def _judge_again(self, rules: Rules) -> Verdict:
        if self.question in NEED_A_ROUND and rules.round is None:
            raise RefereeError("unknown_round", "This game has no such round.")
        return _JUDGES[self.question](self, rules)

    def budget(self, rules: Rules) -> dict[str, int]:
        return {} if rules is self.rules else {"budget": SECOND_OPINION_BUDGET}


def open_case(question: str, request: Mapping[str, Any]) -> Case:
    """`request` has been through the question's schema."""
    held = [request[field] for field in ("cards", "hand", "leftover") if field in request]
    check_hand_size(*held, *request.get("melds", ()))
    if ("profile" in request) == ("match" in request):
        raise RefereeError("bad_request", "Give either a “profile” or a “match”.", field="profile")
    number = request.get("round")
    if "match" in request:
        sheet = find_match(request["match"]).sheet
        round = sheet.latest_round if number is None else find_round(sheet, number)
        return Case(question, request, round.rules, sheet, round)
    profile = find_profile(request["profile"])
    if number is None and question in NEED_A_ROUND:
        raise RefereeError("unknown_round", "This question needs the “round”.", field="round")
    players = request.get("player_count") or len(request.get("players", ())) or None
    return Case(question, request, profile.rules(number, players))


def _opening(case: Case, rules: Rules) -> Verdict:
    melds = [read_cards(text) for text in case.request["melds"]]
    return judge_opening(
        rules, melds, case.cards("leftover") if "leftover" in case.request else None
    )


def _plan(case: Case, rules: Rules) -> Verdict:
    hand, budget = case.cards("hand"), case.budget(rules)
    if not (case.request.get("whole_hand_rule") and rules.settings.whole_hand):
        return judge_plan(rules, hand, **budget)
    # Where the whole hand must go down at once, going down is going out.
    way = judge_out(rules, hand, (), "no", **budget)
    return replace(way, reasons=tuple(r for r in way.reasons if r.code != "not_opened"))


def _play(case: Case, rules: Rules) -> Verdict:
    request = case.request
    judge = judge_layoff if case.question == "layoff" else judge_swap
    meld = case.tabled(rules, request["meld"])
    return judge(rules, meld, read_card(request["card"]), request["opened"])


def _out(case: Case, rules: Rules) -> Verdict:
    opened = case.request["opened"]
    return judge_out(rules, case.cards("hand"), case.table(rules), opened, **case.budget(rules))


def _discard(case: Case, rules: Rules) -> Verdict:
    card = read_card(case.request["card"])
    return judge_discard(rules, card, case.table(rules), case.request["opened"])


def _buy(case: Case, rules: Rules) -> Verdict:
    given = {f.name: case.request[f.name] for f in fields(BuyCall) if f.name in case.request}
    if case.sheet and case.round:
        given = _buy_call_in_match(case.sheet, case.round, given)
    if not FEWEST_PLAYERS <= len(given.get("players", ())) <= MOST_PLAYERS:
        message = f"Give {FEWEST_PLAYERS} to {MOST_PLAYERS} “players”, in playing order."
        raise RefereeError("bad_request", message, field="players")
    return judge_buy(rules, BuyCall(**given))


def _buy_call_in_match(sheet: Sheet, round: RoundSheet, given: dict[str, Any]) -> dict[str, Any]:
    """The match supplies what the request leaves out, and seat ids become names."""
    if "players" in given and not set(given["players"]) <= {
        *sheet.seats,
        *map(sheet.name, sheet.seats),
    }:
        return given
    known = {
        "players": round.playing,
        "dealer": round.dealer,
        "buys_used": {seat: round.buys[seat] for seat in round.playing},
        "match_buys_used": {seat: sheet.match_buys(seat) for seat in round.playing},
        "opened_players": list(round.opened),
    }

    def named(value: Any) -> Any:
        if isinstance(value, dict):
            return {named(player): count for player, count in value.items()}
        if isinstance(value, list):
            return [named(player) for player in value]
        return sheet.name(find_seat(sheet, value)) if isinstance(value, str) else value

    return {field: named(value) for field, value in (known | given).items()}


_JUDGES: dict[str, Callable[[Case, Rules], Verdict]] = {
    "meld": lambda case, rules: judge_meld(rules, case.cards("cards")),
    "opening": _opening,
    "plan": _plan,
    "layoff": _play,
    "swap": _play,
    "out": _out,
    "discard": _discard,
    "buy": _buy,
    "score": lambda case, rules: judge_score(rules, case.cards("cards")),
}

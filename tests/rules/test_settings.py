"""No setting is stored and then ignored, and the common house rules can all be expressed."""

import pytest

from referee.rules.model.settings import SETTINGS
from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only

THREE = ("Ann", "Bob", "Cy")
FOUR = (*THREE, "Di")
PAIRS = {"rounds": [{"contract": "S3+S2", "deal": 10}]}
SWAPS = {"swap_from": "any"}
TWOS = {"wild_cards": ["2"]}
SWAP_SEVEN = {"meld": "5S 6S JK=7S 8S", "card": "7S"}
NO_MINIMUMS = {"set_naturals": 0, "run_naturals": 0}
TWO_BUYERS = {"callers": ["Di", "Cy"]}


def ruling(question, answer="legal", **request):
    def ask(client, profile):
        body = {"profile": profile, **request}
        if question != "meld" or "round" in request:
            body.setdefault("round", 1)
        response = client.post(f"/api/v1/rulings/{question}", json=body)
        assert response.status_code == 200, response.json
        return response.json[answer]

    return ask


def meld(cards, **more):
    return ruling("meld", cards=cards, **more)


def opening(*melds, **more):
    return ruling("opening", melds=melds, **more)


def buy(answer="buyer", **call):
    return ruling("buy", answer, **{"players": FOUR, "turn": "Bob", "callers": ["Cy"], **call})


def starts(players):
    def start(client, profile):
        body = {"profile": profile, "players": [f"Player {n}" for n in range(players)]}
        return client.post("/api/v1/matches", json=body).status_code == 201

    return start


def total_after(rule, player="Ann"):
    def play(client, profile):
        match = ApiMatch(client, profile=profile)
        match.score(1, Ann=0, Bob=20, Cy=30)
        match.send("adjust", round=1, player="Ann", rule=rule)
        return match.totals()[player]

    return play


def second_dealer(client, profile):
    return ApiMatch(client, profile=profile).score(1, Ann=0, Bob=20, Cy=30)["current"]["dealer"]


def places_on_equal_totals(client, profile):
    match = ApiMatch(client, profile=profile)
    match.score(1, Ann=0, Bob=20, Cy=50)
    match.score(2, Ann=0, Bob=20, Cy=50)
    return [s["place"] for s in match.score(3, Ann=40, Bob=0, Cy=50)["standings"]]


def second_contracts(client, profile):
    current = ApiMatch(client, profile=profile).score(1, Ann=0, Bob=20, Cy=30)["current"]
    return current.get("contracts") or None


def leader_after_three_deals(client, profile):
    match = ApiMatch(client, profile=profile)
    match.score(1, Ann=0, Bob=5, Cy=50)
    match.score(2, Ann=0, Bob=5, Cy=50)
    standings = match.score(3, Ann=40, Bob=0, Cy=50)["standings"]
    return next(standing["player"] for standing in standings if standing["place"] == 1)


def opens_after_a_wrong_opening(client, profile):
    match = ApiMatch(client, profile=profile)
    match.record("adjust", round=1, player="Ann", rule="wrong_opening")
    return match.send("open", player="Ann").status_code == 200


def case(value, outcome, before, after, **given):
    """Under Liverpool with `given`, the outcome is `before`; with the value, `after`."""
    return value, outcome, before, after, given


CASES = {
    "min_players": case(2, starts(2), False, True),
    "max_players": case(10, starts(10), False, True),
    "decks": case(3, meld("7H 7H 7H", player_count=3), False, True),
    "jokers": case("none", meld("7H 7S JK"), True, False),
    "direction": case("right", second_dealer, "Bob", "Cy"),
    "stock_runs_out": case("round_ends", buy(stock_empty=True), "Cy", None),
    "wild_cards": case(["2"], meld("7H 7S 2C"), False, True),
    "set_naturals": case(1, meld("7H JK=7 JK=7"), False, True),
    "run_naturals": case(2, meld("9D JK JK QD"), False, True),
    "max_wilds": case(1, meld("7H 7S JK JK"), True, False),
    "wild_share": case("fewer_than_naturals", meld("7H 7S JK JK"), True, False),
    "adjacent_wilds": case(False, meld("4H 5H JK JK 8H"), True, False),
    "limits_bind_layoffs": case(
        True, ruling("layoff", meld="7H 7S JK=7", card="JK"), True, False, max_wilds=1
    ),
    "pair_wilds": case(False, meld("7H JK", round=1), True, False, **PAIRS, **NO_MINIMUMS),
    "wild_sets": case(True, meld("JK JK JK"), False, True),
    "run_suits": case("any", meld("4H 5S 6C 7H"), False, True),
    "swappable": case(
        "jokers", ruling("swap", meld="5S 6S 2C=7S 8S", card="7S"), True, False, **SWAPS, **TWOS
    ),
    "ace": case("low_or_high", meld("AS 2S 3S 4S"), False, True),
    "ace_at_both_ends": case(
        False, meld("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS"), True, False, ace="low_or_high"
    ),
    "opening_sizes": case("at_least", opening("7H 7S 7C 7D", "9H 9S 9C"), False, True),
    "same_rank_sets": case(False, opening("7H 7S 7C", "7H 7S 7D"), True, False),
    "same_suit_runs": case(
        "not_end_to_end", opening("3C 4C 5C 6C", "7C 8C 9C 10C", round=3), True, False
    ),
    "lay_off_when_opening": case(
        True, ruling("layoff", meld="7H 7S 7C", card="7D", opened="this_turn"), False, True
    ),
    "pair_layoffs": case(False, ruling("layoff", meld="7H 7S", card="7D"), True, False, **PAIRS),
    "swap_from": case("runs", ruling("swap", **SWAP_SEVEN), False, True),
    "swap_when": case(
        "once_opened", ruling("swap", **SWAP_SEVEN, opened="this_turn"), False, True, **SWAPS
    ),
    "swapped_wild": case(
        "slides", ruling("swap", "wild_is", **SWAP_SEVEN), "played", "slides", **SWAPS
    ),
    "whole_hand": case(
        True,
        opening("7H 7S 7C", "9H 9S 9C", leftover="KD 4C"),
        True,
        False,
        opening_sizes="at_least",
    ),
    "last_discard": case(
        "forbidden", ruling("out", hand="KD", table=["7H 7S 7C"], opened="earlier"), True, False
    ),
    "discard_wilds": case(False, ruling("discard", card="JK", table=[]), True, False),
    "rummy_penalty": case(
        1, ruling("discard", "penalty_cards", card="7D", table=["7H 7S 7C"]), 0, 1
    ),
    "buys": case(3, buy(buys_used={"Cy": 3}), "Cy", None),
    "buys_per_match": case(6, buy(match_buys_used={"Cy": 6}), "Cy", None),
    "extra_cards": case(2, buy("extra_cards"), 1, 2),
    "buy_priority": case("turn_order", buy(**TWO_BUYERS), "Di", "Cy"),
    "buy_on_turn": case(True, buy(callers=["Bob"]), None, "Bob"),
    "buy_own_discard": case(True, buy(callers=["Ann"], discarder="Ann"), None, "Ann"),
    "buy_after_opening": case(False, buy(opened_players=["Cy"]), "Cy", None),
    "consecutive_buys": case(False, buy(last_buyer="Cy"), "Cy", None),
    "buy_needs_stock": case(True, buy(stock_empty=True), "Cy", None),
    "values": case({"2": 20}, ruling("score", "points", cards="2 K"), 12, 30),
    "progression": case("own", second_contracts, None, {"Ann": 2, "Bob": 1, "Cy": 1}),
    "winner": case("first_through", leader_after_three_deals, "Bob", "Ann", progression="own"),
    "ties": case("most_rounds_out", places_on_equal_totals, [1, 1, 3], [1, 2, 3]),
    "perfect_cut": case(-50, total_after("perfect_cut"), 0, -50),
    "one_play": case(-25, total_after("one_play"), 0, -25),
    "one_play_no_wild": case(-50, total_after("one_play_no_wild"), 0, -50),
    "doubling": case(True, total_after("doubling", "Bob"), 20, 40),
    "extra_buy": case(50, total_after("extra_buy"), 0, 50),
    "wrong_opening": case(50, total_after("wrong_opening"), 0, 50),
    "wrong_opening_bars": case(True, opens_after_a_wrong_opening, True, False, wrong_opening=50),
}
# The rest of the common house rules are among the cases above.
HOUSE_RULES = {
    "runs round the corner": ("ace", case("round_the_corner", meld("QD KD AD 2D"), False, True)),
    "red aces wild": ("wild_cards", case(["AH", "AD"], meld("7H 7S AD"), False, True)),
    "but not black ones": ("wild_cards", case(["AH", "AD"], meld("7H 7S AS"), False, False)),
    "no more wilds than naturals": (
        "wild_share",
        case("no_more_than_naturals", meld("7H 7S JK JK JK"), True, False),
    ),
    "a gap of two between runs": (
        "same_suit_runs",
        case("gap_of_two", opening("3C 4C 5C 6C", "8C 9C 10C JC", round=3), True, False),
    ),
    "swaps from sets": (
        "swap_from",
        case("sets", ruling("swap", meld="7H 7S JK=7", card="7D"), False, True),
    ),
    "swaps before opening": (
        "swap_when",
        case("any_time", ruling("swap", **SWAP_SEVEN, opened="no"), False, True, **SWAPS),
    ),
    "a value for one suit": (
        "values",
        case({"QS": 40}, ruling("score", "points", cards="QS QH"), 20, 50),
    ),
    "any contract and deal": (
        "rounds",
        case([{"contract": "S4+R3", "deal": 8}], opening("7H 7S 7C 7D", "3C 4C 5C"), False, True),
    ),
}


def test_every_setting_has_a_case():
    assert sorted(CASES) == sorted(SETTINGS)


@pytest.mark.parametrize(
    ("setting", "case"), [*CASES.items(), *HOUSE_RULES.values()], ids=[*CASES, *HOUSE_RULES]
)
def test_a_house_rule_decides_an_outcome(client, setting, case):
    value, outcome, before, after, given = case
    outcomes = []
    for changes in (given, given | {setting: value}):
        made = client.post("/api/v1/profiles", json={"based_on": "liverpool", **changes})
        assert made.status_code == 201, made.json
        outcomes.append(outcome(client, made.json["id"]))
    assert outcomes == [before, after]

"""Buys, bonuses, penalties, changes of rule, and melds on the table."""

import pytest

from tests.support.api import ApiMatch, hands

pytestmark = pytest.mark.history_only


def table(match):
    return [" ".join(meld["cards"]) for meld in match.get()["current"]["table"]]


def test_buys_count_down_and_the_limit_can_be_overruled(client):
    match = ApiMatch(client, options={"buys": 1})
    assert match.record("buy", round=1, player="Bob")["current"]["buys_left"] == {
        "Ann": 1,
        "Bob": 0,
        "Cy": 1,
    }
    assert match.refused("buy", round=1, player="Bob")["code"] == "buy_limit"
    assert (
        match.record("buy", round=1, player="Bob", overrule=True)["current"]["buys_left"]["Bob"]
        == 0
    )


def test_there_is_no_buying_early_in_progressive(client):
    assert (
        ApiMatch(client, profile="progressive").refused("buy", round=1, player="Bob")["code"]
        == "no_buying"
    )


def test_an_allowance_for_the_match_carries_across_rounds(client):
    match = ApiMatch(client, options={"buys_per_match": 2})
    match.record("buy", round=1, player="Bob")
    assert match.score(1, Ann=0, Bob=5, Cy=9)["current"]["buys_left"]["Bob"] == 1


def test_a_bonus_shows_in_its_cell_and_totals_may_go_negative(client):
    match = ApiMatch(client, options={"perfect_cut": -50})
    match.record("adjust", round=1, player="Bob", rule="perfect_cut")
    assert match.totals()["Bob"] == -50
    (round,) = match.score(1, Ann=0, Bob=35, Cy=8)["rounds"]
    assert (round["out"], round["points"]["Bob"]) == ("Ann", -15)
    assert round["adjustments"] == [
        {"player": "Bob", "rule": "perfect_cut", "points": -50, "note": ""}
    ]
    assert (
        match.refused("adjust", round=1, player="Cy", rule="perfect_cut")["code"]
        == "already_counted"
    )


def test_an_adjustment_needs_a_rule_of_the_game_or_a_note(match):
    assert (
        match.refused("adjust", round=1, player="Bob", rule="perfect_cut")["code"] == "unknown_rule"
    )
    assert match.refused("adjust", round=1, player="Bob", points=10)["code"] == "bad_adjustment"
    match.record("adjust", round=1, player="Bob", points=10, note="peeked")
    assert match.totals()["Bob"] == 10


def test_doubling_follows_corrections_and_spares_penalties(client):
    match = ApiMatch(client, profile="kalooki")
    match.score(1, Ann=0, Bob=35, Cy=8)
    match.record("adjust", round=1, player="Cy", rule="extra_buy")
    match.record("adjust", round=1, player="Ann", rule="doubling")
    match.score(1, Bob=40)
    assert match.totals() == {"Ann": 0, "Bob": 80, "Cy": 66}


def test_a_buy_over_the_limit_brings_its_penalty_and_one_undo_takes_back_both(client):
    match = ApiMatch(client, profile="kalooki")
    buy = {"round": 1, "player": "Cy", "penalty": True}
    for _ in range(3):
        match.record("buy", **buy)
    assert "costs 50 points" in match.refused("buy", **buy)["message"]
    assert match.totals()["Cy"] == 0
    match.record("buy", **buy, overrule=True)
    assert match.totals() == {"Ann": 0, "Bob": 0, "Cy": 50}
    log = client.get(f"/api/v1/matches/{match.id}/entries").json["entries"]
    assert log[-1]["text"] == "Round 1: Cy bought a card over the limit (+50)"
    match.record("undo")
    assert match.totals()["Cy"] == 0


@pytest.mark.parametrize(
    ("profile", "penalty"), [("kalooki", False), ("shanghai", True), ("progressive", True)]
)
def test_an_overruled_buy_is_free_unless_the_game_and_the_sender_charge_it(
    client, profile, penalty
):
    match = ApiMatch(client, profile=profile)
    for _ in range(4):
        match.record("buy", round=1, player="Cy", penalty=penalty, overrule=True)
    assert match.totals()["Cy"] == 0


@pytest.mark.parametrize(
    ("profile", "rule", "moved"),
    [("kalooki", "doubling", [60, 20, 0]), ("shanghai", "one_play", [30, 10, -25])],
)
def test_a_bonus_for_going_out_follows_a_correction_of_who_did(client, profile, rule, moved):
    match = ApiMatch(client, profile=profile)
    match.score(1, Ann=0, Bob=10, Cy=30)
    match.record("adjust", round=1, player="Ann", rule=rule)
    match.record("scores", round=1, out="Cy", hands=hands(Ann=30))
    assert match.totals() == dict(zip(["Ann", "Bob", "Cy"], moved, strict=True))
    assert match.refused("adjust", round=1, player="Cy", rule=rule)["message"].endswith("for Cy.")
    match.record("scores", round=1, nobody_out=True, hands=hands(Cy=5))
    assert match.totals() == {"Ann": 30, "Bob": 10, "Cy": 5}


def test_a_round_is_doubled_once_however_often_that_is_recorded(client):
    match = ApiMatch(client, profile="kalooki")
    match.score(1, Ann=0, Bob=10, Cy=30)
    for _ in range(2):
        match.record("adjust", round=1, player="Ann", rule="doubling", overrule=True)
    assert match.totals() == {"Ann": 0, "Bob": 20, "Cy": 60}


def test_a_second_wrong_opening_by_one_player_must_be_confirmed(client):
    match = ApiMatch(client, profile="kalooki")
    for player in ("Cy", "Bob"):
        match.record("adjust", round=1, player=player, rule="wrong_opening")
    again = match.refused("adjust", round=1, player="Cy", rule="wrong_opening")
    assert (again["code"], again["can_overrule"]) == ("already_counted", True)


def test_an_extra_buy_is_charged_once_whichever_is_recorded_first(client):
    match = ApiMatch(client, profile="kalooki")
    match.record("adjust", round=1, player="Bob", rule="extra_buy")
    for player in ["Bob", "Cy"] * 4:
        match.record("buy", round=1, player=player, penalty=True, overrule=True)
    assert match.totals() == {"Ann": 0, "Bob": 50, "Cy": 50}
    again = match.refused("adjust", round=1, player="Cy", rule="extra_buy")
    assert again["code"] == "already_counted"
    match.record("buy", round=1, player="Bob", penalty=True, overrule=True)
    assert match.totals()["Bob"] == 100


def test_a_changed_rule_binds_from_the_current_round_on(match):
    joker = {"Bob": {"cards": "jk"}}
    match.record("scores", round=1, out="Ann", hands={**joker, **hands(Cy=5)})
    match.record("rule", setting="values.JK", value=50)
    match.record("scores", round=2, hands=joker)
    answer = match.record("scores", round=1, hands={"Cy": {"cards": "jk"}})
    assert [round["points"] for round in answer["rounds"]] == [
        {"Ann": 0, "Bob": 15, "Cy": 15},
        {"Ann": None, "Bob": 50, "Cy": None},
    ]


def test_a_rule_that_makes_the_game_unplayable_is_refused(match):
    assert match.refused("rule", setting="min_players", value=10)["code"] == "unplayable"


def test_the_wrong_game_can_be_put_right_without_losing_scores(match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    answer = match.record("game", profile="progressive")
    assert (answer["profile"], answer["current"]["deal"], match.totals()["Cy"]) == (
        "progressive",
        11,
        8,
    )
    match.score(8, Ann=0, Bob=35, Cy=10)
    assert match.refused("game", profile="liverpool")["code"] == "round_scored"


def test_melds_on_the_table_keep_their_wilds_meaning(match):
    match.score(1, Ann=0, Bob=5, Cy=9)
    melds = ["9s 9c 9d", "5h 6h 7h jk"]
    assert match.refused("open", player="Ann", melds=melds)["code"] == "ambiguous_meld"
    run = match.record("open", player="Ann", melds=[melds[0], melds[1] + "=8h"])["current"][
        "table"
    ][1]["id"]
    assert match.refused("layoff", meld=run, card="8h", overrule=True)["code"] == "does_not_fit"
    assert match.refused("layoff", meld=run, card="9h", player="Bob")["code"] == "not_opened"
    assert match.refused("layoff", meld=run, card="jk")["code"] == "ambiguous_meld"
    match.record("layoff", meld=run, card="jk=4h", player="Ann")
    assert table(match) == ["9C 9D 9S", "JK=4H 5H 6H 7H JK=8H"]


def test_taking_back_a_layoff_keeps_later_ones_that_still_fit(match):
    match.score(1, Ann=0, Bob=5, Cy=9)
    run = match.record("open", player="Ann", melds=["5h 6h 7h 8h", "9s 9c 9d"])["current"]["table"][
        0
    ]["id"]
    for card in ("9h", "10h", "4h"):
        match.record("layoff", key=card, meld=run, card=card)
    match.record("undo", target="9h")
    assert table(match)[0] == "4H 5H 6H 7H 8H"


def test_a_swap_goes_on_the_table(client):
    match = ApiMatch(client, profile="contract")
    match.score(1, Ann=0, Bob=5, Cy=9)
    run = match.record("open", player="Ann", melds=["5h jk 7h 8h", "9s 9c 9d"])["current"]["table"][
        0
    ]["id"]
    match.record("swap", meld=run, card="6h")
    assert table(match)[0] == "5H 6H 7H 8H"


def test_an_illegal_opening_goes_down_only_if_the_table_says_so(match):
    melds = ["7s jk jk", "9s 9c 9d"]
    assert match.refused("open", player="Ann", melds=melds)["code"] == "too_few_naturals"
    match.record("open", player="Ann", melds=melds, overrule=True)
    assert table(match)[0] == "7S JK=7 JK=7"

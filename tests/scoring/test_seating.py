"""Real tables: people arrive late, sit out, leave and change places."""

import pytest

from tests.support.api import ApiMatch, hands


def dealing(answer):
    return answer["current"]["dealer"], answer["current"]["first"]


@pytest.fixture
def four(client):
    return ApiMatch(client, ["Ann", "Bob", "Cy", "Di"])


def test_the_deal_moves_left_from_the_first_dealer(client):
    match = ApiMatch(client, dealer="cy")
    assert dealing(match.get()) == ("Cy", "Ann")
    assert dealing(match.score(1, Ann=0, Bob=5, Cy=9)) == ("Ann", "Bob")


def test_in_carioca_it_moves_right(client):
    match = ApiMatch(client, profile="carioca")
    assert dealing(match.get()) == ("Ann", "Cy")
    assert dealing(match.score(1, Ann=0, Bob=5, Cy=9)) == ("Cy", "Bob")


@pytest.mark.parametrize(("cost", "total"), [(None, 35 + 60), ("average", 14 + 27), (25, 50)])
def test_a_latecomer_pays_for_the_rounds_missed(match, cost, total):
    match.score(1, Ann=0, Bob=35, Cy=8)
    match.score(2, Ann=60, Bob=0, Cy=20)
    answer = match.record("join", player="Di", after="Ann", cost=cost)
    assert [player["name"] for player in answer["players"]] == ["Ann", "Di", "Bob", "Cy"]
    assert (answer["rounds"][0]["sat_out"], match.totals()["Di"]) == (["Di"], total)
    assert match.score(3, Ann=0, Bob=5, Cy=9)["current"]["round"] == 3


def test_the_worst_score_follows_corrections(match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    match.record("join", player="Di")
    match.score(1, Cy=80)
    assert match.totals()["Di"] == 80


def test_a_join_can_be_taken_back_and_restored_with_its_scores(match):
    match.record("join", key="join", player="Di")
    match.score(1, Ann=5, Bob=35, Cy=8, Di=0)
    assert "Di" not in match.record("undo", key="undo", target="join")["rounds"][0]["points"]
    assert match.record("undo", target="undo")["rounds"][0]["out"] == "Di"


def test_nobody_joins_twice(match):
    assert match.refused("join", player=" bob")["code"] == "duplicate_name"


def test_whoever_sits_out_is_passed_over_and_pays_the_worst(four):
    assert dealing(four.record("sit_out", player="Ann")) == ("Bob", "Cy")
    assert four.refused("scores", round=1, hands=hands(Ann=5))["code"] == "not_playing"
    assert four.score(1, Bob=0, Cy=9, Di=40)["current"]["round"] == 2
    assert four.totals()["Ann"] == 40


def test_whoever_leaves_pays_for_the_rest_and_can_come_back(four):
    four.score(1, Di=0)
    four.record("leave", player="Di")
    four.score(1, Ann=5, Bob=5, Cy=9)
    four.score(2, Ann=0, Bob=70, Cy=9)
    four.record("join", player="di")
    assert "Di" in four.get()["current"]["buys_left"]
    assert four.totals()["Di"] == 70


def test_too_small_a_table_must_be_overruled_and_one_player_is_no_game(match):
    assert match.refused("leave", player="Cy")["code"] == "player_count"
    match.record("leave", player="Cy", overrule=True)
    assert match.refused("leave", player="Bob", overrule=True)["code"] == "too_few_players"


def test_seats_and_dealer_change_from_the_current_round(four):
    assert dealing(four.record("seats", order=["Di", "Bob", "Ann", "Cy"], dealer="Bob")) == (
        "Bob",
        "Ann",
    )
    assert dealing(four.score(1, Ann=0, Bob=5, Cy=9, Di=4)) == ("Ann", "Cy")
    assert four.refused("seats", order=["Di", "Bob"])["code"] == "bad_seats"


def test_a_skipped_round_scores_nothing_and_keeps_the_dealer(match):
    answer = match.record("skip")
    assert (answer["current"]["round"], dealing(answer), answer["rounds"][0]["skipped"]) == (
        2,
        ("Ann", "Bob"),
        True,
    )
    assert match.refused("scores", round=1, hands=hands(Ann=5))["code"] == "round_skipped"
    match.score(2, Ann=5)
    assert match.refused("skip")["code"] == "round_scored"


def test_the_pack_does_not_shrink_when_someone_sits_out(client):
    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di", "Ed"])
    match.record("sit_out", player="Ed")
    match.record("scores", round=1, hands={"Bob": {"cards": "7h 7h 7h"}})
    assert match.totals()["Bob"] == 21

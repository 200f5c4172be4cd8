"""Real tables: people arrive late, sit out, leave and change places."""

from dataclasses import replace

import pytest

from referee.scoring.codec import decode
from referee.scoring.fold import fold
from referee.store.matches import find_match
from tests.support.api import ApiMatch, hands
from tests.support.data import run, sheets

pytestmark = pytest.mark.history_only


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


@pytest.fixture
def five(client):
    return ApiMatch(client, ["Ann", "Bob", "Cy", "Di", "Ed"])


def seated(answer):
    return " ".join(player["name"] for player in answer["players"])


def bob_misses_round_2(match):
    match.score(1, Ann=0, Bob=5, Cy=5, Di=5, Ed=5)
    match.record("leave", player="Bob", cost="worst_hand")
    match.score(2, Ann=0, Cy=90, Di=5, Ed=5)


@pytest.mark.parametrize(
    ("answers", "order", "total"),
    [
        ({}, "Ann Bob Cy Di Ed", 95),
        ({"after": "Di", "cost": 25}, "Ann Cy Di Bob Ed", 30),
        ({"after": "Bob", "cost": 0}, "Ann Bob Cy Di Ed", 5),
    ],
)
def test_whoever_comes_back_gets_the_seat_and_the_cost_asked_for(five, answers, order, total):
    bob_misses_round_2(five)
    answer = five.record("join", key="back", player="Bob", **answers)
    assert (seated(answer), five.totals()["Bob"]) == (order, total)
    assert dealing(answer)[0] == "Di"
    assert seated(five.record("undo", target="back")) == "Ann Bob Cy Di Ed"
    assert five.totals()["Bob"] == 95


def test_coming_back_leaves_the_cost_of_an_earlier_absence_alone(four):
    four.record("sit_out", player="Di", cost=7)
    four.score(1, Ann=0, Bob=5, Cy=9)
    four.score(2, Ann=0, Bob=5, Cy=9, Di=10)
    four.record("leave", player="Di")
    four.score(3, Ann=0, Bob=5, Cy=9)
    four.record("join", player="Di", cost=25)
    assert four.totals()["Di"] == 7 + 10 + 25


def test_a_return_stored_without_the_newer_fields_moves_nothing(app, five):
    bob_misses_round_2(five)
    with app.app_context():
        match = find_match(five.id).sheet.match
    stored = {"round": 3, "seat": "s2", "cost": 25, "after": "s4", "missed": [1, 2]}
    back = match.entries[-1]._replace(version=4, key="back", event=decode("join", stored))
    sheet = fold(replace(match, entries=(*match.entries, back)))
    assert (sheet.seats, sheet.totals["s2"]) == (["s1", "s2", "s3", "s4", "s5"], 95)


@pytest.mark.parametrize("away", ["sit_out", "leave"])
def test_whoever_is_away_keeps_their_chair_when_the_seats_change(five, away):
    five.record(away, player="Cy")
    answer = five.record("seats", order=["Ann", "Bob", "Ed", "Di"], dealer="Bob")
    assert (seated(answer), dealing(answer)) == ("Ann Bob Cy Ed Di", ("Bob", "Ed"))


def test_so_does_someone_who_joins_in_the_next_round(match):
    match.record("join", player="Di", after="Ann", round=2)
    assert seated(match.record("seats", order=["Ann", "Bob", "Cy"], dealer="Cy")) == "Ann Di Bob Cy"


@pytest.mark.parametrize(
    ("profile", "leaver", "dealer"),
    [("liverpool", "Bob", "Cy"), ("liverpool", "Ann", "Bob"), ("carioca", "Di", "Cy")],
)
def test_a_rematch_is_dealt_by_the_next_player_who_stayed(client, profile, leaver, dealer):
    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di"], profile)
    match.score(1, Ann=0, Bob=10, Cy=10, Di=10)
    match.record("leave", player=leaver)
    again = client.get("/api/v1" + client.post(f"/matches/{match.id}/rematch").location).json
    assert (dealing(again)[0], leaver in seated(again)) == (dealer, False)


def test_a_rematch_seats_someone_who_came_back_and_sat_the_last_round_out(client, four):
    four.record("leave", player="Di")
    four.record("join", player="Di")
    four.record("sit_out", player="Di", round=7)
    again = client.get("/api/v1" + client.post(f"/matches/{four.id}/rematch").location).json
    assert seated(again) == "Ann Bob Cy Di"


@pytest.mark.parametrize(
    ("cost", "total"),
    [("worst_hand", 20), ("average_hand", 10), ("worst", 110), (None, 110), ("average", 43)],
)
def test_a_cost_by_hand_leaves_out_the_others_penalties(four, cost, total):
    four.record("sit_out", player="Di", cost=cost)
    four.score(1, Ann=0, Bob=10, Cy=20)
    four.record("adjust", round=1, player="Bob", points=100, note="Peeked")
    assert four.totals()["Di"] == total


def test_a_return_and_a_cost_by_hand_survive_an_export(client, five, tmp_path):
    bob_misses_round_2(five)
    answer = five.record("join", player="Bob", after="Di", cost="average_hand")
    (tmp_path / "all.json").write_bytes(client.get("/export/history.json").data)
    assert run("import", tmp_path / "all.json", "--data", tmp_path / "new").exit_code == 0
    assert sheets(tmp_path / "new") == [answer]


SHOWN = {"order_was": ["Ann", "Bob", "Cy", "Di"], "dealer_was": "Ann"}


def test_seats_and_a_dealer_from_two_phones_are_both_kept(four):
    four.record("seats", order=["Ann", "Bob", "Di", "Cy"], dealer="Ann", **SHOWN)
    answer = four.record("seats", order=SHOWN["order_was"], dealer="Cy", **SHOWN)
    assert (seated(answer), answer["current"]["dealer"]) == ("Ann Bob Di Cy", "Cy")


def test_a_move_from_an_earlier_round_leaves_the_deal_where_it_has_got_to(four):
    four.score(1, Ann=0, Bob=5, Cy=5, Di=5)
    answer = four.record("seats", order=["Ann", "Bob", "Di", "Cy"], dealer="Ann", **SHOWN)
    assert (seated(answer), answer["current"]["dealer"]) == ("Ann Bob Di Cy", "Bob")


@pytest.mark.parametrize(
    ("change", "news"),
    [({"order": ["Bob", "Ann", "Cy", "Di"]}, "seats have changed"), ({"dealer": "Di"}, "to Cy")],
)
def test_a_change_to_what_has_changed_meanwhile_is_refused_unless_they_agree(four, change, news):
    for _ in range(2):
        four.record("seats", order=["Ann", "Bob", "Di", "Cy"], dealer="Cy", **SHOWN)
    assert news in four.refused("seats", **change, **SHOWN)["message"]

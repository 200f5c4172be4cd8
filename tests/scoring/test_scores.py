"""Scoring, correcting and undoing, and two phones at once."""

import pytest

from tests.support.api import ApiMatch, hands

pytestmark = pytest.mark.history_only


def first_round(match):
    round = match.get()["rounds"][0]
    return round["out"], list(round["points"].values())


def finish(match, last=(0, 10, 20)):
    for round in range(1, 7):
        match.record("scores", round=round, nobody_out=True, hands=hands(Ann=5, Bob=5, Cy=5))
    return match.record(
        "scores",
        round=7,
        hands=hands(**dict(zip(["Ann", "Bob", "Cy"], last, strict=True))),
        overrule=True,
    )


def test_a_blank_is_not_a_zero(match):
    assert match.record("scores", round=1, out="Ann", hands=hands(Bob=35))["current"]["round"] == 1
    assert first_round(match) == ("Ann", [0, 35, None])


def test_rounds_may_be_scored_in_any_order(match):
    assert match.score(2, Ann=0, Bob=5, Cy=9)["current"]["round"] == 1
    assert match.score(1, Ann=0, Bob=5, Cy=9)["current"]["round"] == 3


def test_a_new_out_blanks_the_old_one(match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    match.record("scores", round=1, out="Bob")
    assert first_round(match) == ("Bob", [None, 0, 8])
    match.record("undo")
    assert first_round(match) == ("Ann", [0, 35, 8])


def test_a_round_with_nobody_out_stays_so_when_corrected(match):
    match.record("scores", round=1, nobody_out=True, hands=hands(Ann=4, Bob=35, Cy=8))
    match.score(1, Bob=30)
    assert first_round(match) == (None, [4, 30, 8])
    match.score(1, Bob=0)
    assert first_round(match) == ("Bob", [4, 0, 8])


def test_ties_share_the_place_and_the_win(match):
    answer = finish(match, (10, 10, 20))
    assert [standing["place"] for standing in answer["standings"]] == [1, 1, 3]
    assert (answer["status"], answer["current"], answer["winners"]) == (
        "finished",
        None,
        ["Ann", "Bob"],
    )


def test_a_finished_match_can_be_corrected_and_reopened(match):
    finish(match)
    assert match.score(1, Ann=50)["winners"] == ["Bob"]
    match.record("undo")
    assert match.record("undo")["status"] == "playing"


def test_a_match_ended_early_has_no_winner_and_can_go_on(match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    ended = match.record("end")
    assert (ended["status"], ended["winners"], ended["current"]) == ("ended", [], None)
    assert match.record("undo")["current"]["round"] == 2


def test_taking_back_an_undo_restores_its_entry(match):
    match.record("scores", key="round", round=1, hands=hands(Ann=0, Bob=35, Cy=8))
    match.record("undo", key="oops", target="round")
    assert match.refused("undo", target="round")["code"] == "already_undone"
    assert match.refused("undo")["code"] == "nothing_to_undo"
    assert match.refused("undo", target="never")["code"] == "unknown_entry"
    match.record("undo", target="oops")
    assert match.totals() == {"Ann": 0, "Cy": 8, "Bob": 35}


@pytest.mark.parametrize(
    ("entry", "seat"),
    [
        ({"out": "Bob", "hands": hands(Ann=100, Cy=0)}, "s3"),
        ({"out": "Cy", "hands": hands(Ann=100, Bob=0, Cy=0)}, "s2"),
        ({"hands": hands(Ann=100, Bob=0, Cy=0)}, "s3"),
        ({"hands": {"Ann": {"cards": "7s"}, "Cy": {"cards": "7h 7h 7h"}}}, "s3"),
    ],
)
def test_a_refusal_points_at_a_hand_that_is_at_fault(match, entry, seat):
    assert match.refused("scores", round=1, **entry)["player"] == seat


def test_a_second_zero_is_blamed_on_the_correction(match):
    match.score(1, Ann=35, Bob=8, Cy=0)
    assert match.refused("scores", round=1, hands=hands(Ann=0))["player"] == "s1"


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({"hands": hands(Bob=37)}, "impossible_total"),
        ({"hands": hands(Ann=0, Bob=0)}, "two_went_out"),
        ({"hands": hands(Ann=5, Bob=5, Cy=5)}, "nobody_out"),
        ({"hands": {"Ann": {"cards": "7h 7h"}, "Bob": {"cards": "7h"}}}, "too_many_copies"),
    ],
)
def test_the_table_can_overrule_what_the_rules_forbid(client, entry, code):
    match = ApiMatch(client, profile="progressive")
    refusal = match.refused("scores", round=1, **entry)
    assert (refusal["code"], refusal["can_overrule"]) == (code, True)
    answer = match.record("scores", key="k", round=1, overrule=True, **entry)
    assert answer["overruled"] == [{"key": "k", "code": code}]


@pytest.mark.parametrize(
    "entry",
    [
        *(
            {"hands": hands(Bob=bad)}
            for bad in (1.5, "1.5", -5, "", "5+", "ten", 10**4, 10**30, True, None)
        ),
        {"hands": {"Bob": {"cards": ""}}},
        {"hands": {"Bob": {"cards": "k zz"}}},
        {"hands": {"Bob": {"cards": "k", "points": 10}}},
        {"hands": hands(Zed=5)},
        {"hands": hands(Bob=5, s2=10)},
        {"hands": hands(Bob=5), "round": 8},
        {"hands": hands(Bob=5), "out": "Bob"},
        {"hands": hands(Bob=0), "nobody_out": True},
        {"out": "Bob", "nobody_out": True},
        {"hands": {}},
    ],
)
def test_nonsense_cannot_be_overruled(match, entry):
    assert "can_overrule" not in match.refused("scores", **{"round": 1, "overrule": True, **entry})


def test_a_refusal_names_the_player(match):
    assert match.refused("scores", round=1, hands=hands(s2="4O"))["message"].startswith("Bob: “4O”")


def test_a_stale_phone_conflicts_only_over_the_same_hand(match):
    match.record("scores", round=1, hands=hands(Bob=35), seen=0, device="one")
    match.record("scores", round=1, hands=hands(Cy=8), seen=0, device="two")
    match.record("scores", round=1, hands=hands(Bob=35), seen=0, device="two")
    conflict = match.refused(
        "scores", 409, round=1, hands=hands(Bob=53), seen=0, device="two", overrule=True
    )
    assert [(c["player"], c["theirs"], c["yours"]) for c in conflict["conflicts"]] == [
        ("Bob", 35, 53)
    ]
    match.record("scores", round=1, hands=hands(Bob=36), seen=0, device="one")
    match.record("scores", round=1, hands=hands(Bob=53), seen=4, device="two")
    assert match.totals()["Bob"] == 53


def test_a_stale_out_conflicts_with_the_out_it_would_blank(match):
    match.record("scores", round=1, out="Ann")
    assert match.refused("scores", 409, round=1, out="Bob", seen=0)["conflicts"][0]["yours"] is None


def test_a_score_changed_by_an_undo_conflicts_too(match):
    match.score(1, Bob=35)
    match.score(1, Bob=53)
    match.record("undo")
    assert match.refused("scores", 409, round=1, hands=hands(Bob=54), seen=2)["code"] == "conflict"


def test_a_stale_undo_does_not_take_back_a_score_that_its_sender_never_saw(match):
    match.score(1, Bob=35)
    match.score(1, Cy=8)
    assert match.refused("undo", 409, seen=1)["conflicts"][0]["player"] == "Cy"
    match.record("undo", seen=2)

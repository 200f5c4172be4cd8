"""Rounds in which players enter their own hands."""

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals, go_offline, open_table, sit_down


@pytest.fixture
def match(server):
    return server.new_match()


@pytest.mark.parametrize(("name", "totals"), [("Bob", (0, 10, 50)), ("Cy", (0, 50, 10))])
def test_the_keypad_passes_over_a_hand_that_is_already_in(phone, server, match, name, totals):
    server.score(match, 1, **{name: 10})
    open_table(phone, match)
    phone.tap("#player-s1")
    phone.keypad("50 ")
    expect_totals(phone, *totals)


def test_a_hand_that_arrives_in_mid_round_does_not_shift_the_rest(phone, server):
    match = server.new_match(["Ann", "Bob", "Cy", "Di"])
    open_table(phone, match)
    phone.tap("#player-s1")
    server.score(match, 1, Cy=20)
    expect(phone.page.locator("#hand-s3")).to_have_value("20")
    phone.keypad("10 20 30 ")
    expect_totals(phone, 0, 10, 20, 30)


def test_a_draft_does_not_resume_in_a_hand_that_has_come_in_since(phone, server, match):
    open_table(phone, match)
    phone.tap("#player-s1")
    phone.keypad("1")
    phone.press("Close")
    server.score(match, 1, Bob=10)
    expect_totals(phone, 0, 10, 0)
    phone.page.locator("#player-s1").press("Enter")
    phone.keypad("50 ")
    expect_totals(phone, 0, 10, 50)


def enter_own_hand(phone, round, points):
    phone.press(f"My hand for round {round}")
    phone.keypad(f"{points} ")


def test_own_hands_go_on_through_rounds_without_the_connection(new_phone, server, match):
    bob = sit_down(new_phone, server, match, "Bob")
    go_offline(bob)
    expect(bob.page.locator("#go-on")).to_be_hidden()
    enter_own_hand(bob, 1, 35)
    bob.audit()
    bob.press("Go on to round 2")
    expect_round(bob, 2)
    bob.tap("#buy-s2")
    bob.press("I went out")
    bob.page.locator("#go-on").press("Enter")
    enter_own_hand(bob, 3, 20)
    server.score(match, 1, Ann=0, Cy=5)
    server.score(match, 2, Ann=15, Cy=10)
    server.score(match, 3, Ann=40, Cy=0)
    bob.context.set_offline(False)
    expect_totals(bob, 55, 55, 15)
    expect_round(bob, 4)
    log = server.api(f"/matches/{match}/entries")["entries"]
    assert [entry["data"]["round"] for entry in log if entry["type"] == "buy"] == [2]


@pytest.mark.parametrize("by", ["undo", "reconnecting"])
def test_a_round_left_unfinished_comes_back(new_phone, server, match, by):
    bob = sit_down(new_phone, server, match, "Bob")
    enter_own_hand(bob, 1, 35)
    expect_totals(bob, 0, 35, 0)
    expect(bob.page.locator("#go-on")).to_be_hidden()
    go_offline(bob)
    bob.press("Go on to round 2")
    expect_round(bob, 2)
    if by == "undo":
        bob.tap("#undo")
    else:
        bob.context.set_offline(False)
    expect_round(bob, 1)
    expect(bob.page.locator("#go-on")).to_be_hidden()


def test_a_player_sitting_out_can_go_on_without_the_connection(new_phone, server):
    match = server.new_match(["Ann", "Bob", "Cy", "Di"])
    server.record(match, "sit_out", player="Bob")
    bob = sit_down(new_phone, server, match, "Bob")
    go_offline(bob)
    bob.press("Go on to round 2")
    expect(bob.page.locator("#my-hand")).to_have_text("My hand for round 2")

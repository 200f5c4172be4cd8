"""Rounds in which players enter their own hands."""

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals, go_offline, open_table, sit_down


@pytest.fixture
def match(server):
    return server.new_match()


def test_a_hand_that_arrives_in_mid_round_does_not_shift_the_rest(phone, server):
    match = server.new_match(["Ann", "Bob", "Cy", "Di"])
    open_table(phone, match)
    phone.tap("#player-s1")
    server.score(match, 1, Cy=20)
    expect(phone.page.locator("#hand-s3")).to_have_value("20")
    phone.keypad("10 20 30 ")
    expect_totals(phone, 0, 10, 20, 30)


def enter_own_hand(phone, round, points):
    phone.press(f"My hand for round {round}")
    phone.keypad(f"{points} ")


def test_own_hands_go_on_through_rounds_without_the_connection(phone, server, match):
    bob = sit_down(phone, server, match, "Bob")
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


def test_a_connected_phone_goes_on_past_a_hand_that_is_cut_off(phone, server, match):
    bob = sit_down(phone, server, match, "Bob")
    server.score(match, 1, Ann=0)
    enter_own_hand(bob, 1, 35)
    bob.press("Go on to round 2")
    bob.page.reload()
    expect_round(bob, 2)
    expect(bob.page.locator("#behind")).to_have_text("Round 1 is still waiting for Cy.")
    bob.audit()
    bob.tap("#buy-s2")
    expect(bob.page.locator("#toast")).to_contain_text("Round 2: Bob bought a card")
    enter_own_hand(bob, 2, 15)
    server.score(match, 1, Cy=20)
    expect_totals(bob, 0, 50, 20)
    expect(bob.page.locator("#behind")).to_be_hidden()


def test_tapping_who_has_already_said_they_went_out_keeps_their_zero(phone, server, match):
    server.record(match, "scores", round=1, out="Bob")
    open_table(phone, match)
    phone.tap("#player-s2")
    phone.keypad("35 20 ")
    expect_totals(phone, 35, 0, 20)


def test_a_hand_stays_with_the_round_that_another_phone_has_just_closed(phone, server, match):
    bob = sit_down(phone, server, match, "Bob")
    server.score(match, 1, Ann=30, Bob=45, Cy=0)
    expect(bob.page.locator("#toast")).to_have_text("Your 45 for round 1 is in.")
    bob.tap("#my-hand")
    bob.keypad("40 ")
    expect_totals(bob, 30, 40, 0)
    expect(bob.page.locator("#my-hand")).to_have_text("My hand for round 2")


def test_a_bonus_is_not_assumed_to_be_for_the_phones_player(phone, server, match):
    bob = sit_down(phone, server, match, "Bob")
    bob.press("Bonus or penalty")
    expect(bob.page.locator("#adjust-player [aria-pressed=false]")).to_have_count(3)

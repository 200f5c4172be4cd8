"""Disputes settled on a phone. What a position does with its cards is tested in tests/js."""

import pytest
from playwright.sync_api import expect

from tests.support.referee import Referee


@pytest.fixture
def referee(phone):
    return Referee(phone)


@pytest.fixture
def match(server):
    """Liverpool in round 2: a set and a run."""
    match = server.new_match(["Ann", "Bob", "Cy", "Di"], options={"rummy_penalty": 1})
    server.score(match, 1, Ann=0, Bob=5, Cy=10, Di=20)
    return match


@pytest.fixture
def opened(server, match):
    server.record(match, "open", player="Ann", melds=["9s 9c 9d", "5h 6h 7h 8h"])
    return match


def current(phone, server, match):
    expect(phone.page.locator("#toast")).not_to_be_empty()
    phone.wait_for_delivery()
    now = server.api(f"/matches/{match}")["current"]
    return now["opened"], [" ".join(meld["cards"]) for meld in now["table"]]


def test_a_dispute_is_read_up_overruled_and_saved(referee, phone, match):
    phone.page.goto(f"/referee?match={match}")
    phone.page.fill("#search", "steal")
    expect(phone.page.locator("#found li").first).to_contain_text("stays where it is")
    phone.page.fill("#search", "")
    phone.audit()
    referee.ask("meld")
    referee.tap_cards("9D QD JK JK")
    referee.says("Not a legal meld", "A run needs at least 3 natural cards; this one has 2.")
    phone.audit()
    phone.press("Read the rule")
    expect(phone.page.locator("#rule li").first).to_contain_text("3 natural cards")
    phone.page.go_back()
    expect(phone.page.locator("#rule")).to_be_hidden()
    phone.page.reload()
    referee.holds("meld", "9D QD JK JK")
    phone.press("The table overrules")
    expect(phone.page.locator("#toast")).to_contain_text("overruled")
    phone.follow("Play")
    dispute = phone.page.locator("article")
    expect(dispute).to_contain_text("The table overruled this.")
    expect(dispute.locator(".card")).to_have_count(4)


def test_a_rule_is_changed_and_kept_without_leaving_the_match(referee, phone, match):
    referee.open("meld", match)
    referee.tap_cards("A 2 3 4")
    phone.press("In clubs")
    referee.says("Not a legal meld", "The ace is high only")
    phone.tap("#differently summary")
    phone.tap(phone.page.get_by_role("button", name="no run goes round the corner"))
    referee.says("Legal meld")
    phone.press("Keep as our house rules")
    phone.page.wait_for_url(f"**/matches/{match}/rules")
    phone.follow("Referee")
    expect(phone.page.locator(".answers")).to_contain_text("Low or high")


def test_a_question_only_borrows_from_the_hand(referee, phone):
    referee.open("out", profile="progressive", round=5)
    referee.type_cards("9h ks 3c 4c")
    for place, meld in enumerate(["kc kd jkr", "8d 8h 8s", "5h 6h 7h 2s=8h"]):
        if place:
            phone.tap(".add-meld")
        referee.type_cards(meld, None if place else "table:0")
    referee.says("There is no way out")
    referee.ask("layoff")
    phone.tap("#hand-2")
    phone.tap('[data-pile="table:2"] .title')
    referee.says("You can't add it")
    referee.ask("out")
    referee.says("There is no way out")
    referee.ask("score")
    referee.holds("hand", "9H KS 3C 4C")
    referee.says("25 points")


def test_nothing_outlasts_its_round_or_its_player(referee, phone, server, opened):
    referee.open("out", opened)
    referee.choose("Bob")
    referee.tap_cards("9H 4D")
    referee.says("There is no way out", "You are not down")
    referee.ask("down")
    expect(phone.page.locator("#question .card")).to_have_count(0)
    phone.press("It's mine: show it")
    referee.holds("hand", "9H 4D")
    referee.choose("Cy")
    referee.holds("hand", "")
    referee.ask("out")
    referee.tap_cards("KS")
    phone.tap(".add-meld")
    referee.tap_cards("K K K")
    server.score(opened, 2, Ann=0, Bob=5, Cy=10, Di=20)
    expect(phone.page.locator("#round-number")).to_have_text("Round 3")
    assert referee.piles() == {"hand": [], "table:0": []}


def test_a_shared_phone_hides_the_hand_after_back_and_undoes_a_slip(referee, phone, match):
    referee.open("down", match)
    referee.choose("Bob")
    referee.tap_cards("9H 4D")
    referee.choose("Cy")
    phone.tap("#toast button")
    phone.press("It's mine: show it")
    referee.holds("hand", "9H 4D")
    phone.follow("Play")
    phone.page.wait_for_url(f"**/matches/{match}")
    phone.page.go_back()
    expect(phone.page.locator(".face-down")).to_contain_text("Bob's hand")


def test_the_next_visit_shows_no_hand(referee, phone, match):
    referee.open("down", match)
    referee.tap_cards("4H 5H 6H 7H 7S JK KC")
    referee.says("Not yet: 1 card short")
    phone.press("Save this ruling")
    phone.follow("Play")
    phone.follow("Referee")
    referee.ask("down")
    referee.holds("hand", "")
    assert "KC" not in phone.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_the_builder_plans_asks_what_a_wild_is_and_records(referee, phone, server, match):
    referee.open("opening", match)
    referee.type_cards("5h 6h 7h 9s 9c 9d kd", "hand")
    phone.press("Auto plan")
    expect(phone.page.locator(".prompt")).to_contain_text("1 card short")
    referee.tap_cards("JK")
    expect(phone.page.locator("#question")).not_to_contain_text("1 card short")
    phone.press("Auto plan")
    referee.says("Legal way to go down")
    phone.page.get_by_label("A run from 5♥ to 8♥").check()
    phone.press("Put it on the table")
    phone.tap("#who-1")
    assert current(phone, server, match) == (["Bob"], ["9C 9D 9S", "5H 6H 7H JK=8H"])
    referee.holds("hand", "KD")
    phone.tap("[data-question=layoff].chip")
    referee.tap_cards("9")
    phone.tap(phone.page.locator(".kept button").first)
    referee.says("You can't add it", "in the turn you go down")
    phone.audit()


def test_the_table_says_what_an_overruled_wild_stands_for(referee, phone, server, match):
    referee.open("opening", match)
    referee.choose("Bob")
    referee.tap_cards("9 JK JK 3S 4S 5S JK")
    referee.says("Not a legal way to go down", "at least 2 natural cards")
    phone.press("The table overrules")
    phone.press("Put it on the table anyway")
    expect(phone.page.locator(".readings :checked")).to_have_count(0)
    phone.page.get_by_label("A run from 3♠ to 6♠").check()
    phone.page.wait_for_timeout(500)
    phone.press("Put it on the table anyway")
    expect(phone.page.locator("#toast")).to_contain_text("Bob went down")
    assert current(phone, server, match) == (["Bob"], ["9 JK=9 JK=9", "3S 4S 5S JK=6S"])


def test_undoing_a_layoff_takes_all_of_it_back(referee, phone, server, opened):
    referee.open("layoff", opened)
    referee.choose("Bob")
    phone.press("Down earlier")
    referee.tap_cards("10H JK", "hand")
    phone.tap("#hand-1")
    phone.tap(phone.page.locator(".kept button").nth(1))
    referee.says("You can add it", "At this end it strands your 10♥.")
    phone.press("Add it high")
    assert current(phone, server, opened) == (["Ann", "Bob"], ["9C 9D 9S", "5H 6H 7H 8H JK=9H"])
    phone.tap("#toast button")
    referee.holds("hand", "10H JK")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{opened}")["current"]["opened"] == ["Ann"]


def test_taking_a_joker_first_asks_what_it_stands_for(referee, phone):
    referee.open("swap", profile="contract", round=2)
    referee.tap_cards("8S 5S 6S 7S JK")
    expect(phone.page.locator("#verdict h2")).to_have_text("How does this meld lie on the table?")
    phone.tap(phone.page.locator("#verdict button").last)
    referee.says("You can take the wild", "must play it in this turn")
    phone.press("Swap it")
    referee.holds("table:0", "5S 6S 7S 8S")


def test_a_buy_is_recorded_undone_and_then_forgotten(referee, phone, server):
    match = server.new_match(profile="contract")
    referee.open("buy", match)
    phone.tap("#threw-0")
    phone.tap("#caller-2")
    phone.audit()
    phone.press("Record Cy's buy")
    expect(phone.page.locator("#parts")).to_contain_text("the card beneath")
    phone.tap("#caller-2")
    referee.says("Nobody buys it", "two cards running")
    phone.tap("#toast button")
    referee.says("Cy gets it, with 1 extra card")
    phone.tap("#caller-1")
    expect(phone.page.locator(".headline.good")).to_have_text("Bob takes it, free")
    referee.ask("buy")
    expect(phone.page.locator("#parts [aria-pressed=true]")).to_have_count(0)


def test_a_slow_connection_drops_no_card_and_shows_no_old_verdict(referee, phone):
    referee.open("meld")
    referee.tap_cards("5H 6H 7H 8H")
    referee.says("Legal meld")
    held = []
    phone.page.route("**/referee/verdict/*", lambda route: held.append(route))
    referee.tap_cards("9H JH QH")
    referee.holds("meld", "5H 6H 7H 8H 9H JH QH")
    expect(phone.page.locator(".headline")).to_have_count(0)
    held[0].abort()
    phone.page.wait_for_timeout(50)
    phone.page.unroute_all()
    referee.says("Not a legal meld", "lacks the 10♥")


def test_a_slow_plan_is_dropped_once_the_hand_has_changed(referee, phone):
    referee.open("opening")
    referee.type_cards("9s 9c 9d 4s 4c 4d", "hand")
    held = []
    phone.page.route("**/referee/auto-plan", lambda route: held.append(route))
    phone.press("Auto plan")
    referee.tap_cards("JK")
    with phone.page.expect_request_finished(lambda request: request.url.endswith("auto-plan")):
        held[0].continue_()
    referee.tap_cards("JK")
    referee.holds("hand", "9S 9C 9D 4S 4C 4D JK JK")


def test_two_cards_of_one_rank_are_given_their_suits_in_turn(referee, phone):
    referee.open("down", round=2)
    referee.tap_cards("9 9")
    phone.press("In clubs")
    referee.holds("hand", "9C 9")
    phone.press("In hearts")
    referee.says("Not yet: 5 cards short")
    referee.holds("hand", "9C 9H")


def test_cleared_cards_can_be_brought_back(referee, phone):
    referee.open("meld")
    referee.type_cards("5h 6h 7h")
    phone.press("Clear")
    referee.holds("meld", "")
    phone.tap("#toast button")
    referee.holds("meld", "5H 6H 7H")


@pytest.mark.parametrize("size", [(320, 568), (844, 390)])
def test_the_pad_covers_no_reason_on_a_small_screen(phone, server, size):
    names = [f"{name} Fitzwilliam-Smythe" for name in "ABCDEFGH"]
    phone.resize(*size)
    referee = Referee(phone)
    referee.open("out", server.new_match(names))
    referee.type_cards("3h 4h 5h 6h 5s 6s 7s 8s 9c 10c jc qc kd")
    expect(phone.page.locator(".fault-text").first).to_be_in_viewport(ratio=0.95)
    reason, pad = (phone.page.locator(one).first.bounding_box() for one in (".fault-text", "#pad"))
    assert reason["y"] + reason["height"] <= pad["y"]
    phone.check_layout()


def test_by_keyboard_and_with_a_card_that_cannot_be_read(new_phone):
    referee = Referee(laptop := new_phone(1280, 800, has_touch=False))
    referee.open("opening")
    laptop.type("7s 7d 7h\n9s 9d 11d\n")
    expect(laptop.page.locator("#text-error")).to_contain_text("“11d” is not a card")
    expect(laptop.page.locator("#text")).to_have_value("9s 9d 11d")
    laptop.page.fill("#text", "9s 9d 8d")
    laptop.type("\n")
    referee.says("Not a legal way to go down")
    laptop.page.keyboard.press("Backspace")
    laptop.type("joker\n")
    referee.says("Legal way to go down")
    laptop.page.keyboard.press("Control+z")
    referee.holds("slots:1", "9S 9D")

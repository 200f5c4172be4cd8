"""One dispute of each kind, settled on a phone."""

import pytest
from playwright.sync_api import expect


class Referee:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page

    def open(self, question, match=None, profile="liverpool", round=1):
        self.page.goto(f"/referee?match={match}" if match else f"/referee?profile={profile}")
        if not match:
            self.page.select_option("#round", str(round))
        self.page.select_option("#question", question)

    def tap_cards(self, cards, tray=None):
        if tray:
            self.phone.tap(f"#{tray}-title")
        for card in cards.split():
            if card == "JK":
                self.phone.tap("[data-card=JK]")
            else:
                self.phone.tap(f"[data-suit={card[-1]}]")
                self.phone.tap(f'[data-rank="{card[:-1]}"]')

    def says(self, headline, *phrases):
        expect(self.page.locator(".headline")).to_have_text(headline)
        for phrase in phrases:
            expect(self.page.locator(".answer")).to_contain_text(phrase)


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


def is_above_the_pad(phone, selector):
    box, pad = (phone.page.locator(one).bounding_box() for one in (selector, "#pad"))
    return 0 < box["y"] < pad["y"] - box["height"]


def table_of(server, match):
    return [" ".join(meld["cards"]) for meld in server.api(f"/matches/{match}")["current"]["table"]]


def test_a_meld_dispute_is_saved_and_overruled(referee, phone, match):
    referee.open("meld", match)
    referee.tap_cards("9D QD JK JK")
    referee.says(
        "Not a legal meld",
        "A run needs at least 3 natural cards; this one has 2.",
        "Legal meld in Progressive Rummy",
    )
    expect(phone.page.locator(".answer .fault")).to_have_count(2)
    phone.audit()
    phone.press("The table overrules")
    expect(phone.page.locator("#toast")).to_contain_text("overruled")
    phone.press("Read the rule", "link")
    expect(phone.page.locator(":target")).to_contain_text("3 natural cards")
    phone.page.go_back()
    referee.says("Not a legal meld")
    phone.press("Play", "link")
    dispute = phone.page.locator("article")
    expect(dispute).to_contain_text("The table overruled this.")
    expect(dispute.locator(".card")).to_have_count(4)


def test_we_play_it_differently(referee, phone, server, match):
    referee.open("meld", match)
    referee.tap_cards("AC 2C 3C 4C")
    referee.says("Not a legal meld", "The ace is high only")
    phone.tap("#differently summary")
    phone.press("The ace is low or high, but no run goes round the corner.")
    referee.says("Legal meld")
    phone.press("Keep as our house rules")
    phone.page.wait_for_url("**/rules/*")
    (kept,) = [profile for profile in server.api("/profiles")["profiles"] if profile["based_on"]]
    assert kept["ace"] == "low_or_high"


def test_typed_text_is_judged_and_an_unreadable_card_is_kept(referee, phone):
    referee.open("meld")
    phone.press("Type")
    phone.type("5h 6h 7h 11d")
    expect(phone.page.locator("#text-error")).to_contain_text("“11d” is not a card")
    expect(phone.page.locator("#text")).to_have_value("5h 6h 7h 11d")
    phone.page.locator("#text").fill("5h 6h 7h joker")
    referee.says("Legal meld", "It can be read 2 ways")


def test_can_i_go_down_and_the_hand_stays_on_the_phone(referee, phone, server, match):
    referee.open("plan", match)
    referee.tap_cards("4H 5H 6H 7H 7S JK KC")
    referee.says("Not yet: 1 card short")
    expect(phone.page.locator(".hole")).to_have_count(1)
    phone.audit()
    referee.tap_cards("JK")
    referee.says("You can go down")
    phone.press("Save this ruling")
    expect(phone.page.locator("#toast")).to_contain_text("saved")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}/entries")["entries"][-1]["data"]["cards"] == []
    assert "KC" not in phone.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_in_a_whole_hand_round_going_down_is_going_out(referee, phone):
    referee.open("plan", round=7)
    phone.press("Type")
    phone.type("3h 4h 5h 6h 5s 6s 7s 8s 9c 10c jc qc kd")
    referee.says(
        "You can't go down", "You can go down in Progressive Rummy, Shanghai Rummy, May I?"
    )
    phone.page.locator("#text").fill("3h 4h 5h 6h 5s 6s 7s 8s 9c 10c jc qc kc")
    referee.says("You can go down")


def test_the_builder_plans_lets_a_wild_be_changed_and_confirms(referee, phone, server, match):
    referee.open("opening", match)
    referee.tap_cards("5H 6H 7H JK 9S 9C 9D KD", "hand")
    phone.press("Auto plan")
    referee.says("Legal opening")
    expect(phone.page.locator("#hand .card")).to_have_count(1)
    assert is_above_the_pad(phone, "[data-confirm]")
    phone.page.get_by_label("The wild stands for").select_option(label="8♥: a run from 5♥ to 8♥")
    expect(phone.page.locator(".answer")).to_contain_text("A run from 5♥ to 8♥")
    phone.press("Put it on the table")
    expect(phone.page.locator("#player")).to_be_focused()
    phone.page.select_option("#player", label="Bob")
    assert is_above_the_pad(phone, "[data-confirm]")
    phone.audit()
    phone.press("Put it on the table")
    expect(phone.page.locator("#toast")).to_contain_text("Bob opened")
    phone.wait_for_delivery()
    assert table_of(server, match) == ["9C 9D 9S", "5H 6H 7H JK=8H"]
    phone.page.select_option("#question", "layoff")
    referee.tap_cards("9H")
    phone.tap(phone.page.locator(".tray .title").nth(1))
    referee.says("You can't add it", "in the turn you open")
    phone.page.reload()
    referee.says("You can't add it")


def test_an_overruled_opening_can_go_on_the_table(referee, phone, server, match):
    referee.open("opening", match)
    phone.page.select_option("#player", label="Bob")
    referee.tap_cards("9H JK JK 3S 4S 5S 6S")
    referee.says("Not a legal opening", "at least 2 natural cards")
    phone.press("The table overrules")
    phone.press("Put it on the table anyway")
    expect(phone.page.locator("#toast")).to_contain_text("Bob opened")
    phone.wait_for_delivery()
    assert table_of(server, match) == ["9H JK=9 JK=9", "3S 4S 5S 6S"]
    phone.press("Play", "link")
    expect(phone.page.locator("article h3")).to_have_text("Round 2, Bob: Not a legal opening")


def test_undoing_a_buy_brings_back_the_call(referee, phone, server):
    referee.open("buy", server.new_match(profile="contract"))
    phone.press("Cy")
    phone.press("Record Cy's buy")
    expect(phone.page.locator("#last-buyer")).to_have_value("Cy")
    phone.tap("#toast button")
    expect(phone.page.locator("#last-buyer")).to_have_value("")
    expect(phone.page.get_by_role("button", name="Record Cy's buy")).to_be_visible()


def test_the_referee_names_a_bar_and_what_it_takes_for_granted(referee, phone, server):
    match = server.new_match(profile="kalooki")
    server.record(match, "adjust", round=1, player="Cy", rule="wrong_opening")
    referee.open("out", match)
    phone.page.select_option("#player", label="Cy")
    expect(phone.page.locator("#barred")).to_contain_text("Cy made a wrong opening")
    referee.tap_cards("9S 9C 9D", "hand")
    referee.says("There is no way out", "choose “Not opened”")
    phone.audit()
    phone.page.select_option("#player", label="Bob")
    expect(phone.page.locator("#barred")).to_be_hidden()


def test_a_buy_over_the_limit_is_recorded_with_its_penalty(referee, phone, server):
    match = server.new_match(profile="kalooki")
    for _ in range(3):
        server.record(match, "buy", round=1, player="Cy")
    referee.open("buy", match)
    phone.press("Cy")
    phone.press("Record Cy's buy, for 50 points")
    expect(phone.page.locator("#toast")).to_contain_text("Cy bought")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}")["standings"][-1] == {
        "player": "Cy",
        "total": 50,
        "place": 3,
    }


def test_a_question_outlasts_its_round(referee, phone, server, opened):
    referee.open("out", opened)
    referee.tap_cards("9H 4D")
    server.score(opened, 2, Ann=0, Bob=5, Cy=10, Di=20)
    expect(phone.page.locator("#round option")).to_have_count(3)
    expect(phone.page.locator("#round")).to_have_value("2")
    referee.says("There is a way out")


def test_the_builder_fills_slot_by_slot(referee):
    referee.open("opening")
    referee.tap_cards("7S 7D 7H 7S 7C JK")
    referee.says("Legal opening", "These rules don't settle it", "may be of one rank")


def test_where_melds_may_be_longer_the_builder_moves_on_at_a_new_rank(referee):
    referee.open("opening", profile="kalooki")
    referee.tap_cards("9H 9S JK 9C 4S 4C 4D 7S 7C 7D")
    referee.says("Legal opening", "A set of nines", "A set of sevens")


def test_a_wild_is_laid_off_at_the_end_that_strands_nothing(referee, phone, server, opened):
    referee.open("layoff", opened)
    phone.tap(phone.page.locator(".tray .title").nth(2))
    referee.tap_cards("10H", "hand")
    referee.tap_cards("JK", "card")
    referee.says("You can add it", "At this end it strands your 10♥.")
    phone.audit()
    phone.press("Add it at the high end")
    expect(phone.page.locator(".tray").nth(2).locator(".card")).to_have_count(5)
    phone.wait_for_delivery()
    assert table_of(server, opened)[1] == "5H 6H 7H 8H JK=9H"


def test_taking_a_joker_first_asks_what_it_stands_for(referee, phone):
    referee.open("swap", profile="contract", round=2)
    referee.tap_cards("5S 6S 7S JK")
    referee.tap_cards("8S", "card")
    expect(phone.page.locator("#verdict h2")).to_have_text("How does this meld lie on the table?")
    phone.tap(phone.page.locator("#verdict button").last)
    referee.says("You can take the wild", "must play it in this turn")
    phone.audit()
    phone.press("Swap it")
    phone.page.select_option("#question", "out")
    expect(phone.page.locator("#hand .card")).to_have_attribute("aria-label", "joker")


def test_the_way_out_shows_a_hint_before_the_moves(referee, phone, opened):
    referee.open("out", opened)
    referee.tap_cards("JK 10H 4D")
    referee.says("There is a way out", "one would strand a card")
    phone.tap("#hint summary")
    expect(phone.page.locator("#hint p")).to_be_visible()
    expect(phone.page.locator("#moves li").first).to_be_hidden()
    phone.tap("#moves summary")
    expect(phone.page.locator("#moves li")).to_contain_text(["joker", "10♥", "4♦"])
    phone.audit()


def test_who_gets_the_discard_records_the_buy(referee, phone, server, match):
    referee.open("buy", match)
    expect(phone.page.locator("#turn")).to_have_value("Cy")
    phone.page.select_option("#turn", "Bob")
    phone.page.select_option("#discarder", "Ann")
    for name in ("Ann", "Di", "Cy"):
        phone.press(name)
    referee.says("Di gets it, with 1 extra card", "their own discard", "Di called before Cy")
    phone.audit()
    phone.press("Record Di's buy")
    expect(phone.page.locator("#toast")).to_contain_text("Di bought a card")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}/entries")["entries"][-1]["data"] == {
        "round": 2,
        "seat": "s4",
    }


def test_rummy(referee, phone, opened):
    referee.open("discard", opened)
    referee.tap_cards("4H")
    referee.says("Rummy! It fits, and costs 1 card", "A run from 5♥ to 8♥")
    phone.audit()


def test_the_referee_says_that_it_needs_the_connection(referee, phone):
    referee.open("meld")
    phone.context.set_offline(True)
    referee.tap_cards("5H 5S 5D")
    expect(phone.page.locator("#verdict")).to_contain_text("needs the connection")
    phone.context.set_offline(False)
    referee.says("Legal meld")


def test_by_keyboard(new_phone):
    laptop = new_phone(1280, 800, has_touch=False)
    referee, page = Referee(laptop), laptop.page
    referee.open("opening")
    laptop.type("7s 7d 7h 9c\n")
    expect(page.locator("#slot1")).to_have_class("tray active")
    laptop.type("9s 9d")
    page.keyboard.press("ArrowUp")
    referee.says("Not a legal opening")
    expect(page.locator("#slot1-title")).to_be_focused()
    for key in ("ArrowLeft", "Space", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    referee.says("Legal opening")
    page.keyboard.press("Control+z")
    referee.says("Not a legal opening")
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()
    laptop.audit()

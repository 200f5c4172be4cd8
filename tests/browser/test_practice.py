"""Practice at the table: a match, a study and the first lesson."""

import pytest
from playwright.sync_api import expect

from referee.play.deal import Deal, shuffled, whole_pack
from referee.play.position import without
from referee.rules import read_cards
from referee.scoring.codec import encode
from tests.play.tables import deal_json, game
from tests.support.browser import BLANK

QUICK = '{"pace": "fast", "motion": "off"}'
HAND = "5H 6H 7H JK 9S 9C 9D 9H KS QD 4C"


@pytest.fixture
def server(app_server):
    with app_server.serving(prefix="/rummy") as server:
        yield server


class Table:
    def __init__(self, phone, path, settings=QUICK):
        self.phone, self.page = phone, phone.page
        self.page.goto(BLANK)
        self.page.evaluate("text => localStorage['/rummypractice:settings'] = text", settings)
        self.page.goto(f"/rummy/practice{path}")
        self.prompt, self.hand = self.page.locator("#prompt"), self.page.locator(".slot")

    def wait(self):
        self.page.wait_for_selector("body[data-busy=false]")

    def click(self, *selectors):
        """Without a finger, as each real tap on one spot must wait for the last to be over."""
        for selector in selectors:
            self.wait()
            self.page.locator(selector).first.dispatch_event("click")

    def keys(self, *keys):
        for key in keys:
            self.wait()
            self.page.keyboard.press(key)

    def choose(self, cards):
        self.click(*(f'.slot[data-key="{card}#1"]' for card in cards.split()))

    def follow_hint(self):
        self.click("#hint", "#actions .hinted, #do-confirm.primary")
        self.wait()


def round_two(server):
    deal = deal_json({"You": HAND}, "3C", "KD")
    body = {"profile": "progressive", "rounds": [2], "deal": deal, "level": "gentle", "seed": 1}
    return "/" + server.api("/practice", body)["id"]


def test_a_turn_from_the_draw_to_the_discard_with_a_wild_declared_in_the_builder(phone, server):
    table = Table(phone, round_two(server))
    page = phone.page
    table.keys("y")
    expect(table.prompt).to_have_class("bad")
    table.keys("s")
    expect(page.locator("#log")).to_have_text("You drew the K♦.")
    table.click("#do-build")
    table.choose("9S 9C KS")
    expect(table.prompt).to_have_class("bad")
    table.choose("KS 9D")
    table.click("#do-use", "#group-1[aria-pressed=true]")
    table.choose("5H 6H 7H JK")
    expect(table.prompt).to_have_text("Choose what the wilds stand for.")
    phone.check_layout()
    table.click('#readings [aria-label="A run from 5♥ to 8♥"]', "#do-use", "#do-confirm")
    expect(page.locator('#m2 [data-card="JK=8H"]')).to_be_visible()

    table.wait()
    table.choose("KS")
    table.click("#m2", "text=Lay high")
    expect(table.prompt).to_contain_text("The K♠ does not fit the run from 5♥ to 8♥")
    table.choose("9H")
    table.keys("ArrowUp", "Enter", "Enter")
    expect(page.locator("#log p").last).to_have_text("You laid the 9♥ on your run.")
    table.keys("ArrowRight", "Space", "d")
    expect(table.prompt).to_contain_text("Your turn")
    page.goto("/rummy/practice")
    phone.follow("Continue")
    expect(table.hand).to_have_count(3)

    table.click("[data-panel=menu]", "#menu [data-panel=restart]", "text=Yes, restart")
    expect(table.hand).to_have_count(11)
    expect(page.locator('.slot[data-key="JK#1"]')).to_be_visible()
    page.go_back()
    expect(page.locator("#continue")).to_be_visible()


def test_a_move_that_got_no_answer_is_sent_again_and_a_stale_tab_catches_up(phone, server):
    path = round_two(server)
    table = Table(phone, path, settings="{}")
    phone.page.route("**/move", lambda route: route.abort(), times=1)
    table.click("#stock")
    expect(table.prompt).to_contain_text("No connection")
    table.click("#do-retry")
    expect(table.hand).to_have_count(12)

    server.api(f"/practice{path}/moves", {"type": "discard", "card": "KD", "key": "other-tab"})
    table.wait()
    expect(phone.page.locator(".flying")).to_have_count(0)
    phone.page.drag_and_drop("#card-4C-1", "#pile")
    expect(table.prompt).to_contain_text("moved on in another tab")
    expect(table.hand).to_have_count(11)
    expect(phone.page.locator('.slot[data-key="4C#1"]')).to_be_visible()


def crowded_match(server):
    """Five sets each, at once, from hands of 19."""
    rounds = [{"contract": "5S3", "deal": 19}]
    server.api("/profiles", {"name": "Big", "based_on": "progressive", "rounds": rounds})
    plan = {
        "You": ("3 4 5 6 7", "8S 9S 10S QS"),
        "West": ("8 9 10 J Q", "KS KS AS AS"),
        "East": ("3 4 5 6 7", "KH KH AH AH"),
    }
    hands = {
        name: read_cards(" ".join([r + suit for r in ranks.split() for suit in "CDH"] + [spare]))
        for name, (ranks, spare) in plan.items()
    }
    held = [card for hand in hands.values() for card in hand]
    rest = shuffled(without(whole_pack(game().rules(1, 3).pack), held), "rest")
    deal = encode(Deal(hands, rest[0], tuple(rest[1:])))
    body = {"profile": "big", "deal": deal, "dealer": "You", "level": "gentle"}
    return "/" + server.api("/practice", body)["id"]


def test_a_hand_of_twenty_and_fifteen_melds_can_be_played_on_the_smallest_phone(new_phone, server):
    phone = new_phone(320, 568, color_scheme="dark", reduced_motion="reduce")
    table = Table(phone, crowded_match(server))
    table.click("#stock")
    expect(table.hand).to_have_count(20)
    boxes = table.hand.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    assert all(box["width"] >= 24 and box["left"] >= 0 and box["right"] <= 320 for box in boxes)
    table.click("#do-build", "#auto-plan", "#do-confirm.primary")
    expect(phone.page.locator(".meld")).to_have_count(15)
    table.click(".slot.playable")
    expect(phone.page.locator(".meld.fits").first).to_be_in_viewport(ratio=0.9)
    expect(phone.page.locator("#do-discard")).to_be_in_viewport(ratio=1)
    phone.audit()
    phone.page.set_viewport_size({"width": 390, "height": 664})
    for meld in (phone.page.locator(".meld").first, phone.page.locator(".meld").last):
        expect(meld).to_be_in_viewport(ratio=0.9)


def test_a_study_survives_a_reload_and_unlocks_the_next(phone, server):
    table = Table(phone, "/studies/2")
    page = phone.page
    page.wait_for_url("**/studies")
    phone.follow("Play study 1")
    table.click(".slot.wild", "#m1", "text=Add to set")
    expect(table.hand).to_have_count(2)
    page.reload()
    expect(table.hand).to_have_count(2)
    table.keys("h")
    expect(table.prompt).to_contain_text("undo")
    table.keys("Control+z")
    expect(table.hand).to_have_count(3)
    table.keys("h")
    expect(page.locator("#hint")).to_have_text("Hint (1)")
    table.keys("Enter")
    table.click(".slot.playable", "#do-play-0", ".slot", "#do-discard")
    expect(page.locator("#result")).to_contain_text("70 points, with 1 hint and 1 undo")
    page.goto("/rummy/practice/studies")
    expect(page.locator("#studies a[href] small")).to_have_text(["Best 70", "Play"])


def test_the_lesson_is_offered_to_a_newcomer_and_leads_to_a_gentle_match(phone, server):
    table = Table(phone, "")
    page = phone.page
    phone.tap(".newcomer #lesson")
    table.wait()
    while not page.locator("#do-match").count():
        table.follow_hint()
    expect(page.locator("#result h2")).to_have_text("You went out!")
    table.click("#do-match")
    expect(page.locator("#summary")).to_contain_text("gentle")
    expect(page.locator(".newcomer, #continue:visible")).to_have_count(0)

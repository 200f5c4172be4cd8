import re

from playwright.sync_api import expect

from tests.support.budgets import expect_round

THIRTY_ROUNDS = {
    "name": "The long game that we play when everybody is home in winter",
    "based_on": "kalooki",
    "wild_cards": ["2", "AH", "AD"],
    "decks": 4,
    "max_players": 10,
    "perfect_cut": -50,
    "one_play": -25,
    "rounds": [
        {"contract": contract, "deal": 16, "buys": number % 5, "whole_hand": number % 4 == 0}
        for number, contract in enumerate(["S3+S4+R5", "2S3+2R4", "S5+R5+S2"] * 10)
    ],
}


def round_titles(page):
    return page.locator("#rounds > li > button")


def test_a_family_builds_its_game_and_plays_it_to_the_end(server, phone):
    page = phone.page
    page.goto("/")
    phone.follow("Rules")
    phone.tap(page.get_by_text("Upload a rules file"))
    phone.audit()
    phone.follow("Make your own rules")
    phone.tap(page.get_by_role("link", name=re.compile("^Liverpool")))
    page.get_by_label("Name", exact=True).fill("Gran's game")
    phone.press("Add a round")
    page.locator("#rounds > li").last.get_by_label("Sets", exact=True).fill("4")
    expect(round_titles(page).last).to_contain_text("8 4 sets of 3")
    phone.press("two", "checkbox")
    phone.press("The ace is low or high, but no run goes round the corner.", "radio")
    for _ in range(3):
        phone.tap('#buys [data-step="1"]')
    page.locator("#perfect_cut input").fill("50")
    page.get_by_label("Points for two", exact=True).fill("20")
    phone.audit()
    phone.press("Save")

    expect(page.locator("#changes li")).to_have_text(
        [
            "Round 8 is new: 4 sets of 3.",
            "Jokers and twos are wild.",
            "The ace is low or high, but no run goes round the corner.",
            "Each player has 3 buys for the round.",
            "A perfect cut takes 50 points off your score.",
            "Count 20 points for twos.",
        ]
    )
    phone.audit()
    phone.follow("Play this game")
    page.get_by_label("Players", exact=True).focus()
    phone.type("Ann\nBob\nCy\n")
    phone.press("Start")

    expect(page.locator("#buy-s2")).to_contain_text("3")
    phone.tap("#buy-s2")
    expect(page.locator("#buy-s2")).to_contain_text("2")
    phone.press("Bonus or penalty")
    phone.tap("#adjust-player >> text=Cy")
    phone.tap("#adjust-rule >> text=Perfect cut")
    phone.press("Record")
    expect(page.locator("#player-s3 .total")).to_have_text("−50")

    phone.tap("#player-s1")
    phone.press("Tap cards")
    for key in ('[data-rank="2"]', '[data-rank="K"]', "#next", "#pad-switch"):
        phone.tap(key)
    phone.keypad("15 ")
    expect(page.locator("#player-s2 .total")).to_have_text("30")
    match_id = page.url.split("/")[-1]
    for number in range(2, 8):
        server.score(match_id, number, Ann=0, Bob=10, Cy=4)
    expect_round(phone, 8)
    expect(page.locator('[data-round-card="8"]')).to_contain_text("4 sets of 3")
    phone.tap("#player-s1")
    phone.keypad("10 4 ")

    expect(page.get_by_text(re.compile("Cy (wins|won)")).first).to_be_visible()
    match = server.api(f"/matches/{match_id}")
    assert match["status"] == "finished"
    assert {s["player"]: s["total"] for s in match["standings"]} == {"Cy": -7, "Ann": 0, "Bob": 100}
    ace_low = {"match": match["id"], "cards": "AS 2H 3S 4S"}
    assert server.api("/rulings/meld", ace_low)["legal"]


def test_rounds_are_moved_and_removed_and_a_refusal_keeps_them(server, phone):
    phone.resize(320, 640, "dark")
    page = phone.page
    page.goto("/rules/new?from=liverpool")
    phone.tap(round_titles(page).nth(1))
    phone.press("Earlier")
    expect(round_titles(page).first).to_contain_text("1 1 set of 3 + 1 run of 4")
    phone.press("Remove")
    expect(round_titles(page)).to_have_count(6)
    phone.press("Undo")
    first = page.locator("#rounds > li").first
    phone.press("Other runs")
    first.get_by_label("Cards in each run", exact=True).last.fill("9")
    first.get_by_label("Buys each", exact=True).fill("0")
    phone.press("Save")

    expect(page.locator("#error")).to_contain_text("In round 1, it takes 17 cards")
    expect(page.locator("#error")).to_be_focused()
    phone.audit()
    phone.tap(round_titles(page).first)
    first.get_by_label("Cards dealt", exact=True).fill("16")
    phone.press("Save")
    expect(page.locator("#changes")).to_be_visible()
    rounds = server.api("/profiles/our-liverpool-rummy")["rounds"]
    assert rounds[:2] == [
        {"contract": "S3+R4+R9", "deal": 16, "buys": 0},
        {"contract": "2S3", "deal": 10},
    ]


def test_a_rule_book_and_a_score_sheet_each_print_on_one_sheet(server, phone):
    server.api("/profiles", THIRTY_ROUNDS)
    fifteen = {"name": "15", "based_on": "progressive", "max_players": 8, "decks": 3}
    server.api("/profiles", fifteen)
    ids = [profile["id"] for profile in server.api("/profiles")["profiles"]]
    assert len(ids) >= 9
    # Score sheets differ only in their rows and columns, and in a ladder's longer heading.
    fullest = ["frustration", *ids[-2:]]
    sheets = {}
    for path in [f"/rules/{id}" for id in ids] + [f"/rules/{id}/score-sheet" for id in fullest]:
        phone.page.goto(path)
        # As narrow as A4 and as short as Letter, so what fits here fits on both.
        pdf = phone.page.pdf(width="210mm", height="11in")
        sheets[path] = len(re.findall(rb"/Type\s*/Page\b", pdf))
    assert sheets == dict.fromkeys(sheets, 1)
    phone.audit()

"""A whole match of each main game, with axe on each screen."""

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals

NAMES = ["Ann", "Bob", "Zoë"]
FROM_ANOTHER_PHONE = range(3, 14)  # rounds of the long game; all others are scored tap by tap


@pytest.mark.parametrize(
    ("game", "rounds", "scheme"), [("liverpool", 7, "light"), ("progressive", 15, "dark")]
)
def test_a_whole_match(new_phone, server, game, rounds, scheme):
    phone = new_phone(color_scheme=scheme)
    page = phone.page
    # Axe is slow, and test_table.py runs it on these screens in the dark scheme.
    audit = phone.audit if scheme == "light" else phone.check_layout
    page.goto("/")
    audit()
    phone.follow("New match")
    expect(page.locator("#pack")).to_contain_text("2 decks, 4 jokers")
    phone.tap("#change-game")
    phone.tap(f"[name=profile][value={game}]")
    phone.tap("#name")
    phone.type("\n".join(NAMES) + "\n")
    audit()
    phone.press("Start")

    totals = [0, 0, 0]
    for number in range(1, rounds + 1):
        out = number % 3
        first, second = (seat for seat in range(3) if seat != out)
        totals[first] += 10 * number
        totals[second] += 5
        if rounds > 7 and number in FROM_ANOTHER_PHONE:
            phone.wait_for_delivery()
            points = {NAMES[out]: 0, NAMES[first]: 10 * number, NAMES[second]: 5}
            server.score(page.url.split("/")[-1], number, **points)
            continue
        expect_round(phone, number)
        card = page.locator(f'[data-round-card="{number}"] dd')
        expect(card.nth(1)).to_have_text(NAMES[(number - 1) % 3])
        expect(card.nth(2)).to_have_text(NAMES[number % 3])
        phone.taps = 0
        phone.tap(f"#player-s{out + 1}")
        if number == 1:
            audit()
        phone.keypad(f"{10 * number} 5 ")
        assert phone.taps == len(f"{10 * number}") + 4
        if number < rounds:
            expect_totals(phone, *totals)
        if number == rounds - 1:
            audit()

    expect(page.locator(".winner h2")).to_have_text("Zoë won")
    expect(page.locator(".places .total")).to_have_text([str(total) for total in sorted(totals)])
    expect(page.locator(".race polyline")).to_have_count(3)
    audit()

    phone.tap("#cell-2-s1")
    phone.keypad("25 ")
    expect(page.locator("#cell-2-s1 .by-round")).to_have_text("25")
    table = page.url
    page.goto(f"{table}/more")
    audit()
    for screen in ("/log", "/invite", "/screen"):
        page.goto(table + screen)
        phone.audit()
    page.goto("/history")
    phone.tap(".match-link")
    expect(page).to_have_url(table)

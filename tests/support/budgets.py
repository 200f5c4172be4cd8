"""The jobs that have a budget. Each function does one in a browser and returns what it cost."""

from playwright.sync_api import expect

from tests.support.referee import Referee

FOUR = ["Ann", "Bob", "Carol", "Dave"]


def open_table(phone, match):
    phone.page.goto(f"/matches/{match}")
    phone.taps = 0


def sit_down(phone, server, match, name):
    """Scan the invitation, and say whose phone this is."""
    phone.context.clear_cookies()
    phone.page.goto(f"/join?code={server.code}&next=/matches/{match}?who=1")
    assert phone.page.evaluate("isSecureContext") is False
    phone.press(f"I'm {name}")
    return phone


def expect_round(phone, number):
    expect(phone.page.locator(f'[data-round-card="{number}"]')).to_be_visible()
    phone.page.wait_for_load_state()


def go_offline(phone):
    phone.context.set_offline(True)
    expect(phone.page.locator("#connection")).to_contain_text("No connection")


def expect_totals(phone, *totals):
    """As the server has them, and not only as the phone has added them up."""
    settled = phone.page.locator(".players .total:not(.provisional)")
    expect(settled).to_have_text([str(total) for total in totals])


def start_with_new_players(phone, server):
    phone.page.goto("/")
    phone.follow("New match")
    expect(phone.page.locator("#pack")).to_contain_text("2 decks")
    phone.tap("#name")  # iPhones don't raise the keyboard until the field is tapped
    phone.type("\n".join(FOUR))
    phone.press("Start")
    expect_round(phone, 1)
    expect(phone.page.locator(".player bdi")).to_have_text(FOUR)
    return phone.taps


def rematch(phone, server):
    server.record(server.new_match(FOUR), "end")
    phone.page.goto("/")
    phone.press("Rematch")
    expect_round(phone, 1)
    return phone.taps


def score_a_round(phone, server):
    open_table(phone, server.new_match(FOUR))
    phone.tap("#player-s1")
    phone.keypad("35 8 62 ")
    expect_totals(phone, 0, 35, 8, 62)
    return phone.taps


def change_an_old_score(phone, server):
    match = server.new_match(FOUR)
    for round in (1, 2, 3):
        server.score(match, round, Ann=0, Bob=35, Carol=8, Dave=62)
    open_table(phone, match)
    phone.tap("#cell-1-s2")
    phone.keypad("47 ")
    expect_totals(phone, 0, 117, 24, 186)
    return phone.taps


def go_to_the_referee(phone, server, question=None):
    match = server.new_match(FOUR)
    server.score(match, 1, Ann=0, Bob=35, Carol=8, Dave=62)
    open_table(phone, match)
    phone.follow("Referee")
    phone.page.wait_for_timeout(500)  # or a tap on the same spot would be half of a double tap
    if question:
        phone.press(question)
        phone.page.wait_for_timeout(500)
    return Referee(phone)


def look_up_a_rule(phone, server):
    go_to_the_referee(phone, server)
    for rule in ("Ace", "Take a joker back", "Add cards the turn you go down"):
        expect(phone.page.locator(f".answers dt:text-is('{rule}') + dd")).to_be_in_viewport(ratio=1)
    return phone.taps


def rule_on_a_set(phone, server):
    referee = go_to_the_referee(phone, server, "Is this a meld?")
    referee.tap_cards("7 7 JK")
    referee.says("Legal meld", "A set of sevens")
    return phone.taps


def rule_on_a_run(phone, server):
    referee = go_to_the_referee(phone, server, "Is this a meld?")
    referee.tap_cards("5H 6H 7H 8H")
    referee.says("Legal meld")
    return phone.taps


def rule_on_a_buy(phone, server):
    referee = go_to_the_referee(phone, server, "Who gets the discard?")
    for button in ("#threw-0", "#caller-3", "#caller-2"):
        phone.tap(button)
    referee.says("Dave gets it, with 1 extra card")
    return phone.taps


def rule_on_going_down(phone, server):
    referee = go_to_the_referee(phone, server, "Can I go down?")
    referee.tap_cards("4H 5H 6H 7H KS 3S 9S KC 9C KD 2D")
    referee.says("You can go down")
    return phone.taps


def deal_a_practice_match(phone, server):
    phone.page.goto("/")
    phone.follow("Practice")
    phone.page.wait_for_timeout(500)  # or a tap on the same spot would be half of a double tap
    phone.press("Deal")
    expect(phone.page.locator("#hand").get_by_role("option")).to_have_count(11)
    return phone.taps


def load_the_table(phone, server):
    """Bytes on the wire, headers included, for a first visit to the largest usual table."""
    names = [*FOUR, "Elizabeth", "Frederick", "Georgina", "Harry"]
    match = server.new_match(names, "progressive", overrule=True)
    for round in range(1, 8):
        points = {name: 5 * ((round + seat) % 8) * (round + 1) for seat, name in enumerate(names)}
        server.score(match, round, **points)
    network = phone.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    urls, sizes = {}, {}
    network.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    with phone.page.expect_response("**/live?*"):
        open_table(phone, match)
    assert {url.split("/")[2] for url in urls.values()} == {phone.page.url.split("/")[2]}
    return sum(sizes.values())


BUDGETS = {
    start_with_new_players: 21,
    rematch: 1,
    score_a_round: 9,
    change_an_old_score: 4,
    look_up_a_rule: 1,
    rule_on_a_set: 5,
    rule_on_a_run: 7,
    rule_on_a_buy: 5,
    rule_on_going_down: 17,
    deal_a_practice_match: 2,
    load_the_table: 60_000,
}

"""Several phones on one match, over a host name that is not localhost."""

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals, go_offline, open_table, sit_down


@pytest.fixture
def match(server):
    return server.new_match()


def test_three_phones_keep_one_sheet(phone, new_phone, server, match):
    ann, bob, cy = phones = [new_phone(), phone, new_phone()]
    for one, name in zip(phones, ("Ann", "Bob", "Cy"), strict=True):
        sit_down(one, server, match, name)

    # Each enters their own hand. Cy's survives the others' arriving, and then a reload.
    cy.press("My hand for round 1")
    cy.keypad("1")
    ann.press("I went out")
    bob.press("My hand for round 1")
    bob.keypad("35 ")
    expect(ann.page.locator("#prompt")).to_have_text("Still counting: Cy")
    expect_totals(cy, 0, 35, 0)
    cy.keypad("+")
    cy.page.reload()
    expect(cy.page.locator("#hand-s3")).to_have_value("1+")
    cy.keypad("7 ")
    for one in phones:
        expect_totals(one, 0, 35, 8)
        expect_round(one, 2)
    expect(ann.page.locator("#undo-what")).to_contain_text("the entry by Cy")

    # Ann and Bob disagree about Bob's hand. Her other hands are kept whichever she chooses.
    ann.tap("#player-s3")
    ann.keypad("20 53")
    bob.press("My hand for round 2")
    bob.keypad("35 ")
    expect_totals(ann, 0, 70, 8)
    ann.press("Save")
    expect(ann.page.locator("#notices")).to_contain_text("Bob's phone has 35. This one has 53.")
    ann.audit()
    expect(ann.page.locator("#notices button")).to_have_text(["Keep 35", "Use 53"])
    ann.press("Keep 35")
    expect_totals(bob, 20, 70, 8)

    # Ann scores two rounds and a buy with no connection, and closes the page.
    expect_round(ann, 3)
    go_offline(ann)
    for number in (3, 4):
        expect_round(ann, number)
        ann.tap("#player-s1")
        ann.keypad("10 40 ")
    ann.tap("#buy-s2")
    expect_round(ann, 5)
    expect(ann.page.locator("#cell-4-s3 .by-round")).to_have_text("40")
    expect(ann.page.locator("#cell-4-s3")).to_contain_text("waiting")
    for part in (".players", "tfoot"):
        expect(ann.page.locator(f"{part} .provisional")).to_have_text(["20", "90", "88"])
    expect(ann.page.locator(".gap")).to_have_text(["leads", "70 behind", "68 behind"])
    expect(ann.page.locator("#connection")).to_contain_text("3 entries are waiting")
    expect(ann.page.locator("#undo-what")).to_contain_text("your entry. Round 5: Bob bought")
    ann.press("Referee", "link")
    expect(ann.page.locator("#toast")).to_have_text(
        "The referee needs the connection, which is down."
    )
    ann.audit()
    ann.page.close()
    ann.context.set_offline(False)
    ann.new_page()
    ann.page.goto("/")
    expect(cy.page.locator("#buy-s2")).to_contain_text("1 so far")
    expect_totals(cy, 20, 90, 88)
    log = server.api(f"/matches/{match}/entries")["entries"]
    assert [(e["type"], e["data"]["round"]) for e in log[-4:]] == [
        ("scores", 2),
        ("scores", 3),
        ("scores", 4),
        ("buy", 5),
    ]


@pytest.mark.parametrize(("out", "totals"), [("Ann", (0, 35, 8)), ("Cy", (20, 35, 0))])
def test_who_went_out_is_one_question_between_two_whole_rounds(phone, server, match, out, totals):
    open_table(phone, match)
    go_offline(phone)
    phone.tap("#player-s1")
    phone.keypad("35 8 ")
    server.score(match, 1, Ann=20, Bob=35, Cy=0)
    phone.context.set_offline(False)
    expect(phone.page.locator("#notices")).to_contain_text("Ann went out, Bob 35, Cy 8")
    expect(phone.page.locator("#notices b")).to_have_text("Who went out in round 1?")
    phone.press(f"{out} went out")
    expect(phone.page.locator("#notices")).to_be_empty()
    expect_totals(phone, *totals)


def test_an_entry_whose_answer_was_lost_arrives_once(phone, server, match):
    open_table(phone, match)
    phone.page.route("**/entries", lambda route: route.abort(), times=1)
    with phone.page.expect_request("**/entries") as first:
        phone.tap("#buy-s2")
    server.api(f"/matches/{match}/entries", first.value.post_data_json)
    phone.tap("#buy-s3")
    expect(phone.page.locator("#undo-what")).to_contain_text("Round 1: Cy bought")
    phone.wait_for_delivery()
    assert server.api(f"/matches/{match}")["version"] == 2


def test_entries_wait_through_a_change_of_join_code(phone, new_phone, server, match):
    host, guest = new_phone(), phone
    open_table(guest, match)
    host.page.goto("/invite")
    host.tap("text=Change the join code")
    host.press("Change the code")
    expect(host.page.locator(".note").first).to_contain_text("has changed")
    guest.tap("#player-s1")
    guest.keypad("35 8 ")
    guest.follow("Join again")
    guest.page.get_by_label("Join code").fill(host.page.locator(".code").inner_text().lower())
    guest.audit()
    guest.press("Join")
    expect_totals(guest, 0, 35, 8)


def test_a_guest_watches_until_the_link_is_revoked(phone, new_phone, server, match):
    host, guest = phone, new_phone(join=False)
    host.page.goto(f"/matches/{match}/invite")
    host.press("Make a watch-only link")
    guest.page.goto(host.page.locator("#watch a").get_attribute("href"))
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    expect_totals(guest, 0, 35, 8)
    expect(guest.page.get_by_role("button")).to_have_text(["Running totals"])
    guest.audit()
    guest.follow("Big screen")
    server.score(match, 2, Ann=50, Bob=0, Cy=8)
    expect(guest.page.locator(".board li")).to_have_text(["1Cy16", "2Bob35", "3Ann50"])
    host.press("Stop this link working")
    expect(guest.page.locator("main")).to_have_text("This link no longer works. Ask for a new one.")
    guest.page.evaluate("fetch = () => { window.asked = true }; dispatchEvent(new Event('online'))")
    assert not guest.page.evaluate("window.asked")


def test_the_second_phone_to_record_a_buy_is_asked(phone, server, match):
    open_table(phone, match)
    for seat, answer, count in (("s2", "Same one", 1), ("s3", "Count another", 2)):
        go_offline(phone)
        phone.tap(f"#buy-{seat}")
        server.record(match, "buy", round=1, player=seat, device="other", by="Ann")
        phone.context.set_offline(False)
        expect(phone.page.locator("#notices")).to_contain_text("Ann's phone has already recorded")
        phone.press(answer)
        phone.wait_for_delivery()
        expect(phone.page.locator(f"#buy-{seat}")).to_contain_text(f"{count} so far")


def test_an_open_page_hears_of_a_restore_and_is_led_to_a_rematch(phone, server, match):
    server.record(match, "end")
    open_table(phone, match)
    phone.page.evaluate("document.querySelector('#live').dataset.revision = 5e6")  # another era
    expect(phone.page.locator("#notices")).to_contain_text("A backup was restored")
    phone.press("OK")
    server.request(f"/matches/{match}/rematch", {})
    phone.follow("Go to it")
    expect_round(phone, 1)


def test_home_and_the_log_follow_and_a_phone_stays_its_owners(phone, server, match):
    bob = sit_down(phone, server, match, "Bob")
    bob.page.goto(f"/matches/{match}/log")
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    bob.press("Undo")
    expect(bob.page.locator("li").first).to_contain_text("by Bob")
    bob.page.goto("/")
    server.new_match(["Cy", "Di", "Bob"], "kalooki")
    bob.tap(".resume:has-text('Kalooki')")
    expect(bob.page.locator(".mine")).to_contain_text("Bob")


def test_offline_corrections_that_are_legal_together_arrive_together(phone, server, match):
    server.score(match, 1, Ann=0, Bob=35, Cy=8)
    open_table(phone, match)
    go_offline(phone)
    for cell, points in (("#cell-1-s1", "20 "), ("#cell-1-s2", "0 ")):
        phone.tap(cell)
        phone.keypad(points)
    phone.context.set_offline(False)
    expect_totals(phone, 20, 0, 8)


def test_an_undo_while_offline_reopens_a_match_that_was_over(phone, server, match):
    for round in range(1, 8):
        server.score(match, round, Ann=0, Bob=10, Cy=20)
    phone.page.goto(f"/matches/{match}")
    go_offline(phone)
    phone.tap("#undo")
    expect_round(phone, 7)
    expect(phone.page.locator("#undo-what")).to_have_text("Taking back more needs the connection.")
    phone.audit()
    phone.tap("#toast button")
    expect(phone.page.locator(".winner")).to_be_visible()
    phone.tap("#undo")
    phone.tap("#player-s2")
    phone.keypad("100 5 ")
    expect(phone.page.locator("#prompt")).to_contain_text("Provisional result: Bob leads.")
    expect(phone.page.locator("#player-s1")).to_have_css("opacity", "1")
    expect(phone.page.locator(".winner")).to_have_count(0)
    phone.context.set_offline(False)
    expect(phone.page.locator(".winner h2")).to_contain_text("Bob won")
    expect(phone.page.locator(".places .total")).to_have_text(["60", "100", "125"])

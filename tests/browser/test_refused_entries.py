"""Scores that waited on a phone, and were refused when they reached the server."""

from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals, go_offline, open_table


def refused_round_waiting(phone, server):
    """In Progressive no cards make 37, but the phone can't be told that yet."""
    match = server.new_match(profile="progressive")
    open_table(phone, match)
    go_offline(phone)
    phone.tap("#player-s1")
    phone.keypad("37 10 ")
    return match


def test_fixing_a_refused_entry_still_asks_about_another_phones_newer_score(phone, server):
    match = refused_round_waiting(phone, server)
    phone.context.set_offline(False)
    expect(phone.page.locator("#notices")).to_contain_text("Not recorded")
    server.score(match, 1, Cy=60)
    expect_totals(phone, 0, 0, 60)
    phone.press("Fix it")
    phone.keypad("35 ")
    phone.press("Keep 60")
    expect_totals(phone, 0, 35, 60)


def test_a_refused_round_keeps_its_place_while_the_next_is_scored(phone, server):
    match = refused_round_waiting(phone, server)
    phone.context.set_offline(False)
    expect(phone.page.locator("#cell-1-s2")).to_contain_text("37refused")
    expect_round(phone, 2)
    phone.tap("#player-s2 .initial")  # the 2 key rises over its middle, and would be a double tap
    phone.keypad("20 25 ")
    expect_totals(phone, 20, 0, 25)
    expect_round(phone, 3)
    expect(phone.page.locator("#notices")).to_contain_text("Not recorded: Round 1")
    phone.audit()
    phone.tap("#cell-1-s2")
    phone.keypad("35 ")
    expect_totals(phone, 20, 35, 35)
    expect(phone.page.locator("#notices")).to_be_empty()
    assert [round["out"] for round in server.api(f"/matches/{match}")["rounds"]] == ["Ann", "Bob"]


def reconnect(phone):
    phone.context.set_offline(False)
    expect(phone.page.locator("#notices")).to_contain_text("Not recorded")


def test_a_refused_part_of_a_round_still_says_who_went_out(phone, server):
    open_table(phone, server.new_match(profile="progressive"))
    go_offline(phone)
    phone.tap("#player-s1")
    phone.keypad("37 ")
    phone.page.keyboard.press("Enter")
    reconnect(phone)
    expect(phone.page.locator("#prompt")).to_have_text("Still counting: Cy")
    phone.tap("#player-s3")
    phone.keypad("10 ")
    expect(phone.page.locator("#hands [role=alert]")).to_contain_text("Bob's 37")
    phone.keypad("35")
    phone.page.keyboard.press("Enter")
    expect_totals(phone, 0, 35, 10)
    expect(phone.page.locator("#notices")).to_be_empty()


def test_a_round_reopened_by_a_latecomer_shows_the_refused_hands(phone, server):
    match = refused_round_waiting(phone, server)
    reconnect(phone)
    server.record(match, "join", player="Di")
    expect(phone.page.locator("#prompt")).to_have_text("Still counting: Di")
    phone.tap("#player-s2")
    expect(phone.page.locator("#went-out [aria-pressed=true]")).to_have_text("Ann")
    expect(phone.page.locator("#hand-s2")).to_have_value("37")
    expect(phone.page.locator("#hand-s3")).to_have_value("10")


def test_what_goes_by_the_current_round_waits_for_a_refused_one(phone, server):
    match = refused_round_waiting(phone, server)
    reconnect(phone)
    phone.follow("More")
    toast = phone.page.locator("#toast")
    for type in ("join", "sit_out", "leave", "seats", "skip"):
        part = phone.page.locator(f"#{type}-drawer")
        phone.page.locator(f"#{type}-tile").press("Enter")
        if type == "join":
            part.locator("[name=player]").fill("Di")
        elif type in ("sit_out", "leave"):
            part.get_by_role("radio", name="Cy").check()
        part.locator(".primary").press("Enter")
        expect(toast).to_contain_text("First settle round 1")
        toast.evaluate("toast => toast.replaceChildren()")
    assert server.api(f"/matches/{match}")["version"] == 0


def test_a_refused_round_holds_undo_back_and_discarding_it_goes_back_to_it(phone, server):
    match = refused_round_waiting(phone, server)
    server.record(match, "buy", round=1, player="Bob", overrule=True)
    reconnect(phone)
    expect(phone.page.locator("#undo-what")).to_contain_text("First settle")
    expect(phone.page.locator("#undo")).to_be_disabled()
    phone.press("Discard")
    expect(phone.page.locator("#undo")).to_be_enabled()
    expect_round(phone, 1)
    expect(phone.page.locator("#cell-1-s2")).not_to_contain_text("37")


def test_other_phones_are_warned_of_a_round_left_behind(phone, new_phone, server):
    ann, bob = phone, new_phone()
    match = refused_round_waiting(ann, server)
    reconnect(ann)
    open_table(bob, match)
    server.record(match, "scores", round=2, out="Ann")
    warning = "Round 2 has begun, but round 1 is not all in"
    expect(bob.page.get_by_text(warning)).to_be_visible()
    bob.audit()
    expect(ann.page.locator("#prompt")).to_have_text("Still counting: Bob, Cy")
    expect(ann.page.get_by_text(warning)).to_be_hidden()
    ann.press("Record anyway")
    expect_round(bob, 2)
    expect(bob.page.get_by_text(warning)).to_have_count(0)


def test_a_notice_says_what_was_settled_and_offers_only_what_can_be_done(phone, server):
    match = refused_round_waiting(phone, server)
    server.score(match, 1, Cy=15)
    phone.context.set_offline(False)
    phone.press("Keep 15")
    notice = phone.page.locator("#notices")
    expect(notice).to_contain_text("Bob 37, Cy 10; kept Cy's 15")
    server.record(match, "undo")
    server.record(match, "skip")
    expect(phone.page.locator("#sheet")).to_contain_text("Skipped")
    phone.page.reload()
    expect(notice.locator(".row")).to_have_text("Record anywayDiscard")


def test_fixing_a_second_zero_begins_at_that_zero(phone, server):
    open_table(phone, server.new_match())
    go_offline(phone)
    phone.tap("#player-s2")
    phone.keypad("100 0 ")
    reconnect(phone)
    phone.press("Fix it")
    phone.keypad("5 ")
    expect_totals(phone, 100, 0, 5)


def test_many_refusals_take_a_small_part_of_a_small_screen(phone, server):
    phone.resize(320, 568)
    refused_round_waiting(phone, server)
    phone.tap("#player-s2")
    phone.keypad("41 10 ")
    reconnect(phone)
    notices = phone.page.locator("#notices")
    expect(notices).to_contain_text("1 more to settle")
    assert notices.bounding_box()["height"] < 568 / 3
    phone.press("Discard")
    expect(notices).to_contain_text("Not recorded: Round 2")

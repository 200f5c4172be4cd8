"""Forms sent again after Back, with the back/forward cache that Playwright usually turns off."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import Phone, launch

SAMPLES = Path(__file__).parents[1] / "exchange" / "samples"
# Counts the pages that came out of the cache. The editor reloads such a page, so the tab counts.
COUNT_RESTORED = """addEventListener("pageshow", ({ persisted }) => {
  sessionStorage.restored = Number(sessionStorage.restored ?? 0) + persisted;
})"""
TAP_NOTHING = "document.documentElement.click()"  # so that the same key makes no double tap


@pytest.fixture(scope="module")
def caching_phone(browser, app_server):
    caching = launch(SimpleNamespace(chromium=browser.browser_type), caching=True)
    phone = Phone(caching, app_server, join=False)
    phone.context.add_init_script(COUNT_RESTORED)
    yield phone
    caching.close()
    assert phone.errors == []


@pytest.fixture
def phone(caching_phone, server):
    caching_phone.join(server)
    return caching_phone


def send(phone, button):
    with phone.page.expect_navigation():
        phone.page.get_by_role("button", name=button, exact=True).first.press("Enter")
    phone.page.evaluate("delete sessionStorage.tap")  # or the next page would expect a double tap


def back(phone):
    """Go back, and prove that the page came out of the back/forward cache."""
    before = phone.page.evaluate("Number(sessionStorage.restored)")
    phone.page.go_back(wait_until="commit")
    expect(phone.page.locator("h1")).to_be_visible()
    assert phone.page.evaluate("Number(sessionStorage.restored)") == before + 1
    phone.page.evaluate(TAP_NOTHING)


def entries(server, match):
    return server.api(f"/matches/{match}/entries")["entries"]


def test_a_second_latecomer_is_added_and_a_double_tap_counts_once(phone, server):
    match = server.new_match()
    phone.page.goto(f"/matches/{match}/more")
    phone.press("Someone joins")
    phone.page.fill("#name", "Dee")
    send(phone, "Join the match")
    back(phone)
    expect(phone.page.locator(".at-table bdi").last).to_have_text("Dee")
    phone.press("Someone joins")
    expect(phone.page.locator("#name")).to_have_value("")
    phone.page.fill("#name", "Eve")
    # The first half of a double tap, whose answer has not come.
    post = "form => fetch('', { method: 'POST', body: new FormData(form) })"
    phone.page.evaluate("document.forms[0].dispatchEvent(new Event('submit', { bubbles: true }))")
    phone.page.locator("#join-drawer form").evaluate(post)
    phone.page.wait_for_timeout(500)
    send(phone, "Join the match")
    assert phone.page.url.endswith(match)
    assert [entry["text"] for entry in entries(server, match)] == [
        "Round 1: Dee joined",
        "Round 1: Eve joined",
    ]
    assert list(server.api(f"/matches/{match}")["current"]["buys_left"])[-2:] == ["Dee", "Eve"]


@pytest.mark.parametrize("reachable", [True, False])
def test_more_keeps_what_was_typed_unless_the_match_has_changed(phone, server, reachable):
    match, page = server.new_match(), phone.page
    page.goto(f"/matches/{match}/more")
    phone.press("Someone joins")
    page.fill("#name", "Dee")
    phone.follow("Back")
    page.wait_for_url(f"**/{match}")
    phone.context.set_offline(not reachable)
    back(phone)
    phone.context.set_offline(False)
    expect(page.locator("#name")).to_be_visible()
    expect(page.locator("#name")).to_have_value("Dee")


def test_nothing_can_be_typed_into_a_page_that_may_be_drawn_again(phone, server):
    phone.page.goto(f"/matches/{server.new_match()}/more")
    phone.press("Someone joins")
    phone.page.fill("#name", "Dee")
    phone.page.evaluate("""addEventListener("pageshow", () => {
      sessionStorage.field = getComputedStyle(document.querySelector("#name")).visibility;
    })""")
    send(phone, "Join the match")
    back(phone)
    assert phone.page.evaluate("sessionStorage.field") == "hidden"


@pytest.mark.parametrize(
    ("form", "answer", "button"),
    [("seats", "Bob deals", "Save the seats"), ("end", None, "End it now")],
)
def test_an_entry_that_was_undone_can_be_made_again(phone, server, form, answer, button):
    """One script renews every form's key. The other forms are in tests/web/test_match_forms.py."""
    match = server.new_match()
    phone.page.goto(f"/matches/{match}/more")

    def fill_in_and_send():
        phone.page.locator(f"#{form}-tile").press("Enter")
        if answer:
            phone.page.get_by_role("radio", name=answer, exact=True).press("Space")
        send(phone, button)

    fill_in_and_send()
    server.record(match, "undo", target=entries(server, match)[-1]["key"])
    back(phone)
    fill_in_and_send()
    first, _, again = entries(server, match)
    assert again["text"] == first["text"]


def test_carrying_on_and_the_change_log(phone, server):
    match = server.new_match()
    server.record(match, "end")
    for page, button in (("more", "Carry on playing"), ("log", "Undo")):
        phone.page.goto(f"/matches/{match}/{page}")
        if page == "log":
            phone.follow("Back")
            phone.page.wait_for_url(f"**/{match}")
        else:
            send(phone, button)
            server.record(match, "undo", target=entries(server, match)[-1]["key"])
        back(phone)
        version = len(entries(server, match))
        send(phone, button)
        assert len(entries(server, match)) == version + 1


def test_the_same_table_can_start_another_match(phone, server):
    phone.page.goto("/matches/new")
    phone.page.focus("#name")
    phone.type("Ann\nBob\nCy\n")
    send(phone, "Start")
    server.record(phone.page.url.split("/")[-1], "end")
    back(phone)
    send(phone, "Start")
    statuses = [match["status"] for match in server.api("/matches")["matches"]]
    assert sorted(statuses) == ["ended", "playing"]


def test_the_editor_can_take_back_what_it_saved(phone, server):
    server.api("/profiles", {"name": "Ours", "based_on": "may-i", "buys": 2})
    phone.page.goto("/rules/ours/edit")
    phone.page.fill("[name=buys]", "5")
    send(phone, "Save")
    back(phone)
    expect(phone.page.locator("[name=buys]")).to_have_value("5")
    expect(phone.page.locator("#restored")).to_be_hidden()
    phone.page.fill("[name=buys]", "2")
    send(phone, "Save")
    assert server.api("/profiles/ours")["buys"] == 2


def test_the_forms_that_have_no_key(phone, server):
    match, page = server.new_match(), phone.page
    page.goto(f"/matches/{match}/more")
    phone.press("Date, title and note")
    page.fill("[name=title]", "Snowed in")
    send(phone, "Save")
    back(phone)
    phone.press("Date, title and note")
    page.fill("[name=title]", "")
    send(phone, "Save")
    assert b"Snowed in" not in server.request("/history")[1]

    page.goto("/players/1/edit")
    page.fill("[name=name]", "Annie")
    send(phone, "Save the name")
    back(phone)
    page.fill("[name=name]", "Ann")
    send(phone, "Save the name")
    expect(page.locator("h1")).to_have_text("Ann")

    page.goto("/import")
    page.set_input_files("[type=file]", SAMPLES / "plain.csv")
    send(phone, "Read the file")
    back(phone)
    page.set_input_files("[type=file]", SAMPLES / "two-matches.csv")
    send(phone, "Read the file")
    expect(page.get_by_role("button", name="Add 2 matches")).to_be_visible()


@pytest.mark.parametrize(
    ("url", "button", "then"),
    [
        ("/players/1/edit", "Retire", "Retired, so not offered"),
        ("/rules/new?from=may-i", "Save", "Saved “Our May I?”"),
    ],
)
def test_a_form_of_one_button_works_a_second_time(phone, server, url, button, then):
    server.new_match()
    phone.page.goto(url)
    send(phone, button)
    back(phone)
    send(phone, button)
    expect(phone.page.locator("main")).to_contain_text(then)


def test_more_says_that_its_match_was_deleted(phone, server):
    phone.page.goto(f"/matches/{server.new_match()}/more")
    phone.page.locator("#delete-tile").press("Enter")
    send(phone, "Delete it")
    back(phone)
    expect(phone.page.locator("main")).to_contain_text("This match was deleted")

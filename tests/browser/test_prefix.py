"""The app under a path prefix, as behind a proxy that serves other things too."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_totals
from tests.support.referee import Referee


@pytest.fixture
def server(app_server):
    with app_server.serving(prefix="/rummy") as server:
        yield server


def test_scoring_notices_forms_and_the_referee_stay_under_the_prefix(new_phone, server):
    phone = new_phone()
    page, paths = phone.page, []
    page.on("request", lambda request: paths.append(urlsplit(request.url).path))
    match = server.new_match(options={"buys": 1})
    server.record(match, "buy", round=2, player="Bob")
    page.goto(f"/rummy/matches/{match}?who=1")
    phone.press("I'm Bob")
    phone.tap("#player-s1")
    phone.keypad("35 8 ")
    expect_totals(phone, 0, 35, 8)

    phone.tap("#buy-s2")
    notice = page.locator("#notices")
    expect(notice).to_contain_text("Not recorded: Round 2: Bob bought a card")
    page.goto("/rummy/history")
    phone.tap(notice.get_by_role("link"))
    expect_totals(phone, 0, 35, 8)
    notice.get_by_role("button", name="Discard").press("Enter")

    phone.follow("More")
    page.wait_for_url("**/more")
    phone.press("Skip round 2")
    phone.press("Yes, skip round 2")
    expect(page.locator("#sheet")).to_contain_text("Skipped")
    assert server.api(f"/matches/{match}/entries")["entries"][-1]["by"] == "s2"

    phone.follow("Referee")
    page.wait_for_url("**/referee?*")
    Referee(phone).ask("meld")
    phone.type("5h 6h 7h 8h\n")
    expect(page.locator(".headline")).to_have_text("Legal meld")
    assert [path for path in paths if not path.startswith("/rummy/")] == []
    assert all(name.startswith("/rummy") for name in page.evaluate("Object.keys(localStorage)"))

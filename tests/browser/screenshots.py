"""Remakes the README's screenshots from the demo: `make screenshots`."""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Phone, launch
from tests.support.server import Server

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "screenshots"


def take(phone, server):
    page = phone.page
    playing, finished, *_ = (match["id"] for match in server.api("/matches")["matches"])
    page.goto(f"{server.url}/matches/{playing}")
    yield "table"
    phone.tap("#player-s2")
    phone.keypad("35 10+15")
    yield "scoring"
    page.goto(f"{server.url}/referee?match={playing}")
    for key in ("[data-suit=D]", '[data-rank="9"]', "[data-rank=Q]", *["[data-card=JK]"] * 2):
        phone.tap(key)
    expect(page.locator(".answer .card")).to_have_count(4)
    yield "referee"
    page.goto(f"{server.url}/matches/{finished}")
    yield "result"


if __name__ == "__main__":
    demo = Server(None, command=(sys.executable, "-m", "referee", "demo"))
    with demo as server, sync_playwright() as playwright:
        phone = Phone(launch(playwright), server, join=False)
        for name in take(phone, server):
            phone.page.wait_for_timeout(600)  # for the last tap's effects to settle
            phone.page.screenshot(path=FOLDER / f"{name}.png")

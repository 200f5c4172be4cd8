"""A phone that goes on while a real `referee serve` stops and starts."""

import pytest
from playwright.sync_api import expect

from tests.support.budgets import expect_round, expect_totals, open_table
from tests.support.server import PHONE_HOST, Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--allow-host", PHONE_HOST) as server:
        yield server


def test_an_entry_refused_on_delivery_is_shown_until_it_is_fixed(new_phone, server):
    phone = new_phone()
    open_table(phone, server.new_match(profile="progressive"))
    server.stop()
    phone.tap("#player-s1")
    phone.keypad("37 10 ")
    expect_round(phone, 2)
    server.start()
    notice = phone.page.locator("#notices")
    expect(notice).to_contain_text("Not recorded: Round 1: Ann went out, Bob 37, Cy 10")
    phone.page.reload()
    phone.press("Fix it")
    phone.keypad("35 ")
    expect_totals(phone, 0, 35, 10)
    expect(notice).to_be_empty()

import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.browser import Phone, launch
from tests.support.server import PHONE_HOST, Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            reason = (
                f"NO BROWSER, SO NO SCREEN WAS TESTED. Install Chromium. ({error.message[:120]})"
            )
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
        yield browser
        browser.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--allow-host", PHONE_HOST) as server:
        yield server


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def new_phone(*size, **options):
        phones.append(Phone(browser, server, *size, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()

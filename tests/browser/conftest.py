import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.app_server import AppServer
from tests.support.browser import Phone, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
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


@pytest.fixture(scope="session")
def app_server(tmp_path_factory):
    return AppServer(tmp_path_factory.mktemp("data"))


@pytest.fixture
def server(app_server):
    with app_server.serving() as server:
        yield server


@pytest.fixture
def new_phone(browser, server):
    """Makes phones that have never seen the app, of any size and with any options."""
    phones = []

    def new_phone(*size, **options):
        phones.append(Phone(browser, server, *size, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture(scope="session")
def shared_phone(browser, app_server):
    return Phone(browser, app_server, join=False)


@pytest.fixture
def phone(shared_phone, server):
    """A phone that has joined. Tests share its tab, since a new one costs as much as a test.

    For what `wipe` can't undo, such as an init script or a listener, use `new_phone`.
    """
    shared_phone.join(server)
    yield shared_phone
    errors = shared_phone.errors
    shared_phone.wipe()
    assert errors == []

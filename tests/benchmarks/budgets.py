"""Prints the taps and bytes that each budgeted job costs."""

import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.browser import Phone, launch
from tests.support.budgets import BUDGETS
from tests.support.server import PHONE_HOST, Server


def main():
    over = False
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for job, budget in BUDGETS.items():
            with (
                tempfile.TemporaryDirectory() as data,
                Server(data, "--allow-host", PHONE_HOST) as server,
            ):
                cost = job(Phone(browser, server), server)
            print(f"{job.__name__.replace('_', ' '):24} {cost:6} of {budget}")
            over |= cost > budget
    return over


if __name__ == "__main__":
    sys.exit(main())

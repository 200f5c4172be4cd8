"""What the app needs from whatever runs it, and how much a request may bring."""

from collections.abc import Callable
from typing import Protocol

from flask import current_app

LARGEST_REQUEST = 256 * 1024
# A view that takes a file raises its own `request.max_content_length`, up to this.
LARGEST_UPLOAD = 32 * 1024 * 1024


class Host(Protocol):
    def run_job(self, work: Callable[[], None]) -> None:
        """Do long work. It may still be going on when this returns."""

    def allows_guess(self, guesser: str, wrong: bool) -> bool:
        """Whether this address may try a join code now. A wrong one counts against it."""


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found

"""The one error raised for input that can't be judged or recorded."""

from typing import Any


class RefereeError(ValueError):
    """A refusal: `code` is for programs, `message` for players, `details` for the page."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details


def quoted(text: object, longest: int = 40) -> str:
    """What someone typed, in quotes, short and printable enough for a message."""
    shown = str(text).encode("utf-8", "replace").decode()
    return f"“{shown[:longest]}…”" if len(shown) > longest else f"“{shown}”"

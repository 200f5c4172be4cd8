"""The layout that we write: a row for each player in each match.

Names, titles and notes have columns of their own, so nothing is guessed when it is read back.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from referee.exchange.pad import PadMatch

HEADINGS = ("Match", "Date", "Game", "Title", "Note", "Player", "Total")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"[\s=+\-@'＝＋－＠#]|[(.,$£€]*\d|(?:true|false)\s*$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$",
    re.IGNORECASE,
)


Value = str | int | date | None


def export_rows(matches: Sequence[PadMatch]) -> Iterator[list[Value]]:
    """The header, then each match. Its rounds' notes, if any, make a row with no player."""
    rounds = max((len(match.rounds) for match in matches), default=0)
    yield [*HEADINGS, *(f"Round {number}" for number in range(1, rounds + 1))]
    for number, match in enumerate(matches, 1):
        about: list[Value] = [number, match.played_on, match.game, match.title]
        known = match.rounds or match.totals is not None
        for seat, (player, total) in enumerate(zip(match.players, match.final_totals, strict=True)):
            points = (hand.points[seat] for hand in match.rounds)
            yield [*about, "" if seat else match.note, player, total if known else None, *points]
        if any(hand.note for hand in match.rounds):
            yield [*about, None, None, None, *(hand.note for hand in match.rounds)]


def guarded(text: str) -> str:
    """Text for a CSV file, after an apostrophe if a spreadsheet would not leave it as it is."""
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text) else text

"""The layout that we write: a row for each player in each match, and reading it back.

Names, titles and notes have columns of their own, so nothing is guessed from their text.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from referee.sheets.grid import Cell, Row, Sheet
from referee.sheets.pad import PadMatch
from referee.sheets.report import bad_cell
from referee.sheets.tables import Draft, Facts, Line

HEADINGS = ("Match", "Date", "Game", "Title", "Note", "Player", "Total")
_MATCH, _DATE, _GAME, _TITLE, _NOTE, _PLAYER, _TOTAL = range(len(HEADINGS))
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


def is_exported(sheet: Sheet) -> bool:
    header = list(sheet.rows[0].texts) if sheet.rows else []
    rounds = [f"Round {number}" for number in range(1, len(header) - len(HEADINGS) + 1)]
    return header == [*HEADINGS, *rounds]


def read_exported(sheet: Sheet) -> list[Draft]:
    columns = len(sheet.rows[0].texts)
    for row in sheet.rows:
        if len(row.texts) > columns:
            raise bad_cell(row.cell(len(row.texts) - 1), "but its column has no heading.")
    matches: dict[str, list[Row]] = {}
    for row in sheet.rows[1:]:
        matches.setdefault(row.text(_MATCH), []).append(row)
    return [_draft(rows, in_csv=not sheet.name) for rows in matches.values()]


def _draft(rows: list[Row], in_csv: bool) -> Draft:
    def text(row: Row, column: int) -> str:
        return row.text(column).removeprefix("'") if in_csv else row.text(column)

    def first(column: int) -> str:
        return next((text(row, column) for row in rows if row.text(column)), "")

    def cells(column: int) -> list[Cell]:
        return [Cell(row.text(column).strip(), row.number, column, row.sheet) for row in players]

    # A row with a total is a player's, even if the name has gone.
    players = [row for row in rows if row.text(_PLAYER) or row.text(_TOTAL)] or rows
    notes = [row for row in rows if row not in players]
    rounds = [
        Line(cells(column), "round", facts=Facts(note=" ".join(text(r, column) for r in notes)))
        for column in range(len(HEADINGS), max(len(row.texts) for row in rows))
    ]
    day = next((row.cell(_DATE) for row in rows if row.text(_DATE)), None)
    return Draft(
        [row.cell(_PLAYER)._replace(text=text(row, _PLAYER)) for row in players],
        Facts(day, "", first(_TITLE), first(_NOTE), first(_GAME)),
        rounds,
        Line(cells(_TOTAL), "total"),
        exported=True,
    )

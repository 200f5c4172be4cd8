"""A file's cells as text, each knowing its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.errors import quoted


def column_letters(column: int) -> str:
    """`A` for 0, `AA` for 26."""
    more, last = divmod(column, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    sheet: str

    @property
    def place(self) -> str:
        """`C4`, with the worksheet's name in a workbook of several."""
        address = f"{column_letters(self.column)}{self.row}"
        return f"{address} of {quoted(self.sheet)}" if self.sheet else address


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not blank. Rows count from 1 and columns from 0."""

    number: int
    texts: Sequence[str]
    sheet: str = ""

    def text(self, column: int) -> str:
        return self.texts[column] if column < len(self.texts) else ""

    def cell(self, column: int) -> Cell:
        return Cell(self.text(column), self.number, column, self.sheet)

    def filled(self) -> list[Cell]:
        return [self.cell(column) for column, text in enumerate(self.texts) if text]


@dataclass(frozen=True)
class Sheet:
    """A worksheet, or the whole of a text file, which has no name."""

    rows: list[Row]
    name: str = ""


def trimmed(texts: list[str]) -> list[str]:
    """A row's texts without the blanks at its end."""
    while texts and not texts[-1].strip():
        texts.pop()
    return texts


def left_of(rows: Sequence[Row], column: int) -> list[Row]:
    """What the rows hold before a column."""
    parts = (Row(row.number, row.texts[:column], row.sheet) for row in rows)
    return [row for row in parts if any(row.texts)]


def right_of(rows: Sequence[Row], column: int) -> list[Row]:
    """What the rows hold from a column on, still in its place."""
    parts = (Row(row.number, [*[""] * column, *row.texts[column:]], row.sheet) for row in rows)
    return [row for row in parts if any(row.texts)]


def width(rows: Sequence[Row]) -> int:
    return max((len(row.texts) for row in rows), default=0)


def column_texts(rows: Sequence[Row], column: int) -> list[str]:
    """The texts in a column, without its blanks."""
    return [text for row in rows if (text := row.text(column))]

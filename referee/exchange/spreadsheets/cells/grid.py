"""A file's cells as text, each knowing its place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from referee.errors import quoted
from referee.exchange.pad import Role, RowMark
from referee.exchange.spreadsheets.cells.labels import Kind, kind_of, round_number
from referee.exchange.spreadsheets.cells.values import number_in
from referee.scoring.names import name_key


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

    @property
    def kind(self) -> Kind:
        return kind_of(self.text)

    @property
    def key(self) -> str:
        """The same for a name in any case or spacing."""
        return name_key(self.text)

    @property
    def round(self) -> int | None:
        return round_number(self.text)

    def span_to(self, last: "Cell") -> str:
        """`B4 to E4`."""
        return f"{self._replace(sheet='').place} to {last.place}"


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not blank. Rows count from 1 and columns from 0."""

    number: int
    texts: list[str]
    sheet: str = ""
    mark: RowMark | None = None  # what someone said that it is

    def text(self, column: int) -> str:
        return self.texts[column] if column < len(self.texts) else ""

    def kind(self, column: int) -> Kind:
        return kind_of(self.text(column))

    def value(self, column: int) -> int | None:
        return number_in(self.text(column))

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(number_in, self.texts) if number is not None]

    def cell(self, column: int) -> Cell:
        return Cell(self.text(column), self.number, column, self.sheet)

    def filled(self) -> list[Cell]:
        return [self.cell(column) for column, text in enumerate(self.texts) if text]


class Column:
    """What some rows hold under a heading. It has no `role` until that is known."""

    def __init__(self, heading: Cell, rows: Sequence[Row]) -> None:
        self.heading, self.rows, self.index = heading, rows, heading.column
        self.kind = heading.kind
        self.role: Role | None = None
        written = [row.text(self.index) for row in rows]
        self.texts = list(filter(None, written))
        self.values = list(map(number_in, written))  # one for each row
        self.numbers = [number for number in self.values if number is not None]

    @property
    def is_blank(self) -> bool:
        return not (self.heading.text or self.texts)

    @cached_property
    def commonest(self) -> Kind:
        return Counter(map(kind_of, self.texts or [""])).most_common(1)[0][0]


def trimmed(texts: list[str]) -> list[str]:
    """A row's texts without the blanks at its end."""
    while texts and not texts[-1].strip():
        texts.pop()
    return texts


def cut_at(rows: Sequence[Row], column: int) -> tuple[list[Row], list[Row]]:
    """What the rows hold before a column, and from it on. Every cell keeps its place."""
    left = (replace(row, texts=row.texts[:column]) for row in rows)
    right = (replace(row, texts=[""] * column + row.texts[column:]) for row in rows)
    return [row for row in left if any(row.texts)], [row for row in right if any(row.texts)]


def width(rows: Sequence[Row]) -> int:
    return max((len(row.texts) for row in rows), default=0)


def columns_under(header: Row, rows: Sequence[Row]) -> list[Column]:
    return [Column(header.cell(index), rows) for index in range(width([header, *rows]))]

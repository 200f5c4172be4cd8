"""A table of scores, whichever way round it lay in the file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from referee.exchange.spreadsheets.cells.grid import Cell
from referee.exchange.spreadsheets.cells.labels import Kind
from referee.exchange.spreadsheets.cells.values import is_dash, is_near_number, number_in
from referee.exchange.spreadsheets.layout.facts import FACT_HEADINGS, Facts, fact

SCORED = ("round", "unknown", "unlabelled")

Numbers = Sequence[int | None]
Role = Literal["round", "total", "subtotal", "bonus", "aside", "text", "unknown", "unlabelled"]


@dataclass
class Line:
    """One cell for each player: a round, the totals or something else, as `role` says."""

    cells: list[Cell]
    role: Role = "unlabelled"
    label: str = ""
    number: int | None = None
    facts: Facts = field(default_factory=Facts)
    after_gap: bool = False
    contract: str = ""

    @cached_property
    def values(self) -> list[int | None]:
        """The numbers as written, until `figures` corrects them to each player's points."""
        return [number_in(cell.text) for cell in self.cells]

    @cached_property
    def has_scores(self) -> bool:
        return any(cell.text and not is_dash(cell.text) for cell in self.cells)

    @property
    def is_scored(self) -> bool:
        """Whether it has scores, and is not labelled as totals or anything else but a round."""
        return self.role in SCORED and self.has_scores

    def of_seats(self, seats: list[int]) -> "Line":
        """With only these players' cells, in this order."""
        if seats == list(range(len(self.cells))):
            return self
        return replace(self, cells=[self.cells[seat] for seat in seats])

    def precedes(self, other: "Line") -> bool:
        mine, theirs = self.cells[0], other.cells[0]
        return (mine.row, mine.column) < (theirs.row, theirs.column)

    @property
    def span(self) -> str:
        return self.cells[0].span_to(self.cells[-1])


@dataclass
class Table:
    """Names and the lines under them, which may hold several matches."""

    names: list[Cell]
    lines: list[Line]
    facts: Facts
    headed: bool = True


@dataclass
class Draft:
    """One match, while it is being read."""

    names: list[Cell]
    facts: Facts = field(default_factory=Facts)
    rounds: list[Line] = field(default_factory=list)
    totals: Line | None = None
    bonuses: list[Line] = field(default_factory=list)
    exported: bool = False
    players: tuple[str, ...] = ()  # the names, once they have been checked
    running: bool = False  # its rounds are written as running totals
    below: Facts = field(default_factory=Facts)  # what is written under the end of its table

    @property
    def lines(self) -> list[Line]:
        return [*self.rounds, self.totals] if self.totals else self.rounds

    @property
    def detail(self) -> int:
        """How much it tells: 0 for final totals, 1 for running totals, 2 for rounds' points."""
        return 2 - self.running if self.rounds else 0

    @property
    def place(self) -> str:
        return self.names[0].place

    def of_seats(self, seats: list[int]) -> "Draft":
        """With only these players, in this order."""
        return replace(
            self,
            names=[self.names[seat] for seat in seats],
            rounds=[line.of_seats(seats) for line in self.rounds],
            totals=self.totals and self.totals.of_seats(seats),
            bonuses=[line.of_seats(seats) for line in self.bonuses],
        )


def read_line(labels: Sequence[tuple[Kind, str, Cell]], cells: list[Cell]) -> Line:
    """The line that these scores make. Each label comes with its heading's kind and text."""
    line = Line(cells)
    marked: Role | None = None
    for heading, heading_text, cell in labels:
        kind = cell.kind
        if kind == "blank" or is_dash(cell.text) or (kind == "points" and heading != "note"):
            continue
        if heading == "contract" or (kind == "a_round" and heading not in ("note", "aside")):
            line.contract = f"{line.contract} {cell.text}".strip()
        if cell.text.lower() == "final" and heading == "round" and 0 in line.values:
            line.role, line.label = "round", cell.text
        elif kind in ("total", "subtotal") and heading not in ("note", "title"):
            marked, line.label = kind, cell.text
        elif kind in ("aside", "bonus", "note", "contract") and heading not in ("note", "aside"):
            marked, line.label = marked or ("bonus" if kind == "bonus" else "aside"), cell.text
        elif heading in FACT_HEADINGS:
            line.facts = line.facts.over(fact(heading, cell, heading_text))
        elif heading != "aside" and kind in ("day", "a_match"):
            line.facts = line.facts.over(fact("date" if kind == "day" else "match", cell))
        elif heading == "contract" or (heading == "round" and kind in ("number", "a_round")):
            line.role, line.label = "round", line.label or cell.text
            if heading == "round" and line.number is None:
                line.number = cell.round
        elif heading != "aside" and line.role == "unlabelled":
            line.role, line.label = "unknown", cell.text
    if marked and (marked in ("total", "subtotal") or line.number is None):
        line.role, line.number = marked, None
    elif line.role != "round" and not any(is_near_number(cell.text) for cell in cells):
        line.role = "text"
    return line

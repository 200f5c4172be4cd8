"""A table of scores, whichever way round it lay in the file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal

from referee.exchange.pad import PadLadder, Role, RowMark
from referee.exchange.spreadsheets.cells.grid import Cell
from referee.exchange.spreadsheets.cells.labels import Kind
from referee.exchange.spreadsheets.cells.values import is_dash, is_near_number, number_in
from referee.exchange.spreadsheets.layout.facts import FACT_ROLES, Facts, date_among, fact

SCORED = ("round", "unknown", "unlabelled")

Numbers = Sequence[int | None]
Use = Literal["round", "total", "subtotal", "bonus", "aside", "text", "unknown", "unlabelled"]
_SUMS = ("total", "subtotal")
_USES: dict[Kind, Use] = {
    "total": "total",
    "subtotal": "subtotal",
    "bonus": "bonus",
    "aside": "aside",
    "note": "aside",
    "contract": "aside",
}


@dataclass
class Line:
    """One cell for each player: a round, the totals or something else, as `role` says."""

    cells: list[Cell]
    role: Use = "unlabelled"
    label: str = ""
    number: int | None = None
    facts: Facts = field(default_factory=Facts)
    after_gap: bool = False
    contract: str = ""
    mark: RowMark | None = None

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
    given: bool = False  # someone said what its columns are


@dataclass
class Draft:
    """One match, while it is being read."""

    names: list[Cell]
    facts: Facts = field(default_factory=Facts)
    rounds: list[Line] = field(default_factory=list)
    totals: Line | None = None
    bonuses: list[Line] = field(default_factory=list)
    exported: bool = False
    ladder: PadLadder | None = None
    players: tuple[str, ...] = ()  # the names, once they have been checked
    day: date | None = None  # once its date has been read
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


def read_line(labels: Sequence[tuple[Role, Cell]], cells: list[Cell]) -> Line:
    """The line that these scores make, with what the other columns say of it."""
    line = Line(cells)
    marked: Use | None = None
    for role, cell in labels:
        if not cell.text or is_dash(cell.text) or (cell.kind == "points" and role != "note"):
            continue
        if role == "contract" or (cell.kind == "a_round" and role not in ("note", "skip")):
            line.contract = f"{line.contract} {cell.text}".strip()
        if cell.text.lower() == "final" and role == "round" and 0 in line.values:
            line.role, line.label = "round", cell.text
        elif use := _use_named(role, cell):
            marked, line.label = use if use in _SUMS else marked or use, cell.text
        elif role != "skip":
            _label(line, role, cell)
    if line.facts.date:
        dates = (cell for role, cell in labels if role == "date" and cell.kind not in _USES)
        line.facts = date_among(dates).over(line.facts)
    if marked and (marked in _SUMS or line.number is None):
        line.role, line.number = marked, None
    elif line.role != "round" and not any(is_near_number(cell.text) for cell in cells):
        line.role = "text"
    return line


def _use_named(role: Role, cell: Cell) -> Use | None:
    """A label such as Total or Place makes its line no round."""
    use = _USES.get(cell.kind)
    return None if role in ("note", "title" if use in _SUMS else "skip") else use


def _label(line: Line, role: Role, cell: Cell) -> None:
    if role in FACT_ROLES:
        line.facts = line.facts.over(fact(role, cell))
    elif cell.kind in ("day", "a_match"):
        line.facts = line.facts.over(fact("match", cell))
    elif role == "contract" or cell.kind in ("number", "a_round"):
        line.role, line.label = "round", line.label or cell.text
        if role == "round" and line.number is None:
            line.number = cell.round
    elif line.role == "unlabelled":
        line.role, line.label = "unknown", cell.text

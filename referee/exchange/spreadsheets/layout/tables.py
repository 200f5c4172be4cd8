"""A table of scores, whichever way round it lay in the file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from referee.exchange.spreadsheets.cells.dates import date_in, find_date, is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Row
from referee.exchange.spreadsheets.cells.labels import Kind, is_heading, kind_of, round_number
from referee.exchange.spreadsheets.cells.values import is_dash, is_ditto, is_near_number, number_in

FACT_HEADINGS = ("date", "match", "title", "note", "game")
SCORED = ("round", "unknown", "unlabelled")
_NOT_PLAYED_ON = re.compile(r"\b(?:export|print|creat|generat|updat|sav|modif)(?:ed|ied)?\b", re.I)

Role = Literal["round", "total", "subtotal", "bonus", "aside", "text", "unknown", "unlabelled"]


@dataclass(frozen=True, slots=True)
class Facts:
    """What is written about a match. `match` is its number or label, which is not kept."""

    date: Cell | None = None
    match: str = ""
    title: str = ""
    note: str = ""
    game: str = ""

    def over(self, other: "Facts") -> "Facts":
        """These facts, with the other's where these have none."""
        return Facts(
            self.date or other.date,
            self.match or other.match,
            self.title or other.title,
            self.note or other.note,
            self.game or other.game,
        )

    def differs_from(self, other: "Facts", by_date: bool = True) -> bool:
        """Whether the two are plainly about different matches."""
        pairs = [(self.match, other.match), (self.title, other.title), (self.game, other.game)]
        if by_date and self.date and other.date:
            mine, theirs = self.date.text, other.date.text
            pairs.append((str(date_in(mine) or mine), str(date_in(theirs) or theirs)))
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)


@dataclass
class Line:
    """One cell for each player: a round, the totals or something else, as `role` says."""

    cells: list[Cell]
    role: Role = "unlabelled"
    label: str = ""
    number: int | None = None
    facts: Facts = Facts()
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
    facts: Facts = Facts()
    rounds: list[Line] = field(default_factory=list)
    totals: Line | None = None
    bonuses: list[Line] = field(default_factory=list)
    exported: bool = False
    players: tuple[str, ...] = ()  # the names, once they have been checked
    running: bool = False  # its rounds are written as running totals
    below: Facts = Facts()  # what is written under the end of its table

    @property
    def lines(self) -> list[Line]:
        return [*self.rounds, self.totals] if self.totals else self.rounds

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


def fact(heading: Kind, cell: Cell, heading_text: str = "") -> Facts:
    """What a cell says about its match, given the heading it stands under."""
    text = cell.text
    if not text or is_ditto(text) or is_dash(text):
        return Facts()
    if heading == "date" or (heading == "match" and kind_of(text) == "day"):
        return Facts(date=cell)
    if heading == "match" and kind_of(text) == "name" and len(text) > 2:
        return Facts(game=text) if heading_text.lower().startswith("game") else Facts(title=text)
    return Facts(**{heading: text}) if heading in FACT_HEADINGS else Facts()  # type: ignore[arg-type]


def facts_under(header: Row, row: Row) -> Facts:
    """What a row says about its match, under headings such as Date and Title."""
    facts = Facts()
    for heading in header.filled():
        facts = facts.over(fact(heading.kind, row.cell(heading.column), heading.text))
    return facts


def caption_facts(rows: Sequence[Row]) -> Facts:
    """The date, title and so on in rows of free text, or of headings each with its value."""
    facts = Facts()
    for above, row in pairwise(rows):
        if len(above.filled()) > 1 and all(is_heading(cell.text) for cell in above.filled()):
            facts = facts.over(facts_under(above, row))
    for row in rows:
        cells = row.filled()
        if not cells or _NOT_PLAYED_ON.search(cells[0].text) or cells[0].text.startswith("```"):
            continue
        while cells:
            cell = cells.pop(0)
            heading, _, value = cell.text.partition(":")
            if kind_of(heading) == "player":
                break
            if is_heading(heading) and value.strip():
                found = fact(kind_of(heading), cell._replace(text=value.strip()), heading)
            elif is_heading(heading) and cells and not is_heading(cells[0].text):
                found = fact(kind_of(heading), cells.pop(0), heading)
            elif spelled := find_date(cell.text):
                found = Facts(date=cell, title="" if spelled.alone else cell.text)
            elif is_year(cell.text) and len(row.filled()) == 1:
                found = Facts(date=cell)
            elif cell.kind in ("name", "a_match", "subtotal") or " " in cell.text:
                found = Facts(title=cell.text)
            else:
                continue
            facts = facts.over(found)
    return facts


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
                line.number = round_number(cell.text)
        elif heading != "aside" and line.role == "unlabelled":
            line.role, line.label = "unknown", cell.text
    if marked and (marked in ("total", "subtotal") or line.number is None):
        line.role, line.number = marked, None
    elif line.role != "round" and not any(is_near_number(cell.text) for cell in cells):
        line.role = "text"
    return line

"""What is written about a match, above its table or beside its scores: date, title and so on."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.exchange.spreadsheets.cells.dates import date_in, find_date, is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Row
from referee.exchange.spreadsheets.cells.labels import Kind, is_heading, kind_of
from referee.exchange.spreadsheets.cells.values import is_dash, is_ditto

FACT_HEADINGS = ("date", "match", "title", "note", "game")
_NOT_PLAYED_ON = re.compile(r"\b(?:export|print|creat|generat|updat|sav|modif)(?:ed|ied)?\b", re.I)


class Facts(NamedTuple):
    """`match` is a number or label that tells a match from the next, and is not kept."""

    date: Cell | None = None
    match: str = ""
    title: str = ""
    note: str = ""
    game: str = ""

    def over(self, other: "Facts") -> "Facts":
        """These facts, with the other's where these have none."""
        return Facts._make(mine or theirs for mine, theirs in zip(self, other, strict=True))

    def differs_from(self, other: "Facts", by_date: bool = True) -> bool:
        """Whether the two are plainly about different matches."""
        pairs = [(self.match, other.match), (self.title, other.title), (self.game, other.game)]
        if by_date and self.date and other.date:
            mine, theirs = self.date.text, other.date.text
            pairs.append((str(date_in(mine) or mine), str(date_in(theirs) or theirs)))
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)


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


def is_fact_row(row: Row) -> bool:
    """A heading and its value, such as `Game, 2`."""
    cells = row.filled()
    return len(cells) == 2 and cells[0].kind in FACT_HEADINGS

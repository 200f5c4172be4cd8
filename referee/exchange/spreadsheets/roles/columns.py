"""A table's columns under their headings."""

import re
from collections.abc import Sequence

from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.dates import date_in, is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row, width
from referee.exchange.spreadsheets.cells.labels import Kind, is_heading, is_name, kind_of
from referee.exchange.spreadsheets.layout.blocks import Block
from referee.exchange.spreadsheets.layout.facts import ROLE_OF, role_under
from referee.scoring.names import name_key

_OWNED = re.compile(r"(.{1,80}?)(?:['’]s)?[ _(-]+((?:running )?\w+)\)?", re.IGNORECASE)


def having(columns: Sequence[Column], *roles: Role | None) -> list[Column]:
    return [column for column in columns if column.role in roles]


def plain_role(column: Column) -> Role | None:
    """The role that a column's heading gives it, or else the dates or labels that it holds."""
    heading = column.heading.text
    if is_heading(heading) and column.kind != "player":
        return role_under(heading, column.commonest)
    if heading.lower() in ("night", "evening", "week"):  # in a title, these are mere words
        return "match"
    if column.commonest in ("day", "a_match", "a_round"):
        return ROLE_OF[column.commonest]
    years = not heading and all(map(is_year, column.texts))
    return "date" if column.texts and (years or all(map(date_in, column.texts))) else None


def columns_across(block: Block) -> list[Column]:
    """One heading a column. Where a name spans several columns, it goes to the one for points."""
    cells = [block.header.cell(column) for column in range(width([block.header, *block.body]))]
    if block.subheader:
        _spread_names(cells, block.header, block.subheader)
    parts = [_owner_and_heading(cell.text) for cell in cells]
    with_points = {name_key(owner) for owner, kind in parts if kind in (None, "points")}
    for column, (owner, kind) in enumerate(parts):
        extra = kind not in (None, "points") and name_key(owner) in with_points
        cells[column] = cells[column]._replace(text="Subtotal" if extra else owner)
    scored = block.scored
    return [Column(cell, scored) for cell in cells]


def _spread_names(cells: list[Cell], header: Row, subheader: Row) -> None:
    for column, cell in enumerate(cells):
        if cell.text and not (column and cell.text == header.text(column - 1)):
            continue
        cells[column], before = subheader.cell(column), cells[column - 1]
        wrong_half = column and subheader.kind(column - 1) in ("aside", "total", "subtotal")
        if wrong_half and is_name(before.text) and subheader.kind(column) in ("points", "round"):
            cells[column - 1] = subheader.cell(column - 1)
            cells[column] = before._replace(column=column)


def _owner_and_heading(text: str) -> tuple[str, Kind | None]:
    """`Ann` and `total` for `Ann's total`; a plain name has no heading."""
    found = _OWNED.fullmatch(text) if is_name(text) or re.search(r"['’]s ", text) else None
    kind = kind_of(found[2]) if found else None
    if found and (kind in ("total", "subtotal", "points") or found[2].lower() in ("buys", "wins")):
        return found[1], kind
    return text, None

"""Reading a table that has a column for each player."""

from collections.abc import Iterator
from itertools import pairwise

from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row
from referee.exchange.spreadsheets.cells.labels import could_be_a_name, is_heading
from referee.exchange.spreadsheets.cells.report import bad_cell
from referee.exchange.spreadsheets.layout.blocks import Block
from referee.exchange.spreadsheets.layout.facts import (
    Facts,
    caption_facts,
    corner_facts,
    is_fact_row,
)
from referee.exchange.spreadsheets.layout.tables import Line, Table, read_line
from referee.exchange.spreadsheets.roles.columns import having


def read_across(block: Block, columns: list[Column], facts: Facts) -> list[Table]:
    for column in having(columns, "player"):
        if column.numbers and not column.heading.text:
            row = column.rows[column.values.index(column.numbers[0])]
            fault = f"but no player is named above it, in {column.heading.place}."
            raise bad_cell(row.cell(column.index), fault)
    players = [column.heading for column in having(columns, "player") if column.heading.text]
    if len(players) < 2:
        return []
    others = [column for column in columns if column.role not in (None, "player")]
    lines = []
    for previous, row in pairwise([block.subheader or block.header, *block.body]):
        cells = [row.cell(player.column) for player in players]
        line = read_line(list(_labels(row, others, players)), cells)
        if row.mark == "totals":
            line.role = "total"
        elif _is_words(line, row, players):
            line.role, line.facts = "text", caption_facts([row])
        elif line.role == "text":
            line.role = "unlabelled"
        line.after_gap, line.mark = row.number > previous.number + 1, row.mark
        lines.append(line)
    return [Table(players, lines, facts.over(_header_facts(block.header, players)))]


def _header_facts(header: Row, players: list[Cell]) -> Facts:
    """What the header's corner says, or a date to the right of the names."""
    dates = (c for c in header.filled() if c.column > players[-1].column and c.kind == "day")
    return corner_facts(header, players[0].column).over(Facts(date=next(dates, None)))


def _labels(row: Row, columns: list[Column], players: list[Cell]) -> Iterator[tuple[Role, Cell]]:
    """The cells that say what a row is. A dealer's name does not; words in place of an id do."""
    for column in columns:
        cell = row.cell(column.index)
        if column.role != "skip":
            yield column.role or "skip", cell
        elif column.index < players[0].column and column.commonest == "number" != cell.kind:
            yield "round", cell
        elif cell.text and all(cell.key != player.key for player in players):
            yield "skip", cell


def _is_words(line: Line, row: Row, players: list[Cell]) -> bool:
    """Whether a row is a caption or a remark. Words under every name may be botched scores."""
    lone_text = line.role != "round" and len(row.filled()) == 1 and not any(line.values)
    if lone_text or is_fact_row(row):
        return True
    if line.role != "text":
        return False
    names = {player.key for player in players}
    botched = all(could_be_a_name(cell.text) and cell.key not in names for cell in line.cells)
    return not botched or any(is_heading(c.text) for c in row.filled() if c not in line.cells)

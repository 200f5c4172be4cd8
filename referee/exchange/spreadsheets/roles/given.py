"""The tables on a sheet when someone has said what its columns are."""

from collections.abc import Sequence
from dataclasses import replace

from referee.errors import RefereeError
from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.grid import (
    Column,
    Row,
    column_letters,
    columns_under,
    width,
)
from referee.exchange.spreadsheets.cells.labels import may_be_a_name
from referee.exchange.spreadsheets.cells.values import means_nothing
from referee.exchange.spreadsheets.layout.blocks import Block, find_blocks, headless
from referee.exchange.spreadsheets.layout.facts import is_fact_row
from referee.exchange.spreadsheets.layout.patterns import counts_up
from referee.exchange.spreadsheets.layout.side_by_side import side_by_side
from referee.exchange.spreadsheets.roles.columns import columns_across


def blocks_for(rows: list[Row], roles: Sequence[Role]) -> list[Block]:
    """The tables as they are always found, unless that misses the first scores or their names."""
    players, names, scores = (roles.count(role) for role in ("player", "name", "score"))
    across, down = players > 1 and not names + scores, not players and scores >= names > 0
    if not across and not down:
        raise RefereeError(
            "bad_columns",
            "Those columns make no table of scores. It needs either a column for each of two or "
            "more players, or a column of names with their scores beside it.",
        )
    rows = [replace(row, mark="headings") if _heads_by_numbers(row, roles) else row for row in rows]
    blocks = find_blocks(rows)
    first = next((at for at, row in enumerate(rows) if _has_scores(row, roles)), None)
    headed = [block for block in blocks if block.header.texts]
    if first is not None and all(block.header.number > rows[first].number for block in headed):
        blocks = _from_first_scores(rows, first, roles, headed)
    if blocks or not rows[0].sheet:  # one worksheet of several may hold something else
        _check_width(roles, [r for block in blocks for r in (block.header, *block.body)] or rows)
    return [replace(block, down=down) for block in blocks]


def _scores_in(row: Row, roles: Sequence[Role]) -> list[int]:
    columns = (at for at, role in enumerate(roles) if role in ("player", "score"))
    return [column for column in columns if not means_nothing(row.text(column))]


def _has_scores(row: Row, roles: Sequence[Role]) -> bool:
    scored = any(row.kind(column) == "number" for column in _scores_in(row, roles))
    return scored and row.mark != "headings" and not is_fact_row(row)


def _heads_by_numbers(row: Row, roles: Sequence[Role]) -> bool:
    """Beside a heading such as Round, or counting up with no name, numbers are no scores."""
    labels = [row.cell(at) for at, role in enumerate(roles) if role not in ("player", "score")]
    headed = any(
        c.kind in ("player", "round", "date") and not may_be_a_name(c.text) for c in labels
    )
    counting = "name" in roles and counts_up(row.numbers) and not any(c.text for c in labels)
    return (
        (headed or counting) and not row.mark and 0 not in row.numbers and _has_scores(row, roles)
    )


def _from_first_scores(
    rows: list[Row], first: int, roles: Sequence[Role], below: list[Block]
) -> list[Block]:
    """The last words over the scores are the headings, wherever they come again."""
    fewest = 1 if "name" in roles else 2
    above = (row for row in reversed(rows[:first]) if not is_fact_row(row))
    if top := next((row for row in above if len(_scores_in(row, roles)) >= fewest), None):
        return find_blocks(
            [replace(r, mark="headings") if r.texts == top.texts else r for r in rows]
        )
    if "name" not in roles:
        return below
    end = rows.index(below[0].header) if below and below[0].header in rows else len(rows)
    return [headless(rows[:end], first), *find_blocks(rows[end:])]


def _check_width(roles: Sequence[Role], rows: Sequence[Row]) -> None:
    """Every column of scores must have its role, so that no player is dropped unseen."""
    needed = max((row.filled()[-1].column + 1 for row in rows if row.numbers), default=0)
    if len(roles) < needed or {"player", "name", "score"} & set(roles[width(rows) :]):
        columns = needed if len(roles) < needed else width(rows)
        raise RefereeError(
            "bad_columns",
            f"The file has {columns} columns, A to {column_letters(columns - 1)}, but {len(roles)} "
            "roles were given. Give one for each, with skip for any to leave out.",
        )


def pieces_for(block: Block, roles: Sequence[Role]) -> list[Block]:
    """Tables side by side are only parted where the rounds or a name come again."""
    names = [block.header.cell(at).key for at, role in enumerate(roles) if role == "player"]
    again = len(set(filter(None, names))) < sum(map(bool, names)) or roles.count("round") > 1
    lists = roles.count("score") > roles.count("name") > 1
    return side_by_side(block) if again or lists else [block]


def columns_for(block: Block, roles: Sequence[Role]) -> list[Column]:
    columns = columns_under(block.header, block.scored) if block.down else columns_across(block)
    for column, role in zip(columns, roles, strict=False):
        column.role = None if column.is_blank else role
    return columns

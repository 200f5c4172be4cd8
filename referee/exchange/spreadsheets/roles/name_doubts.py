"""Signs that a column of names does not say all about who played whom."""

import re
from itertools import groupby, pairwise

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.grid import Column
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.roles.columns import having

_SURNAME = re.compile(r"(?:last|family|sur).?name|last|nachname|apellidos?", re.IGNORECASE)
_WINNER = re.compile(r"winners?|won by|champion|sieger|gewinner|gagnant|ganador", re.IGNORECASE)


def check_names(side: Column, columns: list[Column], report: Report) -> None:
    if _WINNER.fullmatch(side.heading.text):
        report.warn(f"The names under {side.heading.place} may be only winners, not opponents.")
    keys = having(columns, "date", "match", "title", "round")
    for column in having(columns, "skip"):
        unread = f"{quoted(column.heading.text)} was not read"
        if _SURNAME.fullmatch(column.heading.text) and _parts_namesakes(column, side):
            report.warn(f"{unread}, so two people are one player. Put whole names in one column.")
        elif column.kind == "name" and _parts_players(column, side, keys):
            report.warn(f"{unread}. If it tells one table from another, give it the role Match.")


def _parts_namesakes(surnames: Column, side: Column) -> bool:
    whole = {(row.cell(side.index).key, row.cell(surnames.index).key) for row in side.rows}
    return len(whole) > len({name for name, _ in whole})


def _parts_players(column: Column, side: Column, keys: list[Column]) -> bool:
    """Whether it changes between two groups of different players, where nothing else does."""
    groups = [list(rows) for _, rows in groupby(side.rows, key=lambda row: row.text(column.index))]
    return min(map(len, groups), default=0) > 1 and any(
        all(below[0].text(key.index) in ("", above[-1].text(key.index)) for key in keys)
        and not {row.text(side.index) for row in above} & {row.text(side.index) for row in below}
        for above, below in pairwise(groups)
    )

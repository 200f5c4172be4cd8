"""Signs on a sheet that the highest total wins its game."""

import re
from collections.abc import Iterator

from referee.exchange.spreadsheets.cells.grid import Cell, Row
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.layout.tables import Draft
from referee.rules.model.setting_tables import MOST_PLAYERS
from referee.rules.profiles.vetting import MOST_ROUNDS

_SAID = re.compile(
    r"\b(?:(?:high(?:est)?|most)(?: \w+)? wins|gin rummy|rummy 500|500 rummy|canasta)\b", re.I
)
_HEADING = re.compile(
    r"(?:is.?)?(?:winner|won|place|rank|position|sieger|gewinner|platz|gagnant|ganador)\W*", re.I
)
_FIRST = {"1", "1st", "yes", "y", "true", "x"}
_SAMPLE = 40  # rows


def check_winners(rows: list[Row], drafts: list[Draft], report: Report) -> None:
    cells = [cell for row in rows[:_SAMPLE] + rows[-5:] for cell in row.filled()]
    for cell in cells:
        if _SAID.search(cell.text):
            report.warn(f"Cell {cell.place} suggests that the highest wins. Here the lowest does.")
    if heading := next((cell for cell in cells if _HEADING.fullmatch(cell.text)), None):
        marks = [c for c in cells if c.row == heading.row or c.column == heading.column]
        most = [
            won for d in drafts[:_SAMPLE] for won in _had_most(d, heading, marks, not drafts[1:])
        ]
        if most and all(most):
            report.warn(f"The winners at {heading.place} score highest. Here the lowest wins.")


def _had_most(draft: Draft, heading: Cell, marks: list[Cell], alone: bool) -> Iterator[bool]:
    """For each winner who is named or marked beside a line, or just under one match's totals."""
    under = draft.totals if alone or draft.rounds else None
    for line in draft.lines[-MOST_ROUNDS:] if len(draft.names) <= MOST_PLAYERS else ():
        for name, cell, value in zip(draft.names, line.cells, line.values, strict=True):
            row = cell.row + (line is under and heading.row == cell.row + 1)
            if any(_marks(mark, name) for mark in marks if mark.row == row):
                yield bool(value) and value == max(v or 0 for v in line.values)


def _marks(mark: Cell, name: Cell) -> bool:
    in_line = mark.row == name.row or mark.column == name.column
    return mark.key == name.key or (in_line and mark.key in _FIRST)

"""A file being imported as a grid: one page of it to show, and what was changed on that page."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee.exchange.pad import ROLES, ROW_MARKS, ReadChoices, Role, RowMark
from referee.exchange.spreadsheets.cells.grid import Row, column_letters
from referee.exchange.spreadsheets.preview import Preview, SheetPreview
from referee.services.import_jobs import ImportJob

_ROWS = 40


class GridRow(NamedTuple):
    row: Row
    look: str  # its classes
    as_read: str
    mark: RowMark | None


@dataclass(frozen=True)
class Grid:
    sheets: list[str]
    sheet: int
    page: int
    pages: int
    columns: list[tuple[str, Role]]  # each with its letter
    rows: list[GridRow]
    roles = ROLES

    @staticmethod
    def options(as_read: str, mark: RowMark | None) -> dict[str, str]:
        """A row's menu. Unless it is marked, that starts with how it was read."""
        first = "Work it out" if mark else as_read
        return {"": first, **{key: label for key, label in ROW_MARKS.items() if label != first}}


def grid_view(job: ImportJob, sheet: int | None, page: int | None) -> Grid | None:
    """Unless a part is asked for, the one with the cell that was refused, or else the first."""
    if not (names := list(job.preview)):
        return None
    if sheet is None or page is None:
        sheet, page = _part_with(job.preview, job.error.details.get("cell") if job.error else None)
    sheet = min(max(sheet, 0), len(names) - 1)
    shown, marks = job.preview[names[sheet]], job.choices.rows.get(names[sheet], {})
    pages = -(-len(shown.rows) // _ROWS)
    page = min(max(page, 0), pages - 1)
    rows, last = [], None
    for row in shown.rows[page * _ROWS : (page + 1) * _ROWS]:
        matches = shown.matches.get(row.number)
        rows.append(GridRow(row, *_as_read(shown, row, matches != last), marks.get(row.number)))
        last = matches or last
    columns = [(column_letters(at), role) for at, role in enumerate(shown.columns)]
    return Grid(names, sheet, page, pages, columns, rows)


def _part_with(preview: Preview, place: str | None) -> tuple[int, int]:
    number = "".join(filter(str.isdigit, (place or "").split(" ")[0]))
    for sheet, shown in enumerate(preview.values() if number else ()):
        for index, row in enumerate(shown.rows):
            if (
                row.number == int(number)
                and row.cell(0).place.partition(" ")[2] == str(place).partition(" ")[2]
            ):
                return sheet, index // _ROWS
    return 0, 0


def _as_read(sheet: SheetPreview, row: Row, first: bool) -> tuple[str, str]:
    if not (matches := sheet.matches.get(row.number)):
        unread = ("unread", "No scores") if sheet.matches else ("", "Row")
        return ("headings", "Headings") if row.number in sheet.headings else unread
    look = "read" + " even" * (matches[0] % 2 == 0) + " first" * first
    which = f"Matches {matches[0]}–{matches[-1]}" if matches[1:] else f"Match {matches[0]}"
    return look, "Totals" if row.number in sheet.totals else which


def with_grid_changes(
    choices: ReadChoices, preview: Preview, form: Mapping[str, str]
) -> ReadChoices:
    """One changed role settles all of that worksheet's, as they were shown."""
    if "guess_again" in form:
        return replace(choices, columns={}, rows={})
    sheets = {str(index): name for index, name in enumerate(preview)}
    if (name := sheets.get(form.get("at", "").partition("-")[0])) is None:
        return choices
    roles = {str(role): role for role in ROLES}
    shown = preview[name].columns
    columns = tuple(roles.get(form.get(f"column-{at}", ""), role) for at, role in enumerate(shown))
    marks = {str(mark): mark for mark in ROW_MARKS}
    before = choices.rows.get(name, {})
    chosen = (
        (r.number, form.get(f"row-{r.number}", before.get(r.number))) for r in preview[name].rows
    )
    rows = {number: marks[mark] for number, mark in chosen if mark in marks}
    if columns != shown:
        choices = replace(choices, columns={**choices.columns, name: columns})
    return replace(choices, rows={**choices.rows, name: rows}) if rows != before else choices

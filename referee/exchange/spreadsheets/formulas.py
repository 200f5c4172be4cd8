"""Formulas that add and subtract, worked out for files that hold no result for them."""

import re

from referee.exchange.spreadsheets.cells.grid import Row
from referee.exchange.spreadsheets.cells.values import number_in

_CELL = r"([A-Z]{1,3})(\d{1,7})"
_ITEM = re.compile(rf"{_CELL}(?::{_CELL})?|\d{{1,9}}")
_TERM = re.compile(r"([-+]?)(?:(?:SUM|SUMME|SOMME|SUMA|SOM)\(([^()]*)\)|([A-Z]{0,3}\d+))")
_DEEPEST = 50
_MOST_LOOKUPS = 2_000_000


class _UnknownError(Exception):
    """The formula does more than add up, or leans on a cell that does."""


class Formulas:
    """The formulas of one sheet."""

    def __init__(self, rows: list[Row]) -> None:
        self._rows = {row.number: row for row in rows}
        self._known: dict[str, int] = {}
        self._lookups = 0

    def result(self, formula: str) -> str | None:
        """The text that a spreadsheet would show, if we can tell."""
        try:
            return str(self._work_out(formula, 0))
        except _UnknownError:
            return None

    def _work_out(self, formula: str, depth: int) -> int:
        if formula not in self._known:
            plain = re.sub(r"[\s$]", "", formula[1:].upper())
            if depth > _DEEPEST or not plain or _TERM.sub("", plain):
                raise _UnknownError
            self._known[formula] = sum(
                (-1 if sign == "-" else 1) * self._add_up(item, depth)
                for sign, items, single in _TERM.findall(plain)
                for item in re.split("[,;+]", items or single)
            )
        return self._known[formula]

    def _add_up(self, item: str, depth: int) -> int:
        if not (found := _ITEM.fullmatch(item)):
            raise _UnknownError
        if not found[1]:
            return int(item)
        rows = range(int(found[2]), int(found[4] or found[2]) + 1)
        columns = range(_column(found[1]), _column(found[3] or found[1]) + 1)
        size = len(rows) * len(columns)
        if self._lookups + size > _MOST_LOOKUPS:
            raise _UnknownError
        self._lookups += size
        texts = [self._rows[n].text(c).strip() for n in rows if n in self._rows for c in columns]
        if not found[3] and any(text[:1].isalpha() or "-" in text[1:] for text in texts):
            raise _UnknownError  # a name or a date, copied from another cell
        return sum(
            self._work_out(text, depth + 1) if text.startswith("=") else number_in(text) or 0
            for text in texts
        )


def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1

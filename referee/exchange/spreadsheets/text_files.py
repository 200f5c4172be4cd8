"""The rows of a CSV, TSV or other separated text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from referee.errors import RefereeError
from referee.exchange.export.files import HEADINGS
from referee.exchange.limits import check_size
from referee.exchange.spreadsheets.cells.grid import Row, trimmed
from referee.exchange.spreadsheets.cells.labels import kind_of

_SEPARATORS = ",;\t|"
_LAST_RESORTS = ": "
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)


def read_text(text: str) -> list[Row]:
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text[:50_000])
    rows: list[Row] = []
    cells = number = 0
    # A line after the end shows whether a quotation mark was left open.
    try:
        for number, texts in enumerate(_split(text + "\n\n", separator), 1):
            cells += len(texts) or 1
            left_open = bool(texts) and texts[-1].endswith("\n\n")
            if trimmed(texts):
                rows.append(Row(number, texts))
            check_size(len(rows), len(texts), cells)
    except csv.Error:
        number, left_open = number + 1, True
    if left_open:
        raise RefereeError(
            "bad_file", f"Row {number} has a cell that never ends. Look for a stray quotation mark."
        )
    return rows


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    """The separator that leaves the most numbers standing alone."""
    for separator in _SEPARATORS:
        if sample.startswith(separator.join(HEADINGS)):
            return separator
    best = max(_SEPARATORS, key=lambda separator: _fit(sample, separator))
    if _fit(sample, best) > 0:
        return best
    return max(best + _LAST_RESORTS, key=lambda separator: max(_fit(sample, separator), 0))


def _fit(sample: str, separator: str) -> int:
    rows = [row for row in islice(_split(sample, separator), 200) if len(row) > 1]
    texts = [text.strip() for row in rows for text in row]
    numbers = sum(kind_of(text) == "number" for text in texts)
    return 2 * numbers - sum(bool(re.search(r"\d[;\t|]|[;\t|]\d", text)) for text in texts)

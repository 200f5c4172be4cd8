"""The rows of a CSV, TSV or other separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from referee.errors import RefereeError
from referee.exchange.export.files import HEADINGS
from referee.exchange.limits import check_size
from referee.exchange.spreadsheets.cells.grid import Row, trimmed
from referee.exchange.spreadsheets.cells.labels import is_heading, kind_of
from referee.exchange.spreadsheets.cells.values import may_be_a_score, means_nothing

_SEPARATORS = ",;\t|"
_LAST_RESORTS = ": "
_COMMENT = re.compile(r"(?:#+(?![A-Z/0]+[!?]|N/A)|//|-- ) *(?=\d*[^\W\d])")
_EMOJI, _BRACKETED = re.compile("[\u2600-\U0001faff]+"), re.compile(r"\([^\W\d]+\)")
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
    if separator == " ":
        rows = [_joined(row, _BRACKETED) for row in rows]
    return list(_with_whole_remarks(rows, separator))


def _with_whole_remarks(rows: list[Row], separator: str) -> Iterator[Row]:
    """A comment, or a sentence that spaces have cut up, is one cell and never a row of names."""
    widths = Counter(len(row.texts) for row in rows[:200] if _is_scores(row))
    usual = max(widths, key=widths.__getitem__, default=0)
    capitals = any(_is_names(row) and len(row.texts) >= usual - 1 for row in rows[:200])
    under_names = False
    for row in rows:
        if separator == " " and len(row.texts) > usual:
            row = _joined(row, _EMOJI)
        line = (separator if separator == " " else f"{separator} ").join(row.texts)
        fits = len(row.texts) == usual
        if comment := _COMMENT.match(line):
            heads = fits and ":" not in line and (_is_names(row) or not capitals)
            remark = _remark(row, line[comment.end() :], row is rows[0])
            yield _uncommented(row) if heads and not under_names else remark
        elif separator == " " and capitals and not _is_scores(row) and _has_small_word(row):
            yield row if fits and (row.numbers or line.islower()) else Row(row.number, [line])
        else:
            under_names |= fits and not row.numbers and not _is_scores(row)
            yield row


def _joined(row: Row, mark: re.Pattern[str]) -> Row:
    """A space does not part `Mum 🏆` or `35 (D)`."""
    joined = row.texts[:1]
    for text in row.texts[1:]:
        joined.append(f"{joined.pop()} {text}" if mark.match(text) else text)
    return Row(row.number, joined)


def _uncommented(header: Row) -> Row:
    first = header.texts[0]
    return Row(
        header.number, [first if is_heading(first) else first.lstrip("#/ "), *header.texts[1:]]
    )


def _remark(row: Row, text: str, first: bool) -> Row:
    """A note, unless it may be a title or a date."""
    return Row(
        row.number, [text if first or kind_of(text) in ("day", "a_match") else f"Note: {text}"]
    )


def _is_scores(row: Row) -> bool:
    return 2 * sum(may_be_a_score(t) or means_nothing(t) for t in row.texts[1:]) >= len(row.texts)


def _has_small_word(row: Row) -> bool:
    return any(text[:1].islower() and not is_heading(text) for text in row.texts)


def _is_names(row: Row) -> bool:
    return len(row.texts) > 1 and not row.numbers and not _has_small_word(row)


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

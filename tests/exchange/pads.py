"""One match, and ways to lay it out and read it."""

import io

import openpyxl
import pytest

from referee.errors import RefereeError
from referee.exchange.pad import ReadChoices
from referee.exchange.spreadsheets.reading import read_pad

NAMES = ["Ann", "Bob", "Zoë", "José"]
POINTS = [
    [0, 35, 8, 62],
    [15, 0, 47, 20],
    [40, 12, 0, 55],
    [25, 70, 33, 0],
    [0, 18, 90, 44],
    [58, 0, 21, 37],
    [10, 85, 0, 66],
]
OTHER_POINTS = [row[1:] + row[:1] for row in POINTS]
TOTALS = [148, 220, 199, 284]
OTHER_TOTALS = TOTALS[1:] + TOTALS[:1]
CONTRACTS = [
    "2 sets",
    "1 set + 1 run",
    "2 runs",
    "3 sets",
    "2 sets + 1 run",
    "1 set + 2 runs",
    "3 runs",
]


def table(points=POINTS, labels=None, corner="Round", names=NAMES):
    labels = labels or range(1, len(points) + 1)
    return [[corner, *names], *([label, *row] for label, row in zip(labels, points, strict=True))]


def running(points=POINTS):
    return [[sum(c) for c in zip(*points[: n + 1], strict=True)] for n in range(len(points))]


def flipped(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def with_column(rows, index, heading, values):
    cells = [heading, *values, *[""] * len(rows)]
    return [[*row[:index], cell, *row[index:]] for row, cell in zip(rows, cells, strict=False)]


def beside(left, right, gap=1):
    width = max(map(len, left)) + gap
    height = max(len(left), len(right))
    left, right = (rows + [[]] * (height - len(rows)) for rows in (left, right))
    return [a + [""] * (width - len(a)) + b for a, b in zip(left, right, strict=True)]


def as_csv(rows, separator=","):
    def field(value):
        return f'"{value}"' if separator in str(value) else str(value)

    return "".join(separator.join(map(field, row)) + "\n" for row in rows).encode()


def as_xlsx(rows=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append([None if value == "" else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(content, **choices):
    if isinstance(content, list):
        content = as_csv(content)
    data = content.encode() if isinstance(content, str) else content
    return read_pad(data, "scores.csv", ReadChoices(**choices))


def refusal(content, **choices):
    with pytest.raises(RefereeError) as caught:
        read(content, **choices)
    return caught.value


def points_of(match):
    return [list(hand.points) for hand in match.rounds]


def assert_is_the_match(reading, warnings=0):
    (match,) = reading.matches
    assert (list(match.players), points_of(match)) == (NAMES, POINTS)
    assert len(reading.warnings) == warnings, reading.warnings

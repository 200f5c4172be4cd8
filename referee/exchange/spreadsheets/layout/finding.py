"""From a sheet to its tables: parting those side by side, and telling which way each runs."""

import re
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.pad import Way
from referee.exchange.spreadsheets.cells.dates import names_an_occasion
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row, columns_under, cut_at
from referee.exchange.spreadsheets.cells.labels import is_heading, is_name, kind_of, may_be_a_name
from referee.exchange.spreadsheets.cells.report import Report, ambiguous, warn_of_side_table
from referee.exchange.spreadsheets.cells.values import number_in
from referee.exchange.spreadsheets.formulas import Formulas
from referee.exchange.spreadsheets.layout.across import read_across
from referee.exchange.spreadsheets.layout.blocks import Block, find_blocks
from referee.exchange.spreadsheets.layout.down import read_down, read_pairs
from referee.exchange.spreadsheets.layout.facts import Facts, caption_facts, is_fact_row
from referee.exchange.spreadsheets.layout.patterns import counts_up, one_stands_still
from referee.exchange.spreadsheets.layout.tables import Table
from referee.scoring.names import name_key

_DEFAULT_NAME = re.compile(r"(?:sheet|tabelle|feuille?|hoja|blad|foglio|data|лист) ?\d*", re.I)
_INVISIBLE = " \t\r\n\u00a0\u2007\u202f\u3000\u200b\u200e\u200f\u2060\ufeff"


def find_tables(name: str, rows: list[Row], way: Way | None, report: Report) -> list[Table]:
    """A sheet's tables in reading order, with a warning for numbers that are in none."""
    blocks, left_over = find_blocks(_tidy(rows))
    named = Facts()
    if name and not _DEFAULT_NAME.fullmatch(name):
        named = caption_facts([Row(0, [name])])
        named = Facts(date=named.date and Cell(name, 0, 0, ""), title=named.title)
    tables: list[Table] = []
    for block in sorted(blocks, key=lambda block: block.header.number):
        for piece in _side_by_side(block):
            found = _read(piece, caption_facts(piece.captions).over(named), way, report)
            tables += found
            if not found and piece.header.texts and any(row.numbers for row in piece.body):
                warn_of_side_table(piece.header.filled()[0], report)
            elif not found:
                left_over += piece.body
    if unread := [row for row in left_over if len(row.numbers) > 1 and not is_fact_row(row)]:
        span = unread[0].filled()[0].span_to(unread[-1].filled()[-1])
        report.warn(
            f"The numbers from {span} were not read: they are not in a table with players' names."
        )
    return tables


def _tidy(sheet: list[Row]) -> list[Row]:
    """The rows without stray spaces or ruled lines, and with a text file's formulas worked out."""
    formulas = Formulas(sheet)
    rows = []
    for row in sheet:
        texts = [text.strip(_INVISIBLE) for text in row.texts]
        for column, text in enumerate(texts):
            if text.startswith("=") and number_in(text) is None:
                as_text = re.fullmatch(r'="(.*)"', text)
                texts[column] = as_text[1] if as_text else formulas.result(text) or text
        if not all(re.fullmatch(r"|:?[-=_]{3,}:?|:-+:?|-+:|```\w*", text) for text in texts):
            rows.append(Row(row.number, texts, row.sheet))
    return rows


def _side_by_side(block: Block) -> list[Block]:
    """The tables that share the block's header row, from left to right."""
    parts = []
    find = _cut_across if block.way == "across" else _cut_down
    while (cut := find(columns_under(block.header, block.body))) is not None:
        sides = (cut_at(rows, cut) for rows in ([block.header], block.captions, block.body))
        left, block = (
            Block(block.way, header[0] if header else Row(0, []), captions, body)
            for header, captions, body in zip(*sides, strict=True)
        )
        parts.append(left)
    return [*parts, block]


def _is_gap(column: Column) -> bool:
    return not column.heading.text and not column.texts


def _cut_down(columns: list[Column]) -> int | None:
    """Where a second column of names starts, with scores of its own."""
    scored = [column.index for column in columns if column.numbers]
    named = [column for column in columns if sum(map(is_name, column.texts)) >= 2]
    for column in named[1:]:
        heading, before = column.heading, columns[: column.index]
        again = heading.kind == "player" and any(heading.text == c.heading.text for c in before)
        between_scores = scored and not column.numbers and scored[0] < column.index < scored[-1]
        if between_scores and (again or _is_gap(before[-1])):
            return column.index
    return None


def _cut_across(columns: list[Column]) -> int | None:
    """Where names come round again, the rounds are labelled again, or each side has its zeros."""
    named = [c for c in columns if is_name(c.heading.text) or c.heading.kind == "number"]
    players = [column for column in named if column.numbers and not counts_up(column.numbers)]
    keys = [name_key(column.heading.text) for column in players]
    for seat in range(2, len(players)):
        left, right = players[:seat], players[seat:]
        between = columns[left[-1].index + 1 : right[0].index]
        gaps = [column.index for column in between if _is_gap(column)]
        labels = [column.index for column in between if _labels_rounds(column)]
        if gaps and (
            any(not column.numbers for column in between if column.index > gaps[-1])
            or (len(right) > 1 and (labels or set(keys[:seat]) & set(keys[seat:])))
            or (len(right) > 1 and _has_its_own_zeros(left) and _has_its_own_zeros(right))
        ):
            return gaps[-1] + 1
        if labels and len(right) > 1 and any(map(_labels_rounds, columns[: left[0].index])):
            return labels[0]
        if keys[:seat] == keys[seat : 2 * seat] and len(set(keys[:seat])) == seat:
            return right[0].index
    return None


def _labels_rounds(column: Column) -> bool:
    heading, texts = column.heading, column.texts
    if heading.kind in ("round", "date", "match", "contract") and not may_be_a_name(heading.text):
        return True
    return counts_up(column.numbers) or (bool(texts) and kind_of(texts[0]) == "a_round")


def _has_its_own_zeros(columns: list[Column]) -> bool:
    """Whether these columns alone have a zero in nearly every row."""
    rows = [row for row in zip(*(column.values for column in columns), strict=True) if any(row)]
    return sum(0 in row for row in rows) >= max(2, 0.8 * len(rows))


def _read(block: Block, facts: Facts, way: Way | None, report: Report) -> list[Table]:
    header, body = block.header, block.body
    if pairs := read_pairs(header, body, facts):
        return pairs
    if not header.texts and block.captions and len(block.captions[-1].texts) == len(body[0].texts):
        first = block.captions[-1].filled()[0]
        report.warn(f"{quoted(first.text)}, in cell {first.place}, was not read as a player.")
    if not header.texts or block.way == "down" or _runs_down(header, body, way):
        return read_down(header, body, facts, report)
    return read_across(header, body, facts, report)


def _runs_down(header: Row, body: list[Row], way: Way | None) -> bool:
    """With unknown words on both edges, the rounds are the lines that each hold one zero."""
    rows = [row for row in body if row.numbers and not is_heading(row.filled()[0].text)]
    if len(rows) < 2:
        return False
    side = rows[0].filled()[0].column
    names = [row.text(side) for row in rows]
    tops = [c for c, text in enumerate(header.texts) if c > side and is_name(text)]
    if (
        not tops
        or not all(map(is_name, names))
        or len(set(map(name_key, names))) < len(names)
        or any(is_heading(text) and kind_of(text) != "total" for text in header.texts)
        or name_key(names[0]) in map(name_key, header.texts)
        or any(re.search(r"\d", name) for name in names)
        or any(kind_of(text) in ("a_round", "day") for text in rows[0].texts)
    ):
        return False
    if way:
        return way == "down"
    occasions_across = any(names_an_occasion(header.text(column)) for column in tops)
    if occasions_across != any(map(names_an_occasion, names)):
        return occasions_across
    across = _share_of_rounds([[row.value(column) for column in tops] for row in rows])
    down = _share_of_rounds([[row.value(column) for row in rows] for column in tops])
    best = max(across, down)
    if (best >= 0.5 and abs(across - down) > 0.2) or (best == 1 and across != down):
        return down > across
    question = (
        f"Are the players across the top, like {quoted(header.text(tops[0]))}, "
        f"or down the side, like {quoted(names[0])} in cell {rows[0].cell(side).place}?"
    )
    raise ambiguous("players", question, "across", "down")


def _share_of_rounds(lines: list[list[int | None]]) -> float:
    """The share of lines that have one zero, or one total that stands still while none falls."""
    zeros = sum(line.count(0) == 1 for line in lines)
    still = sum(one_stands_still(a or [0] * len(b), b) for a, b in pairwise([[], *lines]))
    return max(zeros, still) / max(len(lines), 1)

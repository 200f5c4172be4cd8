"""Parting tables that stand side by side under one row of headings."""

from dataclasses import replace

from referee.exchange.spreadsheets.cells.grid import Column, Row, columns_under, cut_at
from referee.exchange.spreadsheets.cells.labels import could_be_a_name, is_name, may_be_a_name
from referee.exchange.spreadsheets.layout.blocks import Block
from referee.exchange.spreadsheets.layout.patterns import are_cards_dealt, counts_up


def side_by_side(block: Block) -> list[Block]:
    """The tables that share the block's header row, from left to right."""
    parts = []
    find = _cut_down if block.down else _cut_across
    while (cut := find(columns_under(block.header, block.body))) is not None:
        sides = (cut_at(rows, cut) for rows in ([block.header], block.captions, block.body))
        left, block = (
            replace(block, header=header[0] if header else Row(0, []), captions=captions, body=body)
            for header, captions, body in zip(*sides, strict=True)
        )
        parts.append(left)
    return [*parts, block]


def _is_gap(column: Column) -> bool:
    return not column.heading.text and not column.texts


def _cut_down(columns: list[Column]) -> int | None:
    """Where a second column of names starts, with scores of its own."""
    scored = [column.index for column in columns if column.numbers]
    named = [column for column in columns if sum(map(could_be_a_name, column.texts)) >= 2]
    # One column that dates or numbers every row makes each row a match.
    keys = [c for c in columns if c.kind in ("date", "match") or c.commonest == "day"]
    by_row = keys and all(key.index < other.index for key in keys for other in named)
    for column in named[1:]:
        heading, before = column.heading, columns[: column.index]
        again = heading.kind == "player" and any(heading.text == c.heading.text for c in before)
        between_scores = scored and not column.numbers and scored[0] < column.index < scored[-1]
        if between_scores and ((again and not by_row) or _is_gap(before[-1])):
            return column.index
    return None


def _cut_across(columns: list[Column]) -> int | None:
    """Where names come round again, the rounds are labelled again, or each side has its zeros."""
    named = [c for c in columns if could_be_a_name(c.heading.text) or c.kind == "number"]
    players = [
        column
        for column in named
        if column.numbers
        and not counts_up(column.numbers)
        and (is_name(column.heading.text) or not are_cards_dealt(column.numbers))
    ]
    keys = [column.heading.key for column in players]
    for seat in range(2, len(players)):
        left, right = players[:seat], players[seat:]
        between = columns[left[-1].index + 1 : right[0].index]
        gaps = [column.index for column in between if _is_gap(column)]
        labels = [column.index for column in between if _labels_rounds(column)]
        beyond = gaps and any(not c.numbers for c in between if c.index > gaps[-1])
        if beyond or (gaps and right[1:] and (labels or _are_two_tables(left, right))):
            return gaps[-1] + 1
        if labels and len(right) > 1 and any(map(_labels_rounds, columns[: left[0].index])):
            return labels[0]
        if keys[:seat] == keys[seat : 2 * seat] and len(set(keys[:seat])) == seat:
            return right[0].index
    return None


def _are_two_tables(*sides: list[Column]) -> bool:
    left, right = ({column.heading.key for column in side} for side in sides)
    return bool(left & right) or all(map(_has_its_own_zeros, sides))


def _labels_rounds(column: Column) -> bool:
    headed = column.kind in ("round", "date", "match", "contract") and 0 not in column.numbers
    return (
        (headed and not may_be_a_name(column.heading.text))
        or counts_up(column.numbers)
        or column.commonest == "a_round"
    )


def _has_its_own_zeros(columns: list[Column]) -> bool:
    """Whether these columns alone have a zero in nearly every row."""
    rows = [row for row in zip(*(column.values for column in columns), strict=True) if any(row)]
    return sum(0 in row for row in rows) >= max(2, 0.8 * len(rows))

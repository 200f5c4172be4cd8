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


def _cut_down(columns: list[Column]) -> int | None:
    """Where a second column of names starts, with scores of its own."""
    named = [column for column in columns if sum(map(could_be_a_name, column.texts)) >= 2]
    # One column that dates or numbers every row makes each row a match.
    keys = [c.index for c in columns if c.kind in ("date", "match") or c.commonest == "day"]
    for column in named[1:]:
        before, after = columns[: column.index], columns[column.index + 1 :]
        again = column.kind == "player" and column.heading.text in (c.heading.text for c in before)
        by_row = keys and keys[-1] < named[0].index
        parted = before[-1].is_blank or (again and not by_row)
        if parted and not column.numbers and _have_numbers(before) and _have_numbers(after):
            return column.index
    return None


def _have_numbers(columns: list[Column]) -> bool:
    return any(column.numbers for column in columns)


def _cut_across(columns: list[Column]) -> int | None:
    players = list(filter(_may_be_a_player, columns))
    cuts = (_cut(columns, players[:seat], players[seat:]) for seat in range(2, len(players)))
    return next(filter(None, cuts), None)


def _may_be_a_player(column: Column) -> bool:
    heading, numbers = column.heading.text, column.numbers
    named = could_be_a_name(heading) or column.kind == "number"
    counts = counts_up(numbers) or (are_cards_dealt(numbers) and not is_name(heading))
    return named and bool(numbers) and not counts


def _cut(columns: list[Column], left: list[Column], right: list[Column]) -> int | None:
    """Where names come round again, the rounds are labelled again, or each side has its zeros."""
    between = columns[left[-1].index + 1 : right[0].index]
    labels = [column.index for column in between if _labels_rounds(column)]
    if gap := max((column.index for column in between if column.is_blank), default=0):
        worded = not all(column.numbers for column in columns[gap + 1 : right[0].index])
        if worded or (right[1:] and (labels or _are_two_tables(left, right))):
            return gap + 1
    if labels and right[1:] and any(map(_labels_rounds, columns[: left[0].index])):
        return labels[0]
    keys = [column.heading.key for column in left + right[: len(left)]]
    return right[0].index if keys == 2 * list(dict.fromkeys(keys[: len(left)])) else None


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

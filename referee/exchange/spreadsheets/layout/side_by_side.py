"""Parting tables that share a header row."""

from referee.exchange.spreadsheets.cells.grid import Row, column_texts, left_of, right_of, width
from referee.exchange.spreadsheets.cells.labels import counts_up, kind_of, may_be_a_name
from referee.exchange.spreadsheets.cells.values import number_in
from referee.exchange.spreadsheets.layout.blocks import Block, is_name
from referee.scoring.names import name_key


def part(block: Block) -> list[Block]:
    """The block's tables, from left to right."""
    parts = []
    find = _cut_across if block.way == "across" else _cut_down
    while (cut := find(block.header or Row(0, []), block.body)) is not None:
        left, block = (
            Block(
                block.way,
                next(iter(side([block.header] if block.header else [], cut)), None),
                side(block.captions, cut),
                side(block.body, cut),
            )
            for side in (left_of, right_of)
        )
        parts.append(left)
    return [*parts, block]


def _is_gap(header: Row, body: list[Row], column: int) -> bool:
    return not header.text(column) and not any(row.text(column) for row in body)


def _has_numbers(body: list[Row], column: int) -> bool:
    return any(kind_of(row.text(column)) == "number" for row in body)


def _cut_down(header: Row, body: list[Row]) -> int | None:
    """Where a second column of names starts, with scores of its own."""
    scored = [c for c in range(width(body)) if _has_numbers(body, c)]
    for column in range(scored[0] + 1, scored[-1]) if scored else ():
        texts = column_texts(body, column)
        named = sum(map(is_name, texts)) >= 2 and column not in scored
        again = (
            kind_of(header.text(column)) == "player"
            and header.text(column) in header.texts[:column]
        )
        if named and (again or _is_gap(header, body, column - 1)):
            before = (column_texts(body, c) for c in range(column))
            if any(sum(map(is_name, texts)) >= 2 for texts in before):
                return column
    return None


def _cut_across(header: Row, body: list[Row]) -> int | None:
    """Where names come round again, the rounds are labelled again, or each side has its zeros."""
    players = [
        column
        for column, text in enumerate(header.texts)
        if (is_name(text) or kind_of(text) == "number")
        and _has_numbers(body, column)
        and not counts_up(column_texts(body, column))
    ]
    keys = [name_key(header.text(column)) for column in players]
    for seat in range(2, len(players)):
        between = range(players[seat - 1] + 1, players[seat])
        gaps = [column for column in between if _is_gap(header, body, column)]
        labels = [column for column in between if _labels_rounds(header, body, column)]
        left, right = players[:seat], players[seat:]
        if gaps and (
            any(not _has_numbers(body, c) for c in between if c > gaps[-1])
            or (len(right) > 1 and (labels or set(keys[:seat]) & set(keys[seat:])))
            or (len(right) > 1 and _goes_out(body, left) and _goes_out(body, right))
        ):
            return gaps[-1] + 1
        if (
            labels
            and len(right) > 1
            and any(_labels_rounds(header, body, c) for c in range(left[0]))
        ):
            return labels[0]
        if keys[:seat] == keys[seat : 2 * seat] and len(set(keys[:seat])) == seat:
            return players[seat]
    return None


def _labels_rounds(header: Row, body: list[Row], column: int) -> bool:
    heading, texts = header.text(column), column_texts(body, column)
    return (
        (kind_of(heading) in ("round", "date", "match", "contract") and not may_be_a_name(heading))
        or counts_up(texts)
        or (bool(texts) and kind_of(texts[0]) == "a_round")
    )


def _goes_out(body: list[Row], columns: list[int]) -> bool:
    """Whether these columns alone have a zero in nearly every row."""
    rows = [[number_in(row.text(column)) for column in columns] for row in body]
    rows = [row for row in rows if any(row)]
    return len(rows) > 1 and sum(0 in row for row in rows) >= max(2, 0.8 * len(rows))

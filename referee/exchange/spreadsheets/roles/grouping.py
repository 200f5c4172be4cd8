"""Gathering players' rows into rounds and matches."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from referee.exchange.spreadsheets.cells.grid import Column, Row
from referee.exchange.spreadsheets.cells.labels import is_name
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.layout.facts import Facts
from referee.exchange.spreadsheets.layout.patterns import share_of_rounds
from referee.exchange.spreadsheets.roles.columns import having
from referee.exchange.spreadsheets.roles.players_rows import PlayerRow


def together(body: list[Row], about: list[Column]) -> list[Row]:
    """A log that was sorted by player or by score, with each match's rows together again."""
    keyed = [column.index for column in having(about, "date", "match")]
    keys = [tuple(row.cell(column).key for column in keyed) for row in body]
    if not all(map(any, keys)) or 3 * sum(a != b for a, b in pairwise(keys)) < 2 * len(keys):
        return body
    order = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    return [row for _, row in sorted(zip(keys, body, strict=True), key=lambda p: order[p[0]])]


def fill_down(body: list[Row], column: int, side: int) -> list[Row]:
    """A round's label may be written once, or in a merged cell, for all of its players' rows."""
    filled = [replace(row, texts=list(row.texts)) for row in body]
    for above, row in pairwise(filled):
        follows = row.number == above.number + 1 and is_name(above.text(side))
        if follows and is_name(row.text(side)) and not row.text(column):
            row.texts.extend([""] * (column + 1 - len(row.texts)))
            row.texts[column] = above.text(column)
    return filled


def by_match(hands: list[PlayerRow], keyed: list[int]) -> list[tuple[Facts, list[Row]]]:
    """A match ends where its facts change, or a name comes again in the same round."""
    found: list[tuple[Facts, list[Row]]] = []
    seen: set[tuple[str, ...]] = set()
    keys = [tuple(hand.row.cell(column).key for column in keyed) for hand in hands]
    for (row, facts, dated), key, following in zip_longest(hands, keys, keys[1:]):
        so_far, rows = found[-1] if found else (Facts(), [])
        # One name alone that comes again so soon is at the table twice, and will be refused.
        again = key in seen and (
            len(key) > 1 or len(rows) > 2 or following in seen or row.number > rows[-1].number + 1
        )
        differs = again or dated or facts.differs_from(so_far)
        if not found or row.mark == "start" or (differs and row.mark != "join"):
            found.append((facts, [row]))
            seen.clear()
        else:
            rows.append(row)
            found[-1] = so_far.over(facts), rows
        seen.add(key)
    return found


def part_at_gaps(
    found: list[tuple[Facts, list[Row]]], scores: list[Column], report: Report
) -> Iterator[tuple[Facts, list[Row]]]:
    """A gap between players parts two matches, if someone on each side went out of its rounds."""
    for facts, rows in found:
        gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
        parts = [rows[start:end] for start, end in pairwise([0, *gaps, len(rows)])]
        doubtful = gaps and min(map(len, parts)) > 1 and not any(row.mark for row in rows)
        lines = ([[row.value(c.index) for row in part] for c in scores] for part in parts)
        if doubtful and scores[1:] and min(map(share_of_rounds, lines)) >= 0.75:
            yield from ((facts, part) for part in parts)
            continue
        if doubtful and not (scores[1:] or facts.date or facts.match):
            report.warn(f"Row {parts[1][0].number} follows a gap, but was read as the same match.")
        yield facts, rows

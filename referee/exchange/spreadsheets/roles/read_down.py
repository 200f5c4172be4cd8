"""Reading a table that has a column of names: a row a player, a row a score, or a row a match."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from referee.errors import quoted
from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.dates import is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row
from referee.exchange.spreadsheets.cells.labels import is_heading, is_name, kind_of, may_be_a_name
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import is_dash, is_near_number, means_nothing
from referee.exchange.spreadsheets.layout.blocks import Block
from referee.exchange.spreadsheets.layout.facts import (
    FACT_ROLES,
    Facts,
    caption_facts,
    corner_facts,
    fact,
    is_fact_row,
)
from referee.exchange.spreadsheets.layout.patterns import (
    are_bookkeeping,
    is_a_player,
    is_their_sum,
    one_went_out,
)
from referee.exchange.spreadsheets.layout.tables import Line, Table, read_line
from referee.exchange.spreadsheets.roles.columns import having
from referee.rules.model.setting_tables import MOST_PLAYERS

_NEAR = MOST_PLAYERS  # rows, within which the others of a match are found
_TOTAL = re.compile(r"\btotals?\b", re.IGNORECASE)
_WORKED_OUT = ("total", "subtotal")


class _Hand(NamedTuple):
    row: Row
    facts: Facts
    under_a_date: bool


def read_down(
    block: Block, columns: list[Column], facts: Facts, given: bool, report: Report
) -> list[Table]:
    names, scores = having(columns, "name"), having(columns, "score")
    rounds, about = having(columns, "round", "contract"), having(columns, *FACT_ROLES)
    if not scores:
        return []
    if names[1:]:
        pairs = [(name.index, score.index) for name, score in zip(names, scores, strict=False)]
        return list(_match_a_row(block.scored, pairs, about, facts))
    if given and block.header.texts and all(map(is_name, block.header.texts)):
        report.warn(f"Row {block.header.number} was read as headings, not as a player's.")
    side, label = names[0].index, rounds[0].index if rounds and not scores[1:] else None
    facts = facts.over(corner_facts(block.header, min(side + 1, scores[0].index)))
    body = _together(block.body if label is None else _fill_down(block.body, label, side), about)
    hands = _players_rows([block.header, *body], side, columns, report)
    counted: Role = "match" if names[0].kind == "match" else "round"  # as in Game, 1, 2, 3
    tables = []
    for own, rows in _by_match(hands, [side] if label is None else [side, label]):
        if label is not None:
            tables.append(_pivot(rows, side, label, scores[0].index, own.over(facts)))
            continue
        players = [row.cell(side) for row in rows]
        by_column = ((c.heading, [row.cell(c.index) for row in rows]) for c in scores)
        lines = [_line(heading, cells, counted, given) for heading, cells in by_column]
        tables.append(Table(players, lines, own.over(facts), given or bool(block.header.texts)))
    if label is not None or scores[1:]:
        return tables
    starts = {row.number for row in body if row.mark == "start"}
    return _settle_lists(tables, starts, bool(about), report)


def _settle_lists(
    lists: list[Table], starts: set[int], logged: bool, report: Report
) -> list[Table]:
    """Lists with one number a player are final totals; or rounds, if someone went out of each."""
    hands = sum(one_went_out(table.lines[0].values) for table in lists) >= max(0.8 * len(lists), 2)
    tables: list[Table] = []
    for table in lists:
        line, keys = table.lines[0], [name.key for name in table.names]
        before = [name.key for name in tables[-1].names] if hands and tables else []
        apart = table.names[0].row in starts or sorted(before) != sorted(keys)
        if not apart and not table.facts.differs_from(tables[-1].facts):
            report.say("A new round was taken to start wherever a name comes again.")
            tables[-1].lines.append(line.of_seats(list(map(keys.index, before))))
        else:
            tables.append(table)
    for table in tables:
        if not table.lines[1:] and table.lines[0].role in ("unlabelled", "total"):
            table.lines[0].role = "total"
            _need_every_total(table.lines[0], table.names, logged, report)
    return tables


def _facts_in(row: Row, about: list[Column]) -> Facts:
    facts = Facts()
    for column in about:
        facts = fact(column.role, row.cell(column.index)).over(facts)
    return facts


def _match_a_row(
    rows: list[Row], pairs: list[tuple[int, int]], about: list[Column], facts: Facts
) -> Iterator[Table]:
    for row in rows:
        if taken := [pair for pair in pairs if any(map(row.text, pair))]:
            totals = Line([row.cell(score) for _, score in taken], "total")
            names = [row.cell(name) for name, _ in taken]
            yield Table(names, [totals], _facts_in(row, about).over(facts))


def _need_every_total(totals: Line, players: list[Cell], logged: bool, report: Report) -> None:
    """A log lists only those who played, so a blank there is a score that is missing."""
    for cell, name in zip(totals.cells, players, strict=True):
        if not cell.text or (logged and (means_nothing(cell.text) or is_dash(cell.text))):
            error = bad_cell(cell, f"but {quoted(name.text)} needs a score.")
            if logged and not cell.text and totals.has_scores:
                raise error
            report.warn(f"{error.message} They were left out.")


def _together(body: list[Row], about: list[Column]) -> list[Row]:
    """A log that was sorted by player or by score, with each match's rows together again."""
    keyed = [column.index for column in having(about, "date", "match")]
    keys = [tuple(row.cell(column).key for column in keyed) for row in body]
    if not all(map(any, keys)) or 3 * sum(a != b for a, b in pairwise(keys)) < 2 * len(keys):
        return body
    order = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    return [row for _, row in sorted(zip(keys, body, strict=True), key=lambda p: order[p[0]])]


def _fill_down(body: list[Row], column: int, side: int) -> list[Row]:
    """A round's label may be written once, or in a merged cell, for all of its players' rows."""
    filled = [replace(row, texts=list(row.texts)) for row in body]
    for above, row in pairwise(filled):
        follows = row.number == above.number + 1 and is_name(above.text(side))
        if follows and is_name(row.text(side)) and not row.text(column):
            row.texts.extend([""] * (column + 1 - len(row.texts)))
            row.texts[column] = above.text(column)
    return filled


def _line(heading: Cell, cells: list[Cell], counted: Role = "round", given: bool = False) -> Line:
    """A column that is said to hold scores does, whatever its heading."""
    role = "date" if is_year(heading.text) else counted if heading.kind == "number" else "round"
    line = read_line([(role, heading)], cells)
    if line.role == "text" or (given and line.role in ("aside", "unknown")):
        line.role = "unlabelled"
    return line


def _pivot(rows: list[Row], side: int, label: int, points: int, facts: Facts) -> Table:
    """The table that rows of a round, a player and their points make."""
    names: dict[str, Cell] = {}
    rounds: dict[str, dict[str, Row]] = {}
    for row in rows:
        names.setdefault(row.cell(side).key, row.cell(side))
        key = str(row.cell(label).round or row.cell(label).key)
        rounds.setdefault(key, {})[row.cell(side).key] = row
    lines = []
    for hands in rounds.values():
        first = next(iter(hands.values()))
        blank = first.cell(points)._replace(text="")
        cells = [hands[name].cell(points) if name in hands else blank for name in names]
        lines.append(_line(first.cell(label), cells))
    return Table(list(names.values()), lines, facts)


def _by_match(hands: list[_Hand], keyed: list[int]) -> list[tuple[Facts, list[Row]]]:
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


def _players_rows(rows: list[Row], side: int, columns: list[Column], report: Report) -> list[_Hand]:
    """The rows under the first that are no caption, nor such as Cards dealt or each round's sum."""
    scores, about = [c.index for c in having(columns, "score")], having(columns, *FACT_ROLES)
    players = _named_like_headings(rows[1:], side, scores, report)
    hands: list[_Hand] = []
    caption = Facts()
    keys = having(columns, "name", "date", "match", "game")
    for above, row in pairwise(rows):
        name = row.text(side)
        if _is_caption(row, above, side, about):
            caption = caption.over(caption_facts([row]))
        elif row.mark == "totals" or any(_says_total(row, column) for column in keys):
            report.say("Rows of totals were not read as players' scores.")
        elif name and (name in players or not is_heading(name)):
            hands.append(_Hand(row, _facts_in(row, about).over(caption), bool(caption.date)))
            caption = Facts()
        else:
            _pass_over(row, side, scores, [hand.row for hand in hands[-_NEAR:]], report)
    return hands


def _says_total(row: Row, column: Column) -> bool:
    """`Ann total`, or any word for a sum in place of a date. A match may be called Final."""
    undated = column.role == "date" and row.kind(column.index) in _WORKED_OUT
    return undated or bool(_TOTAL.search(row.text(column.index)))


def _named_like_headings(rows: list[Row], side: int, scores: list[int], report: Report) -> set[str]:
    """Someone called Ronda or Joker is told from a heading by the scores beside the name."""
    names = set()
    for at, row in enumerate(rows):
        if is_heading(name := row.text(side)) and name not in names:
            near = [r for r in rows[max(at - _NEAR, 0) : at + _NEAR] if is_name(r.text(side))]
            mine, *theirs = (list(map(each.value, scores)) for each in (row, *near))
            listed = may_be_a_name(name) and not is_their_sum(mine, theirs)
            if is_a_player(name, mine, theirs) if scores[1:] else listed:
                names.add(name)
                report.say(f"{quoted(name)} was read as a player's name.")
    return names


def _pass_over(row: Row, side: int, scores: list[int], above: list[Row], report: Report) -> None:
    """Sums of the rows above need no warning. Other numbers with no name at all are refused."""
    name = row.cell(side)
    mine, *theirs = (list(map(each.value, scores)) for each in (row, *reversed(above)))
    plain = any(kind_of(text) in _WORKED_OUT and not may_be_a_name(text) for text in row.texts)
    tables = [theirs[:players] for players in range(len(theirs) + 1)]
    plain = plain or any(is_their_sum(mine, table) for table in tables)
    if name.text:
        plain = plain or any(are_bookkeeping(mine, table) for table in tables)
        report.passed_over(f"beside {quoted(name.text)}", warn=not plain)
    elif any(mine) and not plain and row.filled()[0].kind != "aside":
        first = row.cell(next(filter(row.value, scores)))
        raise bad_cell(first, f"but no player is named beside it, in {name.place}.")


def _is_caption(row: Row, above: Row, side: int, about: list[Column]) -> bool:
    """A row with no numbers may still be a player's, who sat out or has botched scores."""
    name, others = row.text(side), list(filter(None, row.texts[side + 1 :]))
    worded = (c for c in having(about, "date", "match") if c.commonest in ("day", "number"))
    if any(row.kind(c.index) in ("name", "player", "aside") for c in worded):
        return not any(map(is_near_number, others))
    if is_fact_row(row) or row.numbers or not is_name(name):
        return is_fact_row(row) or not row.numbers
    if others and (all(map(means_nothing, others)) or any(map(is_near_number, others))):
        return False
    if any(row.text(column.index) for column in about):
        return False
    listed = len(row.texts) == len(above.texts) if others else len(name.split()) < 3
    return not listed or row.number > above.number + 1

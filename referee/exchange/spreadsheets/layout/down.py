"""Reading a table with the players down the side: a row a player, or a row a score."""

import re
from dataclasses import replace
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.dates import is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row, columns_under
from referee.exchange.spreadsheets.cells.labels import is_heading, is_name, kind_of, may_be_a_name
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import is_near_number, means_nothing, number_in
from referee.exchange.spreadsheets.layout.facts import (
    FACT_HEADINGS,
    Facts,
    caption_facts,
    fact,
    facts_under,
    is_fact_row,
)
from referee.exchange.spreadsheets.layout.patterns import are_bookkeeping, is_a_player
from referee.exchange.spreadsheets.layout.tables import Line, Numbers, Table, read_line
from referee.rules.model.setting_tables import MOST_PLAYERS
from referee.scoring.names import name_key

_SEAT = re.compile(r"(?:player|name) ?\d+", re.IGNORECASE)
_PLACE = re.compile(
    r"winner|runner[ -]up|loser|(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|last)"
    r"(?: place)?",
    re.IGNORECASE,
)


def read_down(header: Row, body: list[Row], facts: Facts, report: Report) -> list[Table]:
    scored = [row for row in body if row.numbers and not is_fact_row(row)]
    columns = columns_under(header, scored)
    for column in columns:
        # A column is for what its heading says, or else for what all of it holds.
        held = set() if is_heading(column.heading.text) else set(map(kind_of, column.texts))
        kind = column.heading.kind
        column.kind = "date" if held == {"day"} else "match" if held == {"a_match"} else kind
    # The names are in the column headed Player, or else the first that has names in it.
    named = [c for c in columns if 2 * sum(map(is_name, c.texts)) >= max(len(scored), 1)]
    if not named:
        return []
    side = min(named, key=lambda c: (c.kind != "player", is_heading(c.heading.text))).index
    del columns[side]
    about = [column for column in columns if column.kind in FACT_HEADINGS]
    points = [column.index for column in columns if column.kind == "points"]
    rounds = [column.index for column in columns if column.kind in ("round", "contract")]
    if points and rounds:
        body = _fill_down(body, rounds[0], side)
        groups = _groups(header, body, about, [side, rounds[0]], report)
        return [_pivot(rows, side, rounds[0], points[0], own.over(facts)) for own, rows in groups]
    headings = [c.heading for c in columns if c not in about and _holds_scores(c, side)]
    tables = []
    for own, rows in _groups(header, body, about, [side], report) if headings else []:
        lines = [_line(heading, [row.cell(heading.column) for row in rows]) for heading in headings]
        _settle_lone_score(lines, header)
        names = [row.cell(side) for row in rows]
        tables.append(Table(names, lines, own.over(facts), headed=bool(header.texts)))
    return tables


def read_pairs(header: Row, body: list[Row], facts: Facts) -> list[Table]:
    """A match a row, under headings such as `Player 1, Score 1` or `Winner, Score, 2nd, Score`."""
    by_round = any(kind_of(text) in ("round", "contract") for text in header.texts)
    seats = [
        column
        for column, text in enumerate(header.texts)
        if (_SEAT.fullmatch(text) or (_PLACE.fullmatch(text) and not by_round))
        and header.kind(column + 1) in ("points", "total")
        and any(is_name(row.text(column)) for row in body)
    ]
    tables = []
    for row in body if len(seats) > 1 else []:
        if row.numbers and (taken := [s for s in seats if row.text(s) or row.text(s + 1)]):
            totals = Line([row.cell(seat + 1) for seat in taken], "total")
            names = [row.cell(seat) for seat in taken]
            tables.append(Table(names, [totals], facts_under(header, row).over(facts)))
    return tables


def _fill_down(body: list[Row], column: int, side: int) -> list[Row]:
    """A round's label may be written once, or in a merged cell, for all of its players' rows."""
    filled = [Row(row.number, list(row.texts), row.sheet) for row in body]
    for above, row in pairwise(filled):
        follows = row.number == above.number + 1 and is_name(above.text(side))
        if follows and is_name(row.text(side)) and not row.text(column):
            row.texts.extend([""] * (column + 1 - len(row.texts)))
            row.texts[column] = above.text(column)
    return filled


def _holds_scores(column: Column, side: int) -> bool:
    if column.heading.kind in ("a_round", "a_match", "day", "number", "total", "points"):
        return True
    numbers = sum(map(is_near_number, column.texts))
    return column.index > side and 2 * numbers >= len(column.texts) > 0


def _line(heading: Cell, cells: list[Cell]) -> Line:
    line = read_line([("date" if is_year(heading.text) else "round", "", heading)], cells)
    return replace(line, role="unlabelled") if line.role == "text" else line


def _settle_lone_score(lines: list[Line], top: Row) -> None:
    """With no rounds, a Score is the total, and numbers that don't add up to it are asides."""
    others = [line for line in lines if line.role == "unknown"]
    scores = [line for line in lines if line.role not in ("aside", "unknown")]
    if len(scores) != 1 or scores[0].role not in ("unlabelled", "total"):
        return
    if others:
        by_player = zip(scores[0].values, *(line.values for line in others), strict=True)
        adds_up = any(total in (sum(filter(None, rest)), rest[-1]) for total, *rest in by_player)
        if adds_up or len(others) > 2 or not top.text(scores[0].cells[0].column):
            return
    scores[0].role = "total"
    for line in others:
        line.role = "aside"


def _beside_players(row: Row, body: list[Row], side: int) -> tuple[Numbers, list[Numbers]]:
    """A row's numbers, and each player's in the same columns."""
    players = [other for other in body if is_name(other.text(side))]
    columns = range(side + 1, len(row.texts))
    return [row.value(c) for c in columns], [[p.value(c) for c in columns] for p in players]


def _groups(
    top: Row, body: list[Row], about: list[Column], key: list[int], report: Report
) -> list[tuple[Facts, list[Row]]]:
    """The players' rows of each match, which ends where its facts change or a key comes again."""
    groups: list[tuple[Facts, list[Row]]] = []
    rows: list[Row] = []  # of the last group
    seen: set[tuple[str, ...]] = set()
    caption = Facts()
    heading_names = _names_like_headings(body, key[0], report)
    for above, row, following in zip([top, *body], body, [*body[1:], None], strict=False):
        name = row.cell(key[0])
        if is_fact_row(row) or not (row.numbers or _is_listed(row, name, above)):
            caption = caption.over(caption_facts([row]))
        elif not name.text or (is_heading(name.text) and name.text not in heading_names):
            _pass_over(row, name, rows, report)
        else:
            found = caption
            for column in about:
                found = fact(column.kind, row.cell(column.index), column.heading.text).over(found)
            mark = tuple(name_key(row.text(column)) for column in key)
            restarts = mark in seen and (len(key) > 1 or _starts_again(name, rows, following))
            if not groups or restarts or caption.date or found.differs_from(groups[-1][0]):
                rows, seen = [], set()
                groups.append((found, rows))
            groups[-1] = (groups[-1][0].over(found), rows)
            rows.append(row)
            seen.add(mark)
            caption = Facts()
    return groups


def _names_like_headings(body: list[Row], side: int, report: Report) -> set[str]:
    """Someone called Ronda or Joker is told from a heading by the scores beside the name."""
    names = set()
    for index, row in enumerate(body):
        name = row.text(side)
        if is_heading(name) and name not in names and len(row.numbers) > 1:
            near = body[max(index - MOST_PLAYERS, 0) : index + MOST_PLAYERS]
            if is_a_player(name, *_beside_players(row, near, side)):
                names.add(name)
                report.say(f"{quoted(name)} was read as a player's name.")
    return names


def _starts_again(name: Cell, rows: list[Row], following: Row | None) -> bool:
    """Whether a name seen before opens a new match, rather than being at the table twice."""
    if name.row > rows[-1].number + 1 or len(rows) > 2:
        return True
    names = {name_key(row.text(name.column)) for row in rows}
    return following is not None and name_key(following.text(name.column)) in names


def _is_listed(row: Row, name: Cell, above: Row) -> bool:
    """Whether a row with no numbers is still a player's, who sat out or has botched scores."""
    others = [text for text in row.texts[name.column + 1 :] if text]
    if not is_name(name.text):
        return False
    if others and (all(map(means_nothing, others)) or any(map(is_near_number, others))):
        return True
    if row.number > above.number + 1:
        return False
    return len(row.texts) == len(above.texts) if others else len(name.text.split()) < 3


def _pass_over(row: Row, name: Cell, above: list[Row], report: Report) -> None:
    """A row such as Cards dealt, or each round's sum, is no player's. Other scores need a name."""
    if name.text:
        summed = name.kind in ("total", "subtotal") and not may_be_a_name(name.text)
        plain = summed or are_bookkeeping(*_beside_players(row, above, name.column))
        sentence = f"The numbers beside {quoted(name.text)} were not read as scores."
        report.tell(sentence, warn=not plain)
        return
    for cell in row.filled():
        number = number_in(cell.text)
        added = sum(other.value(cell.column) or 0 for other in above)
        if cell.column > name.column and number not in (None, added):
            raise bad_cell(cell, f"but no player is named beside it, in {name.place}.")


def _pivot(rows: list[Row], side: int, label: int, points: int, facts: Facts) -> Table:
    """The table that rows of a round, a player and their points make."""
    names: dict[str, Cell] = {}
    rounds: dict[str, dict[str, Row]] = {}
    for row in rows:
        names.setdefault(name_key(row.text(side)), row.cell(side))
        key = str(row.cell(label).round or name_key(row.text(label)))
        rounds.setdefault(key, {})[name_key(row.text(side))] = row
    lines = []
    for hands in rounds.values():
        first = next(iter(hands.values()))
        blank = first.cell(points)._replace(text="")
        cells = [hands[name].cell(points) if name in hands else blank for name in names]
        lines.append(_line(first.cell(label), cells))
    return Table(list(names.values()), lines, facts)

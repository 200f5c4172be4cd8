"""Reading a table with the players down the side: a row a player, or a row a score."""

import re
from dataclasses import replace

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.dates import is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Row, column_texts, width
from referee.exchange.spreadsheets.cells.labels import (
    Kind,
    is_heading,
    kind_of,
    may_be_a_name,
    round_number,
)
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import is_near_number, means_nothing, number_in
from referee.exchange.spreadsheets.layout.blocks import count_numbers, is_fact_row, is_name
from referee.exchange.spreadsheets.layout.headed_numbers import are_bookkeeping, are_scores
from referee.exchange.spreadsheets.layout.tables import (
    FACT_HEADINGS,
    Facts,
    Line,
    Table,
    caption_facts,
    fact,
    facts_under,
    read_line,
)
from referee.rules.model.setting_tables import MOST_PLAYERS
from referee.scoring.names import name_key

_Group = tuple[Facts, list[Row]]
_SEAT = re.compile(r"(?:player|name) ?\d+", re.IGNORECASE)
_PLACE = re.compile(
    r"winner|runner[ -]up|loser|(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|last)"
    r"(?: place)?",
    re.IGNORECASE,
)


def read_down(header: Row | None, body: list[Row], facts: Facts, report: Report) -> list[Table]:
    top = header or Row(0, [])
    scored = [row for row in body if count_numbers(row) and not is_fact_row(row)]
    kinds = [_kind(top.text(c), column_texts(scored, c)) for c in range(width([top, *scored]))]
    side = _names_column(top, scored, kinds)
    if side is None:
        return []
    about = [c for c, kind in enumerate(kinds) if kind in FACT_HEADINGS and c != side]
    rest = [c for c in range(len(kinds)) if c != side and c not in about]
    points = [c for c in rest if kinds[c] == "points"]
    rounds = [c for c in rest if kinds[c] in ("round", "contract")]
    if points and rounds:
        body = _fill_down(body, rounds[0], side)
        by_score = _groups(top, body, kinds, about, [side, rounds[0]], report)
        return [
            _pivot(rows, side, rounds[0], points[0], found.over(facts)) for found, rows in by_score
        ]
    columns = [c for c in rest if _holds_scores(top.text(c), column_texts(scored, c), c > side)]
    tables = []
    for found, rows in _groups(top, body, kinds, about, [side], report) if columns else []:
        lines = [_line(top.cell(c), [row.cell(c) for row in rows]) for c in columns]
        _settle_lone_score(lines, top)
        names = [row.cell(side) for row in rows]
        tables.append(Table(names, lines, found.over(facts), headed=header is not None))
    return tables


def read_pairs(header: Row, body: list[Row], facts: Facts) -> list[Table]:
    """A match a row, under headings such as `Player 1, Score 1` or `Winner, Score, 2nd, Score`."""
    by_round = any(kind_of(text) in ("round", "contract") for text in header.texts)
    seats = [
        column
        for column, text in enumerate(header.texts)
        if (_SEAT.fullmatch(text) or (_PLACE.fullmatch(text) and not by_round))
        and kind_of(header.text(column + 1)) in ("points", "total")
        and any(map(is_name, column_texts(body, column)))
    ]
    tables = []
    for row in filter(count_numbers, body if len(seats) > 1 else []):
        found = facts_under(header, row)
        if taken := [seat for seat in seats if row.text(seat) or row.text(seat + 1)]:
            totals = Line([row.cell(seat + 1) for seat in taken], "total")
            tables.append(Table([row.cell(seat) for seat in taken], [totals], found.over(facts)))
    return tables


def _fill_down(body: list[Row], column: int, side: int) -> list[Row]:
    """A round's label may be written once, or in a merged cell, for all of its players' rows."""
    filled: list[Row] = []
    for row in body:
        above = filled[-1] if filled else None
        follows = above and row.number == above.number + 1 and is_name(above.text(side))
        if above and follows and is_name(row.text(side)) and not row.text(column):
            texts = [row.text(c) for c in range(max(len(row.texts), column + 1))]
            texts[column] = above.text(column)
            filled.append(replace(row, texts=texts))
        else:
            filled.append(row)
    return filled


def _kind(heading: str, texts: list[str]) -> Kind:
    if not is_heading(heading) and texts:
        if all(kind_of(text) == "day" for text in texts):
            return "date"
        if all(kind_of(text) == "a_match" for text in texts):
            return "match"
    return kind_of(heading)


def _names_column(top: Row, rows: list[Row], kinds: list[Kind]) -> int | None:
    """The column headed Player, or else the first with names in it."""
    named = [
        column
        for column in range(len(kinds))
        if 2 * sum(map(is_name, column_texts(rows, column))) >= max(len(rows), 1)
    ]
    return min(named, key=lambda c: (kinds[c] != "player", is_heading(top.text(c))), default=None)


def _holds_scores(heading: str, texts: list[str], after_names: bool) -> bool:
    if kind_of(heading) in ("a_round", "a_match", "day", "number", "total", "points"):
        return True
    return after_names and bool(texts) and 2 * sum(map(is_near_number, texts)) >= len(texts)


def _line(heading: Cell, cells: list[Cell]) -> Line:
    line = read_line([("date" if is_year(heading.text) else "round", "", heading)], cells)
    return replace(line, role="unlabelled") if line.role == "text" else line


def _settle_lone_score(lines: list[Line], top: Row) -> None:
    """With no rounds, a Score is the total, and numbers that don't add up to it are asides."""
    counted = [line for line in lines if line.role != "aside"]
    others = [line for line in counted if line.role == "unknown"]
    scores = [line for line in counted if line.role != "unknown"]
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


def _beside_players(
    row: Row, body: list[Row], side: int
) -> tuple[list[int | None], list[list[int | None]]]:
    """A row's number in each column, and the players' scores in that column."""
    players = [other for other in body if is_name(other.text(side))]
    columns = range(side + 1, len(row.texts))
    mine = [number_in(row.text(column)) for column in columns]
    return mine, [[number_in(other.text(column)) for other in players] for column in columns]


def _groups(
    top: Row, body: list[Row], kinds: list[Kind], about: list[int], key: list[int], report: Report
) -> list[_Group]:
    """The players' rows of each match, which ends where its facts change or a key comes again."""
    groups: list[_Group] = []
    seen: set[tuple[str, ...]] = set()
    caption = Facts()
    heading_names = _names_like_headings(body, key[0], report)
    for above, row, following in zip([top, *body], body, [*body[1:], None], strict=False):
        name = row.cell(key[0])
        if is_fact_row(row) or not (count_numbers(row) or _is_listed(row, name, above)):
            caption = caption.over(caption_facts([row]))
        elif not name.text or (is_heading(name.text) and name.text not in heading_names):
            _pass_over(row, name, groups, report)
        else:
            found = caption
            for column in about:
                found = fact(kinds[column], row.cell(column), top.text(column)).over(found)
            mark = tuple(name_key(row.text(column)) for column in key)
            restarts = mark in seen and (
                len(key) > 1 or _starts_again(name, groups[-1][1], following)
            )
            if not groups or restarts or caption.date or found.differs_from(groups[-1][0]):
                groups.append((found, []))
                seen.clear()
            groups[-1] = (groups[-1][0].over(found), groups[-1][1])
            groups[-1][1].append(row)
            seen.add(mark)
            caption = Facts()
    return groups


def _names_like_headings(body: list[Row], side: int, report: Report) -> set[str]:
    """Someone called Ronda or Joker is told from a heading by the scores beside the name."""
    names = set()
    for index, row in enumerate(body):
        name = row.text(side)
        if is_heading(name) and name not in names and count_numbers(row) > 1:
            near = body[max(index - MOST_PLAYERS, 0) : index + MOST_PLAYERS]
            if are_scores(name, *_beside_players(row, near, side)):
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


def _pass_over(row: Row, name: Cell, groups: list[_Group], report: Report) -> None:
    """A row such as Cards dealt, or each round's sum, is no player's. Other scores need a name."""
    above = groups[-1][1] if groups else []
    if name.text:
        summed = kind_of(name.text) in ("total", "subtotal") and not may_be_a_name(name.text)
        plain = summed or are_bookkeeping(*_beside_players(row, above, name.column))
        tell = report.say if plain else report.warn
        tell(f"The numbers beside {quoted(name.text)} were not read as scores.")
        return
    for cell in row.filled():
        number = number_in(cell.text)
        added = sum(number_in(other.text(cell.column)) or 0 for other in above)
        if cell.column > name.column and number not in (None, added):
            raise bad_cell(cell, f"but no player is named beside it, in {name.place}.")


def _pivot(rows: list[Row], side: int, label: int, points: int, facts: Facts) -> Table:
    """The table that rows of a round, a player and their points make."""
    names: dict[str, Cell] = {}
    rounds: dict[str, dict[str, Row]] = {}
    for row in rows:
        names.setdefault(name_key(row.text(side)), row.cell(side))
        key = str(round_number(row.text(label)) or name_key(row.text(label)))
        rounds.setdefault(key, {})[name_key(row.text(side))] = row
    lines = []
    for hands in rounds.values():
        first = next(iter(hands.values()))
        blank = first.cell(points)._replace(text="")
        cells = [hands[name].cell(points) if name in hands else blank for name in names]
        lines.append(_line(first.cell(label), cells))
    return Table(list(names.values()), lines, facts)

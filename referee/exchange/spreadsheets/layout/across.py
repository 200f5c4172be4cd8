"""Reading a table with the players across the top.

A column's kind is `player` for scores, `name` for words of no known use, or else its heading's.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.dates import date_in, is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row, width
from referee.exchange.spreadsheets.cells.labels import Kind, is_heading, is_name, kind_of
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import may_be_a_score, means_nothing, means_went_out
from referee.exchange.spreadsheets.layout.blocks import is_subheader
from referee.exchange.spreadsheets.layout.facts import Facts, caption_facts, is_fact_row
from referee.exchange.spreadsheets.layout.patterns import (
    are_bookkeeping,
    are_cards_dealt,
    counts_up,
    is_a_player,
    steps,
)
from referee.exchange.spreadsheets.layout.tables import Line, Table, read_line
from referee.scoring.names import name_key

_NOT_SCORES = ("aside", "bonus", "note", "title", "total", "points")
_BY_CONTENT: dict[Kind, Kind] = {"day": "date", "a_match": "match", "a_round": "round"}


def read_across(header: Row, body: list[Row], facts: Facts, report: Report) -> list[Table]:
    """The table, unless fewer than two of its columns are players'."""
    subheader = body[0] if body and is_subheader(body[0]) else None
    body = body[1:] if subheader else body
    scored = [row for row in body if row.numbers and not is_fact_row(row)]
    columns = [Column(c, scored) for c in _headings(header, subheader, width([header, *body]))]
    numbered = any(column.heading.kind == "round" for column in columns)
    for column in columns:
        column.kind = _kind(column, numbered)
    _find_more_players(columns, report)
    _drop_side_columns(columns)
    if len(_players(columns)) < 2:
        return []
    _settle_numbers(columns, report)
    _settle_words(columns, report)
    _settle_round_columns(columns)
    players = [column.heading for column in _players(columns)]
    labels = [(use, c.heading) for c in columns if (use := _label_kind(c, players[0].column))]
    lines: list[Line] = []
    for previous, row in pairwise([header, *body]):
        line = read_line(
            [(use, heading.text, row.cell(heading.column)) for use, heading in labels],
            [row.cell(player.column) for player in players],
        )
        if _is_words(line, row, players):
            line.role, line.facts = "text", caption_facts([row])
        elif line.role == "text":
            line.role = "unlabelled"
        line.after_gap = row.number > previous.number + 1
        lines.append(line)
    return [Table(players, lines, facts.over(_header_facts(header, players)))]


def _players(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.kind == "player"]


def _header_facts(header: Row, players: list[Cell]) -> Facts:
    """A date or a title in the header's corner, or a date to the right of the names."""
    corner = [
        text if kind_of(text) in ("day", "a_match") or (is_name(text) and " " in text) else ""
        for text in header.texts[: players[0].column]
    ]
    dates = (c for c in header.filled() if c.column > players[-1].column and c.kind == "day")
    return caption_facts([replace(header, texts=corner)]).over(Facts(date=next(dates, None)))


def _label_kind(column: Column, first_player: int) -> Kind | None:
    """The heading under which a column labels its rows. Words after the scores are asides."""
    trailing = column.kind == "name" and column.index > first_player
    if column.kind in ("player", "blank") or (trailing and column.numbers):
        return None
    return "aside" if trailing or column.kind in ("total", "subtotal", "points") else column.kind


def _is_words(line: Line, row: Row, players: list[Cell]) -> bool:
    """Whether a row is a caption or a remark. Words under every name may be botched scores."""
    lone_text = line.role != "round" and len(row.filled()) == 1 and not any(line.values)
    if lone_text or is_fact_row(row):
        return True
    if line.role != "text":
        return False
    names = {name_key(player.text) for player in players}
    botched = all(is_name(cell.text) and name_key(cell.text) not in names for cell in line.cells)
    return not botched or any(is_heading(text) for text in row.texts)


def _headings(header: Row, subheader: Row | None, columns: int) -> list[Cell]:
    """One heading a column. Where a name spans several columns, it goes to the one for points."""
    cells = [header.cell(column) for column in range(columns)]
    if subheader:
        under = [subheader.kind(column) for column in range(columns)]
        for column, cell in enumerate(cells):
            if not cell.text or (column and cell.text == header.text(column - 1)):
                cells[column] = subheader.cell(column)
                before = cells[column - 1]
                wrong_half = column and under[column - 1] in ("aside", "total", "subtotal")
                if wrong_half and is_name(before.text) and under[column] in ("points", "round"):
                    cells[column - 1] = subheader.cell(column - 1)
                    cells[column] = before._replace(column=column)
    parts = [_owner_and_heading(c.text) if is_name(c.text) else (c.text, None) for c in cells]
    with_points = {name_key(owner) for owner, kind in parts if kind in (None, "points")}
    for column, (owner, kind) in enumerate(parts):
        extra = kind not in (None, "points") and name_key(owner) in with_points
        if kind:
            cells[column] = cells[column]._replace(text="Subtotal" if extra else owner)
    return cells


def _owner_and_heading(text: str) -> tuple[str, Kind | None]:
    """`Ann` and `total` for `Ann's total`; a plain name has no heading."""
    found = re.fullmatch(r"(.{1,80}?)(?:['’]s)?[ _(-]+((?:running )?\w+)\)?", text, re.IGNORECASE)
    kind = kind_of(found[2]) if found else None
    if found and (kind in ("total", "subtotal", "points") or found[2].lower() == "buys"):
        return found[1], kind
    return text, None


def _kind(column: Column, numbered: bool) -> Kind:
    """What a column is for, by its heading or else by what it holds."""
    heading, texts = column.heading.text, column.texts
    kind = kind_of(heading)
    if is_heading(heading) and kind != "player":
        return kind
    named = kind == "name" or (kind == "number" and not counts_up(column.numbers))
    if all(map(means_nothing, texts)):
        return "player" if named else "blank"
    commonest = Counter(map(kind_of, texts)).most_common(1)[0][0]
    if commonest in _BY_CONTENT:
        return _BY_CONTENT[commonest]
    if all(map(date_in, texts)) or (not heading and all(map(is_year, texts))):
        return "date"
    if counts_up(column.numbers) and (not named or (len(texts) > 2 and not numbered)):
        return "round"
    scored = 2 * sum(map(may_be_a_score, texts)) >= len(texts)
    only_marks = all(map(means_went_out, texts))
    return "player" if (named or kind == "a_round") and scored and not only_marks else "name"


def _find_more_players(columns: list[Column], report: Report) -> None:
    """Someone called Ronda or Joker is told from a heading by the scores under the name."""
    if not any(player.texts for player in _players(columns)):
        return
    for column in columns:
        heading = column.heading.text
        settled = column.kind == "player" or counts_up(column.numbers) or not heading
        if settled or _is_subtotal(column, columns):
            continue
        if is_a_player(heading, column.values, [p.values for p in _players(columns)]):
            column.kind = "player"
            report.say(f"{quoted(heading)} was read as a player's name.")


def _drop_side_columns(columns: list[Column]) -> None:
    """One heading that follows every name, such as `B` for buys, is no player's."""
    players = _players(columns)
    names, sides = players[::2], players[1::2]
    headings = {name_key(column.heading.text) for column in sides}
    apart = len({name_key(column.heading.text) for column in players}) == len(names) + 1
    if len(names) == len(sides) > 1 and len(headings) == 1 and apart:
        for column in sides:
            column.kind = "subtotal" if _is_running_total(column) else "aside"


def _is_subtotal(column: Column, columns: list[Column]) -> bool:
    """Whether a column is one of those that keep a running total beside each player."""
    repeated = sum(other.heading.text == column.heading.text for other in columns) > 1
    return column.kind in ("total", "subtotal") and (repeated or _is_running_total(column))


def _settle_numbers(columns: list[Column], report: Report) -> None:
    """Account for every column of numbers that is not plainly a player's."""
    seats = [player.index for player in _players(columns) if player.texts]
    for column in (column for column in columns if column.numbers and seats):
        heading = quoted(column.heading.text)
        if column.kind == "round" and is_name(column.heading.text):
            report.say(f"The numbers under {heading} were taken for the rounds.")
        elif column.kind in _NOT_SCORES or (column.kind == "round" and column.index > seats[0]):
            plain = column.kind != "bonus" and (
                counts_up(column.numbers)
                or _is_subtotal(column, columns)
                or are_bookkeeping(column.values, [p.values for p in _players(columns)])
            )
            report.tell(f"The numbers under {heading} were not read as scores.", warn=not plain)
        elif column.kind == "player":
            _check_player(column, columns, seats, report)
        elif column.kind == "name":
            _settle_unknown(column, seats, report)


def _check_player(column: Column, columns: list[Column], seats: list[int], report: Report) -> None:
    """Numbers under a name may yet be a running total, or the cards dealt."""
    name, numbers = column.heading.text, column.numbers
    others = [columns[seat].numbers for seat in seats[1:]]
    others_fall = len(others) > 1 and all(theirs != sorted(theirs) for theirs in others)
    rises = set(steps(numbers[:-1], numbers[1:]))
    twin = name_key(name) == name_key(columns[column.index - 1].heading.text)
    if twin and _is_running_total(column):
        column.kind = "subtotal"
    elif len(numbers) > 4 and column.index == seats[0] and are_cards_dealt(numbers) and others_fall:
        column.kind = "aside"
        report.warn(f"{quoted(name)} was taken for the cards dealt, not a player.")
    elif len(numbers) > 4 and len(rises) == 1 and min(rises) > 0:
        report.warn(
            f"{quoted(name)} was read as a player, though those numbers go up "
            "by the same amount in every round. Remove the column if it is not one."
        )


def _settle_unknown(column: Column, seats: list[int], report: Report) -> None:
    """Numbers whose heading tells nothing are judged by where they stand."""
    index, heading, numbers = column.index, column.heading, column.numbers
    if heading.text and seats[0] < index < seats[-1]:
        column.kind = "player"
    elif index - 1 in seats and _is_running_total(column):
        column.kind = "subtotal"
    elif index < seats[0] and numbers[0] == 1:
        column.kind = "round"
    elif index < seats[0] and (counts_up(numbers, 0) or are_cards_dealt(numbers)):
        column.kind = "aside"
    elif _is_unnamed_player(column, seats):
        first = next(row.cell(index) for row in column.rows if row.kind(index) == "number")
        raise bad_cell(first, f"but no player is named above it, in {heading.place}.")
    else:
        report.warn(f"The numbers under {heading.place} were not read: they are no player's.")


def _settle_words(columns: list[Column], report: Report) -> None:
    """Words under an unknown heading, among the players, are scores that can't be read."""
    players = _players(columns)
    names = {name_key(column.heading.text) for column in players}
    rows = max(len(column.texts) for column in players)
    for column in columns[players[0].index :]:
        if column.kind != "name" or not is_name(column.heading.text) or column.numbers:
            continue
        full = len(column.texts) >= rows and not names & set(map(name_key, column.texts))
        if full and column.index < players[-1].index:
            column.kind = "player"
        else:
            name, word = quoted(column.heading.text), quoted(column.texts[0])
            sentence = f"The column {name} was not read: it holds words, such as {word}."
            report.tell(sentence, warn=full and rows < 3)


def _is_unnamed_player(column: Column, seats: list[int]) -> bool:
    if column.heading.text or not seats[0] - 1 <= column.index <= seats[-1] + 1:
        return False
    sums = (sum(row.value(seat) or 0 for seat in seats) for row in column.rows)
    adds_up = all(value in (None, total) for value, total in zip(column.values, sums, strict=True))
    return not adds_up and 2 * len(column.numbers) > len(column.texts)


def _is_running_total(column: Column) -> bool:
    """Whether a column keeps the running total of the one before it, a few slips aside."""
    total = slips = added = 0
    for row in column.rows:
        points, shown = row.value(column.index - 1) or 0, row.value(column.index)
        slips += shown not in (None, total + points, points, total)
        added += shown == total + points
        total = total + points if shown is None else shown
    return column.index > 0 and added > 2 * slips


def _settle_round_columns(columns: list[Column]) -> None:
    """Only one column numbers the rounds. Another may number the matches, or count the cards."""
    rounds = [column for column in columns if column.kind == "round" and column.numbers]
    counting = [column for column in rounds if counts_up(column.numbers)]
    best = min(counting, key=lambda column: max(column.numbers), default=None)
    for column in rounds:
        if best and column is not best:
            column.kind = "match" if column.numbers[:2] == [1, 1] else "aside"
        elif 1 not in column.numbers and column.numbers != sorted(set(column.numbers)):
            column.kind = "contract"

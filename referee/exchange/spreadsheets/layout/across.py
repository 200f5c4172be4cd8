"""Reading a table with the players across the top."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.dates import date_in, is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Row, column_texts, width
from referee.exchange.spreadsheets.cells.labels import (
    Kind,
    counts_up,
    is_heading,
    kind_of,
    owner_and_heading,
)
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import (
    is_ditto,
    is_near_number,
    means_nothing,
    means_went_out,
    number_in,
)
from referee.exchange.spreadsheets.layout.blocks import is_fact_row, is_name, is_subheader
from referee.exchange.spreadsheets.layout.headed_numbers import (
    CARDS_DEALT,
    are_bookkeeping,
    are_scores,
)
from referee.exchange.spreadsheets.layout.tables import (
    Facts,
    Line,
    Table,
    as_text,
    caption_facts,
    read_line,
)
from referee.scoring.names import name_key

_NOT_SCORES = ("aside", "bonus", "note", "title", "total", "points")
_BY_CONTENT: dict[Kind, Kind] = {"day": "date", "a_match": "match", "a_round": "round"}


@dataclass
class _Column:
    """`kind` is `player` for scores, `name` for words of no known use, or else its heading's."""

    heading: Cell
    texts: list[str]
    kind: Kind = "name"

    @property
    def numbers(self) -> list[int]:
        return [number for text in self.texts if (number := number_in(text)) is not None]


def read_across(header: Row, body: list[Row], facts: Facts, report: Report) -> Table | None:
    """The table, or `None` if fewer than two of its columns are players'."""
    subheader = body[0] if body and is_subheader(body[0]) else None
    body = body[1:] if subheader else body
    scored = [row for row in body if _is_scored(row)]
    headings = _headings(header, subheader, width([header, *body]))
    columns = [_Column(cell, column_texts(scored, cell.column)) for cell in headings]
    numbered = any(kind_of(cell.text) == "round" for cell in headings)
    for column in columns:
        column.kind = _kind(column, numbered)
    _find_more_players(columns, scored, report)
    _drop_side_columns(columns, scored)
    if sum(column.kind == "player" for column in columns) < 2:
        return None
    _settle_doubtful(columns, scored, report)
    _settle_words(columns, report)
    _settle_round_columns(columns)
    players = [column.heading for column in columns if column.kind == "player"]
    labels = [
        column
        for column in columns
        if column.kind not in ("player", "blank")
        and (
            column.kind != "name" or column.heading.column < players[0].column or not column.numbers
        )
    ]
    lines: list[Line] = []
    for previous, row in zip([header, *body], body, strict=False):
        line = read_line(
            [(_use(c, players), c.heading.text, row.cell(c.heading.column)) for c in labels],
            [row.cell(player.column) for player in players],
        )
        if _is_words(line, row, players):
            line = as_text(line, row)
        elif line.role == "text":
            line.role = "unlabelled"
        line.after_gap = row.number > previous.number + 1
        lines.append(line)
    corner = [text if _is_caption(text) else "" for text in header.texts[: players[0].column]]
    facts = facts.over(caption_facts([replace(header, texts=corner)]))
    return Table(players, lines, facts.over(_date_beside(header, players[-1].column)))


def _date_beside(header: Row, last_player: int) -> Facts:
    """A date in the header's own row, to the right of the names."""
    beside = (cell for cell in header.filled() if cell.column > last_player)
    return Facts(date=next((cell for cell in beside if kind_of(cell.text) == "day"), None))


def _is_caption(corner: str) -> bool:
    """A date or a title in the header's corner, rather than a heading that we don't know."""
    return kind_of(corner) in ("day", "a_match") or (is_name(corner) and " " in corner)


def _is_scored(row: Row) -> bool:
    return any(kind_of(text) == "number" for text in row.texts) and not is_fact_row(row)


def _use(column: _Column, players: list[Cell]) -> Kind:
    """Words to the right of the scores, and columns such as Total, label nothing."""
    trailing = column.kind == "name" and column.heading.column > players[0].column
    return "aside" if trailing or column.kind in ("total", "subtotal", "points") else column.kind


def _is_words(line: Line, row: Row, players: list[Cell]) -> bool:
    """Whether a row is a caption or a remark. Words under every name may be botched scores."""
    if is_fact_row(row) or (
        line.role != "round" and len(row.filled()) == 1 and not any(line.values)
    ):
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
        under = [kind_of(subheader.text(column)) for column in range(columns)]
        for column, cell in enumerate(cells):
            if not cell.text or (column and cell.text == header.text(column - 1)):
                cells[column] = subheader.cell(column)
                before = cells[column - 1]
                wrong_half = column and under[column - 1] in ("aside", "total", "subtotal")
                if wrong_half and is_name(before.text) and under[column] in ("points", "round"):
                    cells[column - 1] = subheader.cell(column - 1)
                    cells[column] = before._replace(column=column)
    parts = [owner_and_heading(c.text) if is_name(c.text) else (c.text, None) for c in cells]
    with_points = {name_key(owner) for owner, kind in parts if kind in (None, "points")}
    for column, (owner, kind) in enumerate(parts):
        extra = kind not in (None, "points") and name_key(owner) in with_points
        if kind:
            cells[column] = cells[column]._replace(text="Subtotal" if extra else owner)
    return cells


def _kind(column: _Column, numbered: bool) -> Kind:
    """What a column is for, by its heading or else by what it holds."""
    heading, texts = column.heading.text, column.texts
    kind = kind_of(heading)
    if is_heading(heading) and kind != "player":
        return kind
    named = kind == "name" or (kind == "number" and not counts_up(texts))
    if all(map(means_nothing, texts)):
        return "player" if named else "blank"
    commonest = Counter(map(kind_of, texts)).most_common(1)[0][0]
    if commonest in _BY_CONTENT:
        return _BY_CONTENT[commonest]
    if all(map(date_in, texts)) or (not heading and all(map(is_year, texts))):
        return "date"
    if counts_up(texts) and (not named or (len(texts) > 2 and not numbered)):
        return "round"
    scores = sum(is_near_number(text) or means_went_out(text) or is_ditto(text) for text in texts)
    if (named or kind == "a_round") and 2 * scores >= len(texts) and not _only_marks(texts):
        return "player"
    return "name"


def _only_marks(texts: list[str]) -> bool:
    return all(map(means_went_out, texts))


def _beside_players(
    columns: list[_Column], index: int, rows: list[Row]
) -> tuple[list[int | None], list[list[int | None]]]:
    """A column's number in each row, and the players' scores in that row."""
    seats = [c.heading.column for c in columns if c.kind == "player" and c.texts]
    mine = [number_in(row.text(index)) for row in rows]
    return mine, [[number_in(row.text(seat)) for seat in seats] for row in rows]


def _find_more_players(columns: list[_Column], rows: list[Row], report: Report) -> None:
    """Someone called Ronda or Joker is told from a heading by the scores under the name."""
    if not any(column.kind == "player" and column.texts for column in columns):
        return
    for index, column in enumerate(columns):
        heading = column.heading.text
        if column.kind == "player" or not heading or counts_up(column.texts):
            continue
        if _is_subtotal(columns, index, rows):
            continue
        if are_scores(heading, *_beside_players(columns, index, rows)):
            column.kind = "player"
            report.say(f"{quoted(heading)} was read as a player's name.")


def _drop_side_columns(columns: list[_Column], rows: list[Row]) -> None:
    """One heading that follows every name, such as `B` for buys, is no player's."""
    players = [column for column in columns if column.kind == "player"]
    names, sides = players[::2], players[1::2]
    headings = {name_key(column.heading.text) for column in sides}
    apart = len({name_key(column.heading.text) for column in players}) == len(names) + 1
    if len(names) == len(sides) > 1 and len(headings) == 1 and apart:
        for column in sides:
            column.kind = "subtotal" if _runs_beside(rows, column.heading.column) else "aside"


def _is_subtotal(columns: list[_Column], index: int, rows: list[Row]) -> bool:
    """Whether a column is one of those that keep a running total beside each player."""
    column = columns[index]
    repeated = sum(other.heading.text == column.heading.text for other in columns) > 1
    return column.kind in ("total", "subtotal") and (
        repeated or (index > 0 and _runs_beside(rows, index))
    )


def _settle_doubtful(columns: list[_Column], rows: list[Row], report: Report) -> None:
    """Account for every column of numbers that is not plainly a player's."""
    seats = [c.heading.column for c in columns if c.kind == "player" and c.texts]
    for index, column in enumerate(columns):
        heading, numbers = column.heading, column.numbers
        if not numbers or not seats:
            continue
        dealt = numbers == sorted(numbers) and all(number in CARDS_DEALT for number in numbers)
        if column.kind == "round" and is_name(heading.text):
            report.say(f"The numbers under {quoted(heading.text)} were taken for the rounds.")
        elif column.kind in _NOT_SCORES or (column.kind == "round" and index > seats[0]):
            plain = column.kind != "bonus" and (
                counts_up(column.texts)
                or _is_subtotal(columns, index, rows)
                or are_bookkeeping(*_beside_players(columns, index, rows))
            )
            tell = report.say if plain else report.warn
            tell(f"The numbers under {quoted(heading.text)} were not read as scores.")
        elif column.kind == "player":
            twin = index and name_key(heading.text) == name_key(columns[index - 1].heading.text)
            if twin and _runs_beside(rows, index):
                column.kind = "subtotal"
            elif index == seats[0] and dealt and len(numbers) > 4 and _others_fall(columns, seats):
                column.kind = "aside"
                report.warn(f"{quoted(heading.text)} was taken for the cards dealt, not a player.")
            elif _climbs_evenly(numbers):
                report.warn(
                    f"{quoted(heading.text)} was read as a player, though those numbers go up "
                    "by the same amount in every round. Remove the column if it is not one."
                )
        elif column.kind != "name":
            continue
        elif heading.text and seats[0] < index < seats[-1]:
            column.kind = "player"
        elif index - 1 in seats and _runs_beside(rows, index):
            column.kind = "subtotal"
        elif index < seats[0] and (numbers[0] == 1 or counts_up(column.texts, 0)):
            column.kind = "round" if numbers[0] else "aside"
        elif index < seats[0] and dealt:
            column.kind = "aside"
        elif _is_unnamed_player(column, seats, rows):
            first = next(row for row in rows if kind_of(row.text(index)) == "number")
            raise bad_cell(
                first.cell(index), f"but no player is named above it, in {heading.place}."
            )
        else:
            report.warn(f"The numbers under {heading.place} were not read: they are no player's.")


def _climbs_evenly(numbers: list[int]) -> bool:
    steps = {now - last for last, now in pairwise(numbers)}
    return len(numbers) > 4 and len(steps) == 1 and min(steps) > 0


def _others_fall(columns: list[_Column], seats: list[int]) -> bool:
    """Whether two or more players follow the first, and theirs are not running totals."""
    others = [columns[seat].numbers for seat in seats[1:]]
    return len(others) > 1 and all(numbers != sorted(numbers) for numbers in others)


def _settle_words(columns: list[_Column], report: Report) -> None:
    """Words under an unknown heading, among the players, are scores that can't be read."""
    players = [column for column in columns if column.kind == "player"]
    names = {name_key(column.heading.text) for column in players}
    rows = max(len(column.texts) for column in players)
    for column in columns[players[0].heading.column :]:
        if column.kind != "name" or not is_name(column.heading.text) or column.numbers:
            continue
        full = len(column.texts) >= rows and not names & set(map(name_key, column.texts))
        if full and column.heading.column < players[-1].heading.column:
            column.kind = "player"
        else:
            tell = report.warn if full and rows < 3 else report.say
            tell(
                f"The column {quoted(column.heading.text)} was not read: it holds words, "
                f"such as {quoted(column.texts[0])}."
            )


def _is_unnamed_player(column: _Column, seats: list[int], rows: list[Row]) -> bool:
    index = column.heading.column
    if column.heading.text or not seats[0] - 1 <= index <= seats[-1] + 1:
        return False
    sums = all(
        number_in(row.text(index)) in (None, sum(number_in(row.text(s)) or 0 for s in seats))
        for row in rows
    )
    return not sums and 2 * len(column.numbers) > len(column.texts)


def _runs_beside(rows: list[Row], column: int) -> bool:
    """Whether a column keeps the running total of the one before it, a few slips aside."""
    total = slips = added = 0
    for row in rows:
        points, shown = number_in(row.text(column - 1)) or 0, number_in(row.text(column))
        slips += shown not in (None, total + points, points, total)
        added += shown == total + points
        total = total + points if shown is None else shown
    return added > 2 * slips


def _settle_round_columns(columns: list[_Column]) -> None:
    """Only one column numbers the rounds. Another may number the matches, or count the cards."""
    rounds = [column for column in columns if column.kind == "round" and column.numbers]
    counting = [column for column in rounds if counts_up(column.texts)]
    best = min(counting, key=lambda column: max(column.numbers), default=None)
    for column in rounds:
        if best and column is not best:
            column.kind = "match" if column.numbers[:2] == [1, 1] else "aside"
        elif 1 not in column.numbers and column.numbers != sorted(set(column.numbers)):
            column.kind = "contract"

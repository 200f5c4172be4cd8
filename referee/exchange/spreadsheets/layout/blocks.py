"""Finding the tables on a sheet: each header row, the captions above it and the rows below."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from referee.exchange.spreadsheets.cells.dates import is_year
from referee.exchange.spreadsheets.cells.grid import Row, cut_at, width
from referee.exchange.spreadsheets.cells.labels import (
    Kind,
    could_be_a_name,
    is_heading,
    is_name,
    kind_of,
    may_be_a_name,
)
from referee.exchange.spreadsheets.cells.values import is_near_number, means_nothing, means_went_out
from referee.exchange.spreadsheets.layout.facts import is_fact_row
from referee.exchange.spreadsheets.layout.neighbours import only_repeats
from referee.exchange.spreadsheets.layout.patterns import are_contracts, counts_up
from referee.scoring.names import name_key

_LOOK_AHEAD = 8
_SAMPLE = 60
_LISTS = {"player", "total", "points"}


@dataclass
class Block:
    down: bool  # the headings are plainly not the players' names
    header: Row  # with no texts, for a list that has no headings
    captions: list[Row]
    body: list[Row] = field(default_factory=list)
    subheader: Row | None = None

    @property
    def scored(self) -> list[Row]:
        return [row for row in self.body if row.numbers and not is_fact_row(row)]


def is_subheader(row: Row) -> bool:
    """A second row of headings, such as `Score, Total` under each name."""
    texts = [text for text in row.texts if text]
    if len(texts) < 2 or row.numbers:
        return False
    others = [text for text in texts if not is_heading(text) and text[0] not in "(["]
    return not others or (len(others) > 1 and len(set(others)) == 1)


def find_blocks(rows: list[Row]) -> list[Block]:
    """The tables on a sheet. With no headings anywhere, that is a list of names and numbers."""
    if (gap := _gap_between_tables(rows)) is not None:
        return [block for side in cut_at(rows, gap) for block in find_blocks(side)]
    if blocks := _stacked(rows):
        return blocks
    for index, pair in enumerate(pairwise(rows)):
        if all(map(_lists_a_player, pair, (1, 2))):
            return [headless(rows, index)]
    return []


def headless(rows: list[Row], first: int) -> Block:
    """The list that starts at this index."""
    return Block(True, Row(rows[first].number, []), rows[:first], rows[first:])


def _gap_between_tables(rows: list[Row]) -> int | None:
    """An empty column with tables on both sides whose headers are not level."""
    sample = rows[:_SAMPLE]
    used = {column for row in rows for column, text in enumerate(row.texts) if text}
    for gap in [c for c in range(width(sample)) if c not in used and c - 1 in used][:20]:
        left, right = ({b.header.number for b in _stacked(side)} for side in cut_at(sample, gap))
        if left and right and left != right:
            return gap
    return None


def _stacked(rows: list[Row]) -> list[Block]:
    blocks: list[Block] = []
    above: list[Row] = []
    for index, row in enumerate(rows):
        last = blocks[-1] if blocks else None
        below = rows[index + 1 : index + 1 + _LOOK_AHEAD]
        if not _is_header(row, below, last):
            (last.body if last else above).append(row)
        elif not last:
            blocks.append(Block(_heads_rounds(row, below), row, above))
        elif row.mark or last.down or not only_repeats(row, last.header, last.body, below):
            blocks.append(Block(_heads_rounds(row, below), row, _take_captions(last, row)))
    for block in blocks:
        if not block.down and block.body and is_subheader(block.body[0]):
            block.subheader = block.body.pop(0)
    return blocks


def _take_captions(block: Block, header: Row) -> list[Row]:
    """Move the rows of words at a table's end to the next one, but for any that end this one."""
    start = len(block.body)
    while start and _is_caption(block.body[start - 1]):
        start -= 1
    numbers = [row.number for row in block.body[max(start - 1, 0) :]] + [header.number]
    gaps = [i for i, (upper, lower) in enumerate(pairwise(numbers)) if lower > upper + 1]
    if start and gaps:
        hanging = block.body[start : start + gaps[0]]
        if not any(kind_of(text) in ("day", "a_match") for row in hanging for text in row.texts):
            start += gaps[0]
    captions, block.body = block.body[start:], block.body[:start]
    return captions


def _is_caption(row: Row) -> bool:
    first = row.filled()[0].kind
    return is_fact_row(row) or not (row.numbers or first in ("a_round", "aside", "total"))


def _lists_a_player(row: Row, place: int) -> bool:
    """A name and then scores, or this place in a ranking such as `1st, Ann, 148`."""
    cells = row.filled()
    name, *others = cells[1:] if len(cells) == 3 and cells[0].round in (1, place) else cells
    return could_be_a_name(name.text) and any(_is_score(cell.text) for cell in others)


def _is_header(row: Row, below: Sequence[Row], last: Block | None) -> bool:
    """Whether a row heads a table, with the players either in it or down the side."""
    if row.mark not in (None, "start"):
        return row.mark == "headings"
    opening = last.body[:_LOOK_AHEAD] if last else []
    just_opened = not any(other.numbers and not _is_aside(other) for other in opening)
    if last and just_opened and (is_subheader(row) or (last.down and len(opening) < 4)):
        return False
    if _heads_rounds(row, below):
        return True
    names = _name_columns(row, below)
    if len(names) < 2 or (below and _heads_rounds(below[0], below[1:])):
        return False
    named = len(row.numbers) < len(names) or "round" in map(kind_of, row.texts)
    return named and (not last or _has_new_names(row, last)) and _have_scores(names, below)


def _name_columns(row: Row, below: Sequence[Row]) -> list[int]:
    """Beside a lone name, a heading such as Ronda may be the other player."""
    names = [column for column, text in enumerate(row.texts) if is_name(text)]
    if len(names) == 1 and not row.numbers:
        for column in (column for column, text in enumerate(row.texts) if may_be_a_name(text)):
            out = any(r.value(column) == 0 or means_went_out(r.text(column)) for r in below)
            names += [column] * (column > names[0] or out)
    return names


def _have_scores(names: list[int], below: Sequence[Row]) -> bool:
    """Whether two of these columns have scores, before any other row of names."""
    scored: set[int] = set()
    for row in below:
        over = {column for column in names if _is_score(row.text(column))}
        if not over and not is_subheader(row) and sum(map(is_name, row.texts)) > 1:
            break
        scored |= over
    return len(scored) > 1


def _is_score(text: str) -> bool:
    return kind_of(text) in ("number", "name") and is_near_number(text)


def _has_new_names(row: Row, last: Block) -> bool:
    """Whether words under a table are new names, rather than a round that can't be read."""
    header, body, words = last.header, last.body, list(filter(could_be_a_name, row.texts))
    known = set(map(name_key, words)) <= set(map(name_key, header.texts))
    if any(kind_of(text) in ("round", "date") and not may_be_a_name(text) for text in row.texts):
        return True
    if any(is_heading(a) and a == b for a, b in zip(row.texts, header.texts, strict=False)):
        return True
    if sum(not (is_near_number(t) or means_nothing(t) or means_went_out(t)) for t in words) < 2:
        return known
    first = row.filled()[0].kind
    if first in ("aside", "note", "total") and row.filled()[0].text not in header.texts:
        return False
    if not row.numbers and first != "a_round":
        return True
    after_gap = not body or row.number > body[-1].number + 1
    return len(row.numbers) <= 1 and (after_gap or known)


def _heads_rounds(row: Row, below: Sequence[Row]) -> bool:
    """Whether this row heads a table with the players down the side."""
    kinds = set(map(kind_of, row.texts))
    if (row.numbers and not _numbers_rounds(row, kinds)) or (_is_aside(row) and not kinds & _LISTS):
        return False
    players = [r for r in below[:6] if any(map(could_be_a_name, r.texts)) and r.numbers][:2]
    if (side := _side_under(row, players, below)) is None:
        return False
    scored = (c for c in range(width(players)) if any(_is_score(p.text(c)) for p in players))
    tops = {column: row.kind(column) for column in scored}
    if row.kind(side) == "player":
        return any(kind != "name" or column > side for column, kind in tops.items())
    named = "name" in map(tops.get, range(1, side))
    return len(players) > 1 and not named and _label_scores([tops[c] for c in tops if c > side])


def _side_under(row: Row, players: list[Row], below: Sequence[Row]) -> int | None:
    """The column of these players' names, unless a row of words between is their header."""
    sides = [c for c in range(width(players)) if all(could_be_a_name(p.text(c)) for p in players)]
    sides = [c for c in sides if not all(means_nothing(p.text(c)) for p in players)]
    if not sides:
        return None
    side = next((c for c in sides if row.kind(c) == "player"), sides[0])
    if row.kind(side) == "player" and {"total", "points"} & set(map(kind_of, row.texts)):
        return side  # what lies between may be players with no score
    between = (other for other in below[: below.index(players[0])] if not _is_aside(other))
    return None if any(sum(map(is_name, other.texts)) > 1 for other in between) else side


def _numbers_rounds(row: Row, kinds: set[Kind]) -> bool:
    """Whether a row's numbers count rounds or are years. A second page may start from any."""
    first = next(filter(None, row.numbers), 1) if row.filled()[0].kind == "round" else 1
    named = "name" in kinds or any(may_be_a_name(cell.text) for cell in row.filled()[1:])
    numbered = counts_up(row.numbers, first) and (len(row.numbers) > 2 or not named)
    numbered = numbered or are_contracts(row.numbers)
    return numbered or ("player" in kinds and sum(map(is_year, row.texts)) == len(row.numbers))


def _label_scores(headings: list[Kind]) -> bool:
    labels = sum(kind in ("a_round", "a_match", "day", "number") for kind in headings)
    known = labels + sum(kind in ("total", "points") for kind in headings)
    if labels >= 2:
        return labels >= headings.count("name") and 2 * known > headings.count("blank")
    return "name" not in headings and (known > headings.count("blank") or "total" in headings)


def _is_aside(row: Row) -> bool:
    """A row such as Dealer or Notes, in a table with the players down the side."""
    return row.filled()[0].kind in ("aside", "note")

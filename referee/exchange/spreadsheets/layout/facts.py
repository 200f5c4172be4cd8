"""What is written about a match, above its table or beside its scores: date, title and so on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.dates import (
    date_in,
    find_date,
    is_year,
    with_year,
    year_in,
)
from referee.exchange.spreadsheets.cells.grid import Cell, Row
from referee.exchange.spreadsheets.cells.labels import Kind, is_heading, is_name, kind_of
from referee.exchange.spreadsheets.cells.values import is_dash, is_ditto
from referee.scoring.names import name_key

FACT_ROLES: tuple[Role, ...] = ("date", "match", "title", "note", "game")
# A column's role, by the kind of its heading or else of what it holds.
ROLE_OF: dict[Kind, Role] = {
    "date": "date",
    "day": "date",
    "match": "match",
    "a_match": "match",
    "round": "round",
    "a_round": "round",
    "contract": "contract",
    "game": "game",
    "title": "title",
    "note": "note",
}
_SMALL_HOURS = re.compile(r"[ T](?!00:00(?::00)?\b(?!:))0[0-3]:\d\d(?!.*[ap]m)", re.I)
_NOT_PLAYED_ON = re.compile(r"\b(?:export|print|creat|generat|updat|sav|modif)(?:ed|ied)?\b", re.I)


class Facts(NamedTuple):
    """`match` is a number or label that tells a match from the next, and is not kept."""

    date: Cell | None = None
    match: str = ""
    title: str = ""
    note: str = ""
    game: str = ""
    year: str = ""  # written above, for a date that has none

    def over(self, other: "Facts") -> "Facts":
        """These facts, with the other's where these have none."""
        return Facts._make(mine or theirs for mine, theirs in zip(self, other, strict=True))

    def differs_from(self, other: "Facts", by_date: bool = True) -> bool:
        """Whether the two are plainly about different matches."""
        return (
            _differ(self.match, other.match)
            or _differ(self.title, other.title)
            or _differ(self.game, other.game, likeness=0.7)
            or bool(by_date and self.date and other.date and _two_days(self.date, other.date))
        )


def _two_days(cell: Cell, before: Cell) -> bool:
    """However each is spelled. Play may go on into the small hours."""
    mine, theirs = date_in(cell.text), date_in(before.text)
    if not mine or not theirs or mine == theirs:
        return mine != theirs or (not mine and _differ(cell.text, before.text))
    days = [(a, b) for a, b in zip(mine[:2], theirs[:2], strict=True) if a and b]
    late = bool(_SMALL_HOURS.search(cell.text))
    return not any(0 <= (a - b).days <= late for a, b in days)


def _differ(*texts: str, likeness: float = 1) -> bool:
    """Case, punctuation and the word Rummy make no difference, but a number does."""
    if not all(texts) or len(set(texts)) == 1:
        return False
    one, other = (re.sub(r"\W|rummy", "", name_key(text[:100])) for text in texts)
    numbered = re.findall(r"\d+", one) != re.findall(r"\d+", other)
    return numbered or SequenceMatcher(None, one, other).ratio() < likeness


def role_under(heading: str, held: Kind) -> Role:
    """What a known heading makes of cells of this kind. `Game` may number, date or name one."""
    kind = kind_of(heading)
    if kind == "match" and held == "name" and heading.lower().startswith("game"):
        return "game"
    return ROLE_OF.get(kind, "skip")


def fact(role: Role | None, cell: Cell) -> Facts:
    """What a cell with this role says about its match."""
    text = cell.text
    if not text or is_ditto(text) or is_dash(text) or role not in FACT_ROLES:
        return Facts()
    if role == "date" or (role == "match" and cell.kind == "day"):
        return Facts(date=cell)
    if role == "match" and cell.kind == "name" and len(text) > 2:
        return Facts(title=text)
    return Facts(**{role: text})  # type: ignore[arg-type]


def date_among(cells: Iterable[Cell]) -> Facts:
    """The date in a row's date columns, which may hold the day, the month and the year apart."""
    parts = [cell for cell in cells if fact("date", cell).date]
    texts = [cell.text for cell in parts]
    if not parts[1:] or any(map(date_in, texts)):
        return Facts(date=max(parts, key=lambda cell: bool(date_in(cell.text)), default=None))
    fullest = max(parts, key=lambda cell: (not is_year(cell.text), len(cell.text)))
    year = next(filter(is_year, texts), "")
    if year and texts[2:] and all(map(str.isalnum, texts)):
        return Facts(date=fullest._replace(text=" ".join(texts)))
    return Facts(date=fullest._replace(text=with_year(fullest.text, year)) if year else fullest)


def _under(heading: str, cell: Cell) -> Facts:
    return fact(role_under(heading, cell.kind if len(cell.text) > 2 else "blank"), cell)


def caption_facts(rows: Sequence[Row]) -> Facts:
    """The date, title and so on in rows of free text, or of headings each with its value."""
    found: list[Facts] = []
    for above, row in pairwise(rows):
        if len(above.filled()) > 1 and all(is_heading(cell.text) for cell in above.filled()):
            found += (_under(cell.text, row.cell(cell.column)) for cell in above.filled())
    for cells in filter(None, (row.filled() for row in rows)):
        if not _NOT_PLAYED_ON.search(cells[0].text):
            found += _row_facts(cells)
    # A bare year gives way to a day that is written too.
    days = [facts for facts in found if facts.date and not is_year(facts.date.text)]
    year = next(filter(None, (year_in(f.date.text if f.date else f.title) for f in found)), "")
    return reduce(
        Facts.over, [*found, Facts(year=year)], Facts(date=days[0].date if days else None)
    )


def corner_facts(header: Row, end: int) -> Facts:
    """A date or a title among the headings before this column."""
    corner = [
        text if kind_of(text) in ("day", "a_match") or (is_name(text) and " " in text) else ""
        for text in header.texts[:end]
    ]
    return caption_facts([replace(header, texts=corner)])


def _row_facts(cells: list[Cell]) -> list[Facts]:
    """A title that a comma or a space has cut into cells is put together again."""
    found, words, alone = [], [], len(cells) == 1
    while cells and kind_of(cells[0].text.partition(":")[0]) != "player":
        cell = cells.pop(0)
        heading, _, value = cell.text.partition(":")
        if is_heading(heading) and value.strip():
            found.append(_under(heading, cell._replace(text=value.strip())))
        elif is_heading(heading) and cells and not is_heading(cells[0].text):
            found.append(_under(heading, cells.pop(0)))
        elif spelled := find_date(cell.text):
            found.append(Facts(date=cell))
            words += [] if spelled.alone else [cell]
        elif is_year(cell.text) and alone:
            found.append(Facts(date=cell))
        elif cell.kind in ("name", "a_match", "subtotal") or " " in cell.text or is_year(cell.text):
            words.append(cell)
    title = [c.text for at, c in enumerate(words) if c.column == words[0].column + at]
    return [*found, Facts(title=(", " if " " in "".join(title) else " ").join(title))]


def is_fact_row(row: Row) -> bool:
    """A heading and its value, such as `Game, 2`."""
    cells = row.filled()
    return len(cells) == 2 and cells[0].kind in FACT_ROLES

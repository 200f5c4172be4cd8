"""Which rows under a column of names are players', and which are captions or sums."""

import re
from itertools import pairwise
from typing import NamedTuple

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.grid import Column, Row
from referee.exchange.spreadsheets.cells.labels import is_heading, is_name, kind_of, may_be_a_name
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import is_near_number, means_nothing
from referee.exchange.spreadsheets.layout.facts import (
    FACT_ROLES,
    Facts,
    caption_facts,
    date_among,
    fact,
    is_fact_row,
)
from referee.exchange.spreadsheets.layout.patterns import are_bookkeeping, is_a_player, is_their_sum
from referee.exchange.spreadsheets.roles.columns import having
from referee.rules.model.setting_tables import MOST_PLAYERS

_NEAR = MOST_PLAYERS  # rows, within which the others of a match are found
_TOTAL = re.compile(r"\btotals?\b", re.IGNORECASE)
WORKED_OUT = ("total", "subtotal")


class PlayerRow(NamedTuple):
    row: Row
    facts: Facts
    under_a_date: bool


def facts_in(row: Row, about: list[Column]) -> Facts:
    facts = Facts()
    for column in about:
        facts = fact(column.role, row.cell(column.index)).over(facts)
    return date_among(row.cell(column.index) for column in having(about, "date")).over(facts)


def players_rows(
    rows: list[Row], side: int, columns: list[Column], report: Report
) -> list[PlayerRow]:
    """The rows under the first that are no caption, nor such as Cards dealt or each round's sum."""
    scores, about = [c.index for c in having(columns, "score")], having(columns, *FACT_ROLES)
    players = _named_like_headings(rows[1:], side, scores, report)
    hands: list[PlayerRow] = []
    caption = Facts()
    keys = having(columns, "name", "date", "match", "game")
    for above, row in pairwise(rows):
        name = row.text(side)
        if _is_caption(row, above, side, about):
            caption = caption.over(caption_facts([row]))
        elif row.mark == "totals" or any(_says_total(row, column) for column in keys):
            report.say("Rows of totals were not read as players' scores.")
        elif name and (name in players or not is_heading(name)):
            hands.append(PlayerRow(row, facts_in(row, about).over(caption), bool(caption.date)))
            caption = Facts()
        else:
            _pass_over(row, side, scores, [hand.row for hand in hands[-_NEAR:]], report)
    return hands


def _says_total(row: Row, column: Column) -> bool:
    """`Ann total`, or any word for a sum in place of a date. A match may be called Final."""
    undated = column.role == "date" and row.kind(column.index) in WORKED_OUT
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
    plain = any(kind_of(text) in WORKED_OUT and not may_be_a_name(text) for text in row.texts)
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

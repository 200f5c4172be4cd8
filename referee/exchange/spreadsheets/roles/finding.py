"""From a sheet to its tables: finding each, settling its columns' roles, and reading it by them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.pad import Role, RowMark, Way
from referee.exchange.spreadsheets.cells.dates import names_an_occasion
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row, columns_under
from referee.exchange.spreadsheets.cells.labels import could_be_a_name, is_heading, is_name, kind_of
from referee.exchange.spreadsheets.cells.report import NO_MATCH, Report
from referee.exchange.spreadsheets.cells.values import means_went_out, number_in
from referee.exchange.spreadsheets.formulas import Formulas
from referee.exchange.spreadsheets.layout.blocks import Block, find_blocks
from referee.exchange.spreadsheets.layout.facts import Facts, caption_facts, is_fact_row
from referee.exchange.spreadsheets.layout.patterns import share_of_rounds
from referee.exchange.spreadsheets.layout.side_by_side import side_by_side
from referee.exchange.spreadsheets.layout.tables import Table
from referee.exchange.spreadsheets.layout.tallies import is_tally
from referee.exchange.spreadsheets.preview import SheetPreview
from referee.exchange.spreadsheets.roles.columns import columns_across, having
from referee.exchange.spreadsheets.roles.given import blocks_for, columns_for, pieces_for
from referee.exchange.spreadsheets.roles.guess_across import guess_across
from referee.exchange.spreadsheets.roles.guess_down import guess_down, guess_pairs
from referee.exchange.spreadsheets.roles.read_across import read_across
from referee.exchange.spreadsheets.roles.read_down import read_down
from referee.scoring.names import name_key

_DEFAULT_NAME = re.compile(r"(?:sheet|tabelle|feuille?|hoja|blad|foglio|data|лист) ?\d*", re.I)
_INVISIBLE = " \t\r\n\u00a0\u2007\u202f\u3000\u200b\u200e\u200f\u2060\ufeff"


def find_tables(name: str, sheet: SheetPreview, report: Report) -> list[Table]:
    """A sheet's tables in reading order, with a warning for numbers that are in none."""
    label, choices = sheet.rows[0].sheet, report.choices
    roles = choices.columns.get(label) or choices.columns.get("", ())
    rows = _tidy(sheet.rows, choices.rows.get(label) or choices.rows.get("", {}))
    sheet.roles = dict(enumerate(roles))
    if not rows or set(roles) == {"skip"}:
        return []
    blocks = blocks_for(rows, roles) if roles else find_blocks(rows)
    blocks.sort(key=lambda block: block.header.number)
    for above, block in pairwise(blocks):
        _check_new_names(above, block, report)
    named = Facts() if _DEFAULT_NAME.fullmatch(name) else caption_facts([Row(0, [name])])
    tables: list[Table] = []
    accounted: set[int] = set()
    for block in blocks:
        for piece in pieces_for(block, roles) if roles else side_by_side(block):
            tables += (found := _read(piece, roles, named, sheet, report))
            if found or piece.header.texts:
                accounted.update(row.number for row in (piece.header, *piece.body))
    _tell_of_the_rest([row for row in rows if row.number not in accounted], report)
    if not tables:
        report.say(f"No scores were found on the worksheet {quoted(name)}.")
    return tables


def _read(
    block: Block, roles: Sequence[Role], named: Facts, sheet: SheetPreview, report: Report
) -> list[Table]:
    """The block's tables, by the roles that were given or else those guessed."""
    columns = columns_for(block, roles) if roles else _guessed(block, report)
    sheet.note_table(block.header, columns)
    facts = caption_facts(block.captions).over(named)
    if having(columns, "name"):
        found = read_down(block, columns, facts, bool(roles), report)
    else:
        found = read_across(block, columns, facts)
    if not found and block.header.texts and block.scored:
        report.leave_out(block.header.filled()[0], _why_unread(columns))
    return [replace(table, given=bool(roles)) for table in found]


def _why_unread(columns: list[Column]) -> str:
    named = [column for column in columns if column.kind == "name" and column.numbers]
    cells = (row.cell(column.index) for column in named for row in column.rows)
    if named[1:] and (cell := next((c for c in cells if c.text and c.kind != "number"), None)):
        return f"cell {cell.place} holds {quoted(cell.text)}, which is not a score"
    return "it does not have two players' names, each with their scores"


def _check_new_names(above: Block, block: Block, report: Report) -> None:
    """Words that share nothing with the headings above them may be a remark within that table."""
    if above.down or block.down or not above.body:
        return
    old, new, last = above.header.filled(), block.header.filled(), above.body[-1]
    closed = new[0].row != last.number + 1 or last.filled()[0].kind == "total"
    alike = closed and old[0].column == new[0].column and not is_heading(old[0].text)
    if not (alike or block.header.mark or {c.key for c in old} & {c.key for c in new}):
        where = new[0].span_to(new[-1])
        report.warn(f"Cells {where} were read as new players. If they are a remark, skip the row.")


def _tell_of_the_rest(rows: list[Row], report: Report) -> None:
    scored = (row for row in rows if row.numbers and not is_fact_row(row))
    if unread := [row for row in scored if row.numbers[1:] or any(map(means_went_out, row.texts))]:
        span = unread[0].filled()[0].span_to(unread[-1].filled()[-1])
        report.warn(f"The numbers from {span} were not read: no players are named for them.")


def _tidy(sheet: list[Row], marks: Mapping[int, RowMark]) -> list[Row]:
    """The rows without stray spaces or ruled lines, and with a text file's formulas worked out."""
    formulas = Formulas(sheet)
    rows = []
    for row in sheet:
        texts = [text.strip(_INVISIBLE) for text in row.texts]
        for column, text in enumerate(texts):
            if text.startswith("=") and number_in(text) is None:
                as_text = re.fullmatch(r'="(.*)"', text)
                texts[column] = as_text[1] if as_text else formulas.result(text) or text
        if not all(re.fullmatch(r"|:?[-=_]{3,}:?|:-+:?|-+:|```\w*", text) for text in texts):
            rows.append(Row(row.number, texts, row.sheet, marks.get(row.number)))
    return [row for row in rows if row.mark != "skip"]


def _guessed(block: Block, report: Report) -> list[Column]:
    header, captions = block.header, block.captions
    columns = columns_under(header, block.scored)
    if is_tally(block, columns):
        report.leave_out((header if header.texts else block.body[0]).filled()[0], NO_MATCH)
        return columns
    if guess_pairs(columns):
        return columns
    if not header.texts and captions and len(captions[-1].texts) == len(block.body[0].texts):
        first = captions[-1].filled()[0]
        report.warn(f"{quoted(first.text)}, in cell {first.place}, was not read as a player.")
    if block.down or _runs_down(header, block.body, report):
        guess_down(columns, report)
    else:
        guess_across(columns := columns_across(block), report)
    return columns


def _runs_down(header: Row, body: list[Row], report: Report) -> bool:
    """With unknown words on both edges, the rounds are the lines that each hold one zero."""
    labelled = [(row, row.filled()[0].text) for row in body if row.numbers]
    rows = [row for row, label in labelled if could_be_a_name(label) or not is_heading(label)]
    side = rows[0].filled()[0].column if rows[1:] else len(header.texts)
    tops = [cell for cell in header.filled() if cell.column > side and is_name(cell.text)]
    if not tops or not _may_be_players([row.text(side) for row in rows], header, rows[0]):
        return False
    question = (
        f"Are the players across the top, like {quoted(tops[0].text)}, or down the side, "
        f"like {quoted(rows[0].text(side))} in cell {rows[0].cell(side).place}?"
    )
    way = report.choices.players or _way_shown(tops, side, rows)
    return (way or report.ask("players", question, "across", "down")) == "down"


def _way_shown(tops: list[Cell], side: int, rows: list[Row]) -> Way | None:
    occasions_across = any(names_an_occasion(top.text) for top in tops)
    if occasions_across != any(names_an_occasion(row.text(side)) for row in rows):
        return "down" if occasions_across else "across"
    lines = [[row.value(top.column) for top in tops] for row in rows]
    across, down = share_of_rounds(lines), share_of_rounds(list(zip(*lines, strict=True)))
    best = max(across, down)
    if (best >= 0.5 and abs(across - down) > 0.2) or (best == 1 and across != down):
        return "down" if down > across else "across"
    return None


def _may_be_players(names: list[str], header: Row, first: Row) -> bool:
    """Whether the words down the side are different names, and nothing else labels the rounds."""
    return (
        all(could_be_a_name(name) and not re.search(r"\d", name) for name in names)
        and not all(re.fullmatch(r"[SRB]{2,5}", name) for name in names)  # sets, runs and books
        and len(set(map(name_key, names))) == len(names)
        and name_key(names[0]) not in map(name_key, header.texts)
        and not any(is_heading(text) and kind_of(text) != "total" for text in header.texts)
        and not any(kind_of(text) in ("a_round", "day") for text in first.texts)
    )

"""Reading a score file: its cells, then its tables, then their matches."""

from referee.errors import RefereeError, quoted
from referee.exchange import limits
from referee.exchange.pad import PadReading, ReadChoices
from referee.exchange.spreadsheets.cells.grid import Row
from referee.exchange.spreadsheets.cells.report import NO_MATCH, Report
from referee.exchange.spreadsheets.exported import read_exported
from referee.exchange.spreadsheets.figures import doubts
from referee.exchange.spreadsheets.figures.days import date_matches
from referee.exchange.spreadsheets.figures.finishing import finish
from referee.exchange.spreadsheets.figures.running import mark_running_totals
from referee.exchange.spreadsheets.figures.scores import read_scores
from referee.exchange.spreadsheets.figures.summaries import is_side_table, without_summaries
from referee.exchange.spreadsheets.figures.winners import check_winners
from referee.exchange.spreadsheets.layout.neighbours import join_pages, settle_dates_between
from referee.exchange.spreadsheets.layout.splitting import split_matches
from referee.exchange.spreadsheets.layout.tables import Draft, Table
from referee.exchange.spreadsheets.preview import Preview, SheetPreview
from referee.exchange.spreadsheets.roles.finding import find_tables
from referee.exchange.spreadsheets.text_files import read_text
from referee.exchange.spreadsheets.workbooks import read_workbook
from referee.text import UNICODE, decode_text

_OTHER_FORMS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one locked with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a word processor's document",
    b"<?xml": "an XML file",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"\x1f\x8b": "a compressed archive",
}


def read_pad(
    data: bytes, filename: str, choices: ReadChoices | None = None, preview: Preview | None = None
) -> PadReading:
    """Every match in a CSV, TSV or xlsx file, or a refusal. The name is only for messages."""
    report = Report(choices)
    preview = Preview() if preview is None else preview
    found = _drafts(_sheets(data, filename, report), preview, report)
    preview.note_matches(found)
    drafts = [scored for draft in found if (scored := read_scores(draft, report))]
    if not drafts:
        raise _no_scores(filename, report)
    date_matches(drafts, report)
    mark_running_totals(drafts, report)
    kept = without_summaries([(finish(draft, report), draft) for draft in drafts], report)
    for match, draft in kept:
        if draft.totals:
            doubts.check_totals(match, draft.totals, draft.exported, report)
        if not draft.exported:
            doubts.check_players(draft, report)
            doubts.check_rounds(draft, report)
    typed = [draft for _, draft in kept if not draft.exported]
    doubts.check_partings(typed, report)
    doubts.check_season(typed, report)
    preview.note_matches(draft for _, draft in kept)
    return PadReading(tuple(match for match, _ in kept), report.warnings, report.how)


def _no_scores(filename: str, report: Report) -> RefereeError:
    why = "It needs two or more players' names, across the top or down the side, with their points."
    for corner, cause in report.left_out[:1]:
        why = f"The table at cell {corner.place} can't be read as a match: {cause}."
    return RefereeError("no_scores", f"No scores were found in {quoted(filename)}. {why}")


def _sheets(data: bytes, filename: str, report: Report) -> dict[str, list[Row]]:
    """Each worksheet's rows by its name. A text file is one sheet with no name."""
    if data.startswith(b"SQLite format 3"):
        message = f"{quoted(filename)} is a backup, not a score file. Restore it under Backups."
        raise RefereeError("bad_file", message)
    if len(data) > limits.MOST_BYTES:
        raise limits.too_large(f"{limits.MOST_BYTES // limits.MEGABYTE} MB")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    form = next((form for start, form in _OTHER_FORMS.items() if data.startswith(start)), None)
    text, encoding = ("", None) if form else decode_text(data)
    if encoding is None:
        raise RefereeError(
            "bad_file",
            f"{quoted(filename)} is {form or 'neither text nor a workbook'}. "
            "Save the scores as xlsx or CSV.",
        )
    if encoding.lower() not in UNICODE or "\ufffd" in text:
        (report.say if encoding == "Windows-1252" else report.warn)(
            f"The file does not name its encoding, so it was read as {encoding}. "
            "If a name looks wrong, save the file as CSV UTF-8."
        )
    if not text.strip():
        raise RefereeError("bad_file", f"{quoted(filename)} is empty.")
    return {"": read_text(text)}


def _drafts(sheets: dict[str, list[Row]], preview: Preview, report: Report) -> list[Draft]:
    sheets = {name: rows for name, rows in sheets.items() if rows}
    preview.update({rows[0].sheet: SheetPreview(rows) for rows in sheets.values()})
    told = {*report.choices.columns, *report.choices.rows}
    drafts: list[Draft] = []
    lists: list[Draft] = []
    side_tables: list[Table] = []
    for name, rows in sheets.items():
        sheet = preview[rows[0].sheet]
        if not told & {"", rows[0].sheet} and (ours := read_exported(sheet, not name)) is not None:
            drafts += ours
            continue
        on_sheet: list[Draft] = []
        for table in find_tables(name, sheet, report):
            side_tables += [table] * (aside := is_side_table(table))
            for draft in [] if aside else split_matches(table, report):
                (on_sheet if table.headed or draft.rounds else lists).append(draft)
        settle_dates_between(on_sheet, report)
        check_winners(rows, on_sheet, report)
        drafts += on_sheet
    drafts = join_pages(drafts, report)
    alone = not any(line.has_scores for draft in drafts + lists for line in draft.lines)
    for table in side_tables:
        if alone and (report.choices.scores or not is_side_table(table, alone)):
            drafts += split_matches(table, report)
        else:
            report.leave_out(table.names[0], NO_MATCH)
    # Words and numbers with no heading may be final totals, or only the values of the cards.
    for draft in lists if drafts else []:
        report.warn(f"The list at cell {draft.place} has no heading and was not read.")
    return drafts or lists

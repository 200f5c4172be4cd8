"""The day on which each match was played."""

from datetime import date, timedelta
from itertools import compress, count, groupby, pairwise

from referee.errors import quoted
from referee.exchange.spreadsheets.cells.dates import (
    Spelled,
    date_in,
    find_date,
    first_day_of,
    in_words,
    is_year,
    with_year,
    year_in,
)
from referee.exchange.spreadsheets.cells.grid import Cell
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.layout.facts import Facts
from referee.exchange.spreadsheets.layout.tables import Draft

_EARLY, _MIDYEAR, _LATE = 3, 6, 11  # months


def date_matches(drafts: list[Draft], report: Report) -> None:
    yearless = list(filter(_add_year, drafts))
    found = {cell: day for d in drafts if (cell := d.facts.date) and (day := date_in(cell.text))}
    # A date such as 24/12/2025 settles the order of the others.
    shown = {"dmy" if dmy else "mdy" for dmy, mdy, _ in found.values() if not (dmy and mdy)}
    first = report.choices.dates or (shown.pop() if len(shown) == 1 else None)
    for draft in drafts:
        if (cell := draft.facts.date) in found:
            draft.day = _day(cell, found[cell], first, report)
        elif cell:
            draft.day = _from_part_of_a_date(cell, report)
            draft.facts = draft.facts.over(Facts(title=cell.text))
    for year, under in groupby(yearless, key=lambda draft: draft.facts.year):
        _cross_new_year(year, list(under), report)


def _add_year(draft: Draft) -> bool:
    """`25 Dec` takes its year from above the table, or from the worksheet's name."""
    facts, cell = draft.facts, draft.facts.date
    if facts.year and not (cell and date_in(cell.text)):
        for text in (cell.text if cell else "", facts.title):
            written = with_year(text, facts.year[:4])
            if (whole := find_date(written)) and not year_in(text):
                dated = (cell or draft.names[0])._replace(text=written)
                title = "" if whole.alone and text == facts.title else facts.title
                draft.facts = facts._replace(date=dated, title=title)
                return True
    return False


def _cross_new_year(year: str, drafts: list[Draft], report: Report) -> None:
    """14 Jan is in the next year if it follows 10 Dec, or stands under a season such as 2023/24."""
    days = [draft.day for draft in drafts if draft.day]
    if year[4:]:
        meant = [_a_year_on(day) if day.month <= _MIDYEAR else day for day in days]
    elif len(set(days)) > 2 and _in_order(days):
        return
    else:
        falls = (a.month >= _LATE and b.month <= _EARLY for a, b in pairwise(days))
        turn = next(compress(count(1), falls), len(days))
        meant = [*days[:turn], *map(_a_year_on, days[turn:])]
    for draft, day in zip(drafts, meant, strict=True):
        draft.day = day
    if meant != days:
        sentence = f"Dates under {year} were taken to run on into {max(meant).year}."
        report.tell(sentence, warn=not (year[4:] and _in_order(meant)))


def _a_year_on(day: date) -> date:
    return date(day.year + 1, day.month, 1) + timedelta(day.day - 1)


def _in_order(days: list[date]) -> bool:
    return sorted(days) in (days, days[::-1])


def _day(cell: Cell, spelled: Spelled, first: str | None, report: Report) -> date:
    dmy, mdy, _ = spelled
    if dmy and mdy and dmy != mdy:
        where = f"cell {cell.place}" if cell.row else "a worksheet's name"
        question = f"Is {quoted(cell.text)}, in {where}, {in_words(dmy)} or {in_words(mdy)}?"
        day = dmy if (first or report.ask("dates", question, "dmy", "mdy")) == "dmy" else mdy
    elif only := dmy or mdy:
        day = only
    else:
        raise bad_cell(cell, "which is not a day in the calendar.")
    if dmy != mdy:
        report.say(f"Dates were read with the {'day' if day == dmy else 'month'} first.")
    return day


def _from_part_of_a_date(cell: Cell, report: Report) -> date | None:
    day = first_day_of(cell.text)
    if day and is_year(cell.text):
        report.say("A match dated only by its year was filed on 1 January of that year.")
    elif day:
        report.warn(f"{quoted(cell.text)} is not a whole date, and was filed on {in_words(day)}.")
    else:
        where = f"{quoted(cell.text)}, in cell {cell.place},"
        report.warn(f"{where} is not a whole date, so that match has none.")
    return day

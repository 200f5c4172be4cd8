"""From a checked draft to its match: the day, each round's points, and warnings about totals."""

from collections.abc import Iterable
from datetime import date

from referee.errors import quoted
from referee.exchange.pad import PadMatch, PadRound
from referee.exchange.spreadsheets.cells.dates import (
    Spelled,
    date_in,
    find_date,
    first_day_of,
    in_words,
    is_year,
    year_in,
)
from referee.exchange.spreadsheets.cells.grid import Cell
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.figures.running import to_points
from referee.exchange.spreadsheets.figures.scores import too_many_points
from referee.exchange.spreadsheets.layout.tables import Draft
from referee.scoring.points import MOST_POINTS


def finish(draft: Draft, dates: dict[str, date], report: Report) -> PadMatch:
    if draft.running:
        to_points(draft)
    _check_points(draft, report)
    if not draft.exported:
        _settle_blanks(draft, report)
    _add_bonuses(draft, report)
    facts = draft.facts
    title, played_on = facts.title, dates.get(facts.date.text) if facts.date else None
    if facts.date and not played_on:
        title, played_on = title or facts.date.text, _from_part_of_a_date(facts.date, report)
    rounds = tuple(
        PadRound(tuple(line.values), line.facts.note, line.contract, line.role == "round")
        for line in draft.rounds
    )
    totals = None if rounds else tuple(total or 0 for total in draft.lines[0].values)
    return PadMatch(
        draft.players, rounds, totals, played_on, title, facts.note, facts.game, draft.ladder
    )


def add_year(draft: Draft) -> None:
    """`25 Dec` takes its year from above the table, or from the worksheet's name."""
    facts, cell = draft.facts, draft.facts.date
    if facts.year and not (cell and date_in(cell.text)):
        for text in (cell.text if cell else "", facts.title):
            mark = next((mark for mark in "./-" if mark in text), " ")
            written = f"{text.rstrip('.')}{mark}{facts.year}"
            if (whole := find_date(written)) and not year_in(text):
                dated = (cell or draft.names[0])._replace(text=written)
                title = "" if whole.alone and text == facts.title else facts.title
                draft.facts = facts._replace(date=dated, title=title)
                return


def read_dates(cells: Iterable[Cell], report: Report) -> dict[str, date]:
    """The date that each text stands for. One such as 24/12/2025 settles the others' order."""
    found = {cell: spelled for cell in cells if (spelled := date_in(cell.text))}
    shown = {"dmy" if dmy else "mdy" for dmy, mdy, _ in found.values() if not (dmy and mdy)}
    first = report.choices.dates or (shown.pop() if len(shown) == 1 else None)
    return {cell.text: _day(cell, spelled, first, report) for cell, spelled in found.items()}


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


def _check_points(draft: Draft, report: Report) -> None:
    for line in draft.rounds:
        for player, hand, cell in zip(draft.players, line.values, line.cells, strict=True):
            if hand and abs(hand) > MOST_POINTS:
                raise too_many_points(cell)
            if draft.running and hand and hand < 0:
                report.warn(
                    f"{player}'s running total falls by {-hand} in cell {cell.place}. "
                    "That was read as a bonus."
                )


def _settle_blanks(draft: Draft, report: Report) -> None:
    """The one blank in a round with no zero is who went out, unless play stopped right there."""
    lone = [line.values.count(None) == 1 and 0 not in line.values for line in draft.rounds]
    habit = len(lone) > 1 and all(lone)
    for number, line in enumerate(draft.rounds, 1):
        went_out = lone[number - 1] and (habit or number < len(lone))
        for seat, cell in [(s, c) for s, c in enumerate(line.cells) if line.values[s] is None]:
            player, place = draft.players[seat], cell.place
            if set(line.values) == {None}:
                report.warn(f"Round {number} is blank in the match at cell {line.cells[0].place}.")
            elif cell.text or not went_out:
                report.warn(f"{player} has no score for round {number}, in cell {place}.")
            else:
                line.values[seat] = 0
                once = f"Cell {place} is blank and was read as 0, as nobody else went out."
                always = "The one blank in each round was read as 0, for the player who went out."
                report.tell(always if habit else once, warn=not habit)


def _add_bonuses(draft: Draft, report: Report) -> None:
    """A line such as Penalty counts, with its sign, in the round that stands before it."""
    for bonus in (line for line in draft.bonuses if any(line.values)):
        named = f"{quoted(bonus.label)}, in cells {bonus.span},"
        before = [index for index, line in enumerate(draft.rounds) if line.precedes(bonus)]
        if not before:
            report.warn(f"{named} follows no round and was not read.")
            continue
        hands = draft.rounds[before[-1]].values
        for seat, extra in enumerate(bonus.values):
            if extra:
                hands[seat] = (hands[seat] or 0) + extra
        report.warn(f"{named} was added to round {before[-1] + 1}.")

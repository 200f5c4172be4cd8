"""From a match's figures to the match, checked against its totals."""

from collections.abc import Iterable
from datetime import date

from referee.errors import quoted
from referee.exchange.pad import DateOrder, PadMatch, PadRound
from referee.exchange.spreadsheets.cells.dates import date_in, first_day_of, in_words, is_year
from referee.exchange.spreadsheets.cells.grid import Cell
from referee.exchange.spreadsheets.cells.report import Report, ambiguous, bad_cell
from referee.exchange.spreadsheets.figures.running import differences
from referee.exchange.spreadsheets.figures.scores import Figures, too_many_points
from referee.scoring.points import MOST_POINTS

_Points = list[list[int | None]]


def finish(figures: Figures, running: bool, dates: dict[str, date], report: Report) -> PadMatch:
    points = differences(figures.rounds) if running else [list(r) for r in figures.rounds]
    while running and len(points) > 1 and set(points[-1]) == {0}:
        points.pop()  # formulas carry the totals on through rounds not yet played
        figures.lines.pop()
    _check_points(figures, points, running, report)
    if not figures.draft.exported:
        _settle_blanks(figures, points, report)
    _add_bonuses(figures, points, report)
    facts = figures.draft.facts
    title = facts.title
    played_on = dates.get(facts.date.text) if facts.date else None
    if facts.date and not played_on:
        title = title or facts.date.text
        played_on = _from_part_of_a_date(facts.date, report)
    match = PadMatch(
        figures.players,
        tuple(
            PadRound(tuple(hands), line.facts.note, line.contract, line.role == "round")
            for hands, line in zip(points, figures.lines, strict=True)
        ),
        None if points else tuple(total or 0 for total in figures.totals),
        played_on,
        title,
        facts.note,
        facts.game,
    )
    _check_totals(figures, match, report)
    return match


def read_dates(cells: Iterable[Cell], order: DateOrder | None, report: Report) -> dict[str, date]:
    """The date that each text stands for. One such as 24/12/2025 settles the others' order."""
    found = {cell: spelled for cell in cells if (spelled := date_in(cell.text))}
    shown: set[DateOrder] = set()
    for cell, (dmy, mdy, _) in found.items():
        if not dmy and not mdy:
            raise bad_cell(cell, "which is not a day in the calendar.")
        if not dmy or not mdy:
            shown.add("dmy" if dmy else "mdy")
    order = order or (next(iter(shown)) if len(shown) == 1 else None)
    dates = {}
    for cell, (dmy, mdy, _) in found.items():
        if dmy and mdy and dmy != mdy and not order:
            where = f"cell {cell.place}" if cell.row else "a worksheet's name"
            question = f"Is {quoted(cell.text)}, in {where}, {in_words(dmy)} or {in_words(mdy)}?"
            raise ambiguous("dates", question, "dmy", "mdy")
        if day := (mdy or dmy) if order == "mdy" else (dmy or mdy):
            dates[cell.text] = day
        if dmy != mdy:
            report.say(f"Dates were read with the {'day' if day == dmy else 'month'} first.")
    return dates


def _from_part_of_a_date(cell: Cell, report: Report) -> date | None:
    day = first_day_of(cell.text)
    if day and is_year(cell.text):
        report.say("A match dated only by its year was filed on 1 January of that year.")
    elif day:
        report.warn(f"{quoted(cell.text)} is not a whole date, and was filed on {in_words(day)}.")
    else:
        report.warn(
            f"{quoted(cell.text)}, in cell {cell.place}, is not a whole date, "
            "so that match has none."
        )
    return day


def _check_points(figures: Figures, points: _Points, running: bool, report: Report) -> None:
    for hands, line in zip(points, figures.lines, strict=True):
        for player, hand, cell in zip(figures.players, hands, line.cells, strict=True):
            if hand and abs(hand) > MOST_POINTS:
                raise too_many_points(cell)
            if running and hand and hand < 0:
                report.warn(
                    f"{player}'s running total falls by {-hand} in cell {cell.place}. "
                    "That was read as a bonus."
                )


def _settle_blanks(figures: Figures, points: _Points, report: Report) -> None:
    """The one blank in a round with no zero is who went out, unless play stopped right there."""
    lone = [hands.count(None) == 1 and 0 not in hands for hands in points]
    habit = len(points) > 1 and all(lone)
    for number, (hands, line) in enumerate(zip(points, figures.lines, strict=True), 1):
        blanks = [seat for seat, hand in enumerate(hands) if hand is None]
        if len(blanks) == len(hands):
            report.warn(f"Round {number} is blank in the match at cell {line.cells[0].place}.")
        elif (
            lone[number - 1] and not line.cells[blanks[0]].text and (habit or number < len(points))
        ):
            hands[blanks[0]] = 0
            if habit:
                report.say(
                    "The one blank in each round was read as 0, for the player who went out."
                )
            else:
                place = line.cells[blanks[0]].place
                report.warn(f"Cell {place} is blank and was read as 0, as nobody else went out.")
        else:
            for seat in blanks:
                report.warn(
                    f"{figures.players[seat]} has no score for round {number}, "
                    f"in cell {line.cells[seat].place}."
                )


def _add_bonuses(figures: Figures, points: _Points, report: Report) -> None:
    """A line such as Penalty counts, with its sign, in the round that stands before it."""
    for bonus, line in zip(figures.bonuses, figures.draft.bonuses, strict=True):
        if not any(bonus):
            continue
        before = [i for i, other in enumerate(figures.lines) if other.precedes(line)]
        if not before:
            report.warn(
                f"{quoted(line.label)}, in cells {line.span}, follows no round and was not read."
            )
            continue
        hands = points[before[-1]]
        for seat, extra in enumerate(bonus):
            if extra:
                hands[seat] = (hands[seat] or 0) + extra
        report.warn(
            f"{quoted(line.label)}, in cells {line.span}, was added to round {before[-1] + 1}."
        )


def _check_totals(figures: Figures, match: PadMatch, report: Report) -> None:
    checks = zip(
        figures.total_cells, figures.totals, match.players, match.final_totals, strict=False
    )
    for cell, written, player, added in checks:
        if written == 0 and not match.rounds and not figures.draft.exported:
            report.warn(
                f"{player}'s total in cell {cell.place} is 0. If they did not play, leave it blank."
            )
        if written is not None and written != added:
            report.warn(
                f"{player}'s total in cell {cell.place} is {written}, "
                f"but the rounds add up to {added}. The rounds were kept."
            )

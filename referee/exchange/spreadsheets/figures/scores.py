"""Reading one match's cells: who played, and the numbers as they are written."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from referee.errors import RefereeError, quoted
from referee.exchange.pad import SKIPPED
from referee.exchange.spreadsheets.cells.grid import Cell
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import (
    is_dash,
    means_nothing,
    means_sat_out,
    means_went_out,
    number_in,
)
from referee.exchange.spreadsheets.layout.tables import Draft, Line
from referee.rules.model.setting_tables import FEWEST_PLAYERS
from referee.rules.profiles.vetting import MOST_ROUNDS
from referee.scoring.names import clean_table
from referee.scoring.points import MOST_POINTS


@dataclass
class Figures:
    """A match's numbers. `lines` are where `rounds` came from, and end with the last played."""

    draft: Draft
    players: tuple[str, ...]
    lines: list[Line]
    rounds: list[list[int | None]]
    totals: list[int | None]
    total_cells: list[Cell]
    bonuses: list[list[int | None]]

    @cached_property
    def played(self) -> list[list[int | None]]:
        return [line for line in self.rounds if any(value is not None for value in line)]


def read_figures(draft: Draft, report: Report) -> Figures | None:
    """The match's numbers, or `None` if it is an empty form."""
    lines = _in_order(draft.rounds, report)
    while lines and _is_unplayed(lines[-1], draft):
        lines.pop()
    if not lines and not (draft.totals and _has_totals(draft)):
        if draft.exported:
            report.warn(f"The match at cell {draft.place} has no scores and was left out.")
        return None
    seats = _seats(draft, lines, report)
    players = _players(draft, seats)
    if len(lines) > MOST_ROUNDS:
        raise RefereeError(
            "too_many_rounds",
            f"The match at cell {draft.place} has {len(lines)} rounds, and {MOST_ROUNDS} "
            "is the most. If it is several matches, repeat the names above each one.",
        )
    lines = [line.of_seats(seats) for line in lines]
    rounds = [_round(line, report) for line in lines]
    cells = draft.totals.of_seats(seats).cells if draft.totals else []
    totals = [_total(cell, checks_rounds=bool(lines)) for cell in cells]
    bonuses = [[_number(c) for c in line.of_seats(seats).cells] for line in draft.bonuses]
    figures = Figures(draft, players, lines, rounds, totals, cells, bonuses)
    return figures if draft.exported else _settle_signs(figures, report)


def _settle_signs(figures: Figures, report: Report) -> Figures:
    """Some families write the points against them as minus numbers. A few are only bonuses."""
    scores = [score for line in figures.rounds or [figures.totals] for score in line if score]
    below = sum(score < 0 for score in scores)
    if below < 2 or 2 * below <= len(scores):
        return figures
    where = f"the match at cell {figures.draft.place}"
    if below < len(scores):
        report.warn(f"Most scores in {where} are minus numbers. The lowest total wins here.")
        return figures
    report.warn(f"Every score in {where} is a minus number, so -35 was read as 35 points.")
    return replace(
        figures,
        rounds=[[score and -score for score in line] for line in figures.rounds],
        totals=[total and abs(total) for total in figures.totals],
        bonuses=[[bonus and -bonus for bonus in line] for line in figures.bonuses],
    )


def _is_unplayed(line: Line, draft: Draft) -> bool:
    """Blank, or still holding the zeros of the form: only one player goes out of a round."""
    if draft.exported:
        return not any(cell.text for cell in line.cells) and line.facts.note != SKIPPED
    return not line.has_scores or set(line.values) == {0}


def _has_totals(draft: Draft) -> bool:
    """Under empty rounds, zeros and formulas are only a form waiting to be filled in."""
    texts = [cell.text for cell in draft.totals.cells] if draft.totals else []
    if draft.exported:
        return any(texts)
    return any(
        text and number_in(text) != 0 and not (draft.rounds and text[0] == "=") for text in texts
    )


def _in_order(lines: list[Line], report: Report) -> list[Line]:
    """The rounds by their numbers where those can be trusted, with a blank for one not there."""
    numbers = [line.number for line in lines if line.number is not None]
    if not lines or len(numbers) < len(lines) or numbers == list(range(1, len(lines) + 1)):
        return list(lines)
    if len(set(numbers)) < len(numbers) or min(numbers) != 1 or max(numbers) > MOST_ROUNDS:
        report.warn(
            f"The rounds from cells {lines[0].span} on are not numbered 1, 2, 3, "
            "so they were read in the order they stand."
        )
        return list(lines)
    by_number = {line.number: line for line in lines}
    blank = Line([cell._replace(text="") for cell in lines[0].cells], "round")
    return [by_number.get(number, blank) for number in range(1, max(numbers) + 1)]


def _seats(draft: Draft, lines: list[Line], report: Report) -> list[int]:
    """Who played. Dashes or zeros all the way sat out, if someone else always went out."""
    everyone = range(len(draft.names))
    if draft.exported:
        return list(everyone)
    played = [line for line in lines if line.has_scores] or [draft.totals or lines[0]]
    seats = []
    for seat in everyone:
        texts = [line.cells[seat].text for line in played]
        total = draft.totals.values[seat] if draft.totals else None
        absent = all(map(means_nothing, texts))
        zeros = len(played) > 2 and not any(line.values[seat] != 0 for line in played)
        if not absent and (zeros or all(is_dash(text) or not text for text in texts)):
            absent = not lines or all(0 in _others(line, seat) for line in played)
        if absent and total:
            raise bad_cell(
                (draft.totals or played[0]).cells[seat],
                f"but {quoted(draft.names[seat].text)} has no score in any round.",
            )
        # Alone in a first round that nobody has gone out of, a blank is still to be filled in.
        if absent and len(played) == len(lines) == 1 and not any(texts):
            absent = 0 in played[0].values
        if absent:
            tell = report.warn if lines else report.say
            tell(
                f"{quoted(draft.names[seat].text)} was left out of a match with no score of theirs."
            )
        else:
            seats.append(seat)
    return seats


def _others(line: Line, seat: int) -> list[int | None]:
    return line.values[:seat] + line.values[seat + 1 :]


@lru_cache(maxsize=256)
def _clean(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(clean_table(names))


def _players(draft: Draft, seats: list[int]) -> tuple[str, ...]:
    where = f"the match at cell {draft.place}"
    if len(seats) < FEWEST_PLAYERS and not draft.exported:
        cell = (draft.rounds[0] if draft.rounds else draft.totals or Line(draft.names)).cells[0]
        raise RefereeError(
            "too_few_players",
            f"The match at cell {cell.place} has scores for fewer than {FEWEST_PLAYERS} players.",
        )
    try:
        return _clean(tuple(draft.names[seat].text for seat in seats))
    except RefereeError as error:
        raise RefereeError(error.code, f"In {where}: {error.message}") from error


def _round(line: Line, report: Report) -> list[int | None]:
    if not line.has_scores:
        return [None] * len(line.cells)
    if line.values.count(None) == 1 and 0 not in line.values:
        mark = line.cells[line.values.index(None)]
        if means_went_out(mark.text):
            report.say(f"{quoted(mark.text)} was read as 0, for the player who went out.")
            return [0 if cell is mark else _number(cell) for cell in line.cells]
    return [_number(cell) for cell in line.cells]


def _total(cell: Cell, checks_rounds: bool) -> int | None:
    if checks_rounds and number_in(cell.text) is None and cell.text.startswith("="):
        return None
    total = _number(cell)
    if total is None and not checks_rounds:
        raise bad_cell(cell, "but a match with no rounds needs every player's total.")
    return total


def _number(cell: Cell) -> int | None:
    number = number_in(cell.text)
    if number is not None:
        if abs(number) > MOST_POINTS * MOST_ROUNDS:
            raise too_many_points(cell)
        return number
    if not cell.text or means_sat_out(cell.text):
        return None
    if cell.text.startswith("="):
        raise bad_cell(
            cell, "a formula with no result. Open the file in a spreadsheet and save it."
        )
    raise bad_cell(cell, "which is not a score. Use a whole number, a sum such as 10+5, or a dash.")


def too_many_points(cell: Cell) -> RefereeError:
    return bad_cell(cell, f"which is too many points: {MOST_POINTS} is the most for a round.")

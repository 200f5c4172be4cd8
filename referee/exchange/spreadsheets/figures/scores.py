"""Checking one match's cells: who played, which rounds, and that every score is a number."""

from dataclasses import replace
from functools import lru_cache

from referee.errors import RefereeError, quoted
from referee.exchange.pad import NOT_PLAYED, SKIPPED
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
from referee.scoring.ladder import MOST_DEALS
from referee.scoring.names import clean_table
from referee.scoring.points import MOST_POINTS

_clean = lru_cache(maxsize=256)(clean_table)  # the same names head match after match


def read_scores(draft: Draft, report: Report) -> Draft | None:
    """The match with only those who played and the rounds played; `None` for an empty form."""
    lines = _played(draft, report)
    if not lines and not _has_totals(draft):
        if draft.exported:
            report.warn(f"The match at cell {draft.place} has no scores and was left out.")
        return None
    seats = _seats(draft, lines, report)
    players = _players(draft, seats)
    if len(lines) > (most := MOST_DEALS if draft.ladder else MOST_ROUNDS):
        raise RefereeError(
            "too_many_rounds",
            f"The match at cell {draft.place} has {len(lines)} rounds, and {most} "
            "is the most. If it is several matches, repeat the names above each one.",
        )
    match = replace(draft, rounds=lines, players=players).of_seats(seats)
    _read_cells(match, report)
    if not match.exported:
        _settle_signs(match, report)
    return match


def _played(draft: Draft, report: Report) -> list[Line]:
    lines = _in_order(draft.rounds, report)
    while lines and _is_unplayed(lines[-1], draft):
        lines.pop()
    return lines if any(line.has_scores or line.facts.note == SKIPPED for line in lines) else []


def _read_cells(match: Draft, report: Report) -> None:
    for line in match.rounds:
        _read_round(line, report)
    for cell in match.totals.cells if match.totals else []:
        if not (match.rounds and cell.text.startswith("=") and cell.kind != "number"):
            _check_score(cell)
        if not match.rounds and cell.kind != "number":
            raise bad_cell(cell, "but a match with no rounds needs every player's total.")
    for cell in (cell for line in match.bonuses for cell in line.cells):
        _check_score(cell)


def _settle_signs(draft: Draft, report: Report) -> None:
    """Some families write the points against them as minus numbers. A few are only bonuses."""
    scores = [score for line in draft.rounds or draft.lines for score in line.values if score]
    below = sum(score < 0 for score in scores)
    where = f"the match at cell {draft.place}"
    if 1 < below == len(scores):
        report.warn(f"Every score in {where} is a minus number, so -35 was read as 35 points.")
        for line in draft.lines + draft.bonuses:
            line.values = [v and (abs(v) if line is draft.totals else -v) for v in line.values]
    elif below > max(1, len(scores) / 2):
        report.warn(f"Most scores in {where} are minus numbers. The lowest total wins here.")


def _is_unplayed(line: Line, draft: Draft) -> bool:
    """Blank, or still holding the zeros of the form: only one player goes out of a round."""
    if draft.exported:
        noted = line.facts.note in (SKIPPED, NOT_PLAYED)
        return not noted and not any(cell.text for cell in line.cells)
    return not line.has_scores or set(line.values) == {0}


def _has_totals(draft: Draft) -> bool:
    """Under empty rounds, zeros and formulas are only a form waiting to be filled in."""
    texts = [cell.text for cell in draft.totals.cells if cell.text] if draft.totals else []
    typed = (text for text in texts if not (draft.rounds and text.startswith("=")))
    return bool(texts) if draft.exported else any(number_in(text) != 0 for text in typed)


def _in_order(lines: list[Line], report: Report) -> list[Line]:
    """The rounds by their numbers where those can be trusted, with a blank for one not there."""
    numbers = [line.number for line in lines if line.number is not None]
    if len(numbers) < len(lines) or numbers == list(range(1, len(lines) + 1)):
        return list(lines)
    if len(set(numbers)) < len(numbers) or min(numbers) != 1 or max(numbers) > MOST_ROUNDS:
        report.warn(
            f"The rounds from cells {lines[0].span} on are not numbered 1, 2, 3, "
            "so they were read in the order they stand."
        )
        return list(lines)
    by_number = {line.number: line for line in lines}
    blanks = [cell._replace(text="") for cell in lines[0].cells]
    return [by_number.get(number) or Line(blanks, "round") for number in range(1, max(numbers) + 1)]


def _seats(draft: Draft, lines: list[Line], report: Report) -> list[int]:
    """Who played."""
    played = [line for line in lines if line.has_scores] or draft.lines[-1:]
    seats = []
    for seat, name in enumerate(quoted(cell.text) for cell in draft.names):
        if draft.exported or not _was_absent(seat, played, len(lines)):
            seats.append(seat)
        elif draft.totals and draft.totals.values[seat]:
            raise bad_cell(draft.totals.cells[seat], f"but {name} has no score in any round.")
        else:
            report.tell(
                f"{name} was left out of a match with no score of theirs.", warn=bool(lines)
            )
    return seats


def _was_absent(seat: int, played: list[Line], rounds: int) -> bool:
    """Dashes or zeros all the way sat out, if someone else always went out."""
    texts = [line.cells[seat].text for line in played]
    others_out = (0 in line.values[:seat] + line.values[seat + 1 :] for line in played)
    if rounds == 1 and not texts[0]:
        return all(others_out)  # until someone is out, a blank is still to be filled in
    zeros = len(played) > 2 and all(line.values[seat] == 0 for line in played)
    dashes = all(is_dash(text) or not text for text in texts)
    return all(map(means_nothing, texts)) or ((zeros or dashes) and (all(others_out) or not rounds))


def _players(draft: Draft, seats: list[int]) -> tuple[str, ...]:
    if len(seats) < FEWEST_PLAYERS and not draft.exported:
        cell = draft.lines[0].cells[0]
        raise RefereeError(
            "too_few_players",
            f"The match at cell {cell.place} has scores for fewer than {FEWEST_PLAYERS} players.",
        )
    try:
        return tuple(_clean(tuple(draft.names[seat].text for seat in seats)))
    except RefereeError as error:
        raise RefereeError(error.code, f"In the match at cell {draft.place}: {error}") from error


def _read_round(line: Line, report: Report) -> None:
    """A round of dashes is blank. In a round with no zero, a mark such as `out` is one."""
    if not line.has_scores:
        line.values = [None] * len(line.cells)
    lone = line.values.count(None) == 1 and 0 not in line.values
    for seat, cell in enumerate(line.cells):
        if lone and means_went_out(cell.text):
            report.say(f"{quoted(cell.text)} was read as 0, for the player who went out.")
            line.values[seat] = 0
        else:
            _check_score(cell)


def _check_score(cell: Cell) -> None:
    number = number_in(cell.text)
    if number is None and cell.text and not means_sat_out(cell.text):
        fault = "which is not a score. Use a whole number, a sum such as 10+5, or a dash."
        if cell.text.startswith("="):
            fault = "a formula with no result. Open the file in a spreadsheet and save it."
        raise bad_cell(cell, fault)
    if abs(number or 0) > MOST_POINTS * MOST_ROUNDS:
        raise too_many_points(cell)


def too_many_points(cell: Cell) -> RefereeError:
    return bad_cell(cell, f"which is too many points: {MOST_POINTS} is the most for a round.")

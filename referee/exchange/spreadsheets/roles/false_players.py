"""Numbers under a name that are no player's: ids, the cards dealt, or the others' sum."""

from referee.errors import quoted
from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.grid import Column
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.layout.patterns import (
    are_cards_dealt,
    is_serial,
    share_worked_out,
)
from referee.exchange.spreadsheets.roles.columns import having


def player_or_skip(column: Column, columns: list[Column], report: Report) -> Role:
    name = quoted(column.heading.text)
    others = [other for other in having(columns, "player") if other.texts and other is not column]
    before = [other.values for other in others if other.index < column.index]
    if before[1:] and any(column.numbers[1:]) and share_worked_out(column.values, before) == 1:
        sure = len({*column.numbers} - {0}) > (4 if others[len(before) :] else 2)
        outcome = "was not read as a player" if sure else "may be no player"
        report.warn(f"{name} can be worked out from the others' scores, and {outcome}.")
        return "skip" if sure else "player"
    if others[1:] and _is_a_count(column, others, having(columns, "date", "match", "game")):
        report.warn(f"{name} was taken to count the rows or the cards, not for a player.")
        return "skip"
    if _is_dwarfed(column, others) or (all(map(_falls, others)) and _is_steady(column, others)):
        report.warn(
            f"{name} was read as a player, though those numbers hardly look like scores. "
            "Skip the column if it is not one."
        )
    return "player"


def _is_a_count(column: Column, others: list[Column], facts: list[Column]) -> bool:
    """A count stands at the table's edge, and goes one way while the scores go up and down."""
    numbers, first, last = column.numbers, others[0].index, others[-1].index
    at_the_edge = column.index < first or (column.index > last and len(numbers) > 3)
    counts = _is_serial(column) or (len(numbers) > 4 and are_cards_dealt(numbers))
    apart = _goes_one_way(column) and any(column.index < fact.index < first for fact in facts)
    return apart or (at_the_edge and counts and sum(map(_falls, others)) > 1)


def _is_dwarfed(column: Column, others: list[Column]) -> bool:
    least = min((number for other in others for number in other.numbers), default=0)
    return bool(others[1:] and column.numbers[1:]) and 0 <= 3 * max(column.numbers) < least


def _is_steady(column: Column, others: list[Column]) -> bool:
    """Whether the numbers go one way or hardly change, in the rounds that others went out of."""
    lines = zip(column.values, *(other.values for other in others), strict=True)
    lost = [mine for mine, *theirs in lines if mine and 0 in theirs]
    if len(lost) < 4 or not all(column.values):
        return _is_serial(column)
    enough = len(lost) > 4 or (len(others) > 1 and column.index < others[0].index)
    return _is_serial(column) or (enough and _goes_one_way(column)) or 0.9 * max(lost) < min(lost)


def _is_serial(column: Column) -> bool:
    return is_serial(sorted(column.numbers) if _goes_one_way(column) else column.numbers)


def _goes_one_way(column: Column) -> bool:
    numbers = column.numbers
    return len(numbers) > 1 and sorted(set(numbers)) in (numbers, numbers[::-1])


def _falls(column: Column) -> bool:
    return column.numbers != sorted(column.numbers)

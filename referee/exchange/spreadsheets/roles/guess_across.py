"""Guessing the roles in a table with the players across the top.

A column's heading or contents give it a first role, which must then stand up beside the others.
"""

from itertools import pairwise

from referee.errors import quoted
from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.dates import date_in
from referee.exchange.spreadsheets.cells.grid import Column
from referee.exchange.spreadsheets.cells.labels import may_be_a_name
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import may_be_a_score, means_nothing, means_went_out
from referee.exchange.spreadsheets.layout.patterns import (
    are_bookkeeping,
    are_cards_dealt,
    are_contracts,
    counts_up,
    is_a_player,
    is_serial,
    is_their_sum,
)
from referee.exchange.spreadsheets.roles.columns import having, plain_role
from referee.exchange.spreadsheets.roles.false_players import player_or_skip


def guess_across(columns: list[Column], report: Report) -> None:
    numbered = any(column.kind == "round" for column in columns)
    for column in columns:
        column.role = _first_role(column, numbered)
    columns = [column for column in columns if not _is_subtotal(column, columns)]
    _find_players(columns, report)
    players = having(columns, "player")
    _refuse_nameless_log(columns, players)
    if len(players) < 2 or not any(player.texts for player in players):
        return
    for column in columns:
        players = [player for player in having(columns, "player") if player.texts]
        if column.role is None:
            column.role = (_numbers if column.numbers else _words)(column, players, report)
        elif column.role == "player" and column.numbers:
            column.role = player_or_skip(column, columns, report)
        elif column.role in ("skip", "note", "title", "round"):
            _tell_of(column, players, report)
    _settle_rounds(columns)


def _first_role(column: Column, numbered: bool) -> Role | None:
    if column.kind != "name" and are_contracts(column.numbers):
        return "contract"
    if role := plain_role(column):
        return role
    texts = column.texts
    named = column.kind == "name" or (column.kind == "number" and not counts_up(column.numbers))
    if all(map(means_nothing, texts)):
        return "player" if named else "skip"
    if counts_up(column.numbers) and (not named or (len(texts) > 2 and not numbered)):
        return "round"
    scored = 2 * sum(map(may_be_a_score, texts)) >= len(texts)
    named |= column.kind == "a_round"
    return "player" if named and scored and not all(map(means_went_out, texts)) else None


def _is_subtotal(column: Column, columns: list[Column]) -> bool:
    """Whether a column keeps a running total of the one before it. If so, it is skipped."""
    repeated = sum(other.heading.key == column.heading.key for other in columns) > 1
    totals = column.kind in ("total", "subtotal")
    unnamed = column.role is None or (repeated and column.role in ("player", "skip"))
    total = slips = added = 0
    for row in column.rows if column.index and (totals or unnamed) else ():
        points, shown = row.value(column.index - 1) or 0, row.value(column.index)
        slips += shown not in (None, total + points, points, total)
        added += shown == total + points
        total = total + points if shown is None else shown
    if found := (totals and repeated) or added > 2 * slips:
        column.role = "skip"
    return found


def _find_players(columns: list[Column], report: Report) -> None:
    """Ronda may be a player, by her scores. A heading that follows every name, like B, is none."""
    for column in columns if any(p.texts for p in having(columns, "player")) else ():
        heading, scores = column.heading.text, [p.values for p in having(columns, "player")]
        labelled = any(c.index < column.index for c in having(columns, "round", "contract"))
        settled = column.role == "player" or are_contracts(column.numbers) or not heading
        if not settled and is_a_player(heading, column.values, scores, labelled):
            column.role = "player"
            report.say(f"{quoted(heading)} was read as a player's name.")
    players = having(columns, "player")
    keys = [player.heading.key for player in players]
    if len(set(keys[1::2])) == 1 and len(keys) == 2 * (len(set(keys)) - 1) > 2:
        for column in players[1::2]:
            column.role = "skip"


def _refuse_nameless_log(columns: list[Column], players: list[Column]) -> None:
    """With one column of scores, the other numbers beside it are ids and the like."""
    points = [c for c in having(columns, "skip") if c.kind == "points" and c.numbers[1:]]
    rounds = any(counts_up(column.numbers) for column in having(columns, "round"))
    if len(points) != 1 or rounds or are_bookkeeping(points[0].values, [p.values for p in players]):
        return
    between = [c for c in columns if players and players[-1].index < c.index < points[0].index]
    if not any(column.is_blank for column in between):
        raise bad_cell(points[0].heading, "but no column beside it holds the players' names.")


def _tell_of(column: Column, players: list[Column], report: Report) -> None:
    """Numbers that are not read get a warning, unless they are plainly bookkeeping."""
    heading = column.heading
    labels = column.role == "round" and column.kind != "name" and column.index < players[0].index
    if column.numbers and (may_be_a_name(heading.text) or not labels):
        plain = column.kind != "bonus" and are_bookkeeping(
            column.values, [p.values for p in players]
        )
        report.passed_over(f"under {quoted(heading.text)}", warn=not plain)


def _numbers(column: Column, players: list[Column], report: Report) -> Role:
    """Numbers whose heading tells nothing are judged by where they stand."""
    index, heading, numbers = column.index, column.heading, column.numbers
    first, last = players[0].index, players[-1].index
    mostly = 2 * len(numbers) > len(column.texts)
    if index < first and numbers[0] == 1:
        return "round"
    if index < first and (is_serial(numbers) or counts_up(numbers, 0) or are_cards_dealt(numbers)):
        return "skip"
    adds_up = is_their_sum(column.values, [player.values for player in players])
    beside = first - 1 <= index <= last + 1 and mostly and not adds_up
    if first < index < last if heading.text else beside:
        return "player"  # to be refused, if it has no name
    report.warn(f"The numbers under {heading.place} were not read: they are no player's.")
    return "round" if index < first and not mostly else "skip"


def _words(column: Column, players: list[Column], report: Report) -> Role:
    """Words before the players label the rows. Among them, they are scores that can't be read."""
    if column.index < players[0].index:
        return "round"
    if column.kind == "name":
        names = {row.cell(column.index).key for row in column.rows}
        rows = max(len(player.texts) for player in players)
        full = len(column.texts) >= rows and not any(p.heading.key in names for p in players)
        if full and column.index < players[-1].index:
            return "player"
        name, word = quoted(column.heading.text), quoted(column.texts[0])
        sentence = f"The column {name} was not read: it holds words, such as {word}."
        report.tell(sentence, warn=full and rows < 3)
    return "skip"


def _settle_rounds(columns: list[Column]) -> None:
    """Only one column numbers the rounds. Another may number the matches, the rows or the cards."""
    rounds = [column for column in having(columns, "round") if column.commonest == "number"]
    counting = [column for column in rounds if counts_up(column.numbers)]
    best = min(counting, key=lambda column: max(column.numbers), default=None)
    worded = (c.texts for c in having(columns, "round", "contract") if c.commonest == "a_round")
    again = any([*pair] == texts[:2] for texts in worded for pair in pairwise(texts[2:]))
    for column in rounds:
        if again and max(column.numbers) == len(column.numbers):
            column.role = "skip"
        elif best and column is not best:
            column.role = "match" if column.numbers[:2] == [1, 1] else "skip"
        elif _is_no_round(column, columns):
            column.role = "skip"
        elif 1 not in column.numbers and column.numbers != sorted(set(column.numbers)):
            column.role = "contract"


def _is_no_round(column: Column, columns: list[Column]) -> bool:
    """Whether a column such as `#` counts days or matches, or the rounds behind final totals."""
    called_round = column.kind == "round" and len(column.heading.text.strip(".")) > 2
    spelled = (date_in(text) for other in having(columns, "date") for text in set(other.texts))
    dates = sorted(day for each in spelled if each and (day := each.dmy or each.mdy))
    days = bool(dates) and (dates[-1] - dates[0]).days > 1  # one match may go on past midnight
    matches = any(len(set(other.texts)) > 1 for other in having(columns, "match"))
    no_zero = not any(0 in player.values for player in having(columns, "player"))
    if column.numbers != sorted(set(column.numbers)):
        return no_zero and days and 1 not in column.numbers
    totals = no_zero and not called_round and bool(having(columns, "date", "match"))
    return not (called_round and column.numbers[0] == 1) and (days or matches or totals)

"""Guessing the roles in a table with a column of names: a row a player, or a row a score."""

import re
from itertools import pairwise

from referee.errors import quoted
from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.grid import Column
from referee.exchange.spreadsheets.cells.labels import Kind, is_heading, is_name, kind_of
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.cells.values import is_near_number
from referee.exchange.spreadsheets.layout.facts import FACT_ROLES
from referee.exchange.spreadsheets.roles.columns import having, plain_role
from referee.exchange.spreadsheets.roles.name_doubts import check_names
from referee.rules.model.setting_tables import MOST_PLAYERS

_SEAT = re.compile(r"(?:player|name) ?\d*|p\d+", re.IGNORECASE)
_PLACE = re.compile(
    r"winner|runner[ -]up|loser|(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|last)"
    r"(?: place)?",
    re.IGNORECASE,
)
_WHOSE = re.compile(r"^p\d+|\d", re.IGNORECASE)
_TABLES = ("table", "room", "group")
_TRUTHS = ("true", "false", "yes", "no")
_OVER_SCORES = ("a_round", "a_match", "day", "number", "total", "points")


def guess_pairs(columns: list[Column]) -> bool:
    """A match a row, under headings such as `Player 1, Score 1` or `Winner, Score, 2nd, Score`."""
    names = [column for column in columns if _SEAT.fullmatch(column.heading.text)]
    if not names and not _headed(columns, "round", "contract"):
        names = [column for column in columns if _PLACE.fullmatch(column.heading.text)]
    together = bool(names) and names[-1].index - names[0].index < len(names)  # then their scores
    pairs = [
        (name, score)
        for name, score in zip(columns, columns[len(names) if together else 1 :], strict=False)
        if name in names and name.commonest != "number"
        if kind_of(_WHOSE.sub("", score.heading.text)) in ("points", "total")
    ]
    if len(pairs) < 2:
        return False
    for column in columns:
        column.role = _fact(column)
    for name, score in pairs:
        name.role, score.role = "name", "score"
    return True


def guess_down(columns: list[Column], report: Report) -> None:
    """The names are in the column headed Player, or else the first that has names in it."""
    labelled = bool(_headed(columns, "round", "contract", "date"))
    about = _headed(columns, "title", "match") if _headed(columns, "points") else []
    named = [column for column in columns if _holds_names(column, labelled) and column not in about]
    named.sort(key=lambda column: (column.kind != "player", is_heading(column.heading.text)))
    if named:
        for column in columns:
            column.role = "name" if column is named[0] else _fact(column)
        _find_scores(having(columns, "skip"), named[0], report)
        check_names(named[0], columns, report)
    elif points := _headed(columns, "points"):
        report.leave_out(points[0].heading, "it has scores, but no column of players' names")


def _headed(columns: list[Column], *kinds: Kind) -> list[Column]:
    return [column for column in columns if column.kind in kinds]


def _find_scores(columns: list[Column], side: Column, report: Report) -> None:
    """One column of points beside one of rounds, or else a column for each round or total."""
    rounds = _headed(columns, "round", "contract")
    numbers = [column for column in columns if _holds_numbers(column, side)]
    hands = [c for c in numbers if c.kind not in ("total", "subtotal", "aside") and c not in rounds]
    points = _headed(columns, "points") or (_headed(hands, "name") if not hands[1:] else [])
    # A round has a row for each player, so a number that never comes twice only counts the rows.
    repeating = [column for column in rounds if len(set(column.texts)) < len(side.texts)]
    if points and repeating:
        repeating[0].role, points[0].role = "round", "score"
    else:
        others = (
            c for c in numbers if not (points and (c in rounds or _runs_on(c, points[0], side)))
        )
        _mark_scores(list(others), report)


def _runs_on(column: Column, points: Column, side: Column) -> bool:
    """Whether a column holds each player's total so far, in a log where the names come again."""
    so_far: dict[str, int] = {}
    added = slips = 0
    for row, hand, total in zip(side.rows, points.values, column.values, strict=True):
        name = row.cell(side.index).key
        added += total == so_far.get(name, 0) + (hand or 0) != hand
        slips += total not in (None, hand, so_far.get(name, 0) + (hand or 0))
        so_far[name] = total or 0
    return added > 2 * slips


def _mark_scores(columns: list[Column], report: Report) -> None:
    """Every column of numbers but those such as Place, Age and Handicap."""
    scores = [column for column in columns if column.kind not in ("aside", "contract", "name")]
    if not _is_all_there_is(scores, unknown := _headed(columns, "name")):
        first = next((column.index for column in scores if column.heading.round == 1), 0)
        scores += [column for column in unknown if column.index > first]
    for column in columns:
        if column in scores:
            column.role = "score"
        elif any(column.numbers):
            before = having(columns, "score")
            like_a_round = not _headed(before, "total") and column.values.count(0) == 1
            doubt = like_a_round or (not before and max(column.numbers) > MOST_PLAYERS)
            report.passed_over(f"for {quoted(column.heading.text)}", warn=doubt)


def _holds_numbers(column: Column, side: Column) -> bool:
    numbers = 2 * sum(map(is_near_number, column.texts)) >= len(column.texts) > 0
    return column.kind in _OVER_SCORES or (column.index > side.index and numbers)


def _is_all_there_is(known: list[Column], unknown: list[Column]) -> bool:
    """Whether a lone Score or Total stands beside numbers that don't add up to it."""
    if len(known) != 1 or known[0].kind not in ("points", "total") or len(unknown) > 2:
        return False
    by_player = zip(known[0].values, *(column.values for column in unknown), strict=True)
    scored = (row for row in by_player if row[0] is not None)
    return not any(total in (sum(filter(None, rest)), *rest[-1:]) for total, *rest in scored)


def _holds_names(column: Column, labelled: bool) -> bool:
    """Unless the rows are sorted by player, a name is seldom the same as the one above it."""
    names = [text for text in column.texts if is_name(text) and text.lower() not in _TRUTHS]
    same = sum(above == name for above, name in pairwise(names))
    differ = labelled or column.kind == "player" or 2 * same < len(names)
    return differ and 2 * len(names) >= max(len(column.rows), 1)


def _fact(column: Column) -> Role:
    role = "match" if column.heading.text.lower() in _TABLES else plain_role(column)
    counts = column.heading.text.lower().startswith(("games", "matches"))
    return role if role in FACT_ROLES and not counts else "skip"

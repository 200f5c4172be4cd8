"""Reading a table that has a column of names: a row a player, a row a score, or a row a match."""

from collections.abc import Iterator

from referee.errors import quoted
from referee.exchange.pad import Role
from referee.exchange.spreadsheets.cells.dates import is_year
from referee.exchange.spreadsheets.cells.grid import Cell, Column, Row
from referee.exchange.spreadsheets.cells.labels import is_name
from referee.exchange.spreadsheets.cells.report import Report, bad_cell
from referee.exchange.spreadsheets.cells.values import is_dash, means_nothing
from referee.exchange.spreadsheets.layout.blocks import Block
from referee.exchange.spreadsheets.layout.facts import FACT_ROLES, Facts, corner_facts
from referee.exchange.spreadsheets.layout.patterns import are_contracts, one_went_out
from referee.exchange.spreadsheets.layout.tables import Line, Table, read_line
from referee.exchange.spreadsheets.roles.columns import having
from referee.exchange.spreadsheets.roles.grouping import by_match, fill_down, part_at_gaps, together
from referee.exchange.spreadsheets.roles.players_rows import WORKED_OUT, facts_in, players_rows


def read_down(
    block: Block, columns: list[Column], facts: Facts, given: bool, report: Report
) -> list[Table]:
    names, scores = having(columns, "name"), having(columns, "score")
    about = having(columns, *FACT_ROLES)
    if names[1:] or not scores:
        pairs = [(name.index, score.index) for name, score in zip(names, scores, strict=False)]
        return list(_match_a_row(block.scored, pairs, about, facts))
    if given and block.header.texts and all(map(is_name, block.header.texts)):
        report.warn(f"Row {block.header.number} was read as headings, not as a player's.")
    side, rounds = names[0].index, having(columns, "round", "contract")
    if rounds:  # a round's points may have the total so far beside them
        scores = [column for column in scores if column.kind not in WORKED_OUT] or scores
    facts = facts.over(corner_facts(block.header, min(side + 1, scores[0].index)))
    by_round = rounds and not scores[1:]
    body = together(fill_down(block.body, rounds[0].index, side) if by_round else block.body, about)
    hands = players_rows([block.header, *body], side, columns, report)
    if by_round:
        keyed = [side, rounds[0].index]
        found = by_match(hands, keyed)
        return [_pivot(rows, keyed, scores[0].index, own.over(facts)) for own, rows in found]
    tables = [
        _turned(block.header, rows, names[0], scores, own.over(facts), given)
        for own, rows in part_at_gaps(by_match(hands, [side]), scores, report)
    ]
    starts = {row.number for row in body if row.mark == "start"}
    return tables if scores[1:] else _settle_lists(tables, starts, bool(about), report)


def _turned(
    header: Row, rows: list[Row], side: Column, scores: list[Column], facts: Facts, given: bool
) -> Table:
    """The table that a row for each player makes."""
    counted: Role = "match" if side.kind == "match" else "round"  # as in Game, 1, 2, 3
    counted = "contract" if are_contracts(header.numbers) else counted
    lines = [_line(c.heading, [row.cell(c.index) for row in rows], counted, given) for c in scores]
    return Table([row.cell(side.index) for row in rows], lines, facts, given or bool(header.texts))


def _settle_lists(
    lists: list[Table], starts: set[int], logged: bool, report: Report
) -> list[Table]:
    """Lists with one number a player are final totals; or rounds, if someone went out of each."""
    hands = sum(one_went_out(table.lines[0].values) for table in lists) >= max(0.7 * len(lists), 2)
    tables: list[Table] = []
    for table in lists:
        line, keys = table.lines[0], [name.key for name in table.names]
        before = [name.key for name in tables[-1].names] if hands and tables else []
        apart = table.names[0].row in starts or sorted(before) != sorted(keys)
        if not apart and not table.facts.differs_from(tables[-1].facts):
            report.say("A new round was taken to start wherever a name comes again.")
            tables[-1].lines.append(line.of_seats(list(map(keys.index, before))))
        else:
            tables.append(table)
    for table in tables:
        if not table.lines[1:] and table.lines[0].role in ("unlabelled", "total"):
            table.lines[0].role = "total"
            _need_every_total(table.lines[0], table.names, logged, report)
    return tables


def _match_a_row(
    rows: list[Row], pairs: list[tuple[int, int]], about: list[Column], facts: Facts
) -> Iterator[Table]:
    for row in rows:
        if taken := [pair for pair in pairs if any(map(row.text, pair))]:
            totals = Line([row.cell(score) for _, score in taken], "total")
            names = [row.cell(name) for name, _ in taken]
            yield Table(names, [totals], facts_in(row, about).over(facts))


def _need_every_total(totals: Line, players: list[Cell], logged: bool, report: Report) -> None:
    """A log lists only those who played, so a blank there is a score that is missing."""
    for cell, name in zip(totals.cells, players, strict=True):
        if not cell.text or (logged and (means_nothing(cell.text) or is_dash(cell.text))):
            error = bad_cell(cell, f"but {quoted(name.text)} needs a score.")
            if logged and not cell.text and totals.has_scores:
                raise error
            report.warn(f"{error.message} They were left out.")


def _line(heading: Cell, cells: list[Cell], counted: Role = "round", given: bool = False) -> Line:
    """A column that is said to hold scores does, whatever its heading."""
    role = "date" if is_year(heading.text) else counted if heading.kind == "number" else "round"
    line = read_line([(role, heading)], cells)
    if line.role == "text" or (given and line.role in ("aside", "unknown")):
        line.role = "unlabelled"
    return line


def _pivot(rows: list[Row], keyed: list[int], points: int, facts: Facts) -> Table:
    """The table that rows of a round, a player and their points make."""
    side, label = keyed
    names: dict[str, Cell] = {}
    rounds: dict[str, dict[str, Row]] = {}
    for row in rows:
        names.setdefault(row.cell(side).key, row.cell(side))
        key = str(row.cell(label).round or row.cell(label).key)
        rounds.setdefault(key, {})[row.cell(side).key] = row
    lines = []
    for hands in rounds.values():
        first = next(iter(hands.values()))
        blank = first.cell(points)._replace(text="")
        cells = [hands[name].cell(points) if name in hands else blank for name in names]
        lines.append(_line(first.cell(label), cells))
    return Table(list(names.values()), lines, facts)

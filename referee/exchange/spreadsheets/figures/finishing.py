"""From a checked draft to its match, with each round's points."""

from referee.errors import quoted
from referee.exchange.pad import PadMatch, PadRound
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.figures.running import to_points
from referee.exchange.spreadsheets.figures.scores import too_many_points
from referee.exchange.spreadsheets.layout.tables import Draft
from referee.scoring.points import MOST_POINTS


def finish(draft: Draft, report: Report) -> PadMatch:
    if draft.running:
        to_points(draft)
    _check_points(draft, report)
    if not draft.exported:
        _settle_blanks(draft, report)
    _add_bonuses(draft, report)
    facts = draft.facts
    rounds = tuple(
        PadRound(tuple(line.values), line.facts.note, line.contract, line.role == "round")
        for line in draft.rounds
    )
    totals = None if rounds else tuple(total or 0 for total in draft.lines[0].values)
    return PadMatch(
        draft.players, rounds, totals, draft.day, facts.title, facts.note, facts.game, draft.ladder
    )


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

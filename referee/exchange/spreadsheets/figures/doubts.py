"""Whether the numbers bear a reading out: the totals agree, and someone went out of each round."""

import re
from itertools import groupby, pairwise
from statistics import median

from referee.exchange.pad import PadMatch
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.layout.patterns import is_their_sum, one_went_out, steps
from referee.exchange.spreadsheets.layout.tables import Draft, Line

_USUAL_MATCH = 7  # rounds
_SIZES_OF_BONUS = 3
_RISES_BY_CHANCE = 6  # fewer totals than this often rise together
_SMALL_FOR_TOTALS = 65  # points, for the highest of them
_LARGE_FOR_HANDS = 200  # points, at the median


def check_totals(match: PadMatch, totals: Line, exported: bool, report: Report) -> None:
    alone = not (match.rounds or exported)
    if alone and max(match.final_totals) < _SMALL_FOR_TOTALS:
        report.warn(
            f"Cells {totals.span} were read as final totals, but may be one round's points."
        )
    checks = zip(totals.cells, totals.values, match.players, match.final_totals, strict=True)
    for seat, (cell, written, player, added) in enumerate(checks):
        total = f"{player}'s total in cell {cell.place} is"
        only_blank = not cell.text and totals.values.count(None) == 1
        if alone and written == 0:
            report.warn(f"{total} 0. If they did not play, leave it blank.")
        elif written not in (None, added):
            report.warn(
                f"{total} {written}, but the rounds add up to {added}. The rounds were kept."
            )
        elif only_blank and all(hand.points[seat] for hand in match.rounds):
            report.warn(f"{total} blank, and they never went out. If that is no player, skip it.")


def check_rounds(draft: Draft, report: Report) -> None:
    """Someone goes out of nearly every round. Where nobody does, these may be another game's."""
    played = [line for line in draft.rounds if line.has_scores]
    odd = [line for line in played if not one_went_out(line.values)]
    mostly = 2 * len(odd) > len(played)
    if not (draft.totals and draft.totals.has_scores):
        _check_for_totals([] if mostly else odd, played, report)
    values = {value for line in played for value in line.values}
    if 0 not in values and sum((value or 0) < 0 for value in values) > _SIZES_OF_BONUS:
        odd = played
    if odd[1:] and (mostly or 0 not in values):
        _doubt_the_game(odd, played, mostly and not draft.totals, report)
    elif (shared := [line for line in odd if line.values.count(0) > 1])[1:]:
        report.warn(
            f"More than one player has 0 in {len(shared)} rounds, such as cells {shared[0].span}. "
            "Check that they all played the same match."
        )


def _doubt_the_game(odd: list[Line], played: list[Line], may_ask: bool, report: Report) -> None:
    doubt = (
        f"In {len(odd)} of {len(played)} rounds, such as cells {odd[0].span}, there is not one "
        "player who went out with 0. The lowest total wins here, so a game that the highest wins "
        "would get the wrong winner."
    )
    told = report.choices.scores or report.choices.players or report.choices.columns
    if may_ask and not told and played[2:] and played[0].role != "round":
        question = f"{doubt} If these are Contract Rummy scores, what is each row?"
        report.ask("scores", question, "rounds", "totals")
    else:
        report.warn(doubt)


def _check_for_totals(odd: list[Line], played: list[Line], report: Report) -> None:
    """An odd round that has no label may be none. So may one that adds up the others."""
    for at, line in enumerate(played):
        others = [other.values for other in played if other is not line]
        adds_up = (line in odd or others[1:]) and is_their_sum(line.values, others)
        adds_up = adds_up or (line in odd and at > 1 and is_their_sum(line.values, others[:at]))
        if adds_up or (line in odd and line.role != "round"):
            report.warn(f"Cells {line.span} were read as a round, but may be totals.")
    hands = [value for line in played for value in line.values if value]
    if hands and median(hands) > _LARGE_FOR_HANDS and not report.choices.scores:
        span = played[0].cells[0].span_to(played[-1].cells[-1])
        report.warn(f"Cells {span} were read as rounds, but are large enough to be final totals.")


def check_players(draft: Draft, report: Report) -> None:
    """A column of sums or averages can pass for a player's."""
    lines = [line.values for line in draft.rounds or draft.lines if line.has_scores]
    columns = list(zip(*lines, strict=True))
    for seat, (cell, player) in enumerate(zip(draft.names, draft.players, strict=True)):
        others = columns[:seat] + columns[seat + 1 :]
        no_chance = others[1:] if lines[2:] else others[2:] and seat == len(others)
        if re.fullmatch(r"[-\d]+[.,]\d+", player):
            report.warn(f"{player}, in cell {cell.place}, is a number, but was read as a name.")
        elif no_chance and any(columns[seat]) and is_their_sum(columns[seat], others):
            report.warn(f"{player} has the sum of the others' scores, and may be no player.")


def check_partings(drafts: list[Draft], report: Report) -> None:
    """A remark, a second page or a round that happens to add up may have cut one match in two."""
    for first, second in pairwise(drafts):
        shortest, longest = sorted((len(first.rounds), len(second.rounds)))
        closed = first.totals and first.totals.role == "total" and second.rounds[1:]
        if not shortest or closed or not {*first.players} & {*second.players}:
            continue
        start = second.rounds[0]
        if start.mark or first.rounds[0].label == start.label != "":
            continue
        short = shortest < 3 or shortest + longest <= _USUAL_MATCH
        if shortest == 1 or (
            short and not second.facts._replace(title="").differs_from(first.facts)
        ):
            report.warn(f"Cells {start.span} were taken to start a match, but may go on the last.")


def check_season(drafts: list[Draft], report: Report) -> None:
    """Final totals that only ever rise may be a season's, added up from match to match."""
    for _, same in groupby((d for d in drafts if not d.rounds), key=lambda draft: draft.players):
        lines = [draft.lines[0] for draft in same]
        rises = [rise for a, b in pairwise(lines) for rise in steps(a.values, b.values)]
        if len(rises) >= _RISES_BY_CHANCE and lines[2:] and min(rises) > 0:
            span = lines[0].cells[0].span_to(lines[-1].cells[-1])
            report.warn(f"Cells {span} only rise. They may add up a season, not be final totals.")

"""A match's sheet as a score pad."""

from referee.exchange.pad import SKIPPED, PadMatch, PadRound
from referee.scoring.sheet import Sheet


def as_pad(sheet: Sheet) -> PadMatch:
    """Each cell holds its bonuses, penalties or missed round's cost, so the totals agree."""
    players, game = tuple(map(sheet.name, sheet.seats)), sheet.profile.name
    if sheet.final_totals is not None:
        return PadMatch(players, totals=tuple(sheet.totals.values()), game=game)
    rows = zip(sheet.rounds, zip(*map(sheet.column, sheet.seats), strict=True), strict=False)
    rounds = (PadRound(cells, SKIPPED if round.skipped else "") for round, cells in rows)
    return PadMatch(players, tuple(rounds), game=game)

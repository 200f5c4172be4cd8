"""A match's sheet as a score pad."""

from hashlib import blake2b

from referee.exchange.pad import SKIPPED, PadMatch, PadRound
from referee.scoring.sheet import RoundSheet, Sheet


def as_pad(sheet: Sheet) -> PadMatch:
    """Each cell holds its bonuses, penalties or missed round's cost, so the totals agree."""
    players, game = tuple(map(sheet.name, sheet.seats)), sheet.profile.name
    if sheet.final_totals is not None:
        return PadMatch(players, totals=tuple(sheet.totals.values()), game=game)
    used = [r.number for r in sheet.rounds if r.scored or r.skipped or r.adjustments]
    last = max(used, default=0)
    rounds = (
        PadRound(
            tuple(_cell(round, seat, round.number == last) for seat in sheet.seats),
            SKIPPED if round.skipped else "",
        )
        for round in sheet.rounds[:last]
    )
    return PadMatch(players, tuple(rounds), game=game)


def _cell(round: RoundSheet, seat: str, is_last: bool) -> int | None:
    """A round missed at no cost is blank, but for the last, where a blank is still to be scored."""
    points = round.counts_for(seat)
    missed_the_last = is_last and round.scored and seat in round.absent
    return points if points or seat in round.hands.by_seat or missed_the_last else None


def column_keys(pad: PadMatch) -> list[str]:
    """For each player, a digest that is equal for equal columns of scores."""
    if pad.totals is not None:
        columns = [f"total {total}" for total in pad.totals]
    else:
        columns = [
            " ".join(str(hand.points[seat]) for hand in pad.rounds)
            for seat in range(len(pad.players))
        ]
    return [blake2b(column.encode(), digest_size=8).hexdigest() for column in columns]

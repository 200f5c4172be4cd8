"""Places from totals."""

from collections.abc import Mapping
from typing import NamedTuple


class Standing(NamedTuple):
    seat: str
    total: int
    place: int
    behind: int  # the gap to the leader


def place_players(totals: Mapping[str, int], tie_break: Mapping[str, int]) -> list[Standing]:
    """Lowest total first, then the higher tie-break; equals share a place, as in 1, 1, 3."""
    ranks = {seat: (total, -tie_break.get(seat, 0)) for seat, total in totals.items()}
    lowest = min(totals.values())
    return [
        Standing(
            seat,
            totals[seat],
            1 + sum(other < ranks[seat] for other in ranks.values()),
            totals[seat] - lowest,
        )
        for seat in sorted(ranks, key=ranks.__getitem__)
    ]

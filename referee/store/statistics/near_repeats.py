"""Noticing a sheet that was corrected or carried on since it was imported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from referee.store.database import db
from referee.store.models import HandRow
from referee.store.statistics.repeats import TELLING_HANDS
from referee.store.statistics.results import Derived

_Round = tuple[int, ...]  # its number, then its hands from the lowest
_MOST_SHARING = 20  # matches; a round that is commoner than this tells nothing more


def shared_rounds(incoming: Sequence[Derived]) -> list[int]:
    """For each, how many rounds it shares with a match here, if that is most of either; or 0."""
    if not incoming:
        return []
    hands: dict[str, list[tuple[int, int]]] = defaultdict(list)
    query = select(HandRow.match_id, HandRow.round, HandRow.points)
    for match_id, number, points in db.session.connection().execute(query):
        hands[match_id].append((number, points))
    here = {match_id: _rounds(held) for match_id, held in hands.items()}
    holders: dict[_Round, list[str]] = defaultdict(list)
    for match_id, rounds in here.items():
        for round in rounds:
            if len(holders[round]) < _MOST_SHARING:
                holders[round].append(match_id)

    def shared(derived: Derived) -> int:
        mine = _rounds((number, points) for _, _, number, points in derived.hands)
        counts = Counter(match_id for round in mine for match_id in holders.get(round, ()))
        for match_id, count in counts.most_common(1):
            telling = sum(len(round) - 1 for round in mine & here[match_id]) >= TELLING_HANDS
            if telling and 2 * count > min(len(mine), len(here[match_id])):
                return count
        return 0

    return [shared(derived) for derived in incoming]


def _rounds(hands: Iterable[tuple[int, int]]) -> set[_Round]:
    """Names are left out, as they may be what was corrected."""
    by_number: dict[int, list[int]] = defaultdict(list)
    for number, points in hands:
        by_number[number].append(points)
    return {(number, *sorted(points)) for number, points in by_number.items()}

"""The family's records. Whoever got there first keeps one that is equalled."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Function, func, select, tuple_
from sqlalchemy.orm import InstrumentedAttribute

from referee.store.database import db
from referee.store.models import MatchRow, PlayerRow, ResultRow
from referee.store.statistics.players import Game, games


class Record(NamedTuple):
    value: int
    player: PlayerRow
    match: MatchRow


class _Held(NamedTuple):
    value: int
    player: int
    match: str


def records_by_game() -> list[tuple[Game, dict[str, Record]]]:
    """Records in points, for each way of playing; the most played first."""
    whole = ResultRow.whole.is_(True)
    found = {
        "lowest": _extremes(ResultRow.total, func.min(ResultRow.total), whole),
        "highest": _extremes(ResultRow.total, func.max(ResultRow.total), whole),
        "comeback": _extremes(ResultRow.comeback, func.max(ResultRow.comeback)),
        "worst_hand": _extremes(ResultRow.worst_hand, func.max(ResultRow.worst_hand)),
    }
    shown = _shown([held for by_game in found.values() for held in by_game.values()])
    counts = select(ResultRow.rule_set, func.count()).group_by(ResultRow.rule_set)
    played = Counter(dict(db.session.execute(counts).all()))
    named = games(played)
    return [
        (named[rule_set], records)
        for rule_set, _ in played.most_common()
        if (records := {k: shown[held[rule_set]] for k, held in found.items() if rule_set in held})
    ]


def longest_streak() -> Record | None:
    """The most wins in a row among a player's own finished matches, with the last of them."""
    outings = (
        select(ResultRow.player_id, ResultRow.won, ResultRow.match_id)
        .where(ResultRow.finished)
        .order_by(ResultRow.player_id, ResultRow.played_at, ResultRow.match_id)
    )
    longest: list[_Held] = []
    rows = db.session.connection().execute(outings)
    for (player, won), run in groupby(rows, key=lambda row: row[:2]):
        if won:
            matches = [row[2] for row in run]
            best = longest[0].value if longest else 2
            if len(matches) >= best:
                held = _Held(len(matches), player, matches[-1])
                longest = [*longest, held] if len(matches) == best else [held]
    return min(_shown(longest).values(), key=lambda record: record.match.played_at, default=None)


def _extremes(
    column: InstrumentedAttribute[Any], extreme: Function[Any], *among: ColumnElement[bool]
) -> dict[int, _Held]:
    best = select(ResultRow.rule_set, extreme).where(column.is_not(None), *among)
    holders = (
        select(ResultRow.rule_set, column, ResultRow.player_id, ResultRow.match_id)
        .where(tuple_(ResultRow.rule_set, column).in_(best.group_by(ResultRow.rule_set)), *among)
        .order_by(ResultRow.played_at.desc(), ResultRow.player_id.desc())
    )
    return {row[0]: _Held(*row[1:]) for row in db.session.execute(holders)}


def _shown(records: list[_Held]) -> dict[_Held, Record]:
    players = select(PlayerRow).where(PlayerRow.id.in_({held.player for held in records}))
    matches = select(MatchRow).where(MatchRow.id.in_({held.match for held in records}))
    player = {row.id: row for row in db.session.scalars(players)}
    match = {row.id: row for row in db.session.scalars(matches)}
    return {held: Record(held.value, player[held.player], match[held.match]) for held in records}

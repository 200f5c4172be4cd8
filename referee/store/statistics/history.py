"""The list of past matches."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, func, or_, select
from sqlalchemy.orm import selectinload

from referee.exchange.record import FIRST_DAY, LAST_DAY
from referee.store.database import db
from referee.store.matches import StoredMatch, with_sheets
from referee.store.models import MatchRow, PlayerRow, ResultRow

PAGE = 20


@dataclass(frozen=True)
class Filters:
    """`since` and `until` are both included, and are days in `zone`."""

    player: int | None = None
    profile: str | None = None
    since: date | None = None
    until: date | None = None
    zone: tzinfo = UTC


class Score(NamedTuple):
    name: str
    total: int
    won: bool


class Listed(NamedTuple):
    row: MatchRow
    scores: list[Score]  # the leader's first


def count_matches(filters: Filters) -> int:
    return db.session.scalar(select(func.count(MatchRow.id)).where(*_conditions(filters))) or 0


def list_matches(filters: Filters, page: int) -> list[Listed]:
    """One page, counted from 1, newest first."""
    order = (MatchRow.played_at.desc(), MatchRow.id.desc())
    ids = select(MatchRow.id).where(*_conditions(filters)).order_by(*order)
    wanted = db.session.scalars(ids.limit(PAGE).offset((page - 1) * PAGE)).all()
    page_of = select(MatchRow).where(MatchRow.id.in_(wanted)).options(selectinload(MatchRow.seats))
    rows = db.session.scalars(page_of.order_by(*order))
    listed = {row.id: Listed(row, []) for row in rows}
    scores = (
        select(ResultRow.match_id, PlayerRow.name, ResultRow.total, ResultRow.won)
        .join(PlayerRow, PlayerRow.id == ResultRow.player_id)
        .where(ResultRow.match_id.in_(wanted))
        .order_by(ResultRow.place, PlayerRow.key)
    )
    for match_id, name, total, won in db.session.execute(scores):
        listed[match_id].scores.append(Score(name, total, won))
    return list(listed.values())


def _conditions(filters: Filters) -> list[ColumnElement[bool]]:
    found: list[ColumnElement[bool]] = [MatchRow.deleted_at.is_(None)]
    if filters.player is not None:
        played = select(ResultRow.match_id).where(ResultRow.player_id == filters.player)
        found.append(MatchRow.id.in_(played))
    if filters.profile:
        found.append(MatchRow.profile_id == filters.profile)
    if filters.since or filters.until:
        first, last = filters.since or FIRST_DAY, filters.until or LAST_DAY
        timed = and_(
            MatchRow.played_on.is_(None),
            MatchRow.played_at >= _midnight(first, filters.zone),
            MatchRow.played_at < _midnight(last + timedelta(days=1), filters.zone),
        )
        found.append(or_(MatchRow.played_on.between(first, last), timed))
    return found


def _midnight(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC).replace(tzinfo=None)


def games_played() -> list[tuple[str, str]]:
    """The id of each game in the history, with the name that it was last played under."""
    latest = (
        select(MatchRow.profile_id, MatchRow.profile_name, func.max(MatchRow.played_at))
        .where(MatchRow.deleted_at.is_(None))
        .group_by(MatchRow.profile_id)
    )
    games = [(profile_id, name) for profile_id, name, _ in db.session.execute(latest)]
    return sorted(games, key=lambda game: game[1].casefold())


def count_deleted() -> int:
    deleted = select(func.count(MatchRow.id)).where(MatchRow.deleted_at.is_not(None))
    return db.session.scalar(deleted) or 0


def deleted_matches(page: int) -> list[StoredMatch]:
    """One page, the latest to be deleted first."""
    query = (
        select(MatchRow)
        .where(MatchRow.deleted_at.is_not(None))
        .order_by(MatchRow.deleted_at.desc(), MatchRow.id)
        .limit(PAGE)
        .offset((page - 1) * PAGE)
        .options(selectinload(MatchRow.seats))
    )
    return with_sheets(db.session.scalars(query).all())

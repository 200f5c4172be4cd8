"""Finding matches, and reading them as sheets."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import Select, bindparam, func, select, tuple_
from sqlalchemy.orm import joinedload, selectinload

from referee.errors import RefereeError, quoted
from referee.rules.profiles.data import stored_profile
from referee.scoring.codec import decode
from referee.scoring.events import Event, Game
from referee.scoring.fold import fold
from referee.scoring.match import ROUNDS, Entry, Match, settings_among
from referee.scoring.sheet import Sheet
from referee.store.database import db
from referee.store.files.faults import readable
from referee.store.models import EntryRow, MatchRow

# Every write and every redraw runs these, so they are built once.
_WITH_SEATS = (
    select(MatchRow).where(MatchRow.id == bindparam("id")).options(joinedload(MatchRow.seats))
)
_ENTRIES = (
    select(EntryRow.__table__)
    .where(EntryRow.match_id.in_(bindparam("ids", expanding=True)))
    .order_by(EntryRow.match_id, EntryRow.version)
)
# When a match was last recorded in, or else when it began.
LAST_ACTIVE = func.coalesce(
    select(EntryRow.at)
    .where(EntryRow.match_id == MatchRow.id)
    .order_by(EntryRow.version.desc())
    .limit(1)
    .scalar_subquery(),
    MatchRow.played_at,
)
_MOST_IN_PLAY = 100  # so that a poll costs the same however many matches were left unfinished


class StoredMatch(NamedTuple):
    """A match's row, for its date, title and the like, with the sheet folded from its entries."""

    row: MatchRow
    sheet: Sheet

    @property
    def options(self) -> dict[str, Any]:
        """The table's options, unless the game that they were chosen for has been replaced."""
        return {} if self.sheet.match.of_kind(Game) else settings_among(self.row.options)


def read_match(row: MatchRow, entries: Iterable[Entry[Event]]) -> Match:
    with readable(f"The game of match {row.id}"):
        profile = stored_profile(row.profile)
    return Match(
        id=row.id,
        profile=profile,
        seats=tuple(seat.id for seat in row.seats if not seat.late),
        dealer=row.dealer,
        names={seat.id: seat.player.name for seat in row.seats},
        entries=tuple(entries),
        chosen_rounds=tuple(row.options.get(ROUNDS, ())),
    )


def read_matches(rows: Sequence[MatchRow]) -> list[Match]:
    """Read matches with their entries, in one query. Entries never change, so are not tracked."""
    entries: dict[str, list[Entry[Event]]] = {row.id: [] for row in rows}
    found = db.session.connection().execute(_ENTRIES, {"ids": list(entries)}).all()
    for match_id, version, key, kind, data, at, device, by, overruled in found:
        with readable(f"Entry {version} of match {match_id}"):
            event = decode(kind, data)
        entries[match_id].append(Entry(version, key, event, at, device, by, tuple(overruled)))
    return [read_match(row, entries[row.id]) for row in rows]


def with_sheets(rows: Sequence[MatchRow]) -> list[StoredMatch]:
    found = []
    for row, match in zip(rows, read_matches(rows), strict=True):
        with readable(f"A change of rule in match {row.id}"):
            found.append(StoredMatch(row, fold(match)))
    return found


def with_sheet(row: MatchRow) -> StoredMatch:
    return with_sheets([row])[0]


def find_row(match_id: str, *, deleted_too: bool = False) -> MatchRow:
    row = db.session.scalars(_WITH_SEATS, {"id": match_id}).unique().one_or_none()
    if row is None:
        raise RefereeError("unknown_match", f"There is no match {quoted(match_id)}.")
    if row.deleted_at and not deleted_too:
        raise RefereeError("unknown_match", "This match was deleted. History can bring it back.")
    return row


def find_match(match_id: str) -> StoredMatch:
    return with_sheet(find_row(match_id))


def find_watched(token: str) -> MatchRow:
    row = db.session.scalar(_kept().where(MatchRow.watch_token == token))
    if row is None:
        raise RefereeError("unknown_match", "This link no longer works. Ask for a new one.")
    return row


def rematch_of(match_id: str) -> str | None:
    """The id of this match's rematch, while that is being played."""
    query = latest(1, ["playing"]).where(MatchRow.key.startswith(f"rematch:{match_id}:"))
    return db.session.scalar(query.with_only_columns(MatchRow.id))


def matches_in(query: Select[MatchRow]) -> list[StoredMatch]:
    return with_sheets(db.session.scalars(query.options(selectinload(MatchRow.seats))).all())


def revisions_in(query: Select[MatchRow]) -> dict[str, int]:
    """By id, in the query's order, without reading the matches."""
    found = db.session.execute(query.with_only_columns(MatchRow.id, MatchRow.revision))
    return {row.id: row.revision for row in found}


def latest_matches(most: int, *, before: tuple[datetime, str] | None = None) -> list[StoredMatch]:
    """`before` is the time and id of the last match on the previous page."""
    query = latest(most)
    if before:
        query = query.where(tuple_(MatchRow.played_at, MatchRow.id) < before)
    return matches_in(query)


@cache
def in_play(most: int) -> Select[MatchRow]:
    """Those in progress, led by the one that was last started or recorded in."""
    newest = latest(_MOST_IN_PLAY, ["playing"]).with_only_columns(MatchRow.id).correlate(None)
    order = LAST_ACTIVE.desc(), MatchRow.id.desc()
    return select(MatchRow).where(MatchRow.id.in_(newest)).order_by(*order).limit(most)


def latest(most: int, statuses: Sequence[str] = ()) -> Select[MatchRow]:
    """Newest first."""
    # Given the bare id, SQLite walks the whole history in order instead of looking up one status.
    tie = MatchRow.id.concat("") if len(statuses) == 1 else MatchRow.id
    query = _kept().order_by(MatchRow.played_at.desc(), tie.desc()).limit(most)
    return query.where(MatchRow.status.in_(statuses)) if statuses else query


def _kept() -> Select[MatchRow]:
    return select(MatchRow).where(MatchRow.deleted_at.is_(None))


def revision_of(column: Literal["id", "watch_token"], value: str) -> tuple[str, int]:
    """A match's id and revision, straight from the driver, as the ORM would slow each poll."""
    query = f"SELECT id, revision FROM matches WHERE {column} = ? AND deleted_at IS NULL"
    with suppress(sqlite3.Error), closing(db.engine.raw_connection()) as connection:
        cursor = connection.cursor()
        cursor.execute(query, (value,))
        for match_id, revision in cursor.fetchall():
            return match_id, revision
    # It failed or found nothing, so ask through the ORM, which says why.
    if column == "id" and not db.session.get(MatchRow, value):
        raise RefereeError("unknown_match", "This match is no longer here. Was a backup restored?")
    row = find_row(value) if column == "id" else find_watched(value)
    return row.id, row.revision

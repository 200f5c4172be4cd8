"""Finding matches, and reading them as sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, select, tuple_
from sqlalchemy.orm import selectinload

from referee.rules.errors import RefereeError, quoted
from referee.rules.profile_data import stored_profile
from referee.scoring.fold import fold
from referee.scoring.match import Entry, Match
from referee.scoring.sheet import Sheet
from referee.store.database import db
from referee.store.models import MatchRow


@dataclass(frozen=True)
class StoredMatch:
    """A match's row, for its date, title and the like, with the sheet folded from its entries."""

    row: MatchRow
    sheet: Sheet


def read_match(row: MatchRow) -> Match:
    return Match(
        id=row.id,
        profile=stored_profile(row.profile),
        seats=tuple(seat.id for seat in row.seats if not seat.late),
        dealer=row.dealer,
        names={seat.id: seat.player.name for seat in row.seats},
        entries=tuple(
            Entry(e.version, e.key, e.type, e.data, e.at, e.device, e.by, tuple(e.overruled))
            for e in row.entries
        ),
    )


def with_sheet(row: MatchRow) -> StoredMatch:
    return StoredMatch(row, fold(read_match(row)))


def find_row(match_id: str, *, deleted_too: bool = False) -> MatchRow:
    row = db.session.get(MatchRow, match_id)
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


def latest_matches(
    most: int, *, statuses: Sequence[str] = (), before: tuple[datetime, str] | None = None
) -> list[StoredMatch]:
    """Newest first. `before` is the time and id of the last match on the previous page."""
    query = _latest(most, statuses)
    if before:
        query = query.where(tuple_(MatchRow.played_at, MatchRow.id) < before)
    query = query.options(selectinload(MatchRow.seats), selectinload(MatchRow.entries))
    return [with_sheet(row) for row in db.session.scalars(query)]


def latest_revisions(most: int, statuses: Sequence[str]) -> list[tuple[str, int]]:
    """The id and revision of each of the same matches, without reading them."""
    query = _latest(most, statuses).with_only_columns(MatchRow.id, MatchRow.revision)
    return [(match_id, revision) for match_id, revision in db.session.execute(query)]


def _latest(most: int, statuses: Sequence[str]) -> Select[MatchRow]:
    query = _kept().order_by(MatchRow.played_at.desc(), MatchRow.id.desc()).limit(most)
    return query.where(MatchRow.status.in_(statuses)) if statuses else query


def _kept() -> Select[MatchRow]:
    return select(MatchRow).where(MatchRow.deleted_at.is_(None))

"""Renaming, merging and retiring players."""

from sqlalchemy import select, update
from sqlalchemy.orm import aliased

from referee.errors import RefereeError, quoted
from referee.scoring.names import clean_name, name_key
from referee.store.database import db, writing
from referee.store.models import HandRow, MatchRow, PlayerRow, ResultRow, SeatRow
from referee.store.players import find_player, known_player


def rename_player(player_id: int, typed: str) -> None:
    name = clean_name(typed)
    with writing():
        player, other = find_player(player_id), known_player(name)
        if other and other is not player:
            raise RefereeError(
                "duplicate_name",
                f"There is already a player called {quoted(other.name)}. "
                "If they are one person, merge them; if not, add an initial.",
            )
        _refuse_seat_id(player, name)
        player.former_keys = sorted({*player.former_keys, player.key} - {name_key(name)})
        player.name, player.key = name, name_key(name)
        _redraw_matches_of(player)


def check_merge(player: PlayerRow, kept: PlayerRow) -> None:
    """Refuse two players who can't be one person."""
    if player is kept:
        raise RefereeError("same_player", "Choose a different player to merge with.")
    _refuse_shared_match(player, kept)
    _refuse_seat_id(player, kept.name)


def merge_players(player_id: int, into_id: int) -> None:
    """Give all of one player's matches to another, whose name stays."""
    with writing():
        player, kept = find_player(player_id), find_player(into_id)
        check_merge(player, kept)
        _redraw_matches_of(player)
        for table in (SeatRow, ResultRow, HandRow):
            moved = update(table).where(table.player_id == player.id).values(player_id=kept.id)
            db.session.connection().execute(moved)
        kept.former_keys = sorted({*kept.former_keys, *player.former_keys, player.key} - {kept.key})
        kept.last_played = max(filter(None, (kept.last_played, player.last_played)), default=None)
        kept.retired &= player.retired
        db.session.delete(player)
    db.session.expire_all()


def set_retired(player_id: int, retired: bool) -> None:
    """A retired player is not offered for new matches, and keeps their history."""
    with writing():
        find_player(player_id).retired = retired


def _refuse_shared_match(player: PlayerRow, other: PlayerRow) -> None:
    """Refuse two players who played in one match, even a deleted one."""
    shared = db.session.scalar(
        select(MatchRow)
        .where(
            *(
                MatchRow.id.in_(select(SeatRow.match_id).where(SeatRow.player_id == each.id))
                for each in (player, other)
            )
        )
        .order_by(MatchRow.deleted_at)
        .limit(1)
    )
    if shared:
        which = "a deleted match" if shared.deleted_at else "the same match"
        raise RefereeError(
            "shared_match",
            f"{player.name} and {other.name} both played in {which}, so they can't be one person.",
            match=None if shared.deleted_at else shared.id,
        )


def _refuse_seat_id(player: PlayerRow, name: str) -> None:
    """Refuse a name like another player's seat id, since entries take either."""
    own = aliased(SeatRow)
    clash = (
        select(SeatRow.id)
        .join(own, own.match_id == SeatRow.match_id)
        .where(own.player_id == player.id, SeatRow.id == name_key(name), SeatRow.id != own.id)
    )
    if db.session.scalar(clash.limit(1)):
        message = f"{quoted(name)} is what the app calls a seat. Add a letter to it."
        raise RefereeError("bad_name", message)


def _redraw_matches_of(player: PlayerRow) -> None:
    theirs = select(SeatRow.match_id).where(SeatRow.player_id == player.id)
    db.session.connection().execute(
        update(MatchRow).where(MatchRow.id.in_(theirs)).values(revision=MatchRow.revision + 1)
    )

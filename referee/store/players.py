"""The people who play."""

from sqlalchemy import select

from referee.errors import RefereeError
from referee.scoring.names import name_key
from referee.store.database import db
from referee.store.models import PlayerRow


def player_named(name: str) -> PlayerRow:
    """The known player with this name, whatever its case or spacing, or else a new one."""
    if (player := known_player(name)) is None:
        player = PlayerRow(name=name, key=name_key(name))
        db.session.add(player)
    return player


def regulars() -> list[PlayerRow]:
    """Everyone who has not retired, the latest to have played first."""
    order = PlayerRow.last_played.desc(), PlayerRow.key
    return list(db.session.scalars(select(PlayerRow).where(~PlayerRow.retired).order_by(*order)))


def all_players() -> list[PlayerRow]:
    return list(db.session.scalars(select(PlayerRow).order_by(PlayerRow.key)))


def find_player(player_id: int) -> PlayerRow:
    player = db.session.get(PlayerRow, player_id) if player_id < 2**63 else None
    if player is None:
        message = "There is no such player. They may have been merged with another."
        raise RefereeError("no_such_player", message)
    return player


def known_player(name: str) -> PlayerRow | None:
    return db.session.scalar(select(PlayerRow).where(PlayerRow.key == name_key(name)))

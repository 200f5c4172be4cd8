"""The people who play."""

from sqlalchemy import select

from referee.scoring.names import name_key
from referee.store.database import db
from referee.store.models import PlayerRow


def player_named(name: str) -> PlayerRow:
    """The known player with this name, whatever its case or spacing, or else a new one."""
    player = db.session.scalar(select(PlayerRow).where(PlayerRow.key == name_key(name)))
    if player is None:
        player = PlayerRow(name=name, key=name_key(name))
        db.session.add(player)
    return player


def regulars(most: int = 16) -> list[PlayerRow]:
    """Those to offer for a new match: the latest to have played, unless they have retired."""
    latest = select(PlayerRow).where(~PlayerRow.retired).order_by(PlayerRow.last_played.desc())
    return sorted(db.session.scalars(latest.limit(most)), key=lambda player: player.key)

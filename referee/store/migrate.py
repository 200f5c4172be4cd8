"""Bringing a database up to this release's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from referee.store.database import db, writing


def migrate() -> None:
    config = Config()
    config.set_main_option(
        "script_location", str(Path(__file__).parent / "migrations").replace("%", "%%")
    )
    with writing():
        config.attributes["connection"] = db.session.connection()
        command.upgrade(config, "head")

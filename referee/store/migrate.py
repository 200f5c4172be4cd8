"""Checking a data folder's database, and bringing it up to this release's format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import StaticPool, create_engine

from referee.errors import RefereeError
from referee.store.files import checkup
from referee.store.files.backups import back_up, list_backups
from referee.store.files.faults import about, damaged, plain_faults, storage_fault
from referee.store.files.folder import DATABASE_FILE
from referee.store.files.lock import hold_folder


def migrate(folder: Path) -> None:
    """Create or upgrade the database. One that can't be used is refused, and left as it is."""
    database = folder / DATABASE_FILE
    try:
        found = checkup.check_database(database)
        if not found:
            if database.exists() and list_backups(folder):
                raise damaged()  # it once held something
            _upgrade(database)
        elif found < checkup.latest_format():
            with hold_folder(folder):
                back_up(folder, before_upgrade=True)
                _upgrade(database)
    except RefereeError as fault:
        raise about(database, fault) from None


def _upgrade(database: Path) -> None:
    """Every step in one transaction. Foreign keys are checked last, so tables can be rebuilt."""
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(checkup.MIGRATIONS).replace("%", "%%"))
    with (
        plain_faults(),
        closing(sqlite3.connect(database, timeout=15, isolation_level=None)) as sqlite,
    ):
        sqlite.execute("PRAGMA journal_mode=WAL")
        engine = create_engine("sqlite://", creator=lambda: sqlite, poolclass=StaticPool)
        try:
            with engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise ValueError("a row has lost what it refers to")
        except Exception as error:
            cause = getattr(error, "orig", error)
            raise storage_fault(cause) or RefereeError(
                "upgrade_failed",
                f"The data could not be upgraded ({cause}), so it has been left as it was.",
            ) from None

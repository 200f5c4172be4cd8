"""Checking a data folder's database, and bringing it up to this release's format."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine

from referee.errors import RefereeError
from referee.store.files import checkup
from referee.store.files.backups import Backup, back_up, list_backups
from referee.store.files.faults import (
    damaged,
    disk_errors_explained,
    naming_file,
    restore_command,
    storage_fault,
)
from referee.store.files.folder import DATABASE_FILE
from referee.store.files.lock import lock_folder


def migrate(folder: Path) -> None:
    """Create or upgrade the database. One that can't be used is refused, and left as it is."""
    database = folder / DATABASE_FILE
    try:
        if not database.exists() and (backups := list_backups(folder)):
            raise _missing(backups[0])
        found = checkup.check_database(database)
        if not found and list_backups(folder):
            raise damaged()  # it once held something
        _refuse_read_only(database)
        if not found:
            _change(database, _create)
        elif found < checkup.latest_format():
            with lock_folder(folder):
                back_up(folder, "before-upgrade")
                _change(database, _upgrade)
    except RefereeError as fault:
        raise naming_file(database, fault) from None


def _missing(latest: Backup) -> RefereeError:
    folder = latest.path.parents[1]
    return RefereeError(
        "missing_data",
        f"The saved scores are missing, but there are backups. "
        f"Bring back the latest, of {latest.at:%d %b %Y %H:%M} UTC, "
        f"with: {restore_command(latest.path, folder)}. To start with no history, "
        f"move {latest.path.parent} elsewhere.",
        backup=str(latest.path),
    )


def _refuse_read_only(database: Path) -> None:
    """Refuse a file that is marked read-only, even for root, who could write to it."""
    for file in (
        database,
        checkup.companion_file(database, "-wal"),
        checkup.companion_file(database, "-shm"),
    ):
        if file.exists() and not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
            what = "" if file == database else f"s companion {file.name}"
            message = f"It{what} is read-only, so no score could be saved. Make it writable."
            raise RefereeError("read_only_data", message)


def _create(connection: Connection) -> None:
    """The latest format at once, and without Alembic, which is slow to import."""
    from referee.store.side_models import EVERY_TABLE

    EVERY_TABLE.create_all(connection, checkfirst=False)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{checkup.latest_format()}')")


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(checkup.MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _change(database: Path, steps: Callable[[Connection], None]) -> None:
    """Every step in one transaction. Foreign keys are checked last, so tables can be rebuilt."""
    with (
        disk_errors_explained(),
        closing(sqlite3.connect(database, timeout=15, isolation_level=None)) as sqlite,
    ):
        sqlite.execute("PRAGMA journal_mode=WAL")
        engine = create_engine("sqlite://", creator=lambda: sqlite, poolclass=StaticPool)
        try:
            with engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                steps(connection)
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise ValueError("a row has lost what it refers to")
        except Exception as error:
            cause = getattr(error, "orig", error)
            raise storage_fault(cause) or RefereeError(
                "upgrade_failed",
                f"The data could not be upgraded ({cause}), so it has been left as it was.",
            ) from None

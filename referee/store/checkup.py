"""Whether a file is a whole database of ours, found out without changing a byte of it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from referee.rules.errors import RefereeError
from referee.store.faults import damaged, plain_faults

MIGRATIONS = Path(__file__).parent / "migrations"
_OUR_TABLES = {"alembic_version", "matches", "seats", "entries"}
_SMALLEST_DATABASE = 512  # bytes


def latest_format() -> int:
    """Migration N is `format_N.py`, so this needs no Alembic, which is slow to import."""
    scripts = (MIGRATIONS / "versions").glob("format_*.py")
    return max(int(script.stem.removeprefix("format_")) for script in scripts)


def beside(database: Path, ending: str) -> Path:
    """One of SQLite's own companion files, such as `-wal`."""
    return database.with_name(database.name + ending)


def open_to_read(database: Path) -> sqlite3.Connection:
    """A connection that can't write, nor fold the write-ahead log into the file as it closes."""
    return _open(database, "mode=ro")


def open_untouched(database: Path) -> sqlite3.Connection:
    """For one quick look. An ordinary reader would leave companion files, or rewrite one."""
    database = database.resolve()
    if not beside(database, "-wal").exists():
        return _open(database, "mode=ro&immutable=1")
    has_index = beside(database, "-shm").exists()
    return _open(database, "mode=ro&readonly_shm=1" if has_index else "mode=ro")


def check_database(database: Path, *, thorough: bool = False) -> int:
    """The file's format, or 0 if it holds nothing yet. `thorough` also checks every index."""
    with plain_faults():
        size = database.stat().st_size if database.exists() else 0
        log = beside(database, "-wal")
        if size < _SMALLEST_DATABASE:
            if size or (log.exists() and log.stat().st_size):
                raise damaged()
            return 0
        with closing(open_untouched(database)) as connection:
            found = _format(connection)
            check = "integrity_check" if thorough else "quick_check"
            if connection.execute(f"PRAGMA {check}(1)").fetchall() != [(b"ok",)]:
                raise damaged()
            return found


def _format(connection: sqlite3.Connection) -> int:
    try:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        raise damaged() from None
    if not names:
        return 0
    if not {table.encode() for table in _OUR_TABLES} <= names:
        raise RefereeError(
            "foreign_data", "This is not Rummy Referee's data, so it has been left untouched."
        )
    revisions = connection.execute("SELECT * FROM alembic_version").fetchall()
    if len(revisions) != 1:
        raise damaged()
    known = {(b"%d" % number,): number for number in range(1, latest_format() + 1)}
    if revisions[0] not in known:
        raise RefereeError(
            "newer_data",
            "This data is from a newer release of Rummy Referee, so it has been left untouched. "
            "Upgrade the app to open it.",
        )
    return known[revisions[0]]


def _open(database: Path, options: str) -> sqlite3.Connection:
    address = f"{database.resolve().as_uri()}?{options}"
    connection = sqlite3.connect(address, uri=True, timeout=15, check_same_thread=False)
    connection.text_factory = bytes  # damaged text may not be UTF-8
    return connection

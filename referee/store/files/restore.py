"""Putting a backup in place of a folder's data."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from referee.errors import RefereeError
from referee.store.files.backups import STAMP, drafted_copy
from referee.store.files.checkup import beside, check_database, open_untouched
from referee.store.files.faults import about
from referee.store.files.folder import DATABASE_FILE, put_in_place
from referee.store.files.lock import hold_folder

REPLACED_FOLDER = "replaced"


def restore_backup(backup: Path, folder: Path) -> Path | None:
    """Returns the folder that now holds what was replaced, if there was anything."""
    _check(backup)
    database = folder / DATABASE_FILE
    companions = [beside(database, ending) for ending in ("-wal", "-shm", "-journal")]
    with (
        hold_folder(folder),
        closing(open_untouched(backup)) as source,
        drafted_copy(source, folder) as draft,
    ):
        _cut_off_open_pages(draft)
        kept = _keep([path for path in (database, *companions) if path.exists()], folder)
        for path in companions:
            path.unlink(missing_ok=True)
        put_in_place(draft, database)
    return kept


def _check(backup: Path) -> None:
    if not os.access(backup, os.R_OK) or not backup.is_file():
        raise RefereeError("bad_backup", f"There is no file {backup} that can be read.")
    try:
        if check_database(backup, thorough=True):
            return
    except RefereeError as fault:
        if fault.code != "damaged_data":
            raise about(backup, fault) from None
    message = f"{backup} is damaged or is not a backup, so nothing was changed."
    if backup.suffix.lower() in (".json", ".csv", ".xlsx"):
        message += " Bring an export in with `referee import`."
    raise RefereeError("bad_backup", message)


def _cut_off_open_pages(draft: Path) -> None:
    """No page may mistake a restored match for the one it shows, and no revoked link may return.

    Revisions rise by one, so none that a page has seen can have caught up with the clock.
    """
    with closing(sqlite3.connect(draft)) as connection, connection:
        connection.execute(
            "UPDATE matches SET revision = max(revision + 1, ?), watch_token = NULL",
            [time.time_ns() // 1_000_000],
        )


def _keep(files: list[Path], folder: Path) -> Path | None:
    """Copied byte for byte, as SQLite may be unable to read them."""
    if not files:
        return None
    (folder / REPLACED_FOLDER).mkdir(exist_ok=True)
    kept = Path(tempfile.mkdtemp("", f"{datetime.now(UTC):{STAMP}}-", folder / REPLACED_FOLDER))
    try:
        for file in files:
            put_in_place(shutil.copyfile(file, kept / "copying"), kept / file.name)
    except OSError:
        shutil.rmtree(kept, ignore_errors=True)
        raise
    return kept

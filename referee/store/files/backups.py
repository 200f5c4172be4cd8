"""Consistent copies of the database, and the folder of automatic ones."""

import filecmp
import os
import re
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.store.files.checkup import check_database, companion_file, open_to_read, open_untouched
from referee.store.files.faults import disk_errors_explained, naming_file
from referee.store.files.folder import BACKUPS_FOLDER, DATABASE_FILE, rename_durably, scratch_file

BACKUP_MINUTES = 5
KEEP_LATEST, KEEP_DAYS, KEEP_MONTHS = 10, 7, 12
STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(auto|before-upgrade|rescued)-([\d-]{17})\.sqlite3")
_one_at_a_time = threading.Lock()


class Backup(NamedTuple):
    path: Path
    at: datetime  # in UTC, as in its name
    size: int
    kind: str  # only those that are `auto` are ever thinned out


def backup_name(at: datetime) -> str:
    return f"rummy-referee-{at:{STAMP}}.sqlite3"


@contextmanager
def checked_copy(source: Path | sqlite3.Connection, folder: Path) -> Iterator[Path]:
    """A checked snapshot, in a scratch file in `folder` that is removed afterwards."""
    with disk_errors_explained(), ExitStack() as cleanup:
        draft = scratch_file(folder)
        cleanup.callback(draft.unlink, missing_ok=True)
        if isinstance(source, Path):
            source = cleanup.enter_context(closing(open_to_read(source)))
        source.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft.resolve())])
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA user_version = 0")  # the running server's mark
        check_database(draft, thorough=True)
        yield draft


def save_backup(folder: Path, target: Path) -> None:
    """Copy a data folder's database to a new file."""
    database = folder / DATABASE_FILE
    try:
        has_data = check_database(database)
    except RefereeError as fault:
        raise naming_file(database, fault) from None
    if not has_data:
        raise RefereeError("no_data", f"There is no data in {folder} to back up; check --data.")
    if os.path.lexists(target):
        raise RefereeError("file_exists", f"{target} is already there; choose another name.")
    try:
        scratch_file(target.parent).unlink()
    except OSError as error:
        message = (
            f"{target.parent} is no folder that you can write to ({str(error.strerror).lower()})."
        )
        raise RefereeError("unwritable_folder", message) from None
    in_use = companion_file(database, "-wal").exists()
    with (
        closing((open_to_read if in_use else open_untouched)(database)) as source,
        checked_copy(source, target.parent) as draft,
    ):
        rename_durably(draft, target)


def back_up(
    folder: Path,
    kind: str = "auto",
    source: sqlite3.Connection | None = None,
    at: datetime | None = None,
) -> Path:
    """Add a backup, unless the latest of its kind holds the same data, and thin out old ones."""
    home = folder / BACKUPS_FOLDER
    at = at or datetime.now(UTC).replace(tzinfo=None)
    with _one_at_a_time, disk_errors_explained():
        home.mkdir(exist_ok=True, parents=True)
        for left_by_a_crash in home.glob(".copy-*"):
            left_by_a_crash.unlink()
        earlier = list_backups(folder)
        with checked_copy(source or folder / DATABASE_FILE, home) as draft:
            latest = next((backup.path for backup in earlier if backup.kind == kind), None)
            if latest and filecmp.cmp(draft, latest, shallow=False):
                return latest
            if earlier:  # a Raspberry Pi's clock can go back
                at = max(at, earlier[0].at + timedelta(seconds=1))
            rename_durably(draft, saved := home / f"{kind}-{at:{STAMP}}.sqlite3")
        automatic = [backup for backup in list_backups(folder) if backup.kind == "auto"]
        for backup in set(automatic) - _worth_keeping(automatic):
            backup.path.unlink()
    return saved


def list_backups(folder: Path) -> list[Backup]:
    """Newest first. Files under other names are someone's own, and are left alone."""
    found = []
    for path in (folder / BACKUPS_FOLDER).glob("*.sqlite3"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError, OSError):
                at = datetime.strptime(name[2], STAMP)
                found.append(Backup(path, at, path.stat().st_size, name[1]))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def _worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    """The latest backups, and some from each of the latest days and months that have any."""
    days = [list(day) for _, day in groupby(newest_first, lambda backup: backup.at.date())]
    months = [next(month) for _, month in groupby(newest_first, lambda b: (b.at.year, b.at.month))]
    ends_of_days = [backup for day in days[:KEEP_DAYS] for backup in (day[0], day[-1])]
    return {*newest_first[:KEEP_LATEST], *ends_of_days, *months[:KEEP_MONTHS]}

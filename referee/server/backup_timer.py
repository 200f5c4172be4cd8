"""Backing up while the server runs, on a thread of its own."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import RefereeError
from referee.store.files.backups import BACKUP_MINUTES, back_up
from referee.store.files.open_file import OpenFile


@contextmanager
def automatic_backups(file: OpenFile, seconds: float = BACKUP_MINUTES * 60) -> Iterator[None]:
    """Back up at the start, every so often, and at the end, if something has changed."""
    stopping = threading.Event()

    def run() -> None:
        stopping.wait(min(seconds, 1))  # the first page goes first
        saved = _back_up_if_changed(file, None)
        while not stopping.wait(seconds):
            saved = _back_up_if_changed(file, saved)
        _back_up_if_changed(file, saved)

    file.mark()  # opens the file, so that a failing disk stops the start
    timer = threading.Thread(target=run, name="backups", daemon=True)
    timer.start()
    try:
        yield
    finally:
        stopping.set()
        timer.join()


def _back_up_if_changed(file: OpenFile, saved: int | None) -> int | None:
    """Gives the change count that the latest backup holds."""
    trouble = None
    try:
        file.check()
        if (count := file.change_count()) != saved:
            back_up(file.path.parent)
            saved = count
    except RefereeError as fault:
        trouble = fault.message
        if not file.backup_trouble and not file.fault:
            logging.getLogger("referee").warning("No backup could be made. %s", trouble)
        if fault.code == "damaged_data":
            file.note_damage()
    file.backup_trouble = trouble
    return saved

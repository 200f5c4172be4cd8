"""Backing up while the server runs, on a thread of its own."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask

from referee.errors import RefereeError
from referee.store.database import damage_found, held_open
from referee.store.files.backups import back_up
from referee.store.files.faults import plain_faults

BACKUP_MINUTES = 5


@contextmanager
def automatic_backups(app: Flask, seconds: float = BACKUP_MINUTES * 60) -> Iterator[None]:
    """Back up now, every so often, and at the end, each time only if something has changed."""
    with held_open(app) as reader:
        timer = _Timer(app, reader, seconds)
        timer.start()
        try:
            yield
        finally:
            timer.stopping.set()
            timer.join()


def backup_trouble(app: Flask) -> str | None:
    """Why the latest automatic backup failed, if it did."""
    return app.extensions.get("backup_trouble")


class _Timer(threading.Thread):
    def __init__(self, app: Flask, reader: sqlite3.Connection, seconds: float) -> None:
        super().__init__(name="backups", daemon=True)
        self.app, self.reader, self.seconds = app, reader, seconds
        self.stopping = threading.Event()
        self.saved_version: int | None = None

    def run(self) -> None:
        self._try_to_back_up()
        while not self.stopping.wait(self.seconds):
            self._try_to_back_up()
        self._try_to_back_up()

    def _try_to_back_up(self) -> None:
        if damage_found(self.app).is_set():
            return
        trouble = None
        try:
            self._back_up_if_changed()
        except RefereeError as fault:
            trouble = fault.message
            if fault.code == "damaged_data":
                damage_found(self.app).set()
            if trouble != backup_trouble(self.app):
                logging.getLogger("referee").warning("No backup could be made. %s", trouble)
        self.app.extensions["backup_trouble"] = trouble

    def _back_up_if_changed(self) -> None:
        with plain_faults():
            # It moves whenever any other connection commits, in this process or another.
            ((version,),) = self.reader.execute("PRAGMA data_version").fetchall()
        if version != self.saved_version:
            back_up(self.app.config["DATA_DIR"])
            self.saved_version = version

"""The SQLite connection, and the one way to write to it."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, current_app, g, has_app_context
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event
from sqlalchemy.engine import ExceptionContext

from referee.errors import RefereeError
from referee.store.files.checkup import open_to_read
from referee.store.files.faults import damaged, plain_faults, storage_fault
from referee.store.files.folder import DATABASE_FILE
from referee.store.models import Base

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})
_write_lock = threading.Lock()


def connect(app: Flask, folder: Path) -> None:
    """Point the app at the database in this data folder."""
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create(
        "sqlite", database=str(folder / DATABASE_FILE)
    )
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "pool_size": 8,
        "connect_args": {"timeout": 15},
        "json_deserializer": partial(_read_json, app),
    }
    app.extensions["damage"] = threading.Event()
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", _set_up_connection)
        event.listen(db.engine, "begin", _begin)
        event.listen(db.engine, "handle_error", partial(_explain, app))


def damage_found(app: Flask) -> threading.Event:
    """Once this is set, the app writes nothing more."""
    found: threading.Event = app.extensions["damage"]
    return found


@contextmanager
def held_open(app: Flask) -> Iterator[sqlite3.Connection]:
    """A reader that lasts as long as the server does. Afterwards every connection is closed.

    The last one to close folds the write-ahead log into the file, unless it is a reader.
    So the reader goes first from a sound database, and last from a damaged one.
    """
    with plain_faults():
        reader = open_to_read(app.config["DATA_DIR"] / DATABASE_FILE)
        reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
    try:
        yield reader
    finally:
        with app.app_context():
            if not damage_found(app).is_set():
                reader.close()
                with suppress(RefereeError):  # so that there is a writer to close
                    db.engine.connect().close()
            db.engine.dispose()
        reader.close()


@contextmanager
def writing() -> Iterator[None]:
    """One use case's transaction: all of it is committed, or none.

    Writers queue on a lock and take SQLite's own at once, so that what they read stays true.
    """
    db.session.rollback()
    db.session.expire_all()
    with _write_lock:
        if damage_found(current_app).is_set():
            raise _noted(current_app, damaged())
        try:
            db.session.connection(execution_options={"writing": True})
            yield
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise


def _set_up_connection(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # `_begin` opens transactions, not the driver
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    immediate = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if immediate else "BEGIN")


def _read_json(app: Flask, text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise _noted(app, damaged()) from None


def _explain(app: Flask, context: ExceptionContext) -> None:
    if fault := storage_fault(context.original_exception):
        raise _noted(app, fault)


def _noted(app: Flask, fault: RefereeError) -> RefereeError:
    if fault.code == "damaged_data":
        damage_found(app).set()
    if has_app_context():
        g.storage_fault = fault  # so the answer is a 5xx even if a form shows it as a refusal
    return fault

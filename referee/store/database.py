"""The SQLite connection, and the one way to write to it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event

from referee.store.models import Base

DATABASE_FILE = "referee.sqlite3"

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})
_write_lock = threading.Lock()


def connect(app: Flask, folder: Path) -> None:
    """Point the app at the database in this data folder."""
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create(
        "sqlite", database=str(folder / DATABASE_FILE)
    )
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"pool_size": 8, "connect_args": {"timeout": 15}}
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", _set_up_connection)
        event.listen(db.engine, "begin", _begin)


@contextmanager
def writing() -> Iterator[None]:
    """One use case's transaction: all of it is committed, or none.

    Writers queue on a lock and take SQLite's own at once, so that what they read stays true.
    """
    db.session.rollback()
    db.session.expire_all()
    with _write_lock:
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

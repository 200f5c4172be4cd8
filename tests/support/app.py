"""The app as tests make it."""

import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

from flask import Flask
from sqlalchemy import text

from referee import create_app
from referee.store.database import db, writing
from referee.store.files.folder import DATABASE_FILE
from referee.store.migrate import migrate
from referee.store.side_models import EVERY_TABLE
from referee.web import routes

_install_routes = routes.install


@cache
def _routed():
    app = Flask("referee", static_folder=None)
    _install_routes(app)
    return app


def _share_routes(app):
    app.url_map, app.view_functions = _routed().url_map, _routed().view_functions


def shared_routes():
    """Apps made within this share one map of addresses, which is most of the cost of an app."""
    return patch.object(routes, "install", _share_routes)


def quick_app(data, **config):
    with shared_routes():
        return create_app({"DATA_DIR": data, **config})


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        migrate(Path(folder))
        return Path(folder, DATABASE_FILE).read_bytes()


def new_app(data, **config):
    """An app with no history. Copying an empty database is quicker than making its tables."""
    Path(data).mkdir(parents=True, exist_ok=True)
    Path(data, DATABASE_FILE).write_bytes(_empty_database())
    return quick_app(data, **config)


def empty(app):
    """Forget the whole history. That is quicker than a new app, which must compile its queries."""
    with app.app_context(), writing():
        db.session.execute(text("PRAGMA defer_foreign_keys = ON"))
        for table in (*EVERY_TABLE.tables, "sqlite_sequence"):
            db.session.execute(text(f"DELETE FROM {table}"))

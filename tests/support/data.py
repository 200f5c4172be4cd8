"""Data folders to back up, damage and restore."""

import sqlite3
from contextlib import closing, contextmanager

from click.testing import CliRunner

from referee.cli import main
from referee.store.database import disconnect
from referee.store.files.folder import DATABASE_FILE
from tests.support.api import ApiMatch
from tests.support.app import quick_app, shared_routes


@contextmanager
def opened(folder):
    """A joined client of an app on this folder, which is closed afterwards."""
    app = quick_app(folder, TESTING=True, TRUST_LOCAL=True)
    try:
        yield app.test_client()
    finally:
        disconnect(app)


def played(folder, bob=35):
    """Add a match with one round scored."""
    with opened(folder) as client:
        ApiMatch(client).score(1, Ann=0, Bob=bob, Cy=8)
    return folder


def sheets(folder):
    with opened(folder) as client:
        return client.get("/api/v1/matches").json["matches"]


def run(*arguments):
    """A `referee` command, in this process. A traceback fails the test."""
    with shared_routes():
        return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)


def sql(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def database_files(folder):
    return {path.name: path.read_bytes() for path in folder.glob(f"{DATABASE_FILE}*")}


def first_page(database, table):
    """Where a table starts in the file, in bytes."""
    ((page,),) = sql(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    return (page - 1) * sql(database, "PRAGMA page_size")[0][0]


def scribble(database, at):
    with database.open("r+b") as file:
        file.seek(at)
        file.write(b"\xff" * 200)


def _foreign(database):
    database.unlink()
    sql(database, "CREATE TABLE recipes (name)")


# Ways to spoil a database, and a word from the message that each should get.
SPOILERS = {
    "text": (lambda file: file.write_text("Ann,Bob\n0,35\n" * 100), "damaged"),
    "one byte": (lambda file: file.write_text("x"), "damaged"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "damaged"),
    "100 bytes short": (lambda file: file.write_bytes(file.read_bytes()[:-100]), "damaged"),
    "bad page": (lambda file: scribble(file, first_page(file, "entries")), "damaged"),
    "bad schema": (
        lambda file: scribble(file, file.read_bytes().index(b"CREATE TABLE e") + 9),
        "damaged",
    ),
    "foreign": (_foreign, "not Rummy Referee's"),
    "newer": (lambda file: sql(file, "UPDATE alembic_version SET version_num = '999'"), "newer"),
}

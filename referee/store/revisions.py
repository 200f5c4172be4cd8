"""The one question that every open page asks each second: has this match changed?"""

import sqlite3
from contextlib import closing, suppress
from typing import Literal

from referee.store.database import db
from referee.store.matches import find_row, find_watched


def revision_of(column: Literal["id", "watch_token"], value: str) -> tuple[str, int]:
    """A match's id and revision, straight from the driver: a row costs more than a whole poll."""
    query = f"SELECT id, revision FROM matches WHERE {column} = ? AND deleted_at IS NULL"
    with suppress(sqlite3.Error), closing(db.engine.raw_connection()) as connection:
        cursor = connection.cursor()
        cursor.execute(query, (value,))
        for match_id, revision in cursor.fetchall():
            return match_id, revision
    # The ordinary way finds out, and explains, what is wrong.
    row = find_row(value) if column == "id" else find_watched(value)
    return row.id, row.revision

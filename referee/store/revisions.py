"""The one question that every open page asks each second: has this match changed?"""

import sqlite3
from contextlib import closing, suppress
from typing import Literal

from referee.store.database import db, give_way_to_writer


def is_at_revision(column: Literal["id", "watch_token"], value: str, revision: str) -> bool:
    """Straight to the driver, as a session and a row cost more than the rest of the request.

    False if in any doubt: the ordinary way then finds out, and explains, what is wrong.
    """
    give_way_to_writer()
    query = f"SELECT revision FROM matches WHERE {column} = ? AND deleted_at IS NULL"
    with suppress(sqlite3.Error), closing(db.engine.raw_connection()) as connection:
        cursor = connection.cursor()
        cursor.execute(query, (value,))
        return [str(found) for (found,) in cursor.fetchall()] == [revision]
    return False

"""Filling a history, and looking at all that it holds."""

import tempfile
from contextlib import contextmanager

from sqlalchemy import text

from referee.exchange.pad import ReadChoices
from referee.services.import_plan import plan_import
from referee.services.importing import carry_out
from referee.services.matches import record_entry, start_match
from referee.store.database import db
from referee.store.matches import find_match
from referee.store.players import all_players
from referee.store.profiles import find_profile
from tests.exchange.pads import as_csv
from tests.support.api import hands
from tests.support.app import new_app


@contextmanager
def empty_history():
    with tempfile.TemporaryDirectory() as folder, new_app(folder).app_context():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()


def bring_in(content, name="scores.csv", profile=None, **choices):
    """Import bytes, text or rows, and give the plan."""
    data = as_csv(content) if isinstance(content, list) else content
    plan = plan_import(
        data.encode() if isinstance(data, str) else data, name, ReadChoices(**choices), profile
    )
    carry_out(plan)
    return plan


def record(match_id, type, **fields):
    key = db.session.scalar(text("SELECT count(*) FROM entries"))
    if type in ("scores", "buy", "adjust"):
        fields.setdefault("round", find_match(match_id).sheet.latest_round.number)
    return record_entry(match_id, {"type": type, "key": f"k{key}", "overrule": True, **fields})


def play(rounds=range(1, 8), *, game="liverpool", options=None, at=None, **points):
    """A match in which each player scores the same in every round."""
    started = start_match(find_profile(game), list(points), options=options, overrule=True, at=at)
    for round in rounds:
        record(started.row.id, "scores", round=round, hands=hands(**points))
    return started.row.id


def player(name):
    return next(each.id for each in all_players() if each.name == name)


def contents(*tables):
    """Every row, with players by name, less what is only of this server and this moment."""
    names = {each.id: each.name for each in all_players()}
    found = {}
    for table in tables or ("players", "house_profiles", "matches", "seats", "entries", *DERIVED):
        rows = [dict(row) for row in db.session.execute(text(f"SELECT * FROM {table}")).mappings()]
        for row in rows:
            for column in _PASSING.get(table, ()):
                del row[column]
            if "player_id" in row:
                row["player_id"] = names[row["player_id"]]
        found[table] = sorted(rows, key=repr)
    return found


DERIVED = ("results", "hands")
_PASSING = {"players": ("id",), "matches": ("revision", "key", "watch_token", "kept")}

"""What each data format stored opens whole. A format's folder is written once and never changed.

It holds a database, its JSON export and one of its house profiles. `expected.json` is what the API
of that release said of them.
"""

import io
import json
import re
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from referee import create_app
from referee.rules.profiles.builtin import SHARED_IDS, builtin_profiles
from referee.rules.profiles.data import decode_profile
from referee.scoring.codec import KINDS
from referee.services.profiles import ID_PATTERN
from referee.store.database import db
from referee.store.files.checkup import latest_format
from referee.store.side_models import EVERY_TABLE
from tests.support.data import run, sql
from tests.support.shown import shown_of

FORMATS = [Path(__file__).parent / str(number) for number in range(1, latest_format() + 1)]


def expected_of(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


def must(*words):
    result = run(*words)
    assert result.exit_code == 0, result.output


WAYS_IN = {
    "data folder": lambda folder, data: shutil.copy(folder / "referee.sqlite3", data),
    "backup": lambda folder, data: must("restore", folder / "referee.sqlite3", "--data", data),
    "export": lambda folder, data: must("import", folder / "history.json", "--data", data),
}


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_the_history_opens_whole(folder, way, tmp_path):
    WAYS_IN[way](folder, tmp_path)
    client = create_app({"DATA_DIR": tmp_path, "TRUST_LOCAL": True}).test_client()
    expected = expected_of(folder)
    assert (
        shown_of(client.get("/api/v1/profiles/house").json, expected["profile"])
        == expected["profile"]
    )
    assert client.get(f"/api/v1/matches/{expected['deleted']}").status_code == 404
    client.post(f"/api/v1/matches/{expected['deleted']}/restore")
    for match in expected["matches"]:
        url, entries = f"/matches/{match['id']}", expected["entries"][match["id"]]
        # A line's text is for people, and may be reworded.
        entries = [{name: line[name] for name in line if name != "text"} for line in entries]
        assert shown_of(client.get(f"/api/v1{url}").json, match) == match
        assert shown_of(client.get(f"/api/v1{url}/entries").json["entries"], entries) == entries
        pages = (url, f"{url}/log", f"{url}/more", f"{url}/rules", f"{url}/print")
        assert {client.get(page).status_code for page in pages} == {200}
    for view in expected.get("practice", ()) if way != "export" else ():
        assert shown_of(client.get(f"/api/v1/practice/{view['id']}").json, view) == view
    assert "Zoë" in client.get("/leaderboard").text


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_the_profile_file_opens_whole(folder, client):
    file = (io.BytesIO((folder / "house-rules.toml").read_bytes()), "house-rules.toml")
    client.post("/rules/upload", data={"file": file})
    profile = expected_of(folder)["profile"]
    assert shown_of(client.get("/api/v1/profiles/house").json, profile) == profile


def test_every_type_of_entry_is_in_some_format():
    logs = [log for folder in FORMATS for log in expected_of(folder)["entries"].values()]
    assert {entry["type"] for log in logs for entry in log} == set(KINDS)


def statistics(database):
    """Every derived row, with its group's rules in place of that group's id."""
    rules = {
        id: (decode_profile(json.loads(text)), only)
        for id, text, only in sql(database, "SELECT * FROM rule_sets")
    }
    results = sql(
        database,
        "SELECT rule_set, match_id, player_id, place, total, whole, beaten, worst_hand, "
        "comeback FROM results",
    )
    hands = sql(database, "SELECT rule_set, match_id, player_id, round, points FROM hands")
    keys = sql(database, "SELECT match_id, id, scores_key FROM seats")
    return {(rules[row[0]], *row[1:]) for row in results + hands} | set(keys)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_an_upgrade_keeps_the_statistics_and_equals_a_new_database(folder, tmp_path):
    database = Path(shutil.copy(folder / "referee.sqlite3", tmp_path))
    stored = statistics(database)
    with create_app({"DATA_DIR": tmp_path}).app_context():
        assert (
            compare_metadata(MigrationContext.configure(db.session.connection()), EVERY_TABLE) == []
        )
    groups = sql(database, "SELECT DISTINCT rule_set FROM hands ORDER BY 1")
    assert statistics(database) == stored
    must("rebuild", "--data", tmp_path)
    assert (
        statistics(database),
        sql(database, "SELECT DISTINCT rule_set FROM hands ORDER BY 1"),
    ) == (stored, groups)


def test_no_new_game_takes_an_id_that_house_rules_may_have():
    first = {"liverpool", "progressive", "contract", "shanghai", "may-i", "kalooki", "carioca"}
    ids = {profile.id for profile in builtin_profiles()}
    assert {id for id in ids if re.fullmatch(ID_PATTERN, id)} == first | SHARED_IDS

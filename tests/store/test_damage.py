import json
import os
import subprocess

import pytest
from sqlalchemy import event

from referee.errors import RefereeError
from referee.services.matches import set_deleted
from referee.store.database import db, open_file
from referee.store.files.backups import back_up
from referee.store.files.folder import DATABASE_FILE
from referee.store.files.keys import KEYS_FILE, load_keys
from tests.support.data import (
    SPOILERS,
    database_files,
    first_page,
    played,
    run,
    scribble,
    sheets,
    sql,
)
from tests.support.server import Server


def refusal_at_start(folder):
    before = database_files(folder)
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", folder)
    assert result.exit_code == 2
    assert database_files(folder) == before
    (line,) = result.output.splitlines()
    return line


@pytest.mark.parametrize("how", SPOILERS)
def test_data_that_cannot_be_used_gets_one_message_and_is_left_untouched(tmp_path, how):
    spoil, words = SPOILERS[how]
    spoil(played(tmp_path) / DATABASE_FILE)
    assert words in refusal_at_start(tmp_path)


def test_an_emptied_database_is_not_taken_for_a_new_one(tmp_path):
    back_up(played(tmp_path))
    (tmp_path / DATABASE_FILE).write_bytes(b"")
    assert "damaged" in refusal_at_start(tmp_path)


def test_damage_found_while_serving_stops_all_writing_until_a_restore(tmp_path):
    folder, backup = played(tmp_path / "data"), tmp_path / "backup"
    run("backup", backup, "--data", folder)
    database, (sheet,) = folder / DATABASE_FILE, sheets(folder)
    entries = first_page(database, "entries")
    with Server(folder) as server:
        server.request(f"/matches/{sheet['id']}/watch-link", {})  # now the log holds something
        server.api("/profiles")
        scribble(database, entries)
        before = database_files(folder)
        entry = {"type": "buy", "key": "k", "round": 2, "player": "Bob"}
        for path, body in [
            (f"/matches/{sheet['id']}/entries", entry),
            ("/matches", {"profile": "liverpool", "players": ["A", "B", "C"]}),
        ]:
            status, answer = server.request("/api/v1" + path, body)
            assert (status, json.loads(answer)["error"]["code"]) == (503, "damaged_data")
        status, page = server.request(f"/matches/{sheet['id']}")
        assert status == 503
        assert "The saved scores are damaged" in page.decode()
        assert server.stop() == 0
        assert "Traceback" not in server.output
        assert "Every score is saved" not in server.output
    left = database_files(folder)
    assert left[f"{DATABASE_FILE}-wal"]
    assert all(left[name] == before[name] for name in (DATABASE_FILE, f"{DATABASE_FILE}-wal"))

    assert "damaged" in refusal_at_start(folder)
    assert run("restore", backup, "--data", folder).exit_code == 0
    (kept,) = (folder / "replaced").iterdir()
    assert database_files(kept) == left
    assert sheets(folder) == [sheet]


@pytest.mark.parametrize("garbled", ["CAST(x'7bff' AS TEXT)", "'{half'"])
def test_a_garbled_entry_is_damage_though_the_file_is_sound(app, client, match, tmp_path, garbled):
    match.score(1, Ann=0)
    sql(app.config["DATA_DIR"] / DATABASE_FILE, f"UPDATE entries SET data = {garbled}")
    assert "damaged" in run("backup", tmp_path / "copy", "--data", app.config["DATA_DIR"]).output
    response = client.get(match.url)
    assert (response.status_code, response.json["error"]["code"]) == (503, "damaged_data")


def test_a_form_that_meets_damage_is_a_5xx_too(app, monkeypatch):
    def form():
        try:
            set_deleted("any", True)
        except RefereeError as error:
            return error.message, 422

    monkeypatch.setitem(app.view_functions, "new_match.form", form)  # test apps share their views
    open_file(app).note_damage()
    app.config["TRUST_LOCAL"] = True
    assert app.test_client().post("/matches/new").status_code == 503


def test_a_start_with_no_room_gets_one_message_and_loses_nothing(tmp_path):
    resource = pytest.importorskip("resource")
    before = sheets(played(tmp_path / "used"))
    for folder in (tmp_path / "used", tmp_path / "new"):
        result = subprocess.run(
            [*Server(folder).command, "--port", "0"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            text=True,
            timeout=90,
        )
        assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
        assert "It may be full" in result.stderr
    assert (sheets(tmp_path / "used"), sheets(tmp_path / "new")) == (before, [])


def test_a_full_disk_refuses_an_entry_whole_and_takes_it_once_there_is_room(app, match):
    def fill_disk(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # that is, no more than it has

    with app.app_context():
        engine = db.engine
    event.listen(engine, "checkout", fill_disk)
    for _ in range(200):
        before = match.get()
        response = match.send("adjust", round=1, player="Bob", points=1, note="late " * 8)
        if response.status_code != 200:
            break
    assert (response.status_code, response.json["error"]["code"]) == (507, "disk_full")
    assert match.get() == before
    event.remove(engine, "checkout", fill_disk)
    engine.dispose()
    assert match.record("buy", round=1, player="Bob")["version"] == before["version"] + 1


def test_pages_are_drawn_though_compiled_templates_cannot_be_kept(app, client, tmp_path):
    app.jinja_env.bytecode_cache.directory = tmp_path / "gone"
    assert client.get("/").status_code == 200


def test_a_real_server_that_cannot_write_keeps_answering_and_recovers(tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    with Server(tmp_path) as server:
        match = server.new_match()
        entry = {"type": "buy", "key": "k", "round": 1, "player": "Bob"}
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, usual[1]))
        for _ in range(3):
            status, answer = server.request(f"/api/v1/matches/{match}/entries", entry)
            assert (status, json.loads(answer)["error"]["code"]) == (503, "disk_failed")
        assert server.request("/backups/download")[0] == 503
        assert server.api(f"/matches/{match}")["version"] == 0
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert server.api(f"/matches/{match}/entries", entry)["version"] == 1
        assert "Traceback" not in server.output
    assert sql(tmp_path / DATABASE_FILE, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{", '{"secret_key": "", "join_code": ""}', '{"secret_key": 1, "join_code": null}'],
)
def test_damaged_keys_are_made_anew(tmp_path, text):
    (tmp_path / KEYS_FILE).write_text(text)
    keys = load_keys(tmp_path)
    assert (len(keys.secret_key), len(keys.join_code)) == (64, 6)
    assert load_keys(tmp_path) == keys

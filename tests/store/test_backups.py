import sqlite3
import time
from datetime import datetime, timedelta

import pytest

from referee.server import backup_timer
from referee.server.backup_timer import automatic_backups
from referee.store.database import open_file
from referee.store.files.backups import back_up, list_backups
from referee.store.files.folder import DATABASE_FILE
from tests.support.data import dump, played, run, sheets, sql

NOON = datetime(2026, 3, 20, 12)


@pytest.fixture
def folder(tmp_path):
    return played(tmp_path / "données #1?")


def change_and_back_up(folder, at):
    sql(folder / DATABASE_FILE, "UPDATE matches SET revision = revision + 1")
    back_up(folder, at=at)


def times(folder):
    return [backup.at for backup in list_backups(folder)]


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_backup_holds_everything_and_is_not_repeated_while_nothing_changes(folder):
    for day in range(3):
        sheets(folder)
        back_up(folder, at=NOON + timedelta(days=day))
    (backup,) = list_backups(folder)
    assert list((folder / "backups").iterdir()) == [backup.path]
    assert dump(backup.path) == dump(folder / DATABASE_FILE)


def test_a_burst_of_backups_flushes_neither_earlier_days_nor_the_start_of_today(folder):
    earlier = [NOON, NOON - timedelta(days=1), NOON - timedelta(days=900)]
    burst = [NOON + timedelta(seconds=second) for second in range(1, 31)]
    for at in [*reversed(earlier), *burst]:
        change_and_back_up(folder, at)
    assert times(folder) == [*reversed(burst[-10:]), *earlier]


def test_old_backups_thin_out_to_one_a_month_for_twelve_months(folder):
    back_up(folder, "before-upgrade", at=datetime(2020, 1, 1))
    (own := folder / "backups" / "mine.sqlite3").touch()
    every = [datetime(y, m, d) for y in (2024, 2025) for m in range(1, 13) for d in (1, 15)]
    for at in every:
        change_and_back_up(folder, at)
    months = [datetime(2025, month, 15) for month in range(7, 0, -1)]
    assert times(folder) == [*reversed(every[-10:]), *months, datetime(2020, 1, 1)]
    assert own.exists()


def test_a_clock_set_back_still_leaves_the_latest_data_in_the_latest_backup(folder):
    change_and_back_up(folder, NOON)
    change_and_back_up(folder, datetime(1970, 1, 1))
    assert dump(list_backups(folder)[0].path) == dump(folder / DATABASE_FILE)


def test_backups_are_made_at_start_as_scores_come_in_and_at_the_end(app, match):
    folder = app.config["DATA_DIR"]
    with automatic_backups(open_file(app), seconds=0.01):
        until(lambda: len(times(folder)) == 1)
        match.score(1, Ann=0)
        until(lambda: len(times(folder)) == 2)
        match.score(1, Bob=5)
    counts = [sql(b.path, "SELECT count(*) FROM entries")[0][0] for b in list_backups(folder)]
    assert counts == [2, 1, 0]


def test_an_idle_server_copies_nothing(app, monkeypatch):
    copies = []
    monkeypatch.setattr(backup_timer, "back_up", copies.append)
    with automatic_backups(open_file(app), seconds=0.001):
        time.sleep(0.05)
    assert len(copies) == 1


def test_a_backup_that_cannot_be_written_is_reported_and_scoring_goes_on(
    app, client, match, caplog
):
    folder = app.config["DATA_DIR"]
    (folder / "backups").touch()
    with automatic_backups(open_file(app), seconds=0.01):
        until(lambda: open_file(app).backup_trouble)
        match.score(1, Ann=0, Bob=5, Cy=8)
        assert "could not be made" in client.get("/backups").text
        (folder / "backups").unlink()
        until(lambda: not open_file(app).backup_trouble)
    assert len(times(folder)) == 1
    assert caplog.text.count("No backup could be made") == 1


def test_the_download_restores_and_holds_no_key_or_code(app, client, match, tmp_path):
    match.score(1, Ann=0, Bob=5, Cy=8)
    back_up(app.config["DATA_DIR"])
    name = list_backups(app.config["DATA_DIR"])[0].path.name
    assert f'href="/backups/{name}"' in client.get("/backups").text
    keys = app.extensions["keys"]
    for which in ("download", name):
        response = client.get(f"/backups/{which}")
        assert response.headers["Content-Disposition"].startswith("attachment")
        assert keys.secret_key.encode() not in response.data
        assert keys.join_code.encode() not in response.data
        (tmp_path / "file").write_bytes(response.data)
        assert run("restore", tmp_path / "file", "--data", tmp_path / which).exit_code == 0
        assert sheets(tmp_path / which) == [match.get()]


@pytest.mark.parametrize("name", ["keys.json", "..%2Fkeys.json", "..", "auto-x.sqlite3"])
def test_only_listed_backups_can_be_fetched(client, name):
    assert client.get(f"/backups/{name}").status_code == 404


def test_a_backup_leaves_out_a_write_in_progress(folder):
    writer = sqlite3.connect(folder / DATABASE_FILE)
    writer.execute("DELETE FROM entries")
    back_up(folder)
    writer.close()
    assert sql(list_backups(folder)[0].path, "SELECT count(*) FROM entries") == [(1,)]

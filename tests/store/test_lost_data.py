"""The database deleted, replaced or made read-only behind the app's back."""

import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from referee.cli import main
from referee.store.database import disconnect
from referee.store.files.backups import back_up, list_backups
from referee.store.files.checkup import companion_file
from referee.store.files.folder import DATABASE_FILE
from tests.support.data import played, run, sheets
from tests.support.server import Server


def replace_with_another(database):
    shutil.copy(played(database.parents[1] / "other") / DATABASE_FILE, database.parent / "new")
    (database.parent / "new").replace(database)


LOSSES = {
    "the file": lambda database: database.unlink(),
    "its log": lambda database: companion_file(database, "-wal").unlink(),
    "the whole folder": lambda database: shutil.rmtree(database.parent),
    "moved away": lambda database: database.rename(database.with_name("moved")),
    "replaced": replace_with_another,
}


@pytest.mark.parametrize("loss", LOSSES)
def test_no_write_is_acknowledged_once_the_file_is_gone_and_the_rest_is_saved(app, match, loss):
    folder, before = app.config["DATA_DIR"], match.score(1, Ann=0, Bob=35, Cy=8)
    LOSSES[loss](folder / DATABASE_FILE)
    for _ in range(2):
        error = match.refused("buy", 503, round=2, player="Bob")
    (rescued,) = list_backups(folder)
    assert (error["code"], str(rescued.path) in error["message"]) == ("data_lost", True)
    disconnect(app)
    assert run("restore", rescued.path, "--data", folder).exit_code == 0
    assert sheets(folder) == [before]


@pytest.mark.parametrize("source", ["backup", "another folder", "earlier copy"])
def test_a_copy_written_over_the_file_stops_the_writes_and_stays_whole(tmp_path, source):
    folder, copy = played(tmp_path / "data"), tmp_path / "copy"
    held_in = played(tmp_path / "other") if source == "another folder" else folder
    expected = sheets(held_in)
    shutil.copy(held_in / DATABASE_FILE, copy)
    with Server(folder) as server:
        if source == "backup":
            copy.unlink()
            assert run("backup", copy, "--data", folder).exit_code == 0
        match = server.new_match()
        shutil.copyfile(copy, folder / DATABASE_FILE)
        buy = {"type": "buy", "key": "k", "round": 1, "player": "Bob"}
        assert server.request(f"/api/v1/matches/{match}/entries", buy)[0] == 503
        server.stop()
        assert "Another file was copied over" in server.output.splitlines()[-1]
    assert sheets(folder) == expected


def test_read_only_data_can_be_exported_and_backed_up_and_is_left_as_it_was(tmp_path):
    folder = played(tmp_path / "data")
    (folder / DATABASE_FILE).chmod(0o444)
    before = sorted(folder.iterdir())
    assert "Ann" in run("export", "--data", folder).output
    assert run("backup", tmp_path / "copy", "--data", folder).exit_code == 0
    assert sorted(folder.iterdir()) == before


def test_a_file_emptied_in_place_takes_no_more_writes(app, match):
    (app.config["DATA_DIR"] / DATABASE_FILE).write_bytes(b"")
    assert match.send("buy", round=1, player="Bob").json["error"]["code"] == "damaged_data"


def test_stopping_says_where_the_scores_are_and_starting_offers_them_back(tmp_path):
    with Server(tmp_path) as server:
        sheet = server.score(server.new_match(), 1, Ann=0, Bob=35, Cy=8)
        (tmp_path / DATABASE_FILE).unlink()
        server.stop()
        said = server.output.splitlines()[-1]
    backups = list_backups(tmp_path)
    assert "Every score is saved" not in said
    assert str(backups[0].path) in said

    for command in ("serve", "rebuild", "export"):
        flags = ("--host", "127.0.0.1", "--port", 0, "--no-browser") if command == "serve" else ()
        result = run(command, *flags, "--data", tmp_path)
        assert result.exit_code == 2
        assert f'referee restore "{backups[0].path}"' in result.output
    assert (list_backups(tmp_path), (tmp_path / DATABASE_FILE).exists()) == (backups, False)
    run("restore", backups[0].path, "--data", tmp_path)
    assert sheets(tmp_path) == [sheet]


@pytest.mark.parametrize("answer", ["y", "n"])
def test_at_a_terminal_the_restore_is_one_answer_away(tmp_path, monkeypatch, answer):
    before = sheets(played(tmp_path))
    back_up(tmp_path)
    (tmp_path / DATABASE_FILE).unlink()
    monkeypatch.setattr(
        "referee.cli.serve.sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    )
    monkeypatch.setattr("referee.cli.serve.run_server", lambda app, *_, **__: disconnect(app))
    result = CliRunner().invoke(main, ["serve", "--data", str(tmp_path)], input=answer)
    assert result.exit_code == (0 if answer == "y" else 2)
    assert sheets(tmp_path) == before if answer == "y" else not (tmp_path / DATABASE_FILE).exists()


def test_a_read_only_file_is_refused_at_start(tmp_path):
    (played(tmp_path) / DATABASE_FILE).chmod(0o444)
    result = run("serve", "--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", tmp_path)
    assert (result.exit_code, "is read-only" in result.output) == (2, True)

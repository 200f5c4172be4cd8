import shutil

import pytest
from alembic.script import ScriptDirectory

from referee.errors import RefereeError
from referee.store.files import checkup
from referee.store.files.backups import list_backups
from referee.store.files.folder import DATABASE_FILE
from referee.store.migrate import migrate
from tests.support.data import database_files, dump, played, run, sheets, sql
from tests.support.server import Server

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{}", "{}"

def upgrade():
    with op.batch_alter_table("matches", recreate="always") as table:
        table.add_column(sa.Column("venue", sa.String()))
    {}
"""


@pytest.fixture
def folder(tmp_path):
    return played(tmp_path / "data")


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    """Add a made-up migration, which rebuilds a table that others refer to."""

    def later_release(last_step="pass"):
        now = checkup.latest_format()
        scripts = shutil.copytree(checkup.MIGRATIONS, tmp_path / "migrations")
        script = LATER.format(now + 1, now, last_step)
        (scripts / "versions" / f"format_{now + 1}.py").write_text(script)
        monkeypatch.setattr(checkup, "MIGRATIONS", scripts)

    return later_release


def test_migrations_are_numbered_as_their_files_are_named():
    scripts = ScriptDirectory(str(checkup.MIGRATIONS)).walk_revisions()
    numbers = range(checkup.latest_format(), 0, -1)
    assert [script.revision for script in scripts] == [str(number) for number in numbers]


def test_an_upgrade_is_backed_up_first_and_keeps_every_sheet(folder, later_release):
    before, old = sheets(folder), dump(folder / DATABASE_FILE)
    later_release()
    assert sheets(folder) == sheets(folder) == before
    assert sql(folder / DATABASE_FILE, "SELECT venue FROM matches") == [(None,)]
    (backup,) = list_backups(folder)
    assert backup.kind == "before-upgrade"
    assert dump(backup.path) == old


@pytest.mark.parametrize(
    "step", ["op.execute('no such thing')", "op.execute('DELETE FROM players')"]
)
def test_a_failed_upgrade_leaves_the_data_as_it_was(folder, later_release, step):
    before = database_files(folder)
    later_release(step)
    for _ in range(2):
        with pytest.raises(RefereeError, match="could not be upgraded"):
            migrate(folder)
    assert database_files(folder) == before
    assert len(list_backups(folder)) == 1


def test_no_upgrade_without_its_backup(folder, later_release):
    before = database_files(folder)
    (folder / "backups").touch()
    later_release()
    with pytest.raises(RefereeError, match="nothing was changed"):
        migrate(folder)
    assert database_files(folder) == before


def test_no_upgrade_under_a_running_server(folder, later_release):
    with Server(folder) as server:
        later_release()
        with pytest.raises(RefereeError, match=f"already running at {server.url}"):
            migrate(folder)


def test_a_backup_from_an_earlier_release_restores(folder, later_release, tmp_path):
    before = sheets(folder)
    run("backup", tmp_path / "old", "--data", folder)
    later_release()
    assert run("restore", tmp_path / "old", "--data", tmp_path / "new").exit_code == 0
    assert sheets(tmp_path / "new") == before

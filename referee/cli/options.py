"""What the subcommands share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee import create_app
from referee.errors import RefereeError
from referee.store.files.folder import BACKUPS_FOLDER, DATABASE_FILE, data_folder

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The data folder. By default instance/ in a checkout, else your user data folder.",
)


@contextmanager
def open_data(folder: Path | None, *, existing: bool = False) -> Iterator[None]:
    """Within this, services work on that data folder. If it must be `existing`, none is made."""
    from referee.store.database import disconnect

    if existing and not has_data(folder):
        message = f"There is no history in {data_folder(folder)}. Name its folder with --data."
        raise RefereeError("no_data", message)
    app = create_app({"DATA_DIR": folder})
    try:
        with app.app_context():
            yield
    finally:
        disconnect(app)


@contextmanager
def read_data(folder: Path | None) -> Iterator[None]:
    """As `open_data`, for a command that writes nothing. Read-only data is read from a copy."""
    from referee.store.files.backups import save_backup

    with ExitStack() as stack:
        try:
            stack.enter_context(open_data(folder, existing=True))
        except RefereeError as error:
            if error.code != "read_only_data":
                raise
            scratch = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            save_backup(data_folder(folder), scratch / DATABASE_FILE)
            stack.enter_context(open_data(scratch))
        yield


def has_data(folder: Path | None) -> bool:
    return any((data_folder(folder) / name).exists() for name in (DATABASE_FILE, BACKUPS_FOLDER))

"""What the subcommands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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


def has_data(folder: Path | None) -> bool:
    return any((data_folder(folder) / name).exists() for name in (DATABASE_FILE, BACKUPS_FOLDER))

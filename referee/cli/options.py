"""What the subcommands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from referee import create_app

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The data folder. By default instance/ in a checkout, else your user data folder.",
)


@contextmanager
def open_data(folder: Path | None) -> Iterator[None]:
    """Within this, the store's functions work on that data folder."""
    with create_app({"DATA_DIR": folder}).app_context():
        yield

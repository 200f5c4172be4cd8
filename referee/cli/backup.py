"""`referee backup`, `referee restore` and `referee rebuild`."""

from datetime import datetime
from pathlib import Path

import click

from referee.cli.options import data_option, open_data
from referee.store.files.folder import data_folder
from referee.words import counted

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("file", type=_FILE, required=False)
@data_option
def backup(file: Path | None, data: Path | None) -> None:
    """Copy all the data to a new FILE, or into a folder. The app may be running."""
    from referee.store.files.backups import backup_name, save_backup
    from referee.store.files.faults import disk_errors_explained

    target = file or Path()
    with disk_errors_explained():
        if target.is_dir():
            target /= backup_name(datetime.now())
    save_backup(data_folder(data), target)
    click.echo(f"Backed up to {target}")


@click.command()
@click.argument("file", type=_FILE)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace the data with the backup in FILE, keeping what was there. Stop the app first."""
    from referee.store.files.restore import restore_backup

    folder = data_folder(data)
    kept = restore_backup(file, folder)
    click.echo(f"Restored {file} into {folder}")
    if kept:
        click.echo(f"What it replaced is kept in {kept}")


@click.command()
@data_option
def rebuild(data: Path | None) -> None:
    """Work out all the statistics again from the matches. The app may be running."""
    from referee.services import matches

    with open_data(data, existing=True):
        click.echo(f"Rebuilt the statistics of {counted(matches.rebuild(), 'match', 'matches')}.")

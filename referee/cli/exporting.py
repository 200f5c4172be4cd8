"""`referee export`: the history as JSON, CSV or xlsx."""

import sys
from pathlib import Path

import click

from referee.cli.options import data_option, open_data
from referee.errors import RefereeError, quoted

_FORMS = ("json", "csv", "xlsx")


@click.command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--format", "form", type=click.Choice(_FORMS), help="By default FILE's ending.")
@click.option("--match", "match_id", metavar="ID", help="Only this match, as CSV or xlsx.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@data_option
def export(
    file: Path | None, form: str | None, match_id: str | None, force: bool, data: Path | None
) -> None:
    """Write the history to FILE, or print it. JSON holds everything; CSV and xlsx, the scores."""
    from referee.services.exporting import export_archive, export_sheets

    file = None if file == Path("-") else file
    form = form or _form_of(file) or ("csv" if match_id else "json")
    if match_id and form == "json":
        raise RefereeError("bad_request", "JSON holds the whole history. For one match, use CSV.")
    if form == "xlsx" and not file and sys.stdout.isatty():
        raise RefereeError("bad_request", "Name a file to write, such as history.xlsx.")
    with open_data(data, existing=True):
        content = export_archive() if form == "json" else export_sheets(form, None, match_id)
    if file:
        _write(file, content, force)
        click.echo(f"Wrote {click.format_filename(file)}.")
    else:
        click.echo(content, nl=False)


def _form_of(file: Path | None) -> str | None:
    form = file.suffix.lower().removeprefix(".") if file else None
    if file and form not in _FORMS:
        message = f"End {quoted(file.name)} with .json, .csv or .xlsx, or give --format."
        raise RefereeError("bad_request", message)
    return form


def _write(file: Path, content: bytes, force: bool) -> None:
    name = click.format_filename(file)
    try:
        with file.open("wb" if force else "xb") as opened:
            opened.write(content)
    except FileExistsError:
        message = f"{name} already exists. Choose another name, or replace it with --force."
        raise RefereeError("file_exists", message) from None
    except OSError as error:
        message = f"Can't write {name} ({str(error.strerror).lower()})."
        raise RefereeError("unwritable_file", message) from None

"""The data folder."""

import tempfile
from pathlib import Path

from platformdirs import user_data_path

from referee.rules.errors import RefereeError

CHECKOUT = Path(__file__).resolve().parents[2]


def default_folder() -> Path:
    """`instance/` in a checkout; the user's own data folder once installed."""
    installed = (CHECKOUT / "referee" / "_assets").is_dir()
    return user_data_path("rummy-referee", appauthor=False) if installed else CHECKOUT / "instance"


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is not a folder" if folder.is_file() else str(error.strerror).lower()
        raise RefereeError(
            "unwritable_folder",
            f"Can't keep data in {folder} ({cause}); choose another with --data.",
        ) from None

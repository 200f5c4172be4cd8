"""How large a score file may be."""

from referee.errors import RefereeError

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_UNZIPPED_BYTES = 100 * MEGABYTE
MOST_CELLS = 2_500_000
MOST_ROWS = 200_000
MOST_COLUMNS = 500
MOST_WORKSHEETS = 500


def too_large(limit: str) -> RefereeError:
    """The refusal for a file past one of the limits."""
    return RefereeError(
        "file_too_large", f"This file is too large: the limit is {limit}. Split it into parts."
    )


def check_size(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    """Refuse a file as soon as one of its counts passes the limit."""
    if rows > MOST_ROWS:
        raise too_large(f"{MOST_ROWS:,} rows")
    if columns > MOST_COLUMNS:
        raise too_large(f"{MOST_COLUMNS:,} columns")
    if cells > MOST_CELLS:
        raise too_large(f"{MOST_CELLS:,} cells")

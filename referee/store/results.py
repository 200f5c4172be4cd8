"""What lists and statistics read, derived from each match's entries."""

from referee.scoring.sheet import Sheet
from referee.store.models import MatchRow


def write_results(row: MatchRow, sheet: Sheet) -> None:
    """Bring the derived data into line with the sheet, inside the caller's transaction."""
    row.status = sheet.status
    row.profile_id, row.profile_name = sheet.profile.id, sheet.profile.name

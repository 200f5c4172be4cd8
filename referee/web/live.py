"""The part of a page that follows a match, and the poll that keeps it current."""

from typing import Any

from flask import Response, jsonify, render_template, request

from referee.rules.round_notes import changes_between, round_notes
from referee.scoring.log import adjustment_label, disputes
from referee.store.matches import StoredMatch, with_sheet
from referee.store.models import MatchRow
from referee.web.race_chart import race_chart
from referee.web.table_state import table_state

# Each view's template. Only the table can write, so only it gets the state that scripts need.
VIEWS = {"table": "table/_live.html", "watch": "table/_live.html", "screen": "watch/_screen.html"}


def live_context(stored: StoredMatch, view: str) -> dict[str, Any]:
    sheet = stored.sheet
    return {
        "view": view,
        "editable": view == "table",
        "match": stored.row,
        "sheet": sheet,
        "state": table_state(stored) if view == "table" else None,
        "chart": None if sheet.current else race_chart(sheet),
        "disputes": disputes(sheet.match),
        "house_rules": changes_between(sheet.match.profile, sheet.profile)
        if sheet.profile.id == sheet.match.profile.id
        else [],
        "round_notes": round_notes,
        "adjustment_label": adjustment_label,
    }


def poll(row: MatchRow, view: str) -> Response:
    """Unchanged is a tiny 200: after a 304, waitress closes the connection."""
    answer: dict[str, Any] = {"revision": row.revision}
    if request.args.get("revision") != str(row.revision):
        context = live_context(with_sheet(row), view)
        answer |= {"html": render_template(VIEWS[view], **context), "state": context["state"]}
    response = jsonify(answer)
    response.headers["Cache-Control"] = "no-store"
    return response

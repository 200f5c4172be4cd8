"""The part of a page that follows a match, and the poll that keeps it current."""

import threading
from typing import Any

from flask import Response, current_app, jsonify, render_template, request

from referee.scoring.log import disputes, rules_changed
from referee.store.matches import StoredMatch, with_sheet
from referee.store.models import MatchRow
from referee.web.dates import viewer_zone
from referee.web.views.race_chart import race_chart
from referee.web.views.referee_state import referee_state
from referee.web.views.table_state import table_state

VIEWS = {
    "table": "table/_live.html",
    "watch": "table/_live.html",
    "screen": "watch/_screen.html",
    "referee": "referee/_in_match.html",
    "log": "manage/_log.html",
}
# Only the views that can write have scripts that need the match as data.
_STATES = {"table": table_state, "referee": referee_state}
_DRAWINGS_KEPT = 64
_drawing = threading.Lock()


def live_context(stored: StoredMatch, view: str) -> dict[str, Any]:
    sheet = stored.sheet
    return {
        "editable": view == "table",
        "match": stored.row,
        "sheet": sheet,
        "state": _STATES[view](sheet) if view in _STATES else None,
        "chart": None if sheet.current else race_chart(sheet),
        "disputes": disputes(sheet.match),
        "house_rules": rules_changed(sheet.match),
    }


def poll(row: MatchRow, view: str) -> Response:
    """Unchanged is a tiny 200: after a 304, waitress closes the connection."""
    if request.args.get("revision") == str(row.revision):
        response = jsonify(revision=row.revision)
    else:
        response = Response(_drawn(row, view), mimetype="application/json")
    response.headers["Cache-Control"] = "no-store"
    return response


def _drawn(row: MatchRow, view: str) -> bytes:
    """Every phone at a table asks for the same drawing within a second, so it is made once."""
    key = (row.id, row.revision, view, viewer_zone())
    with _drawing:
        recent: dict[object, bytes] = current_app.extensions.setdefault("drawings", {})
        if key not in recent:
            context = live_context(with_sheet(row), view)
            html = render_template(VIEWS[view], **context)
            recent[key] = jsonify(revision=row.revision, html=html, state=context["state"]).data
            if len(recent) > _DRAWINGS_KEPT:
                del recent[next(iter(recent))]
        return recent[key]

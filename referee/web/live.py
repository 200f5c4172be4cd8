"""The part of a page that follows a match, and the poll that keeps it current."""

import gzip
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from flask import Response, current_app, jsonify, request, stream_template

from referee.server.right_of_way import give_way
from referee.store.matches import StoredMatch, find_match
from referee.store.revisions import revision_of
from referee.web.dates import viewer_zone
from referee.web.views.race_chart import race_chart
from referee.web.views.referee_state import referee_state
from referee.web.views.table_state import table_state
from referee.wording.log import disputes, rules_changed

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
_keeping = threading.Lock()


@dataclass
class _Drawing:
    """Each has its own lock, so a slow one holds up only those who asked for it."""

    gzipped: bytes = b""
    lock: threading.Lock = field(default_factory=threading.Lock)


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


def poll(view: str, value: str, column: Literal["id", "watch_token"] = "id") -> Response:
    """Unchanged is a tiny 200: after a 304, waitress closes the connection."""
    match_id, revision = revision_of(column, value)
    headers = {"Cache-Control": "no-store"}
    if request.args.get("revision") == str(revision):
        body = b'{"revision":%d}' % revision
    elif request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = _drawn(view, match_id, revision), "gzip"
    else:
        body = gzip.decompress(_drawn(view, match_id, revision))
    return Response(body, mimetype="application/json", headers=headers)


def _drawn(view: str, match_id: str, revision: int) -> bytes:
    """Every phone at a table asks for the same drawing within a second, so it is made once."""
    key = (match_id, revision, view, viewer_zone())
    with _keeping:
        recent: dict[object, _Drawing] = current_app.extensions.setdefault("drawings", {})
        drawing = recent.setdefault(key, _Drawing())
        if len(recent) > _DRAWINGS_KEPT:
            del recent[next(iter(recent))]
    with drawing.lock:
        drawing.gzipped = drawing.gzipped or _draw(view, match_id)
    return drawing.gzipped


def _draw(view: str, match_id: str) -> bytes:
    stored = find_match(match_id)
    give_way()
    context = live_context(stored, view)
    html = "".join(_giving_way(stream_template(VIEWS[view], **context)))
    answer = jsonify(revision=stored.row.revision, html=html, state=context["state"])
    return gzip.compress(answer.data, compresslevel=4)


def _giving_way(pieces: Iterator[str]) -> Iterator[str]:
    """A drawing takes longer than a write, so it stops for one every so often."""
    give_way()
    while some := list(islice(pieces, 100)):
        yield "".join(some)
        give_way()

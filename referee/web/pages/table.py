"""The table: a match being played, or its result."""

from flask import Response, render_template

from referee.store.matches import find_match
from referee.web.live import live_context, poll


def table(match_id: str) -> str:
    return render_template("table/table.html", **live_context(find_match(match_id), "table"))


def live(match_id: str) -> Response:
    return poll("table", match_id)


def screen(match_id: str) -> str:
    return render_template("watch/screen.html", **live_context(find_match(match_id), "screen"))


def screen_live(match_id: str) -> Response:
    return poll("screen", match_id)

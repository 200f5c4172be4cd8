"""A guest's view of one match. The link's token is the only way in, and nothing here writes."""

from flask import Response, render_template

from referee.store.matches import find_watched, with_sheet
from referee.web.live import live_context, poll


def watch(token: str) -> str:
    context = live_context(with_sheet(find_watched(token)), "watch")
    return render_template("watch/watch.html", token=token, **context)


def live(token: str) -> Response:
    return poll("watch", token, "watch_token")


def screen(token: str) -> str:
    context = live_context(with_sheet(find_watched(token)), "screen")
    return render_template("watch/screen.html", token=token, **context)


def screen_live(token: str) -> Response:
    return poll("screen", token, "watch_token")

"""A guest's view of one match. The link's token is the only way in, and nothing here writes."""

from functools import partial

from flask import Response, render_template

from referee.store.matches import find_watched, with_sheet
from referee.web.live import live_context, poll


def watch(token: str, view: str = "watch") -> str:
    context = live_context(with_sheet(find_watched(token)), view)
    return render_template(f"watch/{view}.html", token=token, **context)


def live(token: str, view: str = "watch") -> Response:
    return poll(view, token, "watch_token")


screen, screen_live = partial(watch, view="screen"), partial(live, view="screen")

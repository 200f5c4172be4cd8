"""A short cut for the poll that finds nothing new, which is nearly every request."""

from typing import Literal

from flask import Flask, Response, request

from referee.store.revisions import is_at_revision

# Each poll's one argument, and the column that it names.
_POLLS: dict[str | None, tuple[str, Literal["id", "watch_token"]]] = {
    "table.live": ("match_id", "id"),
    "table.screen_live": ("match_id", "id"),
    "manage.log_live": ("match_id", "id"),
    "referee.live": ("match_id", "id"),
    "watch.live": ("token", "watch_token"),
    "watch.screen_live": ("token", "watch_token"),
}


def install(app: Flask) -> None:
    """Install it after `access`, whose guard must come first."""
    app.before_request(_answer_if_unchanged)


def _answer_if_unchanged() -> Response | None:
    if request.endpoint not in _POLLS or not request.view_args:
        return None
    argument, column = _POLLS[request.endpoint]
    revision = request.args.get("revision", "")
    if not is_at_revision(column, request.view_args[argument], revision):
        return None
    headers = {"Cache-Control": "no-store"}
    return Response(f'{{"revision":{revision}}}', mimetype="application/json", headers=headers)

"""Home: the matches in progress, a new one, and the latest results."""

from typing import Any

from flask import Response, jsonify, render_template, request

from referee.rules.model.contract import read_contract
from referee.store.matches import latest_matches, latest_revisions
from referee.web.live import live_answer

_LISTS = {"playing": (6, ["playing"]), "results": (4, ["finished", "ended"])}


def home() -> str:
    return render_template("home/home.html", revision=_revision(), **_context())


def live() -> Response:
    revision = _revision()
    if request.args.get("revision") == revision:
        return live_answer(revision=revision)
    return live_answer(revision=revision, html=render_template("home/_matches.html", **_context()))


def _revision() -> str:
    """Changes whenever a match on the page does, or another takes its place."""
    listed = (
        found for most, statuses in _LISTS.values() for found in latest_revisions(most, statuses)
    )
    return "_".join(f"{match_id}.{revision}" for match_id, revision in listed)


def _context() -> dict[str, Any]:
    lists = {
        name: latest_matches(most, statuses=statuses) for name, (most, statuses) in _LISTS.items()
    }
    return {**lists, "first_contract": read_contract("S3+R4")}


def healthz() -> Response:
    return jsonify(status="ok")

"""The rarer things done to a match: seats, rounds, its change log, ending and deleting it."""

from typing import Any

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError

from referee.errors import RefereeError
from referee.scoring.match import standing
from referee.scoring.points import read_points
from referee.services.matches import record_entry, set_deleted
from referee.store.matches import find_match
from referee.store.profiles import all_profiles
from referee.web.api.entry_schemas import load_entry
from referee.web.errors import invalid, status_of
from referee.web.live import live_context, poll

blueprint = Blueprint("manage", __name__, url_prefix="/matches/<match_id>")


@blueprint.get("/more")
def more(match_id: str, error: RefereeError | None = None) -> str:
    stored = find_match(match_id)
    ends = [entry for entry in standing(stored.sheet.match.entries) if entry.type == "end"]
    return render_template(
        "manage/more.html",
        match=stored.row,
        sheet=stored.sheet,
        profiles=all_profiles(),
        ended_by=ends[-1].key if ends else None,
        error=error,
    )


@blueprint.post("/more")
def record(match_id: str) -> ResponseReturnValue:
    """Each form on the page sends one entry."""
    try:
        record_entry(match_id, _entry_in_form())
    except RefereeError as error:
        return more(match_id, error), status_of(error)
    return redirect(url_for("table.table", match_id=match_id), 303)


@blueprint.get("/log")
def log(match_id: str) -> str:
    return render_template("manage/log.html", **live_context(find_match(match_id), "log"))


@blueprint.get("/log/live")
def log_live(match_id: str) -> Response:
    return poll("log", match_id)


@blueprint.post("/log")
def undo(match_id: str) -> ResponseReturnValue:
    record_entry(match_id, _entry_in_form())
    return redirect(url_for(".log", match_id=match_id), 303)


@blueprint.post("/delete")
def delete(match_id: str) -> ResponseReturnValue:
    set_deleted(match_id, True)
    flash(match_id, "deleted")
    return redirect(url_for("home.home"), 303)


@blueprint.post("/restore")
def restore(match_id: str) -> ResponseReturnValue:
    set_deleted(match_id, False)
    return redirect(url_for("table.table", match_id=match_id), 303)


def _entry_in_form() -> dict[str, Any]:
    """A form holds only text, so its numbers, lists and flags are put back here."""
    form = request.form
    body: dict[str, Any] = {name: value for name, value in form.items() if value}
    points = body.pop("points", "")
    if body.get("cost") == "points":
        body["cost"] = read_points(points)
    if "round" in body:
        body["round"] = form.get("round", body["round"], type=int)
    if body.get("type") == "totals":
        body["totals"] = {
            body.pop("player", ""): form.get("total", body.pop("total", ""), type=int)
        }
    if "order" in body:
        body["order"] = form.getlist("order")
    if "overrule" in body:
        body["overrule"] = True
    try:
        return load_entry(body)
    except ValidationError as error:
        raise invalid(error.messages) from None

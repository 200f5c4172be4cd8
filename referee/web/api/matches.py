"""The API's matches and their entries."""

from typing import Any

from flask import request, url_for
from marshmallow import Schema, fields, validate

from referee.services.matches import record_entry, set_deleted, start_match
from referee.store.matches import find_match, find_row, latest_matches
from referee.store.profiles import find_profile
from referee.web.api.blueprint import api_blueprint
from referee.web.api.entry_schemas import ENTRY_SCHEMAS, load_entry
from referee.web.api.fields import Flag, RequestSchema, text
from referee.web.api.match_json import MatchSchema, match_json
from referee.wording.log import change_log

PAGE_SIZE = 50

blueprint = api_blueprint("matches")


class NewMatchSchema(RequestSchema):
    profile = fields.String(required=True, metadata={"examples": ["liverpool"]})
    players = fields.List(fields.String(), required=True, metadata={"examples": [["A", "B", "C"]]})
    dealer = fields.String()
    options = fields.Dict(fields.String(), metadata={"description": "Settings for this table."})
    overrule = Flag()
    key = text(64, 1, metadata={"description": "Sending a key again gives the same match."})


class PageQuerySchema(Schema):
    after = fields.String(metadata={"description": "The last match of the previous page."})
    limit = fields.Integer(load_default=PAGE_SIZE, validate=validate.Range(1, PAGE_SIZE))


class MatchPageSchema(Schema):
    matches = fields.List(fields.Nested(MatchSchema))
    next = fields.String(allow_none=True)


class LoggedEntrySchema(Schema):
    version = fields.Integer()
    key = fields.String()
    type = fields.String()
    at = fields.String(metadata={"format": "date-time"})
    by = fields.String(allow_none=True)
    text = fields.String()
    standing = fields.Boolean()
    overruled = fields.List(fields.String())
    data = fields.Dict()


class EntryLogSchema(Schema):
    entries = fields.List(fields.Nested(LoggedEntrySchema))


@blueprint.route("", methods=["POST"])
@blueprint.arguments(NewMatchSchema)
@blueprint.response(201, MatchSchema)
def create_match(body: dict[str, Any]) -> dict[str, Any]:
    """Start a match."""
    return match_json(start_match(find_profile(body.pop("profile")), **body))


@blueprint.route("")
@blueprint.arguments(PageQuerySchema, location="query")
@blueprint.response(200, MatchPageSchema)
def list_matches(query: dict[str, Any]) -> dict[str, Any]:
    """List matches, newest first."""
    after = find_row(query["after"], deleted_too=True) if "after" in query else None
    limit = query["limit"]
    found = latest_matches(limit + 1, before=(after.played_at, after.id) if after else None)
    more = None
    if len(found) > limit:
        more = url_for(".list_matches", after=found[limit - 1].row.id, limit=limit, _external=True)
    return {"matches": [match_json(stored) for stored in found[:limit]], "next": more}


@blueprint.route("/<match_id>")
@blueprint.response(200, MatchSchema)
def get_match(match_id: str) -> dict[str, Any]:
    """Read a match."""
    return match_json(find_match(match_id))


@blueprint.route("/<match_id>", methods=["DELETE"])
@blueprint.response(204)
def delete_match(match_id: str) -> None:
    """Delete a match; it can be brought back."""
    set_deleted(match_id, True)


@blueprint.route("/<match_id>/restore", methods=["POST"])
@blueprint.response(200, MatchSchema)
def restore_match(match_id: str) -> dict[str, Any]:
    """Bring a deleted match back."""
    set_deleted(match_id, False)
    return match_json(find_match(match_id))


@blueprint.route("/<match_id>/entries", methods=["POST"])
@blueprint.doc(
    requestBody={
        "required": True,
        "content": {"application/json": {"schema": {"oneOf": list(ENTRY_SCHEMAS.values())}}},
    }
)
@blueprint.response(200, MatchSchema)
def create_entry(match_id: str) -> dict[str, Any]:
    """Record one entry. A key that the match already holds changes nothing."""
    return match_json(record_entry(match_id, load_entry(request.get_json(silent=True) or {})))


@blueprint.route("/<match_id>/entries")
@blueprint.response(200, EntryLogSchema)
def list_entries(match_id: str) -> dict[str, Any]:
    """The change log, oldest first."""
    entries = [
        vars(line.entry)
        | {
            "at": line.entry.at.isoformat(timespec="seconds") + "Z",
            "text": line.text,
            "standing": line.in_force,
        }
        for line in change_log(find_match(match_id).sheet.match)
    ]
    return {"entries": entries}

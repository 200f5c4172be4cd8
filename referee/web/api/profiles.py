"""The API's profiles."""

from typing import Any

from flask import request

from referee.errors import RefereeError
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import dump_profile
from referee.rules.profiles.house import amended, settled
from referee.services.profiles import create_profile, delete_profile, profile_from, update_profile
from referee.store.profiles import all_profiles, find_house_profile, find_profile
from referee.web.api.blueprint import api_blueprint
from referee.web.api.profile_schemas import ProfileListSchema, ProfileSchema

blueprint = api_blueprint("profiles")


def _takes_profile(**example: Any) -> dict[str, Any]:
    content = {"application/json": {"schema": ProfileSchema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}


@blueprint.route("")
@blueprint.response(200, ProfileListSchema)
def list_profiles() -> dict[str, Any]:
    """List the built-in and house profiles, each with all its settings."""
    return {"profiles": [dump_profile(profile) for profile in all_profiles()]}


@blueprint.route("", methods=["POST"])
@blueprint.doc(**_takes_profile(name="Ours", based_on="liverpool", wild_cards=["2"]))
@blueprint.response(201, ProfileSchema)
def post_profile() -> dict[str, Any]:
    """Make a house profile, from full data or from `based_on` and some changes."""
    return dump_profile(create_profile(profile_from(_body())))


@blueprint.route("/<profile_id>")
@blueprint.response(200, ProfileSchema)
def get_profile(profile_id: str) -> dict[str, Any]:
    """Read a profile."""
    return dump_profile(find_profile(profile_id))


@blueprint.route("/<profile_id>", methods=["PUT"])
@blueprint.doc(**_takes_profile(name="Ours", based_on="liverpool", buys=3))
@blueprint.response(200, ProfileSchema)
def put_profile(profile_id: str) -> dict[str, Any]:
    """Replace a house profile. Matches already started keep their rules."""
    before = find_house_profile(profile_id)
    return _save(before, settled(before, profile_from(_body())))


@blueprint.route("/<profile_id>", methods=["PATCH"])
@blueprint.doc(**_takes_profile(perfect_cut=-50, values={"2": 20}))
@blueprint.response(200, ProfileSchema)
def patch_profile(profile_id: str) -> dict[str, Any]:
    """Change some of a house profile. Matches already started keep their rules."""
    before = find_house_profile(profile_id)
    after = amended(before, _body())
    if after.based_on != before.based_on:
        message = "“based_on”: Replace the whole profile, with PUT, to base it on another game."
        raise RefereeError("bad_profile", message, field="based_on")
    return _save(before, after)


@blueprint.route("/<profile_id>", methods=["DELETE"])
@blueprint.response(204)
def remove_profile(profile_id: str) -> None:
    """Delete a house profile. Matches played under it keep their rules."""
    delete_profile(profile_id)


def _body() -> dict[str, Any]:
    body: dict[str, Any] | None = request.get_json(silent=True)
    if body is None:
        raise RefereeError("bad_json", "Send a JSON body, with Content-Type: application/json.")
    return body


def _save(before: Profile, after: Profile) -> dict[str, Any]:
    if after.id not in ("", before.id):
        message = "“id”: A profile's id never changes. Leave it out."
        raise RefereeError("bad_profile", message, field="id")
    return dump_profile(update_profile(before.id, after))

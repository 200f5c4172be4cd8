"""The API's profiles."""

from typing import Any

from marshmallow import Schema, fields

from referee.rules.profile_data import dump_profile
from referee.store.profiles import all_profiles
from referee.web.api.blueprint import api_blueprint

blueprint = api_blueprint("profiles")


class ProfileListSchema(Schema):
    profiles = fields.List(fields.Dict())


@blueprint.route("")
@blueprint.response(200, ProfileListSchema)
def list_profiles() -> dict[str, Any]:
    """List the built-in and house profiles, each with all its settings."""
    return {"profiles": [dump_profile(profile) for profile in all_profiles()]}

"""The API's profiles."""

from typing import Any

from referee.errors import RefereeError
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import dump_profile
from referee.rules.profiles.house import amended, without_changed_assumptions
from referee.rules.profiles.vetting import ProfileSchema
from referee.schemas import object_of
from referee.services.profiles import create_profile, delete_profile, profile_from, update_profile
from referee.store.profiles import all_profiles, find_house_profile, find_profile
from referee.web.api.operations import body, operation

_PROFILE = ProfileSchema(partial=["name", "rounds"])
_LIST = object_of(profiles=[_PROFILE])


@operation(_LIST)
def list_profiles() -> dict[str, Any]:
    """List the built-in and house profiles, each with all its settings."""
    return {"profiles": [dump_profile(profile) for profile in all_profiles()]}


@operation(_PROFILE, _PROFILE, 201)
def post_profile() -> dict[str, Any]:
    """Make a house profile, from full data or from `based_on` and some changes."""
    return dump_profile(create_profile(profile_from(body())))


@operation(_PROFILE)
def get_profile(profile_id: str) -> dict[str, Any]:
    """Read a profile."""
    return dump_profile(find_profile(profile_id))


@operation(_PROFILE, _PROFILE)
def put_profile(profile_id: str) -> dict[str, Any]:
    """Replace a house profile. Matches already started keep their rules."""
    before = find_house_profile(profile_id)
    return _save(before, without_changed_assumptions(before, profile_from(body())))


@operation(_PROFILE, _PROFILE)
def patch_profile(profile_id: str) -> dict[str, Any]:
    """Change some of a house profile. Matches already started keep their rules."""
    before = find_house_profile(profile_id)
    after = amended(before, body())
    if after.based_on != before.based_on:
        message = "“based_on”: Replace the whole profile, with PUT, to base it on another game."
        raise RefereeError("bad_profile", message, field="based_on")
    return _save(before, after)


@operation(status=204)
def remove_profile(profile_id: str) -> None:
    """Delete a house profile. Matches played under it keep their rules."""
    delete_profile(profile_id)


def _save(before: Profile, after: Profile) -> dict[str, Any]:
    if after.id not in ("", before.id):
        message = "“id”: A profile's id never changes. Leave it out."
        raise RefereeError("bad_profile", message, field="id")
    return dump_profile(update_profile(before.id, after))

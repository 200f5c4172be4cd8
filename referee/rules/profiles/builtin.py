"""The profiles that ship with the app: every TOML file in `games/`."""

import tomllib
from functools import cache
from importlib.resources import files

from referee.errors import RefereeError, quoted
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import decode_profile
from referee.words import listed


@cache
def builtin_profiles() -> tuple[Profile, ...]:
    """All of them, in the order of their file names, which is the order they are offered in."""
    paths = sorted(files(__package__).joinpath("games").iterdir(), key=lambda path: path.name)
    return tuple(
        decode_profile(tomllib.loads(path.read_text("utf-8")))
        for path in paths
        if path.name.endswith(".toml")
    )


def builtin_profile(profile_id: str) -> Profile:
    for profile in builtin_profiles():
        if profile.id == profile_id:
            return profile
    known = listed(profile.id for profile in builtin_profiles())
    raise RefereeError(
        "unknown_profile", f"There is no game {quoted(profile_id)}. The built-in ones are {known}."
    )


def builtin_base(profile: Profile) -> Profile | None:
    """The built-in game that this profile is, or grew from."""
    return next((p for p in builtin_profiles() if p.id in (profile.id, profile.based_on)), None)

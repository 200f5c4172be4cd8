"""The games on offer: the built-in profiles and the family's own."""

from sqlalchemy import select

from referee.rules.builtin import builtin_profile, builtin_profiles
from referee.rules.profile import Profile
from referee.rules.profile_data import stored_profile
from referee.store.database import db
from referee.store.models import HouseProfileRow


def house_profiles() -> list[Profile]:
    profiles = map(stored_profile, db.session.scalars(select(HouseProfileRow.data)))
    return sorted(profiles, key=lambda profile: profile.name.casefold())


def all_profiles() -> list[Profile]:
    return [*builtin_profiles(), *house_profiles()]


def find_profile(profile_id: str) -> Profile:
    row = db.session.get(HouseProfileRow, profile_id)
    return stored_profile(row.data) if row else builtin_profile(profile_id)

"""What an archive holds. The join code, the secret key and watch links are no part of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.exchange.limits import MEGABYTE
from referee.exchange.record import MatchRecord
from referee.rules.model.profile import Profile

KIND = "rummy-referee-history"
FORMAT = 1
MOST_ARCHIVE_BYTES = 200 * MEGABYTE


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    retired: bool = False
    former_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Archive:
    players: tuple[PlayerRecord, ...]
    house_profiles: tuple[Profile, ...]
    matches: Iterable[MatchRecord]

"""Writing an archive."""

import json
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

from referee.exchange.record import ABOUT_A_MATCH, FORMAT, KIND, Archive, MatchRecord
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import dump_profile
from referee.scoring.events import Event
from referee.scoring.match import Entry


def write_archive(archive: Archive) -> bytes:
    """An item to a line. Matches share their copies of a profile, which stand under `rules`."""
    rules: dict[Profile, int] = {}
    matches = [
        _line(_match(record, rules.setdefault(record.match.profile, len(rules))))
        for record in archive.matches
    ]
    lists = {
        "players": [_line(asdict(player)) for player in archive.players],
        "house_profiles": [_line(dump_profile(profile)) for profile in archive.house_profiles],
        "rules": [_line(dump_profile(profile)) for profile in rules],
        "matches": matches,
    }
    parts = [f'"kind":"{KIND}"', f'"format":{FORMAT}']
    parts += (f'"{name}":[\n' + ",\n".join(lines) + "\n]" for name, lines in lists.items())
    return ("{" + ",\n".join(parts) + "}\n").encode("utf-8", "replace")


def _line(data: dict[str, Any]) -> str:
    def written(moment: date) -> str:
        return moment.isoformat() + "Z" * isinstance(moment, datetime)

    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=written)


def _match(record: MatchRecord, rules: int) -> dict[str, Any]:
    match = record.match
    return {
        "id": match.id,
        "rules": rules,
        **{name: getattr(record, name) for name in ABOUT_A_MATCH},
        "seats": [
            {"id": seat, "player": name, "late": seat not in match.seats}
            for seat, name in match.names.items()
        ],
        "dealer": match.dealer,
        "version": match.version,
        "entries": [_entry(entry) for entry in match.entries],
    }


def _entry(entry: Entry[Event]) -> dict[str, Any]:
    """Its place in the list is its version."""
    stored = entry.encoded()
    return {
        name: stored[name]
        for name in stored
        if name != "version" and stored[name] not in (None, ())
    }

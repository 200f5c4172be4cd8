"""Writing an archive."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Any

from referee.exchange.archive.contents import FORMAT, KIND, Archive
from referee.exchange.record import MatchRecord
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import dump_profile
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
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _match(record: MatchRecord, rules: int) -> dict[str, Any]:
    match = record.match
    return {
        "id": match.id,
        "uuid": record.uuid,
        "rules": rules,
        "played_at": _moment(record.played_at),
        "played_on": record.played_on and record.played_on.isoformat(),
        "deleted_at": record.deleted_at and _moment(record.deleted_at),
        "title": record.title,
        "note": record.note,
        "options": record.options,
        "overruled": record.overruled,
        "source": record.source,
        "seats": [
            {"id": seat, "player": name, "late": seat not in match.seats}
            for seat, name in match.names.items()
        ],
        "dealer": match.dealer,
        "version": match.version,
        "entries": [_entry(entry) for entry in match.entries],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    extras = {"device": entry.device, "by": entry.by, "overruled": entry.overruled}
    return {
        "key": entry.key,
        "type": entry.type,
        "at": _moment(entry.at),
        "data": entry.data,
        **{name: value for name, value in extras.items() if value},
    }


def _moment(at: datetime) -> str:
    return at.isoformat() + "Z"

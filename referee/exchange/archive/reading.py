"""Reading an archive, and refusing all of one that has any fault."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from referee.errors import RefereeError, quoted
from referee.exchange import limits
from referee.exchange.archive import entries
from referee.exchange.archive.contents import (
    FORMAT,
    KIND,
    MOST_ARCHIVE_BYTES,
    Archive,
    PlayerRecord,
)
from referee.exchange.archive.shapes import (
    ShapeError,
    anything,
    at,
    by_key,
    fields,
    flag,
    like,
    list_of,
    need,
    or_null,
    text,
    whole,
)
from referee.exchange.record import LONGEST_NOTE, LONGEST_TITLE, MatchRecord, Progress, midday
from referee.rules.model.profile import Profile
from referee.rules.model.settings import FEWEST_PLAYERS, MOST_PLAYERS
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.data import with_settings
from referee.rules.profiles.playable import check_playable
from referee.scoring.match import Match, standing
from referee.scoring.names import clean_name, name_key

_MANY = 1_000_000
_MOST_ENTRIES = 5000
_SEAT_ID = like("s[0-9]{1,4}", "a seat's id")
_PLAYER = fields({"name": text(200), "retired": flag, "former_keys": list_of(text(4000), _MANY)})
_ARCHIVE = fields(
    dict.fromkeys(("kind", "format"), anything)
    | {"players": list_of(_PLAYER, _MANY), "matches": list_of(anything, _MANY)}
    | dict.fromkeys(("house_profiles", "rules"), list_of(entries.profile, _MANY))
)
_SOURCE = fields(
    {
        "day": or_null(entries.day),
        "title": text(LONGEST_TITLE),
        "scores": by_key(_SEAT_ID, text(64)),
    }
)
_MATCH = fields(
    {
        "id": like("[0-9a-z]{6}", "a match's id"),
        "uuid": like("[0-9a-f]{32}", "32 hexadecimal digits"),
        "rules": whole(0, _MANY),
        "played_at": entries.moment,
        "played_on": or_null(entries.day),
        "deleted_at": or_null(entries.moment),
        "title": text(LONGEST_TITLE),
        "note": text(LONGEST_NOTE),
        "options": by_key(text(60), anything),
        "overruled": entries.OVERRULED,
        "source": or_null(_SOURCE),
        "seats": list_of(fields({"id": _SEAT_ID, "player": text(200), "late": flag}), _MANY),
        "dealer": _SEAT_ID,
        "version": whole(0, _MOST_ENTRIES),
        "entries": list_of(anything, _MOST_ENTRIES),
    }
)


def is_archive(data: bytes, filename: str) -> bool:
    start = data[:400].decode(json.detect_encoding(data), "replace")
    named = filename.lower().endswith(".json") and not start.startswith("PK")
    return f'"{KIND}"' in start or bool(re.match(r'\s*\{\s*"' + r"|\s*[{\[]" * named, start))


def read_archive(data: bytes, filename: str, progress: Progress) -> Archive:
    if len(data) > MOST_ARCHIVE_BYTES:
        raise limits.too_large(f"{MOST_ARCHIVE_BYTES // limits.MEGABYTE} MB")
    try:
        plain = _parsed(data)
        _check_format(plain, filename)
        return _archive(plain, progress)
    except ShapeError as error:
        where = f" at {', '.join(quoted(part)[1:-1] for part in error.path)}" * bool(error.path)
        message = f"{quoted(filename)} is damaged{where}: {error.problem} Nothing was imported."
    except RecursionError:
        message = f"{quoted(filename)} is damaged: it is nested too deeply. Nothing was imported."
    raise RefereeError("bad_archive", message)


def _parsed(data: bytes) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            _refuse_repeats((name for name, _ in pairs), "field")
        return found

    try:
        return json.loads(data, object_pairs_hook=once_each, parse_float=_number)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ShapeError("It is cut short, or is not JSON from there on.", place) from None
    except UnicodeDecodeError:
        raise ShapeError("It is not UTF-8 text.") from None
    except ValueError:
        raise ShapeError("It holds a number that is too long.") from None


def _number(written: str) -> int | float:
    """Some programs save 35 as 35.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _check_format(plain: Any, filename: str) -> None:
    if not isinstance(plain, dict) or plain.get("kind") != KIND:
        message = f"{quoted(filename)} is JSON, but not a history exported by Rummy Referee."
        raise RefereeError("bad_archive", message)
    at("format", whole(1, _MANY), plain.get("format"))
    if plain["format"] > FORMAT:
        raise RefereeError(
            "newer_format",
            f"{quoted(filename)} has format {plain['format']}, from a newer Rummy Referee. "
            "Upgrade to read it.",
        )


def _archive(plain: dict[str, Any], progress: Progress) -> Archive:
    _ARCHIVE(plain)
    players = tuple(at("players", _player, player) for player in plain["players"])
    house = tuple(at("house_profiles", _house_profile, each) for each in plain["house_profiles"])
    _refuse_repeats((name_key(player.name) for player in players), "player")
    _refuse_repeats((profile.id for profile in (*builtin_profiles(), *house)), "game")
    rules, names = list(map(entries.profile, plain["rules"])), {each.name for each in players}
    matches = []
    for number, match in enumerate(plain["matches"], 1):
        matches.append(at(f"match {number}", lambda each: _record(each, rules, names), match))
        progress("Checking the file", number, len(plain["matches"]))
    _refuse_repeats((record.uuid for record in matches), "match")
    return Archive(players, house, matches)


def _refuse_repeats(keys: Iterable[str], noun: str) -> None:
    for key, count in Counter(keys).most_common(1):
        if count > 1:
            raise ShapeError(f"The {noun} {quoted(key)} is there twice.")


def _player(plain: dict[str, Any]) -> PlayerRecord:
    return PlayerRecord(clean_name(plain["name"]), plain["retired"], tuple(plain["former_keys"]))


def _house_profile(plain: dict[str, Any]) -> Profile:
    profile = entries.profile(plain)
    check_playable(profile)
    return profile


def _record(plain: Any, rules: list[Profile], players: set[str]) -> MatchRecord:
    _MATCH(plain)
    need(plain["rules"] < len(rules), plain["rules"], "a place in the list of rules")
    if plain["options"]:
        with_settings(rules[plain["rules"]], plain["options"])
    match = _match(plain, rules[plain["rules"]], players)
    source = plain["source"]
    need(not source or source["scores"].keys() == set(match.seats), source, "of these seats")
    played_at = entries.moment(plain["played_at"])
    played_on = plain["played_on"] and entries.day(plain["played_on"])
    return MatchRecord(
        match,
        plain["uuid"],
        played_at if played_on in (None, played_at.date()) else midday(played_on),
        played_on,
        plain["title"],
        plain["note"],
        plain["options"],
        tuple(plain["overruled"]),
        plain["deleted_at"] and entries.moment(plain["deleted_at"]),
        source,
    )


def _match(plain: dict[str, Any], profile: Profile, players: set[str]) -> Match:
    _refuse_repeats((seat["id"] for seat in plain["seats"]), "seat")
    names = {seat["id"]: clean_name(seat["player"]) for seat in plain["seats"]}
    _refuse_repeats(names.values(), "player")
    for name in names.values():
        need(name in players, name, "in the list of players")
    began = tuple(seat["id"] for seat in plain["seats"] if not seat["late"])
    need(plain["dealer"] in began, plain["dealer"], "a seat that could deal first")
    if plain["version"] != len(plain["entries"]):
        raise ShapeError(f"It should have {plain['version']} entries, not {len(plain['entries'])}.")
    read = tuple(entries.read_entries(plain["entries"], tuple(names), profile))
    seated = {*began, *(entry.data["seat"] for entry in standing(read) if entry.type == "join")}
    if len(began) < FEWEST_PLAYERS or len(seated) > MOST_PLAYERS:
        raise ShapeError(f"A match has {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
    return Match(plain["id"], profile, began, plain["dealer"], names, read)

"""Checking an archive's entries.

Any entry can later be taken back or restored, so each must be sound whichever others stand.
"""

import json
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Any

from referee.errors import RefereeError
from referee.exchange.archive.shapes import (
    Shape,
    ShapeError,
    anything,
    at,
    by_key,
    fields,
    flag,
    like,
    list_of,
    need,
    one_of,
    or_null,
    text,
    whole,
)
from referee.exchange.record import FIRST_DAY, LAST_DAY
from referee.rules.model.adjustments import ADJUSTMENT_RULES
from referee.rules.model.card_text import read_card, read_cards
from referee.rules.model.cards import MOST_CARDS, Card, rank_at
from referee.rules.model.contract import KINDS
from referee.rules.model.profile import Profile
from referee.rules.model.settings import MOST_PLAYERS, MOST_ROUNDS
from referee.rules.profiles.data import setting_values, stored_profile, with_settings
from referee.scoring.match import Entry
from referee.scoring.points import MOST_POINTS, read_points

_MOST = MOST_POINTS * MOST_CARDS  # more than any hand, or any match's total
_KEY = text(64, 1)
_ROUND = whole(1, MOST_ROUNDS)
OVERRULED = list_of(like("[a-z_]{1,60}", "a reason's code"), 60)


def moment(value: Any) -> datetime:
    """A time with its zone, as UTC."""
    try:
        found = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        found = datetime.min
    sound = found.tzinfo and FIRST_DAY - timedelta(1) <= found.date() <= LAST_DAY
    need(sound, value, "a time such as 2025-12-24T19:30:00Z")
    return found.astimezone(UTC).replace(tzinfo=None)


def day(value: Any) -> date:
    try:
        found = date.fromisoformat(value)
    except (TypeError, ValueError):
        found = date.min
    need(FIRST_DAY <= found <= LAST_DAY, value, "a day such as 2025-12-24")
    return found


def profile(value: Any) -> Profile:
    need(type(value) is dict, value, "a game's rules")
    text(1_000_000)(json.dumps(value, ensure_ascii=False))
    found = stored_profile(json.dumps(value))
    need(found.id and value.get("name") == found.name, found.name, "a game with an id and a name")
    return found


def read_entries(items: list[Any], seats: tuple[str, ...], game: Profile) -> Iterator[Entry]:
    envelope, shapes = _shapes(seats)
    types: dict[str, str] = {}
    games = [game]

    def read(item: Any) -> Entry:
        envelope(item)
        key, kind, data = item["key"], item["type"], item["data"]
        need(key not in types, key, "a key of its own: an earlier entry has it too")
        at("data", shapes[kind], data)
        if kind == "undo":
            need(data["target"] in types, data["target"], "the key of an earlier entry")
        elif kind == "overrule":
            need(types.get(data["target"]) == "ruling", data["target"], "an earlier ruling's key")
        elif kind == "game":
            games.append(profile(data["profile"]))
        elif kind == "rule":
            _check_rule(games, data["setting"], data["value"])
        if "round" in data:
            longest = max(len(each.rounds) for each in games)
            need(data["round"] <= longest, data["round"], "a round of this game")
        types[key] = kind
        when, overruled = at("at", moment, item["at"]), tuple(item.get("overruled", ()))
        return Entry(
            len(types), key, kind, data, when, item.get("device"), item.get("by"), overruled
        )

    for number, item in enumerate(items, 1):
        yield at(f"entry {number}", read, item)


def _check_rule(games: list[Profile], setting: str, value: Any) -> None:
    """The value must be as the app writes it, in one of the games that the match has been."""
    for game in games:
        try:
            written = setting_values(with_settings(game, {setting: value}))
        except RefereeError:
            continue
        if setting in written and _plain(written[setting]) == _plain(value):
            return
    need(False, f"{setting} = {value}", "a rule of this game")


def _plain(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


@lru_cache(maxsize=1024)
def _written_card(code: str) -> Card | None:
    cards = read_cards(code, suits_needed=False)
    return cards[0] if len(cards) == 1 and str(cards[0]) == code else None


def _card(value: Any) -> None:
    need(type(value) is str and _written_card(value), value, "a card such as 10H")


def _whole_card(value: Any) -> None:
    _card(value)
    read_card(value)


_MELD = fields(
    {"kind": one_of(KINDS, "a set or a run"), "cards": list_of(_whole_card, MOST_CARDS, 2)}
)


def _meld(value: Any) -> None:
    _MELD(value)
    faces = [read_card(code).face for code in value["cards"]]
    if value["kind"] == "set":
        sound = all(a.rank == b.rank != 0 for a, b in pairwise(faces))
    else:
        sound = all(
            a.rank and a.suit and b == Card(rank_at(a.rank + 1), a.suit) for a, b in pairwise(faces)
        )
    need(sound, " ".join(value["cards"]), f"a {value['kind']}")


_HAND = fields({"points": whole(0, _MOST)}, cards=list_of(_card, MOST_CARDS), sum=text(100_000))


def _hand(value: Any) -> None:
    _HAND(value)
    if "sum" in value and read_points(value["sum"]) != value["points"]:
        raise ShapeError(f"The sum does not come to {value['points']}.")


def _cost(value: Any) -> None:
    if value not in ("worst", "average"):
        whole(0, MOST_POINTS)(value)


@lru_cache(maxsize=64)
def _shapes(seats: tuple[str, ...]) -> tuple[Shape, dict[str, Shape]]:
    """The shape of an entry at a table with these seats, and of each type's data."""
    seat = one_of(seats, "a seat of this match")
    seat_or_none = or_null(one_of((*seats, ""), "a seat of this match"))
    whose = {"round": _ROUND, "seat": seat}
    away = {**whose, "cost": _cost}
    play = fields(
        {"round": _ROUND, "seat": seat_or_none, "meld": text(20), "card": _whole_card}
        | {"before": _meld, "after": _meld}
    )
    rule = or_null(one_of(ADJUSTMENT_RULES, "a bonus or a penalty"))

    def order(value: Any) -> None:
        list_of(seat, MOST_PLAYERS, 1)(value)
        need(len(set(value)) == len(value), value, "each seat once")

    shapes = {
        "scores": fields(
            {"round": _ROUND, "hands": by_key(seat, _hand)}, out=seat, nobody_out=flag
        ),
        "totals": fields({"totals": by_key(seat, whole(-_MOST, _MOST))}),
        "buy": fields(whose, penalty=whole(1, MOST_POINTS)),
        "adjust": fields(
            {**whose, "rule": rule, "note": text(200), "points": whole(-_MOST, _MOST)},
            bars=flag,
            follows_out=flag,
        ),
        "undo": fields({"target": _KEY}),
        "end": fields({}),
        "skip": fields({"round": _ROUND}),
        "rule": fields({"round": _ROUND, "setting": text(60), "value": anything}),
        "game": fields({"profile": profile}),
        "join": fields({**away, "after": seat_or_none, "missed": list_of(_ROUND, MOST_ROUNDS)}),
        "sit_out": fields(away),
        "leave": fields(away),
        "seats": fields({"round": _ROUND, "order": order, "dealer": seat}),
        "open": fields({**whose, "melds": list_of(_meld, MOST_CARDS)}),
        "layoff": play,
        "swap": play,
        "ruling": fields(
            {"round": _ROUND, "question": like("[a-z_]{1,30}", "a question"), "legal": flag}
            | {"seat": seat_or_none, "headline": text(300), "reasons": list_of(text(1000), 60)}
            | {"cards": list_of(list_of(_card, MOST_CARDS), MOST_CARDS)}
        ),
        "overrule": fields({"target": _KEY, "note": text(200)}),
    }
    envelope = fields(
        {"key": _KEY, "type": one_of(shapes, "a type of entry"), "at": anything, "data": anything},
        device=_KEY,
        by=seat,
        overruled=OVERRULED,
    )
    return envelope, shapes

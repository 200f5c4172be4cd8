"""Events to and from the plain data that the database, the archive and the API's log hold."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any, get_args, get_origin, get_type_hints

from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import Card
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import dump_profile, stored_profile
from referee.scoring.events import Event

KINDS: dict[str, type[Event]] = {
    re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower(): kind for kind in get_args(Event)
}
KIND_NAMES = {kind: name for name, kind in KINDS.items()}


def encode(value: Any) -> Any:
    """An event, or a part of one, as plain data. A field that has its default is left out."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Profile):
        return dump_profile(value)
    if is_dataclass(value):
        held = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: encode(part) for field, part in held if part != field.default}
    if isinstance(value, dict):
        return {key: encode(part) for key, part in value.items()}
    return [encode(part) for part in value] if isinstance(value, tuple | list) else value


def decode(kind: str, data: Mapping[str, Any]) -> Event:
    """The event in stored data. No limit applies, but an unknown kind or field is an error."""
    shape: Any = KINDS[kind]
    event: Event = _decoder(shape)(data)
    return event


@lru_cache(maxsize=1024)
def decode_card(code: str) -> Card:
    (card,) = read_cards(code, suits_needed=False)
    return card


@cache
def _decoder(hint: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Card:
        return decode_card
    if hint is Profile:
        return lambda data: stored_profile(json.dumps(data))
    if origin is tuple:
        item = _decoder(parts[0])
        return lambda items: tuple(map(item, items))
    if origin is Mapping:
        item = _decoder(parts[1])
        return lambda items: {key: item(part) for key, part in items.items()}
    if isinstance(hint, type) and is_dataclass(hint):
        own = {name: _decoder(part) for name, part in get_type_hints(hint).items()}
        return lambda data: hint(**{name: own[name](part) for name, part in data.items()})
    return lambda value: value

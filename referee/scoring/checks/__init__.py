"""Turning a request into an entry, or refusing it.

Each kind of entry has one check, whose keyword parameters are the fields of its request.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, get_type_hints

from marshmallow import Schema, fields, validate

from referee.errors import RefereeError
from referee.schemas import RequestSchema, fields_of, load
from referee.scoring.checks import extras, flow, scores, seating, table
from referee.scoring.checks.draft import Draft
from referee.scoring.checks.requests import REQUEST_FIELDS, Sender
from referee.scoring.codec import KIND_NAMES, KINDS
from referee.scoring.events import Event
from referee.words import listed

CHECKS: dict[str, Callable[..., Event]] = {
    KIND_NAMES[get_type_hints(check)["return"]]: check
    for family in (scores, extras, flow, seating, table)
    for name, check in vars(family).items()
    if name.startswith("check_") and check.__module__ == family.__name__
}
_SENDER = fields_of(Sender, REQUEST_FIELDS)


@cache
def request_schema(kind: str) -> Schema:
    named = {"type": fields.String(required=True, validate=validate.OneOf([kind]))}
    own = fields_of(CHECKS[kind], REQUEST_FIELDS, RequestSchema)
    return RequestSchema.from_dict(named | _SENDER | own, name=f"{KINDS[kind].__name__}Entry")()


def read_request(body: Mapping[str, Any]) -> tuple[Sender, Callable[[Draft], Event]]:
    """Who sent a request, and the check that makes its event. Refuses one that is ill formed."""
    kind = body.get("type")
    if not isinstance(kind, str) or kind not in CHECKS:
        message = f"An entry's “type” is one of {listed(CHECKS, 'or')}."
        raise RefereeError("bad_request", message, field="type")
    given = load(request_schema(kind), body)
    sender = Sender(**{name: given.pop(name) for name in _SENDER if name in given})
    return sender, partial(CHECKS[given.pop("type")], **given)

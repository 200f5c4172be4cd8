"""A match as the API shows it. Players go by name."""

from typing import Any

from marshmallow import Schema, fields, validate

from referee.rules.model.contract import contract_code
from referee.scoring.match import standing
from referee.scoring.sheet import RoundSheet, Sheet
from referee.scoring.table import plain_meld
from referee.store.matches import StoredMatch
from referee.web.api.fields import MeldSchema


def _names() -> fields.List[str]:
    return fields.List(fields.String())


def _by_name() -> fields.Dict:
    return fields.Dict(fields.String(), fields.Integer(allow_none=True))


class SeatSchema(Schema):
    id = fields.String()
    name = fields.String()


class TabledMeldSchema(MeldSchema):
    id = fields.String()
    player = fields.String()


class CurrentRoundSchema(Schema):
    round = fields.Integer()
    contract = fields.String()
    deal = fields.Integer()
    dealer = fields.String()
    first = fields.String()
    buys_left = _by_name()
    opened = _names()
    table = fields.List(fields.Nested(TabledMeldSchema))


class AdjustmentSchema(Schema):
    player = fields.String()
    rule = fields.String(allow_none=True)
    points = fields.Integer()
    note = fields.String()


class ScoredRoundSchema(Schema):
    round = fields.Integer()
    out = fields.String(allow_none=True)
    points = _by_name()
    adjustments = fields.List(fields.Nested(AdjustmentSchema))
    sat_out = _names()
    skipped = fields.Boolean()


class StandingSchema(Schema):
    player = fields.String()
    total = fields.Integer()
    place = fields.Integer()


class OverruledSchema(Schema):
    key = fields.String(allow_none=True, metadata={"description": "Null for the match's start."})
    code = fields.String()


class MatchSchema(Schema):
    id = fields.String()
    version = fields.Integer()
    profile = fields.String()
    status = fields.String(validate=validate.OneOf(["playing", "finished", "ended"]))
    played_at = fields.String(metadata={"format": "date-time"})
    played_on = fields.String(allow_none=True, metadata={"format": "date"})
    title = fields.String()
    note = fields.String()
    players = fields.List(fields.Nested(SeatSchema))
    current = fields.Nested(CurrentRoundSchema, allow_none=True)
    rounds = fields.List(fields.Nested(ScoredRoundSchema))
    standings = fields.List(fields.Nested(StandingSchema))
    winners = _names()
    overruled = fields.List(fields.Nested(OverruledSchema))


def match_json(stored: StoredMatch) -> dict[str, Any]:
    row, sheet = stored.row, stored.sheet
    overruled = [
        (None, row.overruled),
        *((e.key, e.overruled) for e in standing(sheet.match.entries)),
    ]
    return {
        "id": row.id,
        "version": sheet.match.version,
        "profile": sheet.profile.id,
        "status": sheet.status,
        "played_at": row.played_at.isoformat(timespec="seconds") + "Z",
        "played_on": row.played_on and row.played_on.isoformat(),
        "title": row.title,
        "note": row.note,
        "players": [{"id": seat, "name": sheet.name(seat)} for seat in sheet.seats],
        "current": sheet.current and _current(sheet, sheet.current),
        "rounds": [
            _round(sheet, r) for r in sheet.rounds if r.scored or r.skipped or r.adjustments
        ],
        "standings": [
            {"player": sheet.name(s.seat), "total": s.total, "place": s.place}
            for s in sheet.standings
        ],
        "winners": [sheet.name(seat) for seat in sheet.winners],
        "overruled": [{"key": key, "code": code} for key, codes in overruled for code in codes],
    }


def _current(sheet: Sheet, round: RoundSheet) -> dict[str, Any]:
    name = sheet.name
    return {
        "round": round.number,
        "contract": contract_code(round.rules.contract),
        "deal": round.rules.deal,
        "dealer": name(round.dealer),
        "first": name(round.first),
        "buys_left": {name(seat): sheet.buys_left(round, seat) for seat in round.playing},
        "opened": [name(seat) for seat in round.opened],
        "table": [{"id": t.id, "player": name(t.seat), **plain_meld(t.meld)} for t in round.table],
    }


def _round(sheet: Sheet, round: RoundSheet) -> dict[str, Any]:
    name, out = sheet.name, round.hands.out
    return {
        "round": round.number,
        "out": out and name(out),
        "points": {name(seat): round.points(seat) for seat in sheet.seats},
        "adjustments": [
            {"player": name(a.seat), "rule": a.rule, "points": a.points, "note": a.note}
            for a in round.adjustments
        ],
        "sat_out": [name(seat) for seat in sheet.seats if seat in round.absent],
        "skipped": round.skipped,
    }

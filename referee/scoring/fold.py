"""The sheet as a pure fold of a match's profile and entries.

Rules are checked when an entry is recorded, never here: whatever was stored must open.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from referee.errors import RefereeError
from referee.rules.model.adjustments import DOUBLING, EXTRA_BUY
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import stored_profile, with_settings
from referee.scoring.match import Entry, Match, standing
from referee.scoring.seating import seat_players
from referee.scoring.sheet import Adjustment, RoundSheet, Sheet
from referee.scoring.table import lay_table


def fold(match: Match) -> Sheet:
    entries = standing(match.entries)
    rounds = _rounds(match.profile, entries)
    sheet = Sheet(match, rounds, list(match.seats))
    by_round: dict[int, list[Entry]] = {}
    for entry in entries:
        if entry.type == "end":
            sheet.ended = True
        elif entry.type == "totals":
            sheet.final_totals = (sheet.final_totals or {}) | entry.data["totals"]
        elif "round" in entry.data:
            by_round.setdefault(entry.data["round"], []).append(entry)
    for round in rounds:
        _score(round, by_round.get(round.number, ()))
    seat_players(sheet, entries)
    for round in rounds:
        _adjust(round, by_round.get(round.number, ()))
        lay_table(round, by_round.get(round.number, ()))
    return sheet


def _rounds(profile: Profile, entries: list[Entry]) -> list[RoundSheet]:
    """An empty sheet for each round, under the rules that bound it."""
    changes: list[Entry] = []
    for entry in entries:
        if entry.type == "game":
            profile, changes = stored_profile(json.dumps(entry.data["profile"])), []
        elif entry.type == "rule":
            changes.append(entry)
    rounds = [RoundSheet(number, profile) for number in range(1, len(profile.rounds) + 1)]
    for change in changes:
        setting = json.dumps({change.data["setting"]: change.data["value"]})
        for round in rounds[change.data["round"] - 1 :]:
            with suppress(RefereeError):
                round.profile = _changed(round.profile, setting)
    return rounds


@lru_cache(maxsize=256)
def _changed(profile: Profile, setting: str) -> Profile:
    return with_settings(profile, json.loads(setting))


def _score(round: RoundSheet, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry.type == "scores":
            round.hands.apply(entry)
        elif entry.type == "buy":
            round.buys[entry.data["seat"]] += 1
        elif entry.type == "skip":
            round.skipped = True
    round.skipped &= not round.scored


def _adjust(round: RoundSheet, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry.type == "buy" and (cost := entry.data.get("penalty")):
            round.adjustments.append(Adjustment(entry.data["seat"], EXTRA_BUY, cost, "", entry.key))
        if entry.type != "adjust" or not (seat := round.holder_of(entry)):
            continue
        rule, note = entry.data["rule"], entry.data["note"]
        changes = {seat: entry.data["points"]}
        if rule == DOUBLING:  # a round is doubled once, however often that is recorded
            round.adjustments = [one for one in round.adjustments if one.rule != DOUBLING]
            changes = {s: hand.points for s, hand in round.hands.by_seat.items() if s != seat}
        round.adjustments += [
            Adjustment(changed, rule, points, note, entry.key)
            for changed, points in changes.items()
        ]
        if entry.data.get("bars"):
            round.barred.add(seat)

"""The sheet as a pure fold of a match's profile and entries.

Rules are checked when an entry is recorded, never here: whatever was stored must open.
"""

import json
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import assert_never

from referee.rules.model.adjustments import DOUBLING, EXTRA_BUY
from referee.rules.model.meld import Meld
from referee.rules.model.profile import Profile, Rules
from referee.rules.profiles.data import with_settings
from referee.scoring import events
from referee.scoring.events import Event
from referee.scoring.ladder import MOST_DEALS, Ladder
from referee.scoring.match import Entry, Match
from referee.scoring.round_sheet import Adjustment, RoundSheet, TabledMeld
from referee.scoring.seating import mark_absence, seat_players
from referee.scoring.sheet import Sheet

_Scoring = events.Scores | events.Buy | events.Adjust


def fold(match: Match) -> Sheet:
    games = match.of_kind(events.Game)
    since = games[-1].version if games else 0
    rounds = _blank_rounds(match)
    sheet = Sheet(match, rounds, list(match.seats))
    sheet.short = any(round.dropped for round in rounds)
    for entry in match.in_force:
        match event := entry.event:
            case events.Join() | events.SitOut() | events.Leave():
                mark_absence(sheet, event)
            case events.Rule() if entry.version < since:
                pass  # it changed a game that has been replaced
            case events.InRound(round=number) if number > len(rounds):
                sheet.left_out.append(entry)
            case events.Scores() | events.Buy() | events.Adjust() if rounds[
                event.round - 1
            ].dropped:
                sheet.left_out.append(entry)
            case events.Scores():
                rounds[event.round - 1].hands.apply(event, bool(entry.overruled))
            case events.Buy():
                rounds[event.round - 1].buys[event.seat] += 1
            case events.Skip():
                rounds[event.round - 1].skipped = True
            case events.Rule():
                _change_rule(sheet, entry, event)
            case events.Totals():
                sheet.final_totals = {**(sheet.final_totals or {}), **event.totals}
            case events.End():
                sheet.ended = True
            case events.Seats() | events.Adjust() | events.Open() | events.Play():
                pass  # these need the hands as they end up, so they come below
            case (
                events.Game()
                | events.Finish()
                | events.Undo()
                | events.Ruling()
                | events.Overrule()
            ):
                pass
            case _:
                assert_never(event)
    for round in rounds:
        round.skipped &= not round.scored
    seat_players(sheet)
    _play_through(sheet)
    return sheet


def fold_if_finished(sheet: Sheet) -> Sheet:
    """The sheet as it would be if the table finished now."""
    match, finish = (
        sheet.match,
        events.Finish(tuple(r.number for r in sheet.listed_rounds if r.over)),
    )
    entry = Entry(match.version + 1, "", finish, datetime.min)
    return fold(replace(match, entries=(*match.entries, entry)))


def _play_through(sheet: Sheet) -> None:
    """Round by round, since on a ladder each deal settles the contracts of the next."""
    match = sheet.match
    ladder = sheet.ladder = Ladder(match.rounds_in(match.game)) if match.on_ladder else None
    entries = defaultdict(list)
    for entry in match.of_kind(events.InRound):
        entries[entry.event.round].append(entry)
    for round in sheet.rounds:
        if ladder:
            ladder.set_contracts(round, sheet.seats)
        for entry in () if round.dropped else entries[round.number]:
            _add_to_round(round, entry)
        if ladder:
            ladder.climb(round)
    if ladder:
        _stop_at_last_deal(sheet, ladder)


def _stop_at_last_deal(sheet: Sheet, ladder: Ladder) -> None:
    """Take off the deals after the top was reached, or after the table finished."""
    deals = sheet.rounds[: len(sheet.rounds) - len(ladder.beyond)]
    cut_short = any(deal.dropped for deal in deals)
    sheet.short = cut_short or len(ladder.rungs) < len(sheet.profile.rounds)
    while deals[1:] and deals[-1].dropped:
        deals.pop()
    sheet.rounds, ladder.beyond = deals, sheet.rounds[len(deals) :]
    void = {deal.number for deal in ladder.beyond if not deal.dropped}
    sheet.left_out += [
        entry
        for entry in sheet.match.in_force
        if isinstance(entry.event, _Scoring) and entry.event.round in void
    ]


def _blank_rounds(match: Match) -> list[RoundSheet]:
    """Every round of the game. Those not chosen, or not over at the finish, are dropped.

    A ladder has no set length, so it gets two deals more than anything is recorded in.
    """
    game = match.game
    last, kept = len(game.rounds), set(match.rounds_in(game))
    if match.on_ladder:
        reached = max((entry.event.round for entry in match.of_kind(events.InRound)), default=0)
        last = min(reached + 2, MOST_DEALS)
        kept = set(range(1, last + 1))
    kept.intersection_update(*(entry.event.rounds for entry in match.of_kind(events.Finish)))
    return [
        RoundSheet(number, game, skipped=number not in kept, dropped=number not in kept)
        for number in range(1, last + 1)
    ]


def _change_rule(sheet: Sheet, entry: Entry[Event], rule: events.Rule) -> None:
    """Apply a change of rule. After a change of game, its round may no longer exist."""
    place = rule.setting.split(".")
    if place[0] == "round" and int(place[1]) > len(sheet.match.game.rounds):
        sheet.left_out.append(entry)
        return
    sheet.rule_changes.append(rule)
    for round in sheet.rounds[rule.round - 1 :]:
        round.profile = _changed(round.profile, json.dumps({rule.setting: rule.value}))


@lru_cache(maxsize=256)
def _changed(profile: Profile, change: str) -> Profile:
    return with_settings(profile, json.loads(change), limited=False)


def _add_to_round(round: RoundSheet, entry: Entry[events.InRound]) -> None:
    """Add to a round its bonuses and penalties, who has opened, and the melds on the table."""
    match event := entry.event:
        case events.Buy() if event.penalty:
            penalty = Adjustment(event.seat, EXTRA_BUY, event.penalty, "", entry.key)
            round.adjustments.append(penalty)
        case events.Adjust() if seat := round.holder_of(event):
            changes = {seat: event.points}
            if event.rule == DOUBLING:  # a round is doubled once, however often that is recorded
                round.adjustments = [one for one in round.adjustments if one.rule != DOUBLING]
                changes = {s: hand.points for s, hand in round.hands.by_seat.items() if s != seat}
            round.adjustments += [
                Adjustment(changed, event.rule, points, event.note, entry.key)
                for changed, points in changes.items()
            ]
            if event.bars:
                round.barred.add(seat)
        case events.Open() if event.seat in round.playing:
            round.opened[event.seat] = entry.key
            round.table += [
                TabledMeld(f"m{entry.version}-{place}", event.seat, meld)
                for place, meld in enumerate(event.melds, 1)
            ]
        case events.Play():
            if (seat := shown_down_by(entry)) and seat in round.playing:
                round.opened.setdefault(seat, entry.key)
            for tabled in round.table:
                if tabled.id == event.meld:
                    tabled.meld = _played_on(round.rules_for(tabled.seat), tabled.meld, event)


def shown_down_by(entry: Entry[object]) -> str | None:
    """The player whom this entry shows to be down: by opening, or by a legal lay-off."""
    event = entry.event
    if isinstance(event, events.Open) or (isinstance(event, events.Layoff) and not entry.overruled):
        return event.seat
    return None


def _played_on(rules: Rules, meld: Meld, play: events.Play) -> Meld:
    if meld == play.before:
        return play.after
    # An earlier play on this meld was taken back: this one stays if it still has a place.
    from referee.rules.checks.swap import outcomes  # Home seldom needs the checks

    return next(iter(outcomes(rules, meld, play.card, swap=isinstance(play, events.Swap))), meld)

"""Checking who joins, sits out, leaves or changes seats."""

from collections.abc import Collection, Iterable
from itertools import count

from referee.errors import RefereeError
from referee.rules.model.profile import Profile
from referee.rules.model.settings import FEWEST_PLAYERS
from referee.rules.model.verdict import Reason
from referee.scoring.checks.draft import Data, Draft
from referee.scoring.names import clean_name, clean_table, name_key
from referee.scoring.sheet import MissedCost, RoundSheet


def new_seat_id(taken: Collection[str], names: Iterable[str]) -> str:
    """The next free id; never one that is also somebody's name."""
    unusable = {*taken, *map(name_key, names)}
    return next(f"s{number}" for number in count(1) if f"s{number}" not in unusable)


def player_count_faults(profile: Profile, players: int) -> list[Reason]:
    """An objection if the game is not meant for this many; too few for any game is refused."""
    if players < FEWEST_PLAYERS:
        raise RefereeError("too_few_players", f"A match needs at least {FEWEST_PLAYERS} players.")
    fewest, most = profile.settings.min_players, profile.settings.max_players
    if fewest <= players <= most:
        return []
    span = str(most) if fewest == most else f"{fewest} to {most}"
    return [Reason("player_count", f"{profile.name} is for {span} players; this is {players}.")]


def check_join(draft: Draft) -> Data:
    """A latecomer, or someone who comes back. The store gives a new seat its player."""
    sheet, round = draft.sheet, draft.round()
    name = clean_name(draft.request["player"])
    names = sheet.match.names
    known = [seat for seat in names if name == seat or name_key(name) == name_key(names[seat])]
    seat = known[0] if known else new_seat_id(names, [*names.values(), name])
    if seat in round.playing:
        raise RefereeError("duplicate_name", f"{names[seat]} is already playing.")
    if seat not in sheet.seats:
        clean_table([*map(sheet.name, sheet.seats), names.get(seat, name)])
    _refuse_if_over(round)
    if len(round.playing) >= round.profile.settings.max_players:
        draft.object_to(player_count_faults(round.profile, len(round.playing) + 1))
    after = draft.request.get("after")
    return {
        "round": round.number,
        "seat": seat,
        "after": after and draft.seat(after),
        "cost": _cost(draft),
        "missed": [r.number for r in sheet.rounds if r.number < round.number or r.over],
    }


def check_sit_out(draft: Draft) -> Data:
    return _absence(draft, [draft.played_round()])


def check_leave(draft: Draft) -> Data:
    round = draft.round()
    seat = draft.seat(draft.request["player"])
    # Someone who has scored this round, or is sitting it out, leaves after it.
    rounds = draft.sheet.rounds[round.number - (seat in round.waiting_for or round.skipped) :]
    rounds = [later for later in rounds if seat in later.playing]
    if not rounds:
        message = f"{draft.sheet.name(seat)} has no more rounds to play."
        raise RefereeError("not_playing", message)
    return _absence(draft, rounds)


def check_seats(draft: Draft) -> Data:
    round, request = draft.round(), draft.request
    order = [draft.seat(player) for player in request.get("order") or draft.sheet.seats]
    if len(set(order)) < len(order) or not set(round.playing) <= set(order):
        raise RefereeError("bad_seats", "Name everyone at the table once, in seat order.")
    dealer = draft.seat_in(round, request.get("dealer") or round.dealer)
    return {"round": round.number, "order": order, "dealer": dealer}


def _absence(draft: Draft, rounds: list[RoundSheet]) -> Data:
    seat = draft.seat_in(rounds[0], draft.request["player"])
    for round in rounds:
        if seat in round.hands.by_seat:
            message = f"{draft.sheet.name(seat)} already has a score in round {round.number}."
            raise RefereeError("round_scored", message)
    left = min(len(round.playing) for round in rounds) - 1
    if left < rounds[0].profile.settings.min_players:
        draft.object_to(player_count_faults(rounds[0].profile, left))
    return {"round": rounds[0].number, "seat": seat, "cost": _cost(draft)}


def _refuse_if_over(round: RoundSheet) -> None:
    if round.over:
        raise RefereeError("round_scored", f"Round {round.number} is already over.")


def _cost(draft: Draft) -> MissedCost:
    cost: MissedCost | None = draft.request.get("cost")
    return "worst" if cost is None else cost

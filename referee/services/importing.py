"""Adding a planned import to the history, all of it or none.

Scoring at the table waits for this one transaction, so the sheets were folded beforehand and
the rows go in by the thousand.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import insert, select

from referee.exchange.record import PlayerRecord, Progress
from referee.rules.profiles.data import profile_json
from referee.scoring.names import name_key
from referee.services.import_plan import Arrival, ImportPlan
from referee.services.matches import new_match_id
from referee.store.database import db, writing
from referee.store.models import EntryRow, HouseProfileRow, MatchRow, PlayerRow, SeatRow
from referee.store.players import all_players
from referee.store.statistics.results import insert_results

_BATCH = 500
_MATCH_COLUMNS = MatchRow.__table__.columns.keys()


def carry_out(plan: ImportPlan, progress: Progress = lambda *_: None) -> None:
    """Afterwards `plan.new` is what was added: another import may have come in since the plan."""
    with writing():
        plan.mark_repeats()
        new = plan.new
        for profile in plan.house_profiles:
            if db.session.get(HouseProfileRow, profile.id) is None:
                db.session.add(HouseProfileRow(id=profile.id, data=profile_json(profile)))
        _give_ids(new)
        new.sort(key=lambda arrival: arrival.row.id)  # SQLite is quickest in its keys' order
        players = _seat_players(plan)
        for start in range(0, len(new), _BATCH):
            progress("Saving the matches", start, len(new))
            _insert(new[start : start + _BATCH], players)
    progress("Saving the matches", len(new), len(new))


def _give_ids(new: list[Arrival]) -> None:
    """A match keeps its id, and so its address, unless another has it."""
    taken = set(db.session.scalars(select(MatchRow.id)))
    for row in (arrival.row for arrival in new):
        while row.id in taken:
            row.id = new_match_id()
        taken.add(row.id)


def _seat_players(plan: ImportPlan) -> dict[str, int]:
    """The player's id for each name in the new matches, making those who are not yet known."""
    latest: dict[str, datetime] = {}
    for record in (arrival.record for arrival in plan.new):
        for name in record.match.names.values():
            latest[name] = max(record.played_at, latest.get(name, record.played_at))
    known = {player.key: player for player in all_players()}
    for name, at in latest.items():
        key = name_key(name)
        if key not in known:
            about = plan.players.get(key, PlayerRecord(name))
            former = list(about.former_keys)
            known[key] = PlayerRow(name=name, key=key, retired=about.retired, former_keys=former)
            db.session.add(known[key])
        known[key].last_played = max(at, known[key].last_played or at)
    db.session.flush()
    return {name: known[name_key(name)].id for name in latest}


def _insert(batch: list[Arrival], players: dict[str, int]) -> None:
    matches: list[dict[str, Any]] = []
    seats: list[dict[str, Any]] = []
    entries: list[dict[str, Any]] = []
    results = []
    for arrival in batch:
        row, match = arrival.row, arrival.record.match
        seated = {seat: players[name] for seat, name in match.names.items()}
        matches.append({column: getattr(row, column) for column in _MATCH_COLUMNS})
        seats += (
            {
                "match_id": row.id,
                "id": seat,
                "position": position,
                "late": seat not in match.seats,
                "player_id": player,
                "scores_key": arrival.derived.scores_keys.get(seat),
            }
            for position, (seat, player) in enumerate(seated.items())
        )
        entries += ({"match_id": row.id, **entry.encoded()} for entry in match.entries)
        results.append((row.id, arrival.derived, seated))
    for table, rows in ((MatchRow, matches), (SeatRow, seats), (EntryRow, entries)):
        if rows:
            db.session.connection().execute(insert(table), rows)
    insert_results(results)

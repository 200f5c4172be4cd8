"""Working out what a file would add to the history. Nothing here writes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlalchemy import func, select

from referee.errors import RefereeError, quoted
from referee.exchange.archive.reading import is_archive, read_archive
from referee.exchange.pad import PadReading, ReadChoices
from referee.exchange.record import ABOUT_A_MATCH, Archive, MatchRecord, PlayerRecord, Progress
from referee.exchange.spreadsheets.cells.dates import in_words
from referee.exchange.spreadsheets.cells.report import Report
from referee.exchange.spreadsheets.games import choose_games
from referee.exchange.spreadsheets.reading import read_pad
from referee.exchange.spreadsheets.to_record import to_records
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import profile_json
from referee.scoring.fold import fold
from referee.scoring.names import name_key
from referee.services.matches import new_match_id
from referee.services.profiles import ID_PATTERN, RESERVED_IDS
from referee.store.database import db
from referee.store.matches import StoredMatch
from referee.store.models import EntryRow, MatchRow, PlayerRow, now
from referee.store.players import all_players
from referee.store.profiles import all_profiles, find_profile, house_profiles
from referee.store.statistics.repeats import find_repeats, shared_rounds
from referee.store.statistics.results import Derived, derive
from referee.words import counted, listed

_MOST_NAMED = 12


@dataclass
class Arrival:
    """One match of the file. Its row belongs to no session."""

    record: MatchRecord
    row: MatchRow
    derived: Derived
    repeats: str | None = None  # the id of the match, if it is already here

    @property
    def stored(self) -> StoredMatch:
        """Folded when it is wanted: thousands of sheets would take far more room than this."""
        return StoredMatch(self.row, fold(self.record.match))


@dataclass
class ImportPlan:
    arrivals: list[Arrival]
    players: dict[str, PlayerRecord]  # by `name_key`
    house_profiles: list[Profile]  # those that are not here yet
    is_archive: bool
    warnings: tuple[str, ...] = ()
    how: tuple[str, ...] = ()

    @property
    def new(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if not arrival.repeats]

    def mark_repeats(self) -> None:
        incoming = [(arrival.record, arrival.derived) for arrival in self.arrivals]
        for arrival, match_id in zip(self.arrivals, find_repeats(incoming), strict=True):
            arrival.repeats = match_id


def plan_import(
    data: bytes,
    filename: str,
    choices: ReadChoices | None = None,
    profile_id: str | None = None,
    progress: Progress = lambda *_: None,
) -> ImportPlan:
    """Read a score pad or an archive. The choices and the profile are for a pad."""
    report, reading = Report(), PadReading(())
    progress("Reading the file", 0, 0)
    if from_archive := is_archive(data, filename):
        archive = read_archive(data, filename, progress)
        if profile_id:
            report.warn("Each match in this file has its own rules, and keeps them.")
    else:
        chosen = find_profile(profile_id) if profile_id else None
        reading = read_pad(data, filename, choices)
        games = choose_games(reading.matches, all_profiles(), chosen, report)
        archive = Archive((), (), to_records(reading.matches, games, now(), report))
    here = all_players()
    players = {name_key(player.name): player for player in archive.players}
    arrivals = _arrivals(list(archive.matches), {each.key: each.name for each in here}, progress)
    plan = ImportPlan(arrivals, players, _new_profiles(archive, report), from_archive)
    plan.mark_repeats()
    _tell_of_players(plan.new, here, report)
    _tell_of_repeats(plan, report)
    if not from_archive:
        _tell_of_near_repeats(plan.new, report)
    plan.warnings, plan.how = reading.warnings + report.warnings, reading.how + report.how
    return plan


def _arrivals(
    records: list[MatchRecord], names: dict[str, str], progress: Progress
) -> list[Arrival]:
    """Each name is spelled as it is known here, or else as the file first has it."""
    spelled = lru_cache(None)(lambda name: names.setdefault(name_key(name), name))
    as_json = lru_cache(None)(profile_json)
    arrivals = []
    for record in records:
        seats = {seat: spelled(name) for seat, name in record.match.names.items()}
        match = replace(record.match, id=record.match.id or new_match_id(), names=seats)
        about = {name: getattr(record, name) for name in ABOUT_A_MATCH}
        row = MatchRow(
            id=match.id, profile=as_json(match.profile), dealer=match.dealer, revision=1, **about
        )
        arrivals.append(Arrival(replace(record, match=match), row, derive(row, fold(match))))
        progress("Adding up the matches", len(arrivals), len(records))
    return arrivals


def _new_profiles(archive: Archive, report: Report) -> list[Profile]:
    here = {profile.id: profile for profile in house_profiles()}
    for profile in archive.house_profiles:
        if profile.id in RESERVED_IDS or not re.fullmatch(ID_PATTERN, profile.id):
            message = f"{quoted(profile.id)} can't be a game's id. Nothing was imported."
            raise RefereeError("bad_archive", message)
        if here.get(profile.id, profile) != profile:
            report.warn(f"The game {profile.name} is different here, and stays as it is here.")
    new = [profile for profile in archive.house_profiles if profile.id not in here]
    if new:
        report.say(f"New house rules: {_first_few(profile.name for profile in new)}.")
    return new


def _tell_of_players(new: list[Arrival], here: Sequence[PlayerRow], report: Report) -> None:
    known = {player.key for player in here}
    renamed = {key: player.name for player in here for key in player.former_keys}
    names = dict.fromkeys(name for each in new for name in each.record.match.names.values())
    if strangers := [name for name in names if name_key(name) not in known]:
        report.say(f"New {'players' if strangers[1:] else 'player'}: {_first_few(strangers)}.")
    for name in strangers:
        if known_as := renamed.get(name_key(name)):
            report.warn(
                f"{name} comes in as a new player, though {known_as} once had that name. "
                "If they are one person, merge them under Players."
            )


def _tell_of_repeats(plan: ImportPlan, report: Report) -> None:
    repeats = {each.repeats: each.record.match for each in plan.arrivals if each.repeats}
    deleted = select(MatchRow.id).where(MatchRow.deleted_at.is_not(None))
    hidden = repeats.keys() & set(db.session.scalars(deleted))
    if hidden and not plan.is_archive:
        report.warn(
            f"{counted(len(hidden), 'match in this file was', 'matches in this file were')} "
            "deleted here. Look under Deleted matches in History."
        )
    if repeats and plan.is_archive:
        counts = select(EntryRow.match_id, func.count()).group_by(EntryRow.match_id)
        versions = dict(db.session.execute(counts).all())
        if ahead := sum(match.version > versions.get(id, 0) for id, match in repeats.items()):
            report.warn(
                f"The file has later changes to {counted(ahead, 'match', 'matches')} already "
                "here. Those changes are left out."
            )


def _tell_of_near_repeats(new: list[Arrival], report: Report) -> None:
    for each, shared in zip(new, shared_rounds([each.derived for each in new]), strict=True):
        if shared:
            day = f" on {in_words(each.row.played_on)}" if each.row.played_on else ""
            report.warn(
                f"The match of {listed(each.record.match.names.values())}{day} has "
                f"{counted(shared, 'round')} the same as one already here. If it is that match, "
                "corrected or carried on, delete the old one so that it counts once."
            )


def _first_few(names: Iterable[str]) -> str:
    every = list(names)
    more = [f"{len(every) - _MOST_NAMED} more"] if every[_MOST_NAMED:] else []
    return listed([*every[:_MOST_NAMED], *more])

"""Checking the entries that steer a match: undo, end, skip, and changes of rule or game."""

from dataclasses import replace

from referee.errors import RefereeError, quoted
from referee.rules.model.profile import Profile
from referee.rules.profiles.data import dump_profile, setting_values, tidy_key, with_settings
from referee.rules.profiles.playable import check_change
from referee.scoring.checks.conflicts import refuse_conflicts
from referee.scoring.checks.draft import Data, Draft
from referee.scoring.checks.seating import player_count_faults
from referee.scoring.fold import fold
from referee.scoring.match import latest_undoable, standing
from referee.scoring.names import clean_table
from referee.words import counted


def check_undo(draft: Draft) -> Data:
    match, target = draft.sheet.match, draft.request.get("target")
    if target is None:
        latest = latest_undoable(match.entries)
        if latest is None:
            raise RefereeError("nothing_to_undo", "There is nothing to undo.")
        target = latest.key
    elif target not in {entry.key for entry in match.entries}:
        message = f"That entry ({quoted(target)}) isn't in this match. Was a backup restored?"
        raise RefereeError("unknown_entry", message)
    elif target not in {entry.key for entry in standing(match.entries)}:
        raise RefereeError("already_undone", "That entry has already been taken back.")
    data = {"target": target}
    # Restoring someone's joining must not seat them twice, or overfill the table.
    after = fold(replace(match, entries=(*match.entries, draft.entry(data))))
    clean_table(map(after.name, after.seats))
    for round, undone in zip(draft.sheet.rounds, after.rounds, strict=False):
        refuse_conflicts(draft, round, undone.hands)
    return data


def check_end(draft: Draft) -> Data:
    if draft.sheet.current is None:
        raise RefereeError("match_over", "This match is already over.")
    return {}


def check_skip(draft: Draft) -> Data:
    round = draft.played_round()
    if round.scored:
        message = f"Round {round.number} already has scores. Take them back before you skip it."
        raise RefereeError("round_scored", message)
    if all(other.skipped for other in draft.sheet.rounds if other is not round):
        message = "Every other round was skipped too. End the match instead."
        raise RefereeError("nothing_played", message)
    return {"round": round.number}


def check_rule(draft: Draft) -> Data:
    round = draft.round()
    setting = tidy_key(draft.request["setting"])
    changed = with_settings(round.profile, {setting: draft.request["value"]})
    check_change(round.profile, changed, len(round.playing), round.number)
    values = setting_values(changed)
    if setting not in values:
        raise RefereeError("unknown_setting", f"Write the card in {quoted(setting)} like K or AH.")
    return {"round": round.number, "setting": setting, "value": values[setting]}


def check_game(draft: Draft) -> Data:
    """The wrong game was chosen. The store has put the new profile in the request."""
    profile: Profile = draft.request["profile"]
    playing = len(draft.round().playing)
    for round in draft.sheet.rounds[len(profile.rounds) :]:
        if round.scored or round.adjustments:
            raise RefereeError(
                "round_scored",
                f"{profile.name} has only {counted(len(profile.rounds), 'round')}, "
                f"and round {round.number} already has scores.",
            )
    draft.object_to(player_count_faults(profile, playing))
    return {"profile": dump_profile(profile)}

"""What a verdict rests on: the settings that would turn it, and how other games would rule."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from referee.errors import RefereeError
from referee.rules.model.cards import RANK_CODES
from referee.rules.model.profile import Profile, Rules
from referee.rules.model.settings import SETTINGS, plain_settings
from referee.rules.model.verdict import Verdict
from referee.rules.profiles.data import read_setting
from referee.rules.rulings.score import ScoreVerdict

Judge = Callable[[Rules], Verdict]

# Doing away with buying would turn every buy, which says nothing about this one.
_ANOTHER_GAME = ("buys", 0)


@dataclass(frozen=True)
class TurningPoint:
    """A setting that alone decides the verdict, and the plain values that would turn it."""

    setting: str  # its key
    value: Any
    assumed: bool
    alternatives: tuple[Any, ...]


def turning_points(
    question: str, rules: Rules, judge: Judge, verdict: Verdict
) -> list[TurningPoint]:
    """Found by asking again with each setting changed to each value that tables commonly play."""
    short_of = {fault.setting for fault in verdict.reasons if fault.code == "too_many_copies"}
    points = []
    for name, now in plain_settings(rules.settings).items():
        bears = question in SETTINGS[name].about.rulings or name in short_of
        alternatives = tuple(
            value
            for value in (SETTINGS[name].usual if bears else ())
            if value != now
            and (name, value) != _ANOTHER_GAME
            and _differs(judge, rules.changed(**{name: read_setting(name, value)}), verdict)
        )
        if alternatives:
            points.append(TurningPoint(rules.key(name), now, rules.is_assumed(name), alternatives))
    blamed = {fault.setting for fault in verdict.reasons}
    return sorted(points, key=lambda point: (point.setting not in blamed, not point.assumed))


def assumed_values(rules: Rules, verdict: Verdict) -> list[tuple[str, int]]:
    """The assumed card values that a score rests on, by setting key."""
    values = verdict.card_values if isinstance(verdict, ScoreVerdict) else ()
    by_key = {f"values.{RANK_CODES[card.rank]}": points for card, points in values}
    return [(key, points) for key, points in by_key.items() if rules.is_assumed(key)]


def other_opinions(
    rules: Rules, judge: Judge, verdict: Verdict, profiles: Iterable[Profile]
) -> Iterator[tuple[Profile, Verdict]]:
    """The games that rule otherwise on the same cards, in their own round with this contract."""
    for profile in profiles:
        if profile.id != rules.profile.id:
            other = _differs(judge, _same_round(rules, profile), verdict)
            if other and not any(fault.code == "not_wild" for fault in other.reasons):
                yield profile, other


def _same_round(rules: Rules, profile: Profile) -> Rules:
    """The other game's round with this contract, or else its rules at large."""
    contract = sorted(rules.contract) if rules.round else None
    same = (n for n, round in enumerate(profile.rounds, 1) if sorted(round.contract) == contract)
    return profile.rules(next(same, None), rules.player_count)


def _differs(judge: Judge, rules: Rules, verdict: Verdict) -> Verdict | None:
    """The verdict under other rules, if they can judge the question and judge it differently."""
    try:
        other = judge(rules)
    except RefereeError:
        return None
    return other if other.outcome != verdict.outcome else None

"""What a verdict rests on: the settings that would turn it, and how other games would rule."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from referee.errors import RefereeError
from referee.rules.model.cards import RANK_CODES
from referee.rules.model.profile import Profile, Rules
from referee.rules.model.questions import QUESTIONS
from referee.rules.model.setting_fields import SETTING_FIELDS, plain_value
from referee.rules.model.verdict import Verdict
from referee.rules.rulings.score import ScoreVerdict

Judge = Callable[[Rules], Verdict]

_LIMITS = ("max_wilds", "wild_share", "adjacent_wilds")
_MELD = ("wild_cards", "ace", "ace_at_both_ends", "set_naturals", "run_naturals", "pair_wilds")
_OPENING = (*_MELD, *_LIMITS, "opening_sizes", "same_rank_sets", "same_suit_runs")
_FIT = ("wild_cards", "ace", "ace_at_both_ends", *_LIMITS, "limits_bind_layoffs", "pair_layoffs")
_SWAP = ("swap_from", "swap_when", "swapped_wild")
_ENDING = ("whole_hand", "last_discard", "discard_wilds")
# The settings that each ruling can turn on.
BEARING = {
    "meld": (*_MELD, *_LIMITS),
    "opening": (*_OPENING, *_ENDING),
    "plan": (*_OPENING, *_ENDING),
    "layoff": (*_FIT, "lay_off_when_opening"),
    "swap": (*_SWAP, "ace", "adjacent_wilds", "limits_bind_layoffs"),
    "out": tuple(dict.fromkeys((*_OPENING, *_FIT, "lay_off_when_opening", *_SWAP, *_ENDING))),
    "discard": (*_FIT, "discard_wilds", "rummy_penalty"),
    "buy": (
        *("buys", "buys_per_match", "extra_cards", "buy_priority", "buy_on_turn"),
        *("buy_own_discard", "buy_after_opening", "consecutive_buys"),
        *("buy_needs_stock", "stock_runs_out"),
    ),
    "score": (),
}
# Doing away with buying would turn every buy, which says nothing about this one.
_ANOTHER_GAME = ("buys", 0)


@dataclass(frozen=True)
class TurningPoint:
    """A setting that alone decides the verdict, and the plain values that would turn it."""

    key: str
    value: Any
    assumed: bool
    alternatives: tuple[Any, ...]


def turning_points(
    question: str, rules: Rules, judge: Judge, verdict: Verdict
) -> list[TurningPoint]:
    """Found by asking again with each setting changed to each value that tables commonly play."""
    short_of = {fault.setting for fault in verdict.reasons if fault.code == "too_many_copies"}
    points = []
    for name in (*BEARING[question], *(name for name in ("decks", "jokers") if name in short_of)):
        now = plain_value(name, getattr(rules.settings, name))
        alternatives = tuple(
            value
            for value in QUESTIONS[name].usual
            if value != now
            and (name, value) != _ANOTHER_GAME
            and _differs(judge, _with(rules, name, value), verdict)
        )
        if alternatives:
            points.append(TurningPoint(rules.key(name), now, rules.is_assumed(name), alternatives))
    blamed = {fault.setting for fault in verdict.reasons}
    return sorted(points, key=lambda point: (point.key not in blamed, not point.assumed))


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
    """With no such round, a question that needs one gets no opinion from this game."""
    contract = sorted(rules.contract) if rules.round else None
    same = (n for n, round in enumerate(profile.rounds, 1) if sorted(round.contract) == contract)
    return profile.rules(next(same, None), rules.player_count)


def _with(rules: Rules, name: str, value: Any) -> Rules:
    settings = replace(rules.settings, **{name: SETTING_FIELDS[name].deserialize(value)})
    return replace(rules, settings=settings)


def _differs(judge: Judge, rules: Rules, verdict: Verdict) -> Verdict | None:
    """The verdict under other rules, if they can judge the question and judge it differently."""
    try:
        other = judge(rules)
    except RefereeError:
        return None
    return other if other.outcome != verdict.outcome else None

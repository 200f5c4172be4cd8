from datetime import datetime, timedelta

import pytest

from referee.rules import builtin_profile
from referee.scoring.events import Hand, Scores
from referee.scoring.fold import fold
from referee.scoring.match import Entry, Match
from referee.wording.rounds import time_left

pytestmark = pytest.mark.history_only

START = datetime(2026, 1, 1, 19)
NAMES = {"s1": "Ann", "s2": "Bob"}


def said(minutes, rounds=None, game="liverpool", chosen=()):
    """After a score at each of these minutes from the start."""
    entries = tuple(
        Entry(n, str(n), Scores(round, {"s2": Hand(5)}, "s1"), START + timedelta(minutes=at))
        for n, (round, at) in enumerate(zip(rounds or range(1, 9), minutes, strict=False), 1)
    )
    match = Match("m", builtin_profile(game), tuple(NAMES), "s1", NAMES, entries, chosen)
    return time_left(fold(match), START)


@pytest.mark.parametrize(
    ("minutes", "expected"),
    [
        ([10], ""),
        ([10, 20], "About 50 min left"),
        ([14, 28], "About 1 h 10 min left"),
        ([10, 55], "About 50 min left"),  # supper
        ([10, 20, 1500], "About 40 min left"),  # the next day
        ([0.2, 0.4, 0.6], ""),  # copied from paper
        ([2, 2.3, 2.6, 12.6], "About 30 min left"),
        ([10, 40, 40.1, 40.2], "About 30 min left"),  # a phone that was cut off
        ([10, 20, 30, 40, 50, 60, 70], ""),
    ],
)
def test_time_left(minutes, expected):
    assert said(minutes) == expected


def test_a_correction_does_not_change_the_pace():
    assert said([10, 20, 29], rounds=[1, 2, 1]) == "About 50 min left"


def test_only_the_rounds_still_to_be_played_count():
    assert said([10, 20], rounds=[1, 3], chosen=(1, 3, 7)) == "About 10 min left"
    assert said([10, 20], game="frustration") == "About 2 h left"

"""Two people's edits of one profile."""

import pytest
from hypothesis import given, settings

from referee.rules import builtin_profile
from referee.rules.profiles.data import dump_profile, with_settings
from referee.rules.profiles.house import amended
from referee.rules.profiles.merging import merged
from tests.rules.drawn_profiles import drawn_profiles
from tests.support.samples import sample

OPENED = builtin_profile("liverpool")
ROUNDS = dump_profile(OPENED)["rounds"]
SWAPPED = [ROUNDS[1], ROUNDS[0], *ROUNDS[2:]]


def edit(changes):
    if "rounds" in changes:
        return amended(OPENED, changes)
    return with_settings(OPENED, changes)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ({"ace": "low"}, {"buys": 3}),
        ({"ace": "low"}, {"ace": "low", "buys": 3}),
        ({"values.K": 20}, {"values.QS": 40}),
        ({"round.7.whole_hand": False}, {"round.2.buys": 1}),
        ({"round.2.buys": 1}, {"rounds": [*ROUNDS, {"contract": "4S3", "deal": 12}]}),
        ({"ace": "low"}, {"rounds": SWAPPED}),
        ({"ace": "low"}, {"rounds": ROUNDS[:3]}),
    ],
)
def test_changes_to_different_things_are_both_kept(mine, theirs):
    both = with_settings(edit(theirs), mine)
    assert merged(OPENED, edit(mine), edit(theirs)) == (both, [])
    assert merged(OPENED, edit(theirs), edit(mine)) == (both, [])


@pytest.mark.parametrize(
    ("mine", "theirs", "key"),
    [
        ({"buys": 2}, {"buys": 3}, "buys"),
        ({"values.QS": 2}, {"values.QS": 3}, "values.QS"),
        ({"round.2.buys": 2}, {"round.2.buys": 3}, "round.2"),
        ({"round.1.buys": 2}, {"rounds": SWAPPED}, "rounds"),
        ({"round.7.buys": 2}, {"rounds": ROUNDS[:3]}, "rounds"),
    ],
)
def test_two_changes_to_one_thing_need_an_answer(mine, theirs, key):
    edits = {"mine": edit(mine), "theirs": edit(theirs)}
    (clash,) = merged(OPENED, **edits)[1]
    assert clash.key == key
    for side, chosen in edits.items():
        both, clashes = merged(OPENED, **edits, answers=[clash.answer(side)])
        assert (both.rounds, both.settings, clashes) == (chosen.rounds, chosen.settings, [])


def test_an_answer_does_not_overrule_a_later_change():
    mine = edit({"buys": 2})
    (clash,) = merged(OPENED, mine, edit({"buys": 3}))[1]
    assert merged(OPENED, mine, edit({"buys": 4}), [clash.answer("mine")])[1]


@settings(max_examples=sample(20))
@given(drawn_profiles(), drawn_profiles())
def test_an_edit_that_changes_nothing_undoes_nothing(opened, theirs):
    both, clashes = merged(opened, opened, theirs)
    assert (both.rounds, both.settings, clashes) == (theirs.rounds, theirs.settings, [])

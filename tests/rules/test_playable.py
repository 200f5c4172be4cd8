import pytest
from hypothesis import given, settings

from referee.rules import RefereeError, builtin_profile, judge_plan
from referee.rules.model.pack import Pack
from referee.rules.model.settings import SETTINGS
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.data import with_settings
from referee.rules.profiles.playable import check_change, check_playable
from referee.rules.profiles.possible_openings import can_lay
from referee.rules.profiles.vetting import load_profile
from tests.rules.drawn_profiles import drawn_profiles
from tests.support.samples import sample

ALL_BUT_KINGS = [*"A23456789JQ", "10"]


def game(contract, deal=10, rounds=1, **settings):
    listed = [{"contract": contract, "deal": deal}] * rounds
    return load_profile({"name": "Ours", "max_players": 4, "rounds": listed, **settings})


def problems(profile, players=None):
    try:
        check_playable(profile, players)
    except RefereeError as error:
        return error.details["problems"]
    return []


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_built_in_games_are_playable_with_each_table_option(profile):
    assert problems(profile) == []
    for name in ("rummy_penalty", "buy_priority", "ace"):
        for value in SETTINGS[name].usual:
            assert problems(with_settings(profile, {name: value})) == []
    assert problems(with_settings(profile, {"decks": 2}), players=4) == []


@pytest.mark.parametrize(
    ("contract", "broken", "mended", "cause"),
    [
        (
            "4S3",
            {"buys": 0, "deal": 11},
            {"deal": 12},
            "13 cards to make 4 sets of 3 and a discard",
        ),
        ("4S3", {"buys": 0, "deal": 11}, {"last_discard": "optional"}, "reaches only 12"),
        ("4S3", {"buys": 1, "extra_cards": 0}, {"extra_cards": 1}, "a draw and 1 buy"),
        ("4S3", {"buys_per_match": 0}, {"buys_per_match": 1}, "no buys"),
        ("4S3", {"rounds": 3, "buys_per_match": 2}, {"buys_per_match": 3}, "needs 3 buys"),
        ("2S3", {"whole_hand": True}, {"opening_sizes": "at_least"}, "a hand of 7 cards"),
        ("3R4", {"whole_hand": True, "deal": 11}, {"extra_cards": 0}, "has 12, 14, 16 or more"),
        ("R4", {"whole_hand": True, "opening_sizes": "at_least", "deal": 15}, {"deal": 14}, "15"),
        ("2S2", {"pair_layoffs": False}, {"pair_layoffs": True}, "nothing can be laid off"),
        ("2S3", {"decks": 1, "deal": 14}, {"deal": 13}, "each to 4 players"),
        ("2S3", {"min_players": 5}, {"min_players": 4}, "fewest players"),
        ("S7", {"decks": 1}, {"decks": 2}, "too few cards to make a set of 7"),
        ("3S5", {"decks": 1}, {"jokers": "3_per_deck"}, "too few cards to make 3 sets of 5"),
        ("5R7", {"decks": 1, "deal": 3, "max_wilds": 0}, {"decks": 2}, "too few cards"),
        ("2S3", {"set_naturals": 4}, {"opening_sizes": "at_least"}, "can't hold the 4 natural"),
        ("R3", {"run_naturals": 4}, {"run_naturals": 3}, "can't hold the 4 natural"),
        ("R14", {"ace": "high"}, {"ace": "low_or_high"}, "stops a run at 13"),
        ("R14", {"ace_at_both_ends": False}, {"ace_at_both_ends": True}, "stops a run at 13"),
        ("R13", {"wild_cards": ["2"], "max_wilds": 0}, {"max_wilds": 1}, "more wilds than"),
        ("R8", {"wild_cards": ["7", "8"], "adjacent_wilds": False}, {"wild_cards": ["7"]}, "wild"),
        ("5R3", {"same_suit_runs": "banned"}, {"same_suit_runs": "gap_of_two"}, "only four"),
        ("5R7", {"same_suit_runs": "gap_of_two"}, {"same_suit_runs": "not_end_to_end"}, "no room"),
        (
            "2S3",
            {"wild_cards": ALL_BUT_KINGS, "set_naturals": 1, "same_rank_sets": False},
            {"same_rank_sets": True},
            "too few ranks",
        ),
    ],
)
def test_an_unplayable_game_is_refused_for_its_cause(contract, broken, mended, cause):
    (problem,) = problems(game(contract, **broken))
    assert cause in problem
    assert problems(game(contract, **broken | mended)) == []


def test_every_cause_is_given_once_with_its_rounds():
    found = problems(game("4S3", rounds=3, buys=0, set_naturals=4))
    assert [problem[:22] for problem in found] == [
        "In rounds 1–3, it take",
        "In rounds 1–3, a set o",
    ]


def test_the_pack_is_judged_for_the_table_where_it_is_known():
    one_deck = with_settings(builtin_profile("liverpool"), {"decks": 1})
    assert problems(one_deck, players=4) == []
    assert "each to 5 players" in problems(one_deck, players=5)[0]


def test_a_change_answers_only_for_new_trouble_in_rounds_to_come():
    shanghai = builtin_profile("shanghai")
    no_buys = with_settings(shanghai, {"buys": 0})
    check_change(shanghai, no_buys, players=4, from_round=9)
    with pytest.raises(RefereeError, match="In round 8, "):
        check_change(shanghai, no_buys, players=4, from_round=8)
    kalooki = builtin_profile("kalooki")
    assert problems(kalooki, players=8)
    check_change(kalooki, with_settings(kalooki, {"ace": "high"}), players=8)


@settings(max_examples=sample(20))
@given(drawn_profiles())
def test_a_meld_can_be_laid_exactly_when_the_solver_can_plan_it(profile):
    rules = profile.rules(1)
    if len(rules.contract) <= 2:
        planned = judge_plan(rules, []).missing is not None
        assert can_lay(rules, Pack(99, 99), rules.contract) == planned

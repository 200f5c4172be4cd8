"""The first lesson, in every game, and when the learner strays."""

from random import Random

import pytest

from referee.errors import RefereeError
from referee.play.computer import choose
from referee.play.deal import check_deal
from referee.play.engine import apply, open_moves
from referee.play.moves import Discard
from referee.play.rounds import deal_round
from referee.play.setup import YOU, new_setup
from referee.play.teaching.lesson import is_lesson, lesson_setup, lesson_step
from referee.play.view import view_of
from referee.rules.model.settings import ROUND_SETTINGS, SETTINGS
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.playable import check_playable
from referee.rules.profiles.vetting import load_profile
from referee.services import practice
from tests.play.tables import game

CONTRACTS = ["2S3", "S3+R4", "2R4", "2S3+R4", "S4+R5", "3R4", "S2+R3", "R7", "4S3", "S5+R5+S2"]


def house_rules(seed):
    random = Random(seed)
    varied = {
        name: setting.usual
        for name, setting in SETTINGS.items()
        if setting.usual and name not in ("wild_cards", "decks", "values", "max_players")
    }
    while True:
        data = {name: random.choice(of) for name, of in varied.items() if random.random() < 0.4}
        data |= {"name": "House", "min_players": random.choice([2, 3, 3, 4]), "max_players": 4}
        data["wild_cards"] = random.choice([[], [], ["2"], ["AH", "AD"], ["2", "K"]])
        own = {name: data.pop(name) for name in ROUND_SETTINGS if name in data}
        data["rounds"] = [
            {"contract": random.choice(CONTRACTS), "deal": random.randint(9, 13)} | own
            for _ in range(random.randint(1, 4))
        ]
        try:
            check_playable(profile := load_profile(data))
        except RefereeError:
            continue
        return profile


def computer(state, name):
    return choose(view_of(state, name), "gentle")


def at_random(seed):
    """Any move, but going down and laying off before a discard."""
    random = Random(seed)

    def move(state, name):
        moves = open_moves(state, name)
        return random.choice([one for one in moves if not isinstance(one, Discard)] or moves)

    return move


def taught(setup, others=computer, strays=0):
    """The steps that were shown, and the result. The learner's first moves may be at random."""
    state, steps, astray = deal_round(setup), [], at_random(strays)
    while True:
        steps.append(step := lesson_step(state))
        assert 0 < len(step.title) <= 20
        assert len(step.sentences) in (2, 3, 4)
        if state.phase == "over":
            assert step.move is None
            return steps, state.results[-1]
        if state.to_move not in (None, YOU):
            assert steps.pop().move is None
            state = apply(state, state.to_move, others(state, state.to_move))
        else:
            advised = apply(state, YOU, step.move)
            state = advised if len(steps) > strays else apply(state, YOU, astray(state, YOU))


def said(steps):
    return " ".join(sentence for step in steps for sentence in step.sentences)


def turns(result):
    return sum(turn.player == YOU for turn in result.turns)


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_every_built_in_game_is_taught_in_a_few_turns(profile):
    steps, result = taught(lesson_setup(profile))
    assert (result.out, result.points[YOU]) == (YOU, 0)
    assert 2 <= turns(result) <= 4
    own = [event for event in result.events if event.player == YOU]
    (melds,) = [event.melds for event in own if event.type == "open"]
    assert {meld.kind for meld in melds} == {"set", "run"}
    assert any(meld.wilds for meld in melds)
    assert any(event.type == "layoff" for event in own)
    assert [event.type for event in own[:2]] == ["take", "discard"]
    assert "open" not in [event.type for event in own[:2]]  # the ideas come before the first meld
    assert steps[0].title == "The aim"
    ideas = ("A run is", "is wild", "A set is", "you may lay off")
    for words in (*ideas, "you can go down", "ends the round", "score 0"):
        assert words in said(steps)


@pytest.fixture(scope="module")
def lesson():
    return lesson_setup(game())


def test_the_lesson_ends_well_though_the_others_play_differently(lesson):
    assert [taught(lesson, at_random(seed))[1].out for seed in (1, 2)] == [YOU, YOU]


@pytest.mark.parametrize("seed", [*range(6), 11, 17])
def test_random_house_rules_are_taught(seed):
    setup = lesson_setup(house_rules(seed))
    check_deal(setup.deal, setup.rules[0].pack, dict.fromkeys(setup.names, setup.rules[0].deal))
    steps, result = taught(setup)
    assert result.out == YOU
    assert 2 <= turns(result) <= 4
    assert all(words in said(steps) for words in ("A run is", "A set is", "can stand for"))


def test_what_a_game_lacks_is_taught_in_words():
    rounds = [{"contract": "3S3", "deal": 9, "whole_hand": True}]
    profile = load_profile({"name": "Sets", "jokers": "none", "rounds": rounds})
    steps, result = taught(lesson_setup(profile))
    assert result.out == YOU
    for words in ("but this round asks for none", "no card can stand for", "no laying off"):
        assert words in said(steps)


def test_a_run_is_described_as_this_game_has_it():
    steps, result = taught(lesson_setup(game(run_suits="any")))
    assert result.out == YOU
    assert "A run is cards in a row, of any suits" in said(steps)


@pytest.mark.parametrize("strays", [1, 2, 5])
def test_the_guidance_carries_on_to_the_score_when_the_learner_strays(lesson, strays):
    steps, result = taught(lesson, strays=strays)
    assert result.seats[YOU].opened != "no"
    assert f"you score {result.points[YOU]}" in steps[-1].sentences[0]


def test_a_lesson_is_a_saved_match_that_resumes(app, lesson):
    with app.app_context():
        match = practice.begin(lesson, "gentle")
        for key in "abcdefghijklmnop":
            state = practice.load_practice(match.id).state
            assert is_lesson(state.setup)
            assert lesson_step(state) == lesson_step(match.state)
            if move := lesson_step(state).move:
                match = practice.make_move(match.id, move, key)
    assert match.state.results[0].out == YOU
    assert not is_lesson(new_setup(game(), 1))

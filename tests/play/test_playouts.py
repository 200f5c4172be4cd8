"""Random moves under random house rules."""

import random
from collections import Counter

import pytest

from referee.errors import RefereeError
from referee.play.deal import whole_pack
from referee.play.engine import apply, open_moves, replay
from referee.play.moves import Discard, move_json, read_move
from referee.play.plays import way_out
from referee.play.rounds import deal_round
from referee.play.setup import YOU, new_setup
from referee.rules import judge_layoff, judge_opening, judge_score, judge_swap
from referee.rules.model.settings import ROUND_SETTINGS, SETTINGS
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.vetting import load_profile
from tests.support.samples import sample

CONTRACTS = ["S3", "R4", "2S3", "S3+R3", "S2+R3", "2R3", "2S2"]
_VARIED = {
    name: setting.usual
    for name, setting in SETTINGS.items()
    if setting.usual and name not in ("progression", "wild_cards", "decks", "values")
}


def house_rules(rng):
    """Small contracts and many wilds, so that random moves reach melds, swaps and going out."""
    data = {name: rng.choice(usual) for name, usual in _VARIED.items() if rng.random() < 0.5}
    data |= {"name": "House", "min_players": 2, "max_players": 10}
    data["wild_cards"] = rng.choice([[], ["2"], ["2", "AH", "AD"], ["2", "3"]])
    data["swap_from"] = rng.choice(["none", "runs", "any", "any"])
    own = {name: data.pop(name) for name in ROUND_SETTINGS if name in data}
    data["rounds"] = [{"contract": rng.choice(CONTRACTS), "deal": rng.randint(5, 9)} | own]
    return load_profile(data)


def play_out(setup, rng, most_turns=None):
    state, moves = deal_round(setup), []
    pack = Counter(whole_pack(setup.rules[0].pack))
    while state.phase != "over" and len(state.turns) != most_turns:
        name = state.to_move or YOU
        options = open_moves(state, name)
        plays = [move for move in options if not isinstance(move, Discard)]
        if state.phase == "play" and (out := way_out(state.position(name))):
            assert replay(state, [(name, move) for move in out]).results[-1].out == name
        move = rng.choice(plays if plays and rng.random() < 0.8 else options)
        before, state = state, apply(state, name, move)
        moves.append((name, move_json(move)))
        lying = [*state.stock, *state.pile, *(c.bare for meld in state.table for c in meld.cards)]
        assert sum((Counter(seat.hand) for seat in state.seats.values()), Counter(lying)) == pack
        check_ruling(before, state, name)
    assert replay(deal_round(setup), [(name, read_move(data)) for name, data in moves]) == state
    return state


def check_ruling(before, after, name):
    if after.table == before.table or not after.events:
        return
    event, seat = after.events[-1], before.seats[name]
    if event.type == "open":
        piles = [meld.cards for meld in event.melds]
        assert judge_opening(seat.rules, piles, after.seats[name].hand).legal
    else:
        judge = judge_layoff if event.type == "layoff" else judge_swap
        assert (
            event.melds[0]
            in judge(seat.rules, before.table[event.meld], event.card, seat.opened).melds
        )


@pytest.mark.parametrize("seed", range(sample(10)))
def test_a_round_under_random_house_rules_keeps_every_card_and_ends(seed):
    rng = random.Random(seed)
    profile = house_rules(rng)
    try:
        setup = new_setup(profile, seed, opponents=rng.choice([1, 2, 2, 3, 5, 9]))
    except RefereeError:  # the pack is too small for that table
        setup = new_setup(profile, seed, opponents=1)
    (result,) = play_out(setup, rng).results
    assert (result.ending == "out") == any(not seat.hand for seat in result.seats.values())
    for name, seat in result.seats.items():
        bonus = sum(bonus.points for bonus in result.bonuses if bonus.player == name)
        assert result.points[name] == judge_score(seat.rules, seat.hand).points + bonus


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_every_built_in_game_deals_at_its_smallest_and_largest_table(profile):
    for players in (profile.settings.min_players, profile.settings.max_players):
        setup = new_setup(profile, 1, opponents=players - 1, rounds=[len(profile.rounds)])
        assert len(play_out(setup, random.Random(1), most_turns=6).seats) == players

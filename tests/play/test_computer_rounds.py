"""The computer over whole rounds, and the sums behind its choices."""

import random
from contextlib import suppress
from itertools import pairwise
from math import comb

import pytest

from referee.errors import RefereeError
from referee.play.computer import choose, hint
from referee.play.computer.cores import cores_for
from referee.play.computer.futures import Futures, Pace, chance
from referee.play.computer.outlook import Outlook
from referee.play.engine import apply
from referee.play.moves import Next
from referee.play.plays import way_out
from referee.play.rounds import deal_round
from referee.play.setup import YOU, new_setup
from referee.play.view import view_of
from referee.rules import read_cards
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.playable import check_playable
from referee.rules.rulings.plan import judge_plan
from tests.play.tables import game
from tests.play.test_playouts import house_rules
from tests.support.samples import sample


def played(state):
    """Each state of one round with the move made in it; the levels alternate round the table."""
    while name := state.to_move:
        level = ("sharp", "gentle")[state.setup.names.index(name) % 2]
        move = choose(view_of(state, name), level)
        yield state, name, level, move
        state = apply(state, name, move)


def finished(state):
    could_go_out = None
    for before, name, _, move in played(state):
        assert could_go_out in (None, name)
        if before.phase == "play" and way_out(before.position(name)):
            could_go_out = name
        state = before, name, move
    return apply(*state)


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_someone_goes_out_in_the_last_round_of_every_game(profile):
    setup = new_setup(profile, 1, rounds=[len(profile.rounds)])
    assert finished(deal_round(setup)).results[-1].ending == "out"


@pytest.mark.parametrize(
    ("profile", "opponents"),
    [(game(run_suits="any"), 2), (game("liverpool", wild_sets=True), 7), (game("carioca"), 1)],
)
def test_other_melds_and_other_tables(profile, opponents):
    setup = new_setup(profile, 1, rounds=[5], opponents=opponents)
    assert finished(deal_round(setup)).results[-1].ending == "out"


def test_no_discard_is_taken_and_thrown_straight_back():
    events = finished(deal_round(new_setup(game("kalooki"), "x", rounds=[3]))).events
    taken = [(one, after) for one, after in pairwise(events) if one.type == "take"]
    assert taken
    assert not any(after.type == "discard" and after.card == one.card for one, after in taken)


def test_players_on_different_contracts():
    state = deal_round(new_setup(game("frustration"), 2))
    while len({seat.rules.round for seat in state.seats.values()}) == 1:
        state = apply(finished(state), YOU, Next())
    assert finished(state).results[-1].ending == "out"


@pytest.mark.parametrize("seed", range(sample(4)))
def test_every_move_is_legal_under_random_house_rules(seed):
    rng, setup = random.Random(seed), None
    while setup is None:
        with suppress(RefereeError):
            check_playable(profile := house_rules(rng), 3)
            setup = new_setup(profile, seed)
    assert finished(deal_round(setup)).phase == "over"


def test_hidden_cards_change_no_choice_and_no_hint():
    rng = random.Random(1)
    for state, name, level, move in played(deal_round(new_setup(game(), 3, rounds=[14]))):
        others = {other: seat for other, seat in state.seats.items() if other != name}
        hidden = [*state.stock, *(card for seat in others.values() for card in seat.hand)]
        rng.shuffle(hidden)
        changed = state
        for other, seat in others.items():
            hand = tuple(hidden.pop() for _ in seat.hand)
            changed = changed.with_seat(other, seat._replace(hand=hand))
        changed = changed._replace(stock=tuple(hidden))
        advice = hint(view_of(state, name))
        cores_for.cache_clear()
        assert choose(view_of(changed, name), level) == move
        assert hint(view_of(changed, name)) == advice
        assert advice.why.endswith(".")
        assert advice.why.count(".") == 1


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_the_nearest_plan_is_as_near_as_the_solvers(profile):
    for number in range(1, 7):
        view = view_of(deal_round(new_setup(profile, number, rounds=[number])), YOU)
        exact = judge_plan(view.position.rules, view.position.hand).missing
        assert Outlook(view, sharp=True).missing == exact


@pytest.mark.parametrize(("held", "wilds"), [(2, 0), (1, 0), (0, 1), (0, 0)])
def test_sampled_futures_give_the_binomial_chance(held, wilds):
    """Each of four sevens and two wilds comes half the time."""
    cores = cores_for(game().rules(1, 3))
    live = cores.layers(read_cards("7C 7C 7D 7H"))
    futures = Futures(Pace(turns=0, unseen=16, offers=0, draws=8), live, wilds, live_wilds=2)
    exact = sum(comb(6, come) for come in range(3 - held - wilds, 7)) / 2**6
    found = chance(futures.completing((cores.of_set(3, 7, held),)))
    assert found == pytest.approx(exact, abs=0.03)

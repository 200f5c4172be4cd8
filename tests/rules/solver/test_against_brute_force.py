"""The solver agrees with brute force, and all that it proposes can be played."""

from random import Random

import pytest

from referee.rules.rulings.out import judge_out
from referee.rules.rulings.plan import judge_plan
from tests.rules.solver.brute_force import can_go_out, can_open
from tests.rules.solver.deals import Dealer, builtin_rounds, random_rules, with_contract
from tests.rules.solver.replay import check_plan, check_way_out
from tests.support.samples import sample

ROUNDS = builtin_rounds()
SMALL = ["S2", "S3", "R3", "R4", "R5", "2S2", "2S3", "S3+S2", "2R3", "R3+S2", "S3+R4", "R4+R3"]
ONLY_JOKERS = {"swappable": "jokers", "wild_cards": ("2",), "swap_from": "any"}


def plan_agrees(rng, rules, furthest=2):
    """Brute force is too slow to prove more than the `furthest` distance."""
    hand = Dealer(rng, rules).hand([], True, rng.randrange(1, 4), lost=rng.randrange(3))
    verdict = judge_plan(rules, hand)
    assert judge_plan(rules, hand[::-1]) == verdict
    if verdict.missing is None:
        assert not can_open(rules, hand, 1)
        return None
    check_plan(rules, hand, verdict)
    if verdict.missing:
        assert not can_open(rules, hand, min(verdict.missing, furthest) - 1)
    return verdict.legal


def out_agrees(rng, rules, opened):
    dealer = Dealer(rng, rules)
    table = dealer.table(rng.randrange(opened != "no", 4))
    extra = rng.randrange(3) if opened == "no" else rng.randrange(1, 7)
    hand = dealer.hand(table, opened == "no", extra, lost=rng.random() < 0.2)
    verdict = judge_out(rules, hand, table, opened)
    assert judge_out(rules, hand[::-1], table, opened) == verdict
    if verdict.legal:
        check_way_out(rules, hand, table, opened, verdict)
    else:
        assert verdict.reasons
        assert verdict.table == tuple(table)
        assert not can_go_out(rules, hand, table, opened)
    return verdict.legal


def test_plan_is_exact_in_every_builtin_round():
    rng = Random(1)
    assert {plan_agrees(rng, rules) for rules in ROUNDS * sample(1)} == {True, False}


def test_plan_is_exact_under_house_rules():
    rng = Random(2)
    verdicts = {plan_agrees(rng, random_rules(rng, SMALL), 3) for _ in range(sample(75))}
    assert verdicts == {True, False, None}


@pytest.mark.parametrize("opened", ["no", "this_turn", "earlier"])
def test_out_is_exact_in_the_builtin_games(opened):
    rng = Random(3)
    rounds = [with_contract(rules, rng.choice(SMALL)) for rules in ROUNDS * sample(2)]
    assert {out_agrees(rng, rules, opened) for rules in rounds} == {True, False}


@pytest.mark.parametrize("opened", ["no", "this_turn", "earlier"])
def test_out_is_exact_under_house_rules(opened):
    rng = Random(4)
    verdicts = {out_agrees(rng, random_rules(rng, SMALL), opened) for _ in range(sample(100))}
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "fixed",
    [
        {"run_suits": "any"},
        {"wild_sets": True},
        ONLY_JOKERS,
        ONLY_JOKERS | {"swapped_wild": "slides", "lay_off_when_opening": False},
    ],
    ids=["mixed runs", "sets of wilds", "only jokers", "only jokers slide"],
)
def test_both_are_exact_under_one_setting_with_any_others(fixed):
    rng = Random(5)
    turns = ["no", "earlier"] * sample(10)
    assert {out_agrees(rng, random_rules(rng, SMALL, **fixed), t) for t in turns} == {True, False}
    plans = {plan_agrees(rng, random_rules(rng, SMALL, **fixed)) for _ in range(sample(10))}
    assert plans >= {True, False}

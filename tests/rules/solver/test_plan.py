"""Can I go down?"""

import pytest

from referee.errors import RefereeError
from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import Card
from referee.rules.profiles.builtin import builtin_profile
from referee.rules.rulings.plan import judge_plan
from tests.rules.solver.deals import house_rules
from tests.rules.solver.replay import check_plan

LIVERPOOL = builtin_profile("liverpool")


def plan(rules, text):
    hand = [card.bare for card in read_cards(text)]
    verdict = judge_plan(rules, read_cards(text))
    if verdict.missing is not None:
        check_plan(rules, hand, verdict)
    return verdict


def test_a_run_leaves_its_natural_to_the_set():
    verdict = plan(LIVERPOOL.rules(2), "4H 5H 6H 7H 7S JK JK")
    assert str(verdict.melds[0]) == "7H 7S JK=7"


def test_an_opening_keeps_the_wilds_that_it_can_spare():
    verdict = plan(LIVERPOOL.rules(2), "4H 5H 6H 7H 7S 7C 9C 9D 9S JK JK")
    assert verdict.leftover == read_cards("JK JK 7C 7S")


def test_the_holes_are_drawn_and_named():
    verdict = plan(LIVERPOOL.rules(2), "8C 8D 4H 5H 7H KS")
    assert [(meld.kind, meld.holes) for meld in verdict.nearest] == [("set", (2,)), ("run", (2,))]
    assert verdict.nearest[0].cards[2] == Card(8)
    assert verdict.reasons[0].message == (
        "You are 2 cards short of 1 set of 3 and 1 run of 4. "
        "The nearest way needs an eight and the 6♥."
    )


def test_a_hole_that_only_a_wild_can_fill_is_a_declared_joker():
    verdict = plan(house_rules("R4", wild_cards=("2", "5")), "AH 3H 4H")
    assert str(verdict.nearest[0].cards[1]) == "JK=2H"
    assert "a wild for the 2♥" in verdict.reasons[0].message


def test_declarations_in_a_hand_are_ignored():
    assert plan(house_rules("S3"), "7H 7S JK=9C").legal


def test_too_many_copies_is_a_verdict():
    verdict = plan(builtin_profile("progressive").rules(1), "7H 7H 7H")
    assert (verdict.missing, verdict.reasons[0].code) == (None, "too_many_copies")


@pytest.mark.parametrize(
    ("contract", "settings"),
    [
        ("5R3", {"same_suit_runs": "banned"}),
        ("5R7", {"same_suit_runs": "gap_of_two", "opening_sizes": "at_least"}),
        ("S3", {"set_naturals": 4}),
        ("R14", {"ace": "high"}),
        ("R12", {"wild_cards": ("7",), "max_wilds": 0}),
    ],
)
def test_rules_that_admit_no_opening_are_said_to(contract, settings):
    verdict = plan(house_rules(contract, **settings), "3H 4H 5H JK")
    assert (verdict.legal, verdict.missing, verdict.reasons[0].code) == (False, None, "no_opening")


@pytest.mark.parametrize(
    ("contract", "hand", "settings"),
    [
        ("R4", "QH KH AH 2H", {"ace": "round_the_corner"}),
        ("R4", "4H JK JK 7H 8H", {"opening_sizes": "at_least"}),
        ("S2", "7H JK JK", {"opening_sizes": "at_least"}),
    ],
)
def test_a_looser_setting_lets_a_hand_open(contract, hand, settings):
    strict = {"run_naturals": 3, "pair_wilds": False}
    assert plan(house_rules(contract, **strict), hand).missing == 1
    assert plan(house_rules(contract, **strict | settings), hand).missing == 0


@pytest.mark.parametrize(
    ("contract", "hand", "settings"),
    [
        ("S3", "7H JK JK", {"set_naturals": 2}),
        ("R4", "4H 7H JK JK", {"run_naturals": 3}),
        ("R4", "4H 7H JK JK", {"max_wilds": 1}),
        ("R4", "4H 7H JK JK", {"wild_share": "fewer_than_naturals"}),
        ("R4", "4H 7H JK JK", {"adjacent_wilds": False}),
        ("S2", "7H JK", {"pair_wilds": False}),
        ("2S2", "7H 7H 7S 7S 9C", {"same_rank_sets": False}),
        ("2R3", "3H 4H 5H 6H 7H 8H", {"same_suit_runs": "not_end_to_end"}),
        ("2R3", "3H 4H 5H 7H 8H 9H", {"same_suit_runs": "gap_of_two"}),
        ("2R3", "3H 4H 5H 9H 10H JH 5S 6S", {"same_suit_runs": "banned"}),
    ],
)
def test_a_stricter_setting_costs_a_card(contract, hand, settings):
    assert plan(house_rules(contract), hand).missing == 0
    assert plan(house_rules(contract, **settings), hand).missing == 1


def test_a_longer_run_can_overlap_where_a_short_one_would_lie_end_to_end():
    hand = "AH 2H 3H 4H 4H 5H 6H 7H 8H 8H 9H 10H JH"
    rule = {"same_suit_runs": "not_end_to_end"}
    assert plan(house_rules("3R4", **rule), hand).missing == 1
    assert plan(house_rules("3R4", opening_sizes="at_least", **rule), hand).missing == 0


@pytest.mark.parametrize(
    "ends", ["JK 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH", "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH JK"]
)
def test_a_lone_ace_takes_the_end_that_keeps_wilds_apart(ends):
    assert plan(house_rules("R14", adjacent_wilds=False), f"AH JK {ends}").legal


def test_an_exhausted_budget_is_not_a_guess():
    with pytest.raises(RefereeError) as refusal:
        judge_plan(LIVERPOOL.rules(7), read_cards("3H 4H 9S JC"), budget=2)
    assert refusal.value.code == "undecided"

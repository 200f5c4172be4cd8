"""Could I have gone out?"""

import pytest

from referee.errors import RefereeError
from referee.rules.checks.layoff import fits
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.card_text import read_card, read_cards
from referee.rules.profiles.builtin import builtin_profile
from referee.rules.rulings.out import judge_out, stranded_by
from tests.rules.solver.deals import house_rules
from tests.rules.solver.replay import check_way_out

NO_DISCARD = {"last_discard": "forbidden"}
SWAPS = {"swap_from": "any"}


def out(hand, table="", opened="earlier", contract="R3", **settings):
    rules = house_rules(contract, **settings)
    melds = [read_tabled(rules, read_cards(meld)) for meld in table.split("|") if meld]
    verdict = judge_out(rules, read_cards(hand), melds, opened)
    if verdict.legal:
        check_way_out(rules, read_cards(hand), melds, opened, verdict)
    return verdict


def blame(verdict):
    return [(reason.code, reason.setting) for reason in verdict.reasons]


def test_the_moves_are_told_in_order():
    assert [move.text for move in out("JK 9S 4D", "JS QS KS").moves] == [
        "Lay off the joker on the run from J♠ to K♠, as the 10♠.",
        "Lay off the 9♠ on the run from 10♠ to K♠.",
        "Discard the 4♦.",
    ]


def test_a_wild_that_must_take_one_end_brings_a_warning():
    assert out("JK 9S 4D", "JS QS KS").warnings == (
        "Play the joker as the 10♠: on the other end of the run from J♠ to K♠ "
        "it would strand the 9♠.",
    )
    assert not out("JK 4D", "JS QS KS").warnings
    assert not out("JK 9S 4D", "JS QS KS|9C 9D 9H").warnings


def test_a_wild_in_the_opening_can_bring_a_warning_too():
    verdict = out("5H 6H JK 8H 4D", "", "no", lay_off_when_opening=True, run_naturals=2)
    assert "strand the 8♥" in verdict.warnings[0]


@pytest.mark.parametrize(
    ("wild", "hand", "stranded"),
    [
        ("JK=AS", "JK 9S 8S 6S 4D", "8S 9S"),
        ("JK=AS", "9S", "9S"),
        ("JK=AS", "JK JK 9S", ""),
        ("JK=AS", "JK JK 8S", "8S"),
        ("JK=AS", "AS", "AS"),
        ("JK=10S", "9S", ""),
        ("JK=10S", "10S 9S", "10S"),
    ],
)
def test_stranded_cards_are_those_that_only_the_other_end_would_take(wild, hand, stranded):
    rules = house_rules("R3")
    run = read_tabled(rules, read_cards("JS QS KS"))
    (result,), _ = fits(rules, run, read_card(wild))
    assert stranded_by(rules, run, result, read_cards(hand)) == read_cards(stranded)


def test_a_required_discard_keeps_back_a_playable_card():
    assert out("9S 10S", "JS QS KS").discard == read_card("9S")
    assert out("9S 10S", "JS QS KS", last_discard="optional").discard is None


def test_a_wild_takes_the_place_of_a_card_that_is_needed_for_the_discard():
    verdict = out("JK 3S 2S", "4S 5S 6S 7S 8S 9S 10S JS QS KS AS", ace="high", discard_wilds=False)
    assert verdict.discard in read_cards("2S 3S")


def test_a_freed_wild_needs_somewhere_to_go():
    position = ("5H 6H 7H 9C", "8C JK=9C 10C", "no")
    settings = {**SWAPS, "swap_when": "once_opened", **NO_DISCARD}
    assert not out(*position, **settings).legal
    assert out(*position, **settings, lay_off_when_opening=True).legal


def test_a_freed_wild_is_discarded_only_where_it_may_be_kept():
    position = ("6H 8H 10H", "5H JK=6H 7H JK=8H")
    settings = {**SWAPS, "max_wilds": 1, "limits_bind_layoffs": True}
    assert not out(*position, **settings, swapped_wild="played").legal
    assert out(*position, **settings, swapped_wild="kept").discard == read_card("JK")


def test_swaps_chain_with_layoffs():
    position = ("6H 9S 4D", "5H JK=6H 7H|JS QS KS")
    assert not out(*position).legal
    assert [move.kind for move in out(*position, **SWAPS).moves] == [
        *("swap", "layoff", "layoff", "discard")
    ]


def test_a_sliding_wild_helps_only_its_own_run():
    settings = {**SWAPS, "swapped_wild": "slides"}
    assert not out("6H 9S 4D", "5H JK=6H 7H|JS QS KS", **settings).legal
    assert out("6H 9H 4D", "5H JK=6H 7H|JS QS KS", **settings).legal


def test_a_sliding_wild_can_lengthen_a_run_just_opened():
    position = ("5H 6H 7H JK 4D", "", "no")
    settings = {**SWAPS, "swapped_wild": "slides"}
    assert not out(*position, **settings).legal
    assert out(*position, **settings, swap_when="once_opened").legal


def test_a_wild_freed_before_opening_can_complete_the_opening():
    position = ("5H 6H 9C 4D", "9S 9D JK=9", "no")
    assert not out(*position, **SWAPS, swap_when="once_opened").legal
    assert out(*position, **SWAPS, swap_when="any_time").moves[0].kind == "swap"


def test_binding_limits_decide_the_order_of_layoffs():
    settings = {"limits_bind_layoffs": True, "wild_share": "fewer_than_naturals", **NO_DISCARD}
    assert not out("JK 9H 10H", "5H JK=6H 7H", **settings).legal
    assert out("JK 9H 4H", "5H JK=6H 7H", **settings).moves[0].card == read_card("4H")


def test_a_pair_may_be_closed_to_layoffs():
    assert out("7C 4D", "7H 7S", contract="S2").legal
    assert not out("7C 4D", "7H 7S", contract="S2", pair_layoffs=False).legal


def test_a_run_takes_a_second_ace_only_where_the_rules_allow():
    position = ("AS AS 4D", "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")
    assert out(*position).legal
    assert not out(*position, ace_at_both_ends=False).legal


def test_a_player_who_cannot_open_is_told_how_far_off_they_are():
    assert blame(out("5H 6H 9C", "", "no")) == [("not_opened", None), ("cards_missing", None)]


def test_the_cards_with_no_home_are_named():
    (fault,) = out("10S 7S 4D", "JS QS KS").reasons
    assert fault.message == "No meld can take the 4♦ or 7♠, and only one card can be discarded."


@pytest.mark.parametrize(
    ("hand", "opened", "settings", "blamed"),
    [
        ("5H 6H 7H 8H 4D", "no", {}, ("opened_this_turn", "lay_off_when_opening")),
        ("10S 4D", "this_turn", {}, ("opened_this_turn", "lay_off_when_opening")),
        ("5H 6H 7H", "no", {}, ("discard_needed", "last_discard")),
        ("5H 6H 7H 4D", "no", NO_DISCARD, ("cards_left_over", "last_discard")),
        ("JK", "earlier", {"discard_wilds": False}, ("wild_discard", "discard_wilds")),
        (
            "5H 6H 7H 10S 4D",
            "no",
            {"whole_hand": True, "lay_off_when_opening": True},
            ("cards_left_over", "whole_hand"),
        ),
    ],
)
def test_the_setting_in_the_way_is_blamed(hand, opened, settings, blamed):
    assert blame(out(hand, "JS QS KS", opened, **settings)) == [blamed]


def test_copies_are_counted_over_hand_and_table():
    verdict = out("7H 7H", "7H 7S 7C", decks=((2, 2),))
    assert blame(verdict) == [("too_many_copies", "decks")]


def test_an_exhausted_budget_is_not_a_guess():
    rules = builtin_profile("liverpool").rules(1)
    table = [read_tabled(rules, read_cards("5H 6H 7H 8H"))]
    with pytest.raises(RefereeError) as refusal:
        judge_out(rules, read_cards("9H 10H 4D"), table, budget=2)
    assert refusal.value.code == "undecided"

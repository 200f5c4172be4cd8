"""The wording and the corners of the single-move rulings."""

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from referee.rules import (
    BuyCall,
    RefereeError,
    builtin_profile,
    judge_buy,
    judge_layoff,
    judge_meld,
    judge_opening,
    judge_score,
    judge_swap,
    read_card,
    read_cards,
    read_tabled,
)
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.data import with_settings
from referee.rules.rulings.score import can_total
from tests.support.samples import sample


def rules_of(profile="liverpool", round=None, players=None, **changes):
    return with_settings(builtin_profile(profile), changes).rules(round, players)


def faults(verdict):
    return [reason.code for reason in verdict.reasons]


def opening(rules, *melds, leftover=None):
    left = None if leftover is None else read_cards(leftover)
    return judge_opening(rules, [read_cards(meld) for meld in melds], left)


def play(judge, rules, meld, card):
    return judge(rules, read_tabled(rules, read_cards(meld)), read_card(card))


@pytest.mark.parametrize(
    ("rules", "cards", "message"),
    [
        (rules_of(), "9d qd jk jk", "A run needs at least 3 natural cards; this one has 2."),
        (rules_of(), "8c jk jk", "A set needs at least 2 natural cards; this one has 1."),
        (rules_of(), "jk jk jk", "A set needs at least 2 natural cards; this one has none."),
        (
            rules_of(wild_cards=["2"]),
            "2h 3h 4h jk",
            "A run needs at least 3 natural cards; this one has 2. "
            "The 2♥ is wild and never counts as natural.",
        ),
        (
            rules_of("shanghai"),
            "8c 8d jk jk",
            "A set needs more natural cards than wild ones; this one has 2 natural and 2 wild.",
        ),
        (rules_of("carioca"), "8c 8d jk jk", "A set may hold at most 1 wild card; this one has 2."),
    ],
)
def test_wild_limits_are_worded_exactly(rules, cards, message):
    assert [reason.message for reason in judge_meld(rules, read_cards(cards)).reasons] == [message]


@pytest.mark.parametrize(
    ("cards", "codes"),
    [
        ("5h 5h 9s", ["mixed_ranks"]),
        ("5h 6s jk", ["mixed_suits", "too_short", "too_few_naturals"]),
        ("ah 2h 3h 5h", ["ace_not_low", "gap"]),
        ("ah jk 3h 4h", ["ace_not_low"]),
        ("kh ah jk 3h", ["wraps"]),
        ("5h 6h 6h 9s 10h", ["mixed_suits", "duplicate_in_run", "gap"]),
        ("5h 6h 7h 2c=8h", ["not_wild"]),
        ("2h 3h 4h 5h 6h 7h 8h 9h 10h jh qh kh ah jk", ["too_long"]),
    ],
)
def test_a_verdict_lists_every_fault(cards, codes):
    assert faults(judge_meld(rules_of(), read_cards(cards))) == codes


def test_a_wild_two_is_written_declared_even_as_itself():
    (run,) = judge_meld(rules_of("progressive"), read_cards("ac 2c jk 4c")).melds
    assert str(run) == "AC 2C=2C JK=3C 4C"


def test_a_wild_ace_may_be_at_either_end_of_a_14_card_run():
    cards = read_cards("ah 2h 3h 4h 5h 6h 7h 8h 9h 10h jh qh kh jk")
    assert [str(run.cards[0]) for run in judge_meld(rules_of("may-i"), cards).melds] == [
        "AH",
        "JK=AH",
    ]


def test_an_undeclared_all_wild_meld_takes_every_value():
    melds = judge_meld(rules_of("progressive"), read_cards("jk jk 2c 2d")).melds
    assert len(melds) == 13 + 4 * 11


def test_a_fault_on_an_assumed_setting_says_so():
    (too_long,) = opening(rules_of(round=1), "7s 7d 7h 7c", "9s 9c 9d").reasons
    assert (too_long.setting, too_long.assumed, too_long.meld) == ("opening_sizes", True, 0)
    (too_long,) = opening(rules_of("progressive", 1), "7s 7d 7h 7c", "9s 9c 9d").reasons
    assert not too_long.assumed


def test_copies_are_counted_over_all_the_melds_and_the_leftover():
    verdict = opening(rules_of(round=1, players=4), "7s 7s 7h", "9s 9c 9d", leftover="7s")
    assert faults(verdict) == ["too_many_copies"]


def test_ranks_alone_count_against_the_whole_rank():
    verdict = judge_score(rules_of(players=3), read_cards("k " * 8 + "ks", suits_needed=False))
    assert (faults(verdict), verdict.points) == (["too_many_copies"], None)


@pytest.mark.parametrize(
    ("table", "card", "result"),
    [
        ("as 2s 3s 4s 5s 6s 7s 8s 9s 10s js qs ks", "jk", "AS ... JK=AS"),
        ("2s 3s 4s 5s 6s 7s 8s 9s 10s js qs ks as", "jk", "JK=AS ... AS"),
        ("as ks qs js 10s 9s 8s 7s 6s 5s 4s 3s 2s", "jk", "JK=AS ... AS"),
    ],
)
def test_the_order_of_a_13_card_run_tells_where_its_ace_is(table, card, result):
    (run,) = play(judge_layoff, rules_of("progressive", 2), table, card).melds
    assert f"{run.cards[0]} ... {run.cards[-1]}" == result


def test_a_tabled_meld_must_have_a_shape():
    with pytest.raises(RefereeError, match=r"not a meld\. A run is all one suit"):
        play(judge_layoff, rules_of(round=2), "5h 6h 7s 8h", "9h")


def test_a_slid_joker_may_not_land_beside_another():
    verdict = play(judge_swap, rules_of("kalooki", 2), "5s jk=6s 7s jk=8s", "6s")
    assert list(map(str, verdict.melds)) == ["JK=4S 5S 6S 7S JK=8S"]


def test_a_buy_says_why_each_other_caller_lost():
    call = BuyCall(
        players=["A", "B", "C", "D"], turn="B", callers=["A", "D", "C"], buys_used={"C": 3}
    )
    verdict = judge_buy(rules_of("shanghai", 3), call)  # C deals round 3, so D is nearest
    assert (verdict.buyer, faults(verdict)) == ("D", ["outranked", "buy_limit"])


@pytest.mark.parametrize(
    ("profile", "points", "possible"),
    [("progressive", 37, False), ("progressive", 35, True), ("liverpool", 37, True),
     ("liverpool", 1, False), ("kalooki", 1, True), ("liverpool", 5000, False)],
)  # fmt: skip
def test_which_totals_cards_can_make(profile, points, possible):
    assert can_total(rules_of(profile), points) is possible


_NEIGHBOURS = "AH 2H 3H 4H 5H 6H 7H QH KH 5S 5D 2S JK JK JK=5H JK=5".split()  # noqa: SIM905
_PILES = st.lists(st.sampled_from(_NEIGHBOURS), max_size=6).map(read_cards)
_ROUNDS = st.sampled_from(
    [profile.rules(n) for profile in builtin_profiles() for n in range(1, len(profile.rounds) + 1)]
)


@hypothesis_settings(max_examples=sample(300))
@given(_ROUNDS, _PILES, st.randoms())
def test_card_order_never_changes_a_meld_verdict(rules, cards, random):
    verdict = judge_meld(rules, cards)
    assert verdict == judge_meld(rules, random.sample(cards, len(cards)))
    assert bool(verdict.melds) == verdict.legal != bool(verdict.reasons)


@hypothesis_settings(max_examples=sample(150))
@given(_ROUNDS, st.data(), st.randoms())
def test_neither_card_nor_meld_order_changes_an_opening_verdict(rules, data, random):
    melds = [data.draw(_PILES) for _ in rules.contract]
    shuffled = [random.sample(cards, len(cards)) for cards in random.sample(melds, len(melds))]
    one, other = judge_opening(rules, melds), judge_opening(rules, shuffled)
    assert (one.legal, sorted(faults(one))) == (other.legal, sorted(faults(other)))

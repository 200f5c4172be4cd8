"""A run from ace to ace can hold the same declared wild at both ends."""

from referee.rules.checks.layoff import judge_layoff
from referee.rules.checks.swap import judge_swap
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.card_text import read_card, read_cards
from referee.rules.profiles.builtin import builtin_profile

RULES = builtin_profile("kalooki").rules(4)


def test_a_wild_is_not_blamed_for_its_twin_at_the_other_end():
    run = read_tabled(RULES, read_cards("JK=AD JK=2D 3D 4D 5D 6D 7D JK=8D 9D 10D JD QD KD"))
    assert judge_layoff(RULES, run, read_card("JK")).legal
    assert judge_swap(RULES, run, read_card("8D")).legal

from dataclasses import fields, replace

import pytest
from hypothesis import given, settings

from referee.rules import builtin_profile, judge_layoff, judge_meld, judge_opening, judge_swap
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.contract import read_contract
from referee.rules.model.profile import Round
from referee.rules.model.settings import Settings
from referee.rules.profiles.data import dump_profile
from referee.rules.profiles.house import amended, house_copy
from referee.rules.rulings.score import judge_score
from referee.wording.book import aim_of, rule_book
from tests.rules.drawn_profiles import drawn_profiles
from tests.support.samples import sample

LIVERPOOL = builtin_profile("liverpool")
ROUNDS = dump_profile(LIVERPOOL)["rounds"]


def paragraph(profile, topic):
    return next(part for part in rule_book(profile).paragraphs if part.topic.id == topic)


def referee_on(profile, example):
    rules, (first, *rest) = profile.rules(), example.piles
    if example.question == "meld":
        return judge_meld(rules, first)
    if example.question == "opening":
        contract = read_contract("2S3" if len(first) == 3 else "2R4")
        return judge_opening(replace(profile, rounds=(Round(contract, 9),)).rules(1), example.piles)
    judge = {"layoff": judge_layoff, "swap": judge_swap}[example.question]
    return judge(rules, read_tabled(rules, first), rest[0][0])


@settings(max_examples=sample(30))
@given(drawn_profiles())
def test_any_book_agrees_with_the_referee_and_anchors_every_setting(profile):
    book = rule_book(profile)
    for example in (example for part in book.paragraphs for example in part.examples):
        verdict = referee_on(profile, example)
        assert example.legal == verdict.legal
        assert verdict.legal or example.says in [fault.message for fault in verdict.reasons]
    for price in book.prices:
        for card in price.cards:
            assert judge_score(profile.rules(), [card]).card_values[0].value == price.points
    anchors = ["values"]
    for part in book.paragraphs:
        anchors += [*part.unsaid, *(s.setting for s in part.sentences if s.setting)]
    assert sorted(anchors) == sorted(field.name for field in fields(Settings))


@pytest.mark.parametrize(
    ("game", "cards", "legal"),
    [
        ("liverpool", "AS 2S 3S 4S", False),
        ("progressive", "AS 2S=2S 3S 4S", True),
        ("liverpool", "9D JK=9 JK=9", False),
        ("contract", "9D JK=9 JK=9", True),
        ("kalooki", "9D JK=10D JK=JD QD", False),
    ],
)
def test_one_example_gets_each_games_own_verdict(game, cards, legal):
    shown = paragraph(builtin_profile(game), "melds").examples
    assert {" ".join(map(str, e.piles[0])): e.legal for e in shown}[cards] is legal


def test_a_rounds_own_rule_follows_the_usual_one_with_its_own_assumed_mark():
    assert [(s.text, s.assumed) for s in paragraph(LIVERPOOL, "going-out").sentences] == [
        ("You must discard your last card to go out.", False),
        ("But in round 7, you go out with no discard.", False),
        ("You may go down with cards still in your hand.", False),
        ("But in round 7, the whole hand goes down at once.", True),
    ]
    buying = [s.text for s in paragraph(builtin_profile("progressive"), "buying").sentences]
    assert "But in rounds 9–11 and 14, each player has 1 buy for the round." in buying


def test_a_game_without_buying_says_only_that():
    sentences = paragraph(builtin_profile("carioca"), "buying").sentences
    assert [sentence.text for sentence in sentences] == ["There is no buying."]


@pytest.mark.parametrize(
    ("changes", "sentences"),
    [
        ({}, []),
        ({"buys": 3}, ["Each player has 3 buys for the round."]),
        ({"values": {"2": 20, "JK": 20}}, ["Count 20 points for jokers and twos."]),
        ({"values": {"AH": 1, "AD": 1}}, ["Count 1 point for the A♦ and the A♥."]),
        ({"rounds": [*ROUNDS, {"contract": "4S3", "deal": 12}]}, ["Round 8 is new: 4 sets of 3."]),
        ({"rounds": ROUNDS[1:]}, ["The original round 1 is left out."]),
        ({"rounds": [ROUNDS[6], *ROUNDS[:6]]}, ["Round 1 was round 7."]),
        (
            {"rounds": [{**ROUNDS[0], "deal": 7, "buys": 1}, *ROUNDS[1:]]},
            ["Round 1 deals 7 cards and has other rules for buying."],
        ),
    ],
)
def test_a_house_book_says_what_changed(changes, sentences):
    assert rule_book(amended(house_copy(LIVERPOOL), changes)).changes == sentences


def test_the_aim_names_the_games_own_rounds_and_first_contract():
    assert "in the first, 2 sets of 3." in aim_of(LIVERPOOL)
    assert "After 15 rounds" in aim_of(builtin_profile("progressive"))
    short = replace(LIVERPOOL, rounds=LIVERPOOL.rounds[:1])
    assert "Each round" not in aim_of(short)


@settings(max_examples=sample(30))
@given(drawn_profiles())
def test_a_turn_offers_only_what_the_game_allows(profile):
    book = rule_book(profile)
    rounds, turn = book.rounds, " ".join(book.turn)
    lays_off = not all(rules.settings.whole_hand for rules in rounds)
    assert ("bought" in turn) == any(rules.buys_left(0, 0) != 0 for rules in rounds)
    assert ("add cards" in turn) == lays_off
    assert ("later turns" in turn) == (lays_off and not profile.settings.lay_off_when_opening)
    assert ("not wild" in turn) != profile.settings.discard_wilds


def test_the_book_of_a_short_match_has_only_its_rounds():
    book = rule_book(LIVERPOOL, [3, 5])
    assert [rules.round for rules in book.rounds] == [3, 5]
    assert "in the first, 2 runs of 4" in book.aim
    assert "After 2 rounds" in book.aim
    assert "round 7" not in " ".join(book.turn)

"""Rules, bonuses and penalties in a family's own words."""

from html import unescape

import pytest

from referee.rules.profiles.builtin import builtin_profile
from referee.rules.profiles.data import play_signature
from referee.rules.profiles.vetting import load_profile
from referee.wording.answers import round_answers
from referee.wording.search import search_rules
from tests.web.test_house_rules import form_in, save, saved, upload

pytestmark = pytest.mark.history_only

URL = "/api/v1/profiles"
TEA = 'Whoever comes last makes the <b>"tea"</b>.'
MISDEAL = {"name": "Misdeal", "points": 25}
WORDS = {"own_rules": [TEA], "own_adjustments": [MISDEAL, {"name": "<i>Cake", "points": -10}]}


@pytest.fixture
def ours(client):
    return client.post(URL, json={"name": "Ours", "based_on": "liverpool", **WORDS}).json


def test_own_words_are_text_and_change_no_play(client, ours):
    assert ours | WORDS == ours
    assert play_signature(load_profile(ours)) == play_signature(builtin_profile("liverpool"))
    book = client.get("/rules/ours").text
    assert '<b>"tea' not in book
    assert "<i>Cake" not in book + client.get("/rules/ours/edit").text
    for words in (TEA, "Not checked by the referee", "“Misdeal” costs 25 points."):
        assert words in unescape(book)


def test_own_words_survive_a_file_and_the_editor(client, ours):
    file = client.get("/rules/ours/download").text
    client.delete(f"{URL}/ours")
    assert saved(client, upload(client, file)) == ours
    assert saved(client, save(client, "/rules/ours/edit")) == ours


def test_the_search_finds_them_marked_as_not_checked(ours):
    rules = load_profile(ours).rules(1)
    found = search_rules(rules, "who makes the tea")[0]
    assert (found.topic.title, found.says) == ("Not checked by the referee", TEA)
    assert search_rules(rules, "misdeal")[0].says == "“Misdeal” costs 25 points."


@pytest.mark.parametrize(
    ("body", "field", "says"),
    [
        ({"own_rules": [7] * 200}, "own_rules", "at most 30 rules"),
        ({"own_rules": "Tea"}, "own_rules", "Use a list"),
        ({"own_rules": ["Tea", "x" * 241]}, "own_rules.2", "240 characters"),
        ({"own_rules": [" "]}, "own_rules.1", "blank"),
        ({"own_rules": ["a\nb"]}, "own_rules.1", "one line"),
        ({"own_adjustments": [MISDEAL] * 13}, "own_adjustments", "at most 12"),
        ({"own_adjustments": [MISDEAL] * 2}, "own_adjustments.2.name", "twice"),
        ({"own_adjustments": ["Misdeal"]}, "own_adjustments.1", "a name and points"),
        ({"own_adjustments": [MISDEAL | {"points": 501}]}, "own_adjustments.1.points", "500"),
        ({"own_adjustments": [MISDEAL | {"points": True}]}, "own_adjustments.1.points", "whole"),
        ({"progression": "own", "rounds": []}, "rounds", "1 to 30 rounds"),
    ],
)
def test_what_is_past_a_limit_is_refused_and_changes_nothing(client, ours, body, field, says):
    error = client.patch(f"{URL}/ours", json=body).json["error"]
    assert (error["code"], error["field"], says in error["message"]) == ("bad_profile", field, True)
    assert client.get(f"{URL}/ours").json == ours


def test_the_editor_takes_a_rule_a_line_and_skips_blank_rows(client, ours):
    typed = {"name": "", "points": ""}, {"kind": "penalty"}, {}, {"name": "Luck", "points": "−5"}
    changes = {
        f"own_adjustments.{n}.{k}": row[k] for n, row in enumerate(typed, 1) for k in row
    } | {"own_rules": "One.\r\n\r\n  Two  too.\r\n", "progression": "own"}
    after = saved(client, save(client, "/rules/ours/edit", changes))
    assert (after["own_rules"], after["progression"]) == (["One.", "Two too."], "own")
    assert [tuple(one.values()) for one in after["own_adjustments"]] == [
        ("<i>Cake", 10),
        ("Luck", -5),
    ]


def test_the_editor_keeps_what_was_typed_when_it_refuses(client, ours):
    page = save(client, "/rules/ours/edit", {"own_rules": "Fine.\n" + "x" * 241})
    assert (page.status_code, "Rule 2: Use 240 characters" in page.text) == (422, True)
    assert form_in(page)["own_rules"].startswith("Fine.\nxxx")


def test_two_edits_of_the_words_are_shown_side_by_side(client, ours):
    form = form_in(client.get("/rules/ours/edit"))
    client.patch(f"{URL}/ours", json={"own_rules": ["Coffee."], "own_adjustments": []})
    form["own_rules"], form["own_adjustments.1.points"] = "Cocoa.", "30"
    page = client.post("/rules/ours/edit", data=form)
    assert page.status_code == 409
    assert all(words in page.text for words in ("Coffee.", "“Misdeal” costs 30 points.", "None."))


@pytest.mark.parametrize(
    ("game", "words"),
    [("frustration", "further melds after going down"), ("continental", "once, unshuffled")],
)
def test_a_book_says_what_its_source_has_and_no_setting_covers(client, game, words):
    assert words in client.get(f"/rules/{game}").text


@pytest.mark.parametrize(
    ("typed", "setting"),
    [
        ("can a run mix suits", "run_suits"),
        ("set of jokers", "wild_sets"),
        ("can i steal a two", "swappable"),
        ("do i repeat my contract", "progression"),
    ],
)
def test_the_search_knows_the_settings_that_few_games_play(typed, setting):
    rules = builtin_profile("frustration").rules(1).changed(swap_from="any")
    assert setting in [found.setting for found in search_rules(rules, typed)[:2]]


def test_the_quick_answers_say_them_only_where_they_are_played():
    usual = builtin_profile("continental").rules(1).changed(wild_sets=False)
    rules = usual.changed(
        run_suits="any", swappable="jokers", wild_sets=True, progression="own"
    ).changed(winner="first_through")
    added = {answer.says for answer in set(round_answers(rules)) - set(round_answers(usual))}
    assert added == {
        "In any suits",
        "No more wilds than naturals; wilds alone make a set",
        "From runs, once you are down; no other wild",
        "Repeat it until made",
        "Most contracts made",
    }

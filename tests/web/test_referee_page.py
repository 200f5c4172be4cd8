"""The round's answers, the search, and what a verdict offers."""

import html
import json
import re

import pytest

from referee.exchange.archive.reading import read_archive
from referee.rules.profiles.builtin import builtin_profile
from referee.wording.answers import round_answers
from referee.wording.search import search_rules
from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


def verdict(client, question, **request):
    body, accept = {"ranks_alone": True, **request}, {"Accept": "application/json"}
    answer = client.post(f"/referee/verdict/{question}", json=body, headers=accept).json
    return html.unescape(answer["html"]) if "html" in answer else answer["error"]


@pytest.mark.parametrize(
    ("game", "round", "answers"),
    [
        (
            "liverpool",
            7,
            "Jokers|Keep 2 naturals in a set, 3 in a run|High only|No, next turn|No|"
            "No limit, with 1 extra card|None allowed; the whole hand goes down at once",
        ),
        (
            "progressive",
            9,
            "Jokers and twos|No limit|Low or high, not round the corner|Yes|No|"
            "1 each, with no extra card|Optional",
        ),
        (
            "kalooki",
            1,
            "Jokers|Keep 2 naturals in a set; never side by side|"
            "Low or high, not round the corner|Yes|From runs, once you are down|"
            "3 each, with 1 extra card|Optional",
        ),
    ],
)
def test_a_rounds_answers_come_from_its_rules(game, round, answers):
    assert [one.says for one in round_answers(builtin_profile(game).rules(round))] == answers.split(
        "|"
    )


@pytest.mark.parametrize(
    ("typed", "setting"),
    [
        ("joker", "wild_cards"),
        ("can I steal a JOKER?", "swap_from"),
        ("May I?", "buys"),
        ("wrap", "ace"),
        ("may the ace be low", "ace"),
        ("two books of the same rank", "same_rank_sets"),
        ("what is an ace worth", "values"),
        ("tie", "ties"),
        ("perfect cut", "perfect_cut"),
        ("buying my own discard", "buy_own_discard"),
        ("rummy", "rummy_penalty"),
    ],
)
def test_a_search_finds_the_rule_in_players_words(typed, setting):
    found = search_rules(builtin_profile("liverpool").rules(2), typed)
    assert setting in [rule.setting for rule in found[:2]]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ace low|round the corner|bend|can an ace be low", "The ace is high"),
        ("pick up|knock", "no limit on buys"),
        ("who goes first|who starts", "after the dealer starts"),
        ("go out|float", "discard your last card"),
        ("book|straight|threes|fours", "A set is 3 or more"),
        ("hit|tack on|lay off", "add cards to anyone's melds"),
        ("deuce|twos wild|are twos wild", "Only jokers are wild"),
        ("jocker|jok", "joker"),
        ("may I buy my own discard", "your own discard"),
    ],
)
def test_everyday_words_put_their_rule_first(typed, first):
    rules = builtin_profile("liverpool").rules(2)
    found = {words: search_rules(rules, words)[0].says for words in typed.split("|")}
    assert {words: says for words, says in found.items() if first not in says} == {}


def test_a_search_gives_this_rounds_rule_and_treats_its_words_as_text(client):
    def found(q, round=1):
        return client.get(
            "/referee/rules", query_string={"profile": "progressive", "round": round, "q": q}
        ).json["html"]

    assert ("There is no buying." in found("buy"), "2 buys" in found("buy", 12)) == (True, True)
    assert "No rule has those words" in found("<zz> (((" + "z" * 9999)


@pytest.mark.parametrize(
    ("question", "request_", "answer"),
    [
        ("meld", {"cards": "7 7 jkr"}, True),
        ("meld", {"cards": "7 7 8"}, False),
        ("meld", {"cards": "4 9 J K"}, False),
        ("meld", {"cards": "7 " * 9}, False),
        ("meld", {"cards": "5 6 7 JK"}, ["5", "6", "7"]),
        ("meld", {"cards": "5H 6H 7H 2"}, True),
        ("opening", {"melds": ["7 7 2", "K K K"]}, True),
        ("down", {"hand": "7 7 2 K K K 4"}, True),
        ("down", {"hand": "7 7 2 K K K 4", "round": 2}, ["7"]),
        ("layoff", {"meld": "7 7 7", "card": "7"}, True),
        ("layoff", {"meld": "5H 6H 7H 8H", "card": "K"}, False),
        ("layoff", {"meld": "5H 6H 7H 8H", "card": "9"}, ["9"]),
        ("discard", {"table": ["5 6 7 8"], "card": "K"}, ["5", "6", "7", "8"]),
        ("out", {"table": ["7 7 2=7"], "hand": "7H JK"}, True),
    ],
)
def test_a_suit_is_asked_for_only_where_it_can_change_the_answer(
    client, question, request_, answer
):
    body = {
        "profile": "progressive",
        "round": 1,
        "player_count": 3,
        "ranks_alone": True,
        **request_,
    }
    got = client.post(f"/api/v1/rulings/{question}", json=body).json
    assert (got["error"]["cards"] if "error" in got else got["legal"]) == answer


def test_no_verdict_makes_up_a_suit_or_ignores_one_that_is_wild(client):
    body = {"profile": "liverpool", "round": 1, "ranks_alone": True}
    answer = client.post("/api/v1/rulings/down", json=body | {"hand": "7 7H 7 K K JK 4"}).json
    assert sorted(
        [*(c for meld in answer["melds"] for c in meld["cards"]), *answer["leftover"]]
    ) == ["4", "7", "7", "7H", "JK=K", "K", "K"]
    client.post(
        "/api/v1/profiles", json={"id": "red", "based_on": "liverpool", "wild_cards": ["AH", "AD"]}
    )
    assert verdict(client, "meld", profile="red", cards="7 7 A")["cards"] == ["A"]


def test_a_set_known_by_its_rank_goes_on_the_table_and_through_an_archive(client, match):
    (meld, _) = match.record("open", player="Ann", melds=["9 9 9", "K K JK"])["current"]["table"]
    match.record("layoff", meld=meld["id"], card="9")
    assert match.refused("open", player="Bob", melds=["5 6 7 8"])["code"] == "suit_needed"
    archive = client.get("/export/history.json").data
    assert len(list(read_archive(archive, "history.json", lambda *_: None).matches)) == 1


def test_a_round_that_is_over_takes_no_play_and_no_new_rule(client, match):
    asked = {"match": match.id, "round": 1, "melds": ["7 7 7", "7 7 7"]}
    offers = ("Put it on the table", "data-rule=")
    assert all(offer in verdict(client, "opening", **asked) for offer in offers)
    match.score(1, Ann=0, Bob=5, Cy=5)
    assert not any(offer in verdict(client, "opening", **asked) for offer in offers)
    assert "This round is over" in client.get(f"/referee?match={match.id}&round=1").text


def test_a_change_for_one_round_says_so(client, match):
    page = verdict(client, "down", match=match.id, round=1, hand="7 7 7 K K K")
    assert "this round only" not in page
    for round in range(1, 7):
        match.score(round, Ann=0, Bob=5, Cy=5)
    page = verdict(client, "down", match=match.id, hand="3h 4h 5h 6h 5s 6s 7s 8s 9c 10c jc qc kd")
    assert "For this round only. Round 7: You may go out with or without a discard." in page


def test_a_buy_over_the_limit_is_offered_with_its_penalty(client):
    match = ApiMatch(client, profile="kalooki")
    for _ in range(3):
        match.record("buy", round=1, player="Cy")
    assert "Record Cy's buy, for 50 points" in verdict(
        client, "buy", match=match.id, turn="s1", callers=["s3"]
    )


def test_the_referee_takes_the_latest_match_in_progress_and_knows_who_is_barred(client):
    def state():
        return json.loads(re.search("data-state='(.*?)'", client.get("/referee").text)[1])

    assert state()["where"]["profile"] == "liverpool"
    match = ApiMatch(client, profile="kalooki")
    match.record("adjust", round=1, player="Cy", rule="wrong_opening")
    assert [bool(player["barred"]) for player in state()["players"]] == [False, False, True]
    assert ApiMatch(client).id == state()["where"]["match"]
    assert client.get(f"/referee/choose?match={match.id}").text.count("Ann, Bob and Cy") == 2

import html

import pytest

from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


@pytest.fixture
def ask(client):
    return lambda ruling, **request: client.post(f"/api/v1/rulings/{ruling}", json=request).json


def test_a_verdict_says_how_other_games_would_rule(ask):
    answer = ask("meld", profile="liverpool", cards="9d qd joker joker")
    assert [(o["profile"], o["legal"]) for o in answer["elsewhere"]] == [
        ("progressive", True),
        ("contract", True),
        ("may-i", True),
        ("frustration", True),
        ("continental", True),
    ]
    assert answer["turns_on"] == [
        {"setting": "run_naturals", "value": 3, "assumed": False, "alternatives": [0, 1, 2]}
    ]


def test_a_legal_verdict_says_when_it_rests_on_an_assumed_setting(ask):
    answer = ask("opening", profile="liverpool", round=1, melds=["7s 7d 7h", "7s 7c 7d"])
    assert answer["legal"]
    assert [point["setting"] for point in answer["turns_on"] if point["assumed"]] == [
        "same_rank_sets"
    ]


def test_a_match_supplies_its_rules_pack_and_round(client, ask):
    match = ApiMatch(client, options={"ace": "low_or_high"})
    match.score(1, Ann=0, Bob=5, Cy=10)
    assert ask("opening", match=match.id, melds=["ah 2h 3h 4h", "9s 9c 9d"])["legal"]
    assert ask("meld", match=match.id, cards="7h 7h 7h")["reasons"][0]["code"] == "too_many_copies"


def test_a_match_supplies_its_table(match, ask):
    match.record("open", player="Ann", melds=["7s 7d jk", "9s 9c 9d"])
    assert ask("discard", match=match.id, card="9h")["fits"] == [1]
    assert ask("out", match=match.id, hand="7c 9h 4d")["discard"] == "4D"


def test_a_match_supplies_its_seats_and_buy_counts(client, ask):
    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di"], "shanghai")
    assert ask("buy", match=match.id, turn="Ann", callers=["Di", "s3"])["buyer"] == "Cy"
    for _ in range(3):
        match.record("buy", round=1, player="Cy")
    assert ask("buy", match=match.id, turn="Ann", callers=["Di", "s3"])["buyer"] == "Di"


def test_a_buy_in_a_match_names_a_caller_who_is_not_at_the_table(client, match):
    call = {"match": match.id, "turn": "Ann", "callers": ["Zed"]}
    error = client.post("/api/v1/rulings/buy", json=call).json["error"]
    assert (error["code"], "Zed" in error["message"]) == ("unknown_player", True)


def test_a_layoff_warns_of_a_stranded_card(ask):
    answer = ask(
        "layoff", profile="progressive", round=12, meld="js qs ks", card="jk", hand="9s 4d"
    )
    assert answer["stranded"] == [[], ["9S"]]


def test_a_score_lists_each_card(ask):
    answer = ask("score", profile="progressive", cards="2c k")
    assert answer["cards"] == [{"card": "2C", "value": 20}, {"card": "K", "value": 10}]


@pytest.mark.parametrize(
    ("ruling", "request_", "code", "mentions"),
    [
        ("meld", {"cards": "7h"}, "bad_request", "profile"),
        ("meld", {"profile": "liverpool"}, "bad_request", "cards"),
        ("meld", {"profile": "liverpool", "cards": [7]}, "bad_request", "cards"),
        ("meld", {"profile": "liverpool", "cards": "", "round": 1.9}, "bad_request", "round"),
        ("meld", {"profile": "liverpool", "cards": "", "round": True}, "bad_request", "round"),
        ("meld", {"profile": "liverpool", "cards": "", "rond": 1}, "bad_request", "rond"),
        ("meld", {"profile": "liverpool", "cards": "", "round": 0}, "unknown_round", "1 to 7"),
        ("meld", {"match": "none", "cards": ""}, "unknown_match", "none"),
        ("plan", {"profile": "liverpool", "hand": "7h"}, "unknown_round", "round"),
        ("plan", {"profile": "canasta", "hand": "zz " * 61}, "too_large", "60"),
        (
            "opening",
            {"profile": "liverpool", "round": 1, "melds": ["7h " * 31] * 2},
            "too_large",
            "60",
        ),
        (
            "buy",
            {
                "profile": "liverpool",
                "round": 1,
                "players": ["A", "B"],
                "turn": "A",
                "callers": ["Z"],
            },
            "unknown_player",
            "Z",
        ),
    ],
)
def test_a_request_that_cannot_be_judged_names_the_cause(ask, ruling, request_, code, mentions):
    error = ask(ruling, **request_)["error"]
    assert error["code"] == code
    assert mentions in error["message"]


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"\xff", b'{"cards": "\\ud800"}', b"[" * 9999, b'{"a":NaN}']
)
def test_a_body_that_is_not_plain_json_is_refused(client, body):
    response = client.post("/api/v1/rulings/meld", data=body, content_type="application/json")
    assert (response.status_code, response.json["error"]["code"]) == (400, "bad_json")


THREE_RUNS = "3H 4H 5H 6H 5S 6S 7S 8S 9C 10C JC QC"


@pytest.mark.parametrize(
    ("hand", "round", "legal", "missing"),
    [
        (f"{THREE_RUNS} 7H", 7, True, 0),
        (f"{THREE_RUNS} KD", 7, False, 0),  # the whole hand must go down, and the king can't
        ("3H 4H 5H 6H 5S 6S 7S 8S 9C 10C JC KD KS", 7, False, 1),
        (f"{THREE_RUNS} KD", 3, True, 0),
    ],
)
def test_the_api_and_the_screen_agree_on_going_down(client, ask, hand, round, legal, missing):
    request = {"profile": "liverpool", "round": round, "hand": hand}
    answer = ask("down", **request)
    assert (answer["legal"], answer["missing"]) == (legal, missing)
    assert answer["headline"] in html.unescape(
        client.post("/referee/verdict/plan", json=request).json["html"]
    )
    assert "go down" not in ask("plan", **request)["headline"]

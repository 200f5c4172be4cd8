from typing import get_args

import pytest

from referee.rules.model.question import Question
from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


def test_the_match_has_the_documented_shape(match):
    answer = match.record(
        "scores", round=1, out="Ann", hands={"Bob": {"points": "10+10+15"}, "s3": {"cards": "8"}}
    )
    assert answer["version"] == 1
    assert answer["players"][2] == {"id": "s3", "name": "Cy"}
    assert answer["current"] == {
        "round": 2,
        "contract": "S3+R4",
        "deal": 10,
        "dealer": "Bob",
        "first": "Cy",
        "buys_left": {"Ann": None, "Bob": None, "Cy": None},
        "opened": [],
        "table": [],
    }
    assert answer["rounds"] == [
        {
            "round": 1,
            "out": "Ann",
            "points": {"Ann": 0, "Bob": 35, "Cy": 8},
            "adjustments": [],
            "sat_out": [],
            "skipped": False,
        }
    ]
    assert answer["standings"][1] == {"player": "Cy", "total": 8, "place": 2}
    assert (answer["status"], answer["winners"]) == ("playing", [])


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"players": ["Ann", "Bob", " ANN "]}, "duplicate_name"),
        ({"players": ["Mary Ann", "mary  ann", "Bob"]}, "duplicate_name"),
        ({"players": ["Zoë", "Zoe\u0308", "Bob"]}, "duplicate_name"),
        ({"players": ["Ann", "Bob", " "]}, "bad_name"),
        ({"players": ["Ann", "Bob", "x" * 41]}, "bad_name"),
        ({"players": ["Ann", "Bob", "C\x00y"]}, "bad_name"),
        ({"players": ["Ann"], "overrule": True}, "too_few_players"),
        ({"players": list("ABCDEFGHIJK"), "overrule": True}, "too_many_players"),
        ({"players": ["Ann", "Bob"]}, "player_count"),
        ({"dealer": "Zed"}, "unknown_player"),
        ({"profile": "canasta"}, "unknown_profile"),
        ({"options": {"ace": "sideways"}}, "bad_profile"),
        ({"options": {"acee": "low"}}, "unknown_setting"),
    ],
)
def test_a_refused_match_leaves_nothing_behind(client, body, code):
    body = {"profile": "liverpool", "players": ["Ann", "Bob", "Cy"]} | body
    response = client.post("/api/v1/matches", json=body)
    assert (response.status_code, response.json["error"]["code"]) == (422, code)
    assert client.get("/api/v1/matches").json == {"matches": [], "next": None}


def test_the_table_can_overrule_the_player_count_and_it_is_marked(client):
    match = ApiMatch(client, ["Ann", "Bob"], overrule=True)
    assert match.get()["overruled"] == [{"key": None, "code": "player_count"}]


def test_a_name_that_looks_like_a_seat_id_is_never_mistaken_for_one(client):
    match = ApiMatch(client, ["s2", "s1", "Cy"])
    assert match.score(1, s2=0, s1=5, Cy=9)["rounds"][0]["points"] == {"s2": 0, "s1": 5, "Cy": 9}


def test_the_list_pages_newest_first(client):
    ids = [ApiMatch(client).id for _ in range(5)]
    seen, url = [], "/api/v1/matches?limit=2"
    while url:
        page = client.get(url).json
        seen, url = seen + [match["id"] for match in page["matches"]], page["next"]
    assert seen == ids[::-1]


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "?after=none"), ("GET", "/none/entries"), ("POST", "/none/restore")],
)
def test_a_match_that_never_was_is_not_found(client, method, path):
    response = client.open(f"/api/v1/matches{path}", method=method)
    assert (response.status_code, response.json["error"]["code"]) == (404, "unknown_match")


def test_a_repeated_key_changes_nothing(match):
    first = match.record("buy", key="once", round=1, player="Ann")
    assert match.record("buy", key="once", round=1, player="Bob") == first


def test_a_deleted_match_comes_back_whole(client, match):
    before = match.score(1, Ann=0, Bob=5, Cy=9)
    assert client.delete(match.url).status_code == 204
    assert client.get(match.url).status_code == match.send("undo").status_code == 404
    assert client.post(f"{match.url}/restore").json == before


@pytest.mark.parametrize(
    "entry",
    [
        {"type": "dance"},
        {"type": ["buy"]},
        {"key": ""},
        {"key": "k" * 65},
        {"seen": -1},
        {"overrule": "yes"},
    ],
)
def test_a_malformed_entry_is_refused(match, entry):
    assert (
        match.refused(**{"type": "buy", "round": 1, "player": "Ann", **entry})["code"]
        == "bad_request"
    )


def test_the_log_says_what_each_entry_did(client, match):
    match.record("scores", round=1, out="Ann", hands={"Bob": {"points": 53}}, by="Bob")
    match.score(1, Bob=35)
    match.record("undo")
    log = client.get(f"{match.url}/entries").json["entries"]
    assert [(entry["text"], entry["standing"]) for entry in log] == [
        ("Round 1: Ann went out, Bob 53", True),
        ("Round 1: Bob 35 (was 53)", False),
        ("Took back “Round 1: Bob 35 (was 53)”", True),
    ]
    assert log[0]["by"] == "s2"


def test_openapi_describes_every_api_route(app, client):
    described = client.get("/api/v1/openapi.json").json["paths"]
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")}
    as_openapi = {
        route.replace("<", "{").replace(">", "}") for route in routes if "<any" not in route
    }
    assert {f"/api/v1/rulings/{question}" for question in get_args(Question)} <= set(described)
    assert as_openapi - set(described) == {"/api/v1/openapi.json"}

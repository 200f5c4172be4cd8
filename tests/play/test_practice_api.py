"""Practice through the API: moves, refusals, keys, resuming and the record."""

from collections import Counter
from itertools import count

import pytest

from referee import create_app
from referee.services import practice as service
from referee.store.practice import _replayed
from tests.play.tables import deal_json

pytestmark = pytest.mark.history_only

URL = "/api/v1/practice"
KEYS = map(str, count())
HAND = "7C 7D 7H 9C 9D JK 3H 4S 5D QH KS"


def start(client, **body):
    response = client.post(URL, json={"profile": "progressive", "level": "gentle"} | body)
    assert response.status_code == 201, response.json
    return response.json


def send(client, view, type, **fields):
    return client.post(f"{URL}/{view['id']}/moves", json={"type": type, "key": next(KEYS)} | fields)


def follow_hints(client, view, until):
    while view["phase"] != until:
        move = client.get(f"{URL}/{view['id']}/hint").json["move"]
        assert move["type"] in view["allowed"]
        view = send(client, view, **move).json
    return view


@pytest.fixture
def drawn(client):
    """Round 1, after drawing the 7♠."""
    view = start(client, deal=deal_json({"You": HAND}, "AD", "7S"))
    return send(client, view, "draw").json


def test_a_match_starts_with_your_turn_and_shows_no_hidden_card(client):
    view = start(client, seed=1)
    assert [(p["name"], p["cards"]) for p in view["players"]] == [
        ("You", 11),
        ("West", 11),
        ("East", 11),
    ]
    assert (view["turn"], view["allowed"], view["stock"]) == ("You", ["draw", "take"], 74)
    view = follow_hints(client, view, "round_over")
    assert {"card" in event for event in view["events"] if event["type"] == "draw"} == {False}
    assert "seed" not in view


def test_going_down_and_laying_off(client, drawn):
    assert drawn["allowed"] == ["open", "discard"]
    view = send(client, drawn, "open", melds=["7C 7D 7H", ["9C", "9D", "JK"]]).json
    assert view["table"][1] == {
        "id": "m2",
        "owner": "You",
        "kind": "set",
        "cards": ["9C", "9D", "JK=9"],
    }
    view = send(client, view, "layoff", meld="m1", card="7S").json
    assert view["events"][-1]["cards"] == ["7C", "7D", "7H", "7S"]
    assert view["hand"] == ["3H", "4S", "5D", "QH", "KS"]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"type": "discard", "card": "8C"}, "not_in_hand"),
        ({"type": "open", "melds": ["7C 7C 7H", "9C 9D JK"]}, "not_in_hand"),
        ({"type": "open", "melds": ["7C 7D 7H"]}, "wrong_contract"),
        ({"type": "draw"}, "not_now"),
        ({"type": "pass"}, "not_now"),
        ({"type": "next"}, "not_now"),
        ({"type": "layoff", "meld": "m1", "card": "7S"}, "unknown_meld"),
        ({"type": "layoff", "meld": "up", "card": "7S"}, "unknown_meld"),
        ({"type": "discard", "card": "77"}, "unreadable_card"),
        ({"type": "discard"}, "bad_request"),
        ({"type": ["draw"]}, "bad_request"),
        ({"type": "discard", "card": "KS", "seen": 0}, "conflict"),
    ],
)
def test_a_refused_move_changes_nothing(client, drawn, move, code):
    response = send(client, drawn, **move)
    assert response.json["error"]["code"] == code
    assert response.status_code == (409 if code == "conflict" else 422)
    assert client.get(f"{URL}/{drawn['id']}").json == drawn


def test_a_refusal_carries_the_rulings_reasons(client, drawn):
    melds = ["7C 7D 7H 7S", "9C 9D JK"]
    asked = {"profile": "progressive", "round": 1, "melds": melds}
    ruling = client.post("/api/v1/rulings/opening", json=asked).json
    assert send(client, drawn, "open", melds=melds).json["error"]["reasons"] == ruling["reasons"]


def test_a_key_sent_twice_plays_once(client, drawn):
    first, second = (send(client, drawn, "discard", card="KS", key='"k"', seen=1) for _ in "12")
    assert (first.status_code, first.json) == (200, second.json)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"opponents": 7}, "3 to 5"),
        ({"rounds": [16]}, "no round 16"),
        ({"rounds": [2, 2]}, "each once"),
        ({"rounds": []}, "rounds"),
        ({"dealer": "Ann"}, "You, West or East"),
        ({"level": "expert"}, "gentle"),
        ({"seed": 1.5}, "seed"),
        ({"deal": deal_json() | {"upcard": "KS"}}, "too many of the K♠"),
        ({"deal": deal_json() | {"stock": []}}, "too few of the"),
        ({"deal": deal_json() | {"hands": {"You": ["3C"]}}}, "one hand each"),
        ({"deal": deal_json() | {"hands": {"You": ["11C"]}}}, "11C"),
        ({"deal": deal_json(), "profile": "liverpool"}, "deals 10"),
    ],
)
def test_a_bad_start_names_its_cause(client, body, words):
    response = client.post(URL, json={"profile": "progressive"} | body)
    assert response.status_code == 422
    assert words in response.json["error"]["message"]


def test_a_match_resumes_restarts_and_stays_out_of_the_history(app, client):
    view = start(client, seed=4, rounds=[1, 9])
    first = view["hand"]
    view = follow_hints(client, view, "buy")
    _replayed.cache_clear()
    again = create_app({"DATA_DIR": app.config["DATA_DIR"], "TRUST_LOCAL": True}).test_client()
    assert again.get(f"{URL}/{view['id']}").json == view
    view = follow_hints(client, view, "over")
    record = client.get(f"{URL}/{view['id']}/record").json["rounds"]
    totals = sum((Counter(round["points"]) for round in record), Counter())
    assert [(round["round"], round["dealer"]) for round in record] == [(1, "East"), (9, "You")]
    assert record[1]["contracts"] == {"You": 9, "West": 9, "East": 9}
    assert [player["total"] for player in view["players"]] == [totals[n] for n in record[0]["left"]]
    assert view["winners"] == [min(record[0]["left"], key=totals.__getitem__)]
    assert send(client, view, "next").json["error"]["code"] == "match_over"
    assert client.post(f"{URL}/{view['id']}/restart").json["hand"] == first
    assert start(client, seed=4, rounds=[9])["hand"] == record[1]["hands"]["You"]
    assert client.get("/api/v1/matches").json["matches"] == []


def test_a_computers_failure_leaves_the_match_as_it_was(client, drawn, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(service, "choose", lambda *_: 1 / 0)
        assert send(client, drawn, "discard", card="KS", key="k").status_code == 503
    assert client.get(f"{URL}/{drawn['id']}").json == drawn
    assert send(client, drawn, "discard", card="KS", key="k").json["version"] > drawn["version"]


def test_the_matches_played_longest_ago_are_cleared(client, monkeypatch):
    monkeypatch.setattr(service, "MATCHES_KEPT", 2)
    views = [start(client), start(client)]
    send(client, views[0], "draw")
    views.append(start(client))
    assert [client.get(f"{URL}/{view['id']}").status_code for view in views] == [200, 404, 200]

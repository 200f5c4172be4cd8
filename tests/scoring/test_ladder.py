"""Each player on their own contract."""

import re

import pytest

from referee.services.matches import rebuild, rematch
from referee.store.database import db
from referee.store.matches import find_match
from referee.store.side_models import HandRow, ResultRow
from referee.wording.log import change_log
from tests.support.api import ApiMatch, hands

pytestmark = pytest.mark.history_only

RUNGS = [
    {"contract": "2S3", "deal": 10, "buys": 0},
    {"contract": "S3+R4", "deal": 11, "buys": 1},
    {"contract": "2R4", "deal": 12},
]
GAME = {"name": "Ladder", "based_on": "liverpool", "rounds": RUNGS, "min_players": 2}
GAME |= {"progression": "own", "winner": "first_through"}
GAME |= {"own_adjustments": [{"name": "<b>Misdeal", "points": 25}]}


@pytest.fixture
def ladder(client):
    assert client.post("/api/v1/profiles", json=GAME).status_code == 201
    return ApiMatch(client, profile="ladder")


def deal(match, number, out, made=None, **points):
    return match.record("scores", round=number, out=out, made=made, hands=hands(**points))


def places(answer):
    return [(one["player"], one["made"], one["total"]) for one in answer["standings"]]


def test_whoever_goes_down_moves_up_and_the_first_through_wins(ladder):
    now = deal(ladder, 1, "Cy", ["Ann"], Ann=90, Bob=5)
    assert now["current"]["contracts"] == {"Ann": 2, "Bob": 1, "Cy": 2}
    assert now["current"]["buys_left"] == {"Ann": 1, "Bob": 0, "Cy": 1}
    assert now["rounds"][0]["made"] == ["Ann", "Cy"]
    deal(ladder, 2, "Ann", Bob=5, Cy=5)
    waiting = deal(ladder, 3, "Bob", ["Ann"], Ann=90)
    assert waiting["status"] == "playing"
    done = ladder.score(3, Cy=10)
    assert (done["status"], done["short"], done["winners"]) == ("finished", False, ["Ann"])
    assert places(done) == [("Ann", 3, 180), ("Bob", 1, 10), ("Cy", 1, 15)]
    assert ladder.refused("scores", round=4, out="Bob")["code"] == "match_over"


def test_a_correction_moves_later_contracts_and_can_end_the_match_sooner(client, ladder):
    deal(ladder, 1, "Bob", Ann=5, Cy=5)
    deal(ladder, 2, "Ann", Bob=5, Cy=5)
    deal(ladder, 3, "Ann", Bob=5, Cy=5)
    before = deal(ladder, 4, "Cy", Ann=70, Bob=5)
    done = ladder.record("scores", round=1, made=["Ann"])
    assert places(done) == [("Ann", 3, 5), ("Bob", 1, 10), ("Cy", 0, 15)]
    assert (done["status"], len(done["rounds"])) == ("finished", 3)
    assert "in deal 4 counts for nothing" in client.get(f"/matches/{ladder.id}").text
    assert ladder.score(1, Cy=9)["rounds"][0]["made"] == ["Ann", "Bob"]
    ladder.score(1, Cy=5)
    assert ladder.record("scores", round=1, made=[]) == before | {"version": 8}


def test_two_phones_each_say_that_their_player_went_down(ladder):
    for name in ("Bob", "Cy"):
        own = {"hands": hands(**{name: 5}), "went_down": {name: True}, "device": name, "seen": 0}
        now = ladder.record("scores", round=1, **own)
    assert now["rounds"][0]["made"] == ["Bob", "Cy"]


def test_a_player_marked_as_down_moves_up_unless_the_score_says_otherwise(ladder):
    assert places(ladder.record("open", player="Bob"))[1] == ("Bob", 0, 0)
    assert deal(ladder, 1, "Ann", Bob=5, Cy=5)["rounds"][0]["made"] == ["Ann", "Bob"]
    assert ladder.record("scores", round=1, made=["Cy"])["rounds"][0]["made"] == ["Ann", "Cy"]


def test_bad_input_changes_nothing(ladder, match):
    assert ladder.refused("scores", round=1, made=["Zed"])["code"] == "unknown_player"
    assert ladder.refused("scores", round=101, out="Ann")["code"] == "unknown_round"
    assert match.refused("scores", round=1, out="Ann", made=[])["code"] == "not_own_progression"
    for one, value in ((ladder, "together"), (match, "own")):
        assert one.refused("rule", setting="progression", value=value)["code"] == "fixed_setting"
    ladder.record("sit_out", player="Cy")
    assert ladder.refused("scores", round=1, made=["Cy"])["code"] == "not_playing"


def test_people_come_and_go(app, client, ladder):
    deal(ladder, 1, "Ann", ["Bob"], Bob=5, Cy=20)
    ladder.record("skip")
    now = ladder.record("join", player="Di")["current"]
    assert (now["round"], now["dealer"]) == (3, "Bob")
    assert now["contracts"] == {"Ann": 2, "Bob": 2, "Cy": 1, "Di": 1}
    ladder.record("sit_out", player="Ann")
    deal(ladder, 3, "Di", Bob=5, Cy=30)
    ladder.record("leave", player="Bob")
    now = ladder.record("rule", setting="round.2.buys", value=3)["current"]
    assert now["contracts"] == {"Ann": 2, "Cy": 1, "Di": 2}
    assert now["buys_left"] == {"Ann": 3, "Cy": 0, "Di": 3}
    pages = ["", "/more", "/log", "/screen", "/print", "/rules"]
    pages = [f"/matches/{ladder.id}{page}" for page in pages] + ["/", "/referee", "/history"]
    assert {client.get(page).status_code for page in pages} == {200}
    done = ladder.record("finish")
    assert (done["short"], done["winners"], done["standings"][0]["left"]) == (True, ["Bob"], True)
    assert places(done) == [("Bob", 1, 10), ("Di", 1, 20), ("Ann", 1, 30), ("Cy", 0, 50)]
    assert {client.get(page).status_code for page in pages} == {200}
    with app.app_context():
        assert list(rematch(ladder.id).sheet.match.names.values()) == ["Ann", "Cy", "Di"]


def test_the_hundredth_deal_is_the_last(ladder):
    for number in range(1, 100):
        ladder.record("skip", round=number)
    done = deal(ladder, 100, "Bob", Ann=5, Cy=5)
    assert (done["status"], done["winners"]) == ("finished", ["Bob"])


def test_rulings_and_plays_use_the_players_own_contract(client, ladder):
    def ask(question, **fields):
        return client.post(f"/api/v1/rulings/{question}", json={"match": ladder.id, **fields}).json

    melds = ["9s 9c 9d", "4h 5h 6h 7h"]
    assert ask("opening", melds=melds)["legal"] is False
    deal(ladder, 1, "Ann", Bob=5, Cy=5)
    assert [ask("opening", melds=melds, player=p)["legal"] for p in ("Ann", "Bob")] == [True, False]
    assert ask("opening", melds=melds)["error"]["code"] == "player_needed"
    assert ask("meld", cards=melds[0], player="Zed")["error"]["code"] == "unknown_player"
    bought = ask("buy", turn="Cy", callers=["Bob", "Ann"])
    assert (bought["buyer"], bought["reasons"][0]["code"]) == ("Ann", "no_buying")
    assert ladder.refused("open", player="Bob", melds=melds)["code"] == "wrong_contract"
    ladder.record("open", player="Ann", melds=melds)
    assert ladder.refused("buy", round=2, player="Bob")["code"] == "no_buying"
    ladder.record("buy", round=2, player="Ann")


def test_statistics_count_a_hand_under_its_players_contract(app, ladder):
    deal(ladder, 1, "Ann", Bob=10, Cy=5)
    deal(ladder, 2, "Ann", ["Bob"], Bob=30, Cy=5)
    deal(ladder, 3, "Ann", Bob=7, Cy=5)
    with app.app_context():
        rebuild()
        costs = db.select(HandRow.round, HandRow.points).order_by(HandRow.round, HandRow.attempt)
        assert db.session.execute(costs.where(HandRow.player_id == 2)).all() == [
            (1, 10),
            (1, 30),
            (2, 7),
        ]
        bob = db.session.scalar(db.select(ResultRow).where(ResultRow.player_id == 2))
        assert (bob.place, bob.rounds, bob.worst_hand, bob.whole) == (2, 3, 30, True)


def test_a_profiles_own_penalty_is_recorded_by_name_and_stays_text(client, ladder):
    now = ladder.record("adjust", round=1, player="Bob", rule="<b>Misdeal")
    assert now["rounds"][0]["adjustments"][0] | {"rule": None} == {
        "player": "Bob",
        "rule": None,
        "points": 25,
        "note": "<b>Misdeal",
    }
    assert "<b>Misdeal" not in client.get(f"/matches/{ladder.id}").text


def test_the_log_never_says_that_whoever_went_out_did_not_go_down(app, ladder):
    deal(ladder, 1, "Cy", ["Ann"], Ann=90, Bob=5)
    ladder.record("scores", round=1, made=["Bob"])
    ladder.record("scores", round=1, went_down={"Cy": False})
    with app.app_context():
        log = change_log(find_match(ladder.id).sheet.match)
    assert [line.text for line in log] == [
        "Deal 1: Cy went out, Ann 90, Bob 5; Ann went down; Bob did not go down",
        "Deal 1: Bob went down; Ann did not go down",
        "Deal 1: no change, as whoever went out did go down",
    ]


def test_the_big_screen_ends_with_the_contracts_made_and_none_to_play(client, ladder):
    deal(ladder, 1, "Cy", Ann=90, Bob=5)
    assert 'own-hand">11 cards' in client.get(f"/matches/{ladder.id}/screen").text
    ladder.record("finish")
    screen = client.get(f"/matches/{ladder.id}/screen").text
    assert re.findall(r"\w* ?\d of 3", screen) == ["Made 1 of 3", "Made 0 of 3", "Made 0 of 3"]

"""Chosen rounds, finishing early, and who has left."""

import pytest

from referee.services import matches
from referee.store.database import db
from referee.store.side_models import ResultRow
from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


def results(app):
    with app.app_context():
        rows = db.session.query(ResultRow).order_by(ResultRow.player_id)
        return [(row.place, row.won, row.whole, row.comeback) for row in rows]


def test_chosen_rounds_are_played_under_their_own_numbers(app, client):
    match = ApiMatch(client, rounds=[7, 1, 3])
    now = match.score(1, Ann=40, Bob=0, Cy=8)["current"]
    assert (now["round"], now["contract"], now["dealer"]) == (3, "2R4", "Bob")
    error = match.refused("scores", round=2, out="Ann")
    assert error["message"] == "This match plays only rounds 1, 3 and 7, not round 2."
    match.score(3, Ann=0, Bob=50, Cy=50)
    done = match.score(7, Ann=0, Bob=5, Cy=5)
    assert (done["status"], done["short"], done["winners"]) == ("finished", True, ["Ann"])
    assert [round["round"] for round in done["rounds"]] == [1, 3, 7]
    assert results(app) == [
        (1, True, False, None),
        (2, False, False, None),
        (3, False, False, None),
    ]
    with app.app_context():
        again = matches.rematch(match.id).sheet
        assert [round.number for round in again.listed_rounds] == [1, 3, 7]


def test_choosing_every_round_is_an_ordinary_match(client):
    assert ApiMatch(client, rounds=list(range(1, 8))).get()["short"] is False


@pytest.mark.parametrize(
    ("rounds", "code"),
    [([], "no_rounds"), ([0], "unknown_round"), ([8], "unknown_round"), ([2, 2], "bad_request")],
)
def test_a_bad_choice_of_rounds_starts_nothing(client, rounds, code):
    body = {"profile": "liverpool", "players": ["Ann", "Bob", "Cy"], "rounds": rounds}
    assert client.post("/api/v1/matches", json=body).json["error"]["code"] == code
    assert client.get("/api/v1/matches").json["matches"] == []


def test_finishing_gives_winners_and_can_be_undone(app, match):
    assert match.refused("finish")["code"] == "nothing_played"
    match.score(1, Ann=0, Bob=35)
    assert match.refused("finish", overrule=True)["code"] == "round_unfinished"
    before = match.score(1, Ann=0, Bob=35, Cy=8)
    done = match.record("finish")
    assert (done["status"], done["short"], done["winners"]) == ("finished", True, ["Ann"])
    assert results(app)[0] == (1, True, False, None)
    assert match.refused("finish")["code"] == "match_over"
    assert match.refused("scores", round=2, out="Ann")["code"] == "match_over"
    assert match.record("undo") == before | {"version": 4}


def test_a_round_with_a_blank_is_left_out_only_if_the_table_insists(match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    match.score(2, Ann=90, Bob=0)
    match.record("adjust", round=2, player="Cy", points=25, note="Misdeal")
    assert match.refused("finish")["code"] == "round_unfinished"
    done = match.record("finish", overrule=True)
    assert (done["winners"], len(done["rounds"])) == (["Ann"], 1)
    assert match.totals() == {"Ann": 0, "Bob": 35, "Cy": 8}
    match.record("undo")
    assert match.totals() == {"Ann": 90, "Bob": 35, "Cy": 33}


def test_a_finished_match_takes_corrections(match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    match.record("finish")
    assert match.record("scores", round=1, out="Cy", hands={"Ann": {"points": 9}})["winners"] == [
        "Cy"
    ]


def test_a_player_who_left_is_marked_until_they_come_back(client):
    def left(answer):
        return [one["player"] for one in answer["standings"] if one.get("left")]

    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di"])
    assert left(match.record("sit_out", player="Cy")) == []
    assert left(match.record("leave", player="Di", round=2)) == []
    assert left(match.score(1, Ann=5, Bob=35, Di=0)) == ["Di"]
    assert left(match.record("finish")) == ["Di"]
    match.record("undo")
    assert left(match.record("join", player="Di")) == []


@pytest.mark.parametrize(("stop", "status"), [("end", "ended"), ("finish", "finished")])
def test_a_full_match_can_still_be_stopped(match, monkeypatch, stop, status):
    monkeypatch.setattr(matches, "MOST_ENTRIES", 1)
    match.score(1, Ann=0, Bob=35, Cy=8)
    assert match.refused("buy", round=2, player="Ann")["code"] == "too_large"
    assert match.record(stop)["status"] == status
    assert "Finish it" not in match.refused("undo")["message"]

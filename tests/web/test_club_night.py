"""Seasons' pages, tonight's tables, and sitting down."""

import re

import pytest

from tests.exchange.pads import table
from tests.support.api import ApiMatch
from tests.support.history import bring_in

pytestmark = pytest.mark.history_only


def start(client, *players, **form):
    data = {"profile": "liverpool", "players": list(players), **form}
    return client.post("/matches/new", data=data, follow_redirects=True)


def started(client, page):
    return client.get(f"/api/v1{page.request.path}").json


@pytest.mark.parametrize("page", ["/leaderboard?period=tonight", "/leaderboard/screen?"])
def test_tonight_follows_every_table(client, match, page):
    shown = client.get(f"{page}&profile=liverpool").text
    url, revision = re.search(r'data-url="(\S+)" data-revision="(\w+)', shown).groups()
    ApiMatch(client, ("Gus", "Hal", "Ida"), profile="carioca")
    assert "html" not in client.get(url, query_string={"revision": revision}).json
    ApiMatch(client, ("Di", "Ed", "Flo")).score(1, Di=20, Ed=0, Flo=5)
    match.score(1, Ann=9, Bob=7, Cy=0)
    match.record("leave", player="Ann", overrule=True)
    html = client.get(url, query_string={"revision": revision}).json["html"]
    ranking = re.search("<ol.*</ol>", html, re.DOTALL)[0]
    assert re.findall(r"<bdi>(\w+)", ranking) == ["Cy", "Ed", "Bob", "Flo", "Ann", "Di"]
    assert "left, now 3rd of 3" in ranking


@pytest.mark.parametrize("page", ["/leaderboard", "/records"])
@pytest.mark.parametrize("query", ["period=soon", "since=x", "since=2020-01-02&until=2020-01-01"])
def test_a_bad_period_is_refused_beside_the_form(client, page, query):
    answer = client.get(f"{page}?{query}")
    assert (answer.status_code, 'role="alert"' in answer.text) == (422, True)


def test_an_undated_import_shows_no_date_anywhere(app, client):
    with app.app_context():
        url = f"/matches/{bring_in(table()).new[0].stored.row.id}"
    for page in ("/", "/history", "/records", url, f"{url}/print", f"{url}/more"):
        text = client.get(page).text
        assert "no date" in text, page
        assert not re.search(r"\d \w{3} 20\d\d|20\d\d-\d\d-\d\d|None", text), page
    assert "Ann" not in client.get("/leaderboard?period=year").text


def test_back_from_a_match_leads_to_the_list_as_it_was(client, match):
    def back(came_from):
        page = client.get(f"/matches/{match.id}", headers={"Referer": came_from}).text
        return "".join(re.findall(r'href="(\S+)" aria-label="Back"', page))

    assert back("http://localhost/") == ""
    assert back("http://localhost/history?player=1&page=2") == "/history?player=1&amp;page=2"
    match.record("end")
    assert back(f"http://localhost/matches/{match.id}/more") == "/history?player=1&amp;page=2"
    assert back("http://localhost/") == back("http://localhost//else/history") == "/history"


def test_seating_somebody_from_another_table_warns_once_and_stops_nothing(client, match):
    (other,) = client.get("/matches/new/elsewhere?players=ann&players=Di&typed=Bob").json["tables"]
    assert other["warning"].startswith("Ann and Bob are already playing Liverpool")
    assert "already playing" not in start(client, "Ann", "Di", "Ed", told=other["id"]).text
    assert "already playing" not in start(client, "Flo", "Gus", "Hal").text
    page = start(client, "Cy", "Ida", "Jo")
    assert "Cy is already playing" in page.text
    late = {"type": "join", "key": "late", "player": "flo"}
    page = client.post(f"{page.request.path}/more", data=late, follow_redirects=True)
    assert "Flo is already playing" in page.text


def test_a_program_may_ask_who_is_playing_elsewhere(client, match):
    new = {"profile": "liverpool", "players": ["Di", "Ed", "Flo"]}
    other = client.post("/api/v1/matches?warn=true", json=new).json
    assert other["warnings"] == []
    url, late = (
        f"/api/v1/matches/{other['id']}/entries",
        {"type": "join", "key": "k", "player": "cy"},
    )
    assert client.post(f"{url}?warn=maybe", json=late).status_code == 422
    (warning,) = client.post(f"{url}?warn=true", json=late).json["warnings"]
    assert (warning["code"], warning["match"]) == ("playing_elsewhere", match.id)
    assert warning["message"].startswith("Cy is already playing")
    assert "warnings" not in client.post(url, json=late).json


def test_first_through_is_not_offered_where_it_would_do_nothing(client, match):
    race = {"winner": "first_through"}
    new = {"profile": "liverpool", "players": ["Di", "Ed", "Flo"], "options": race}
    assert client.post("/api/v1/matches", json=new).json["error"]["code"] == "no_ladder"
    assert match.refused("rule", setting="winner", value="first_through")["code"] == "no_ladder"
    ApiMatch(client, profile="frustration", options={"progression": "together"})
    client.post("/api/v1/profiles", json={"name": "Ours", "based_on": "liverpool", **race})
    book = client.get("/rules/ours").text
    assert ("lowest total wins" in book, "made the most" in book) == (True, False)


def test_the_table_may_choose_its_rounds(client):
    def with_rounds(*numbers):
        ticks = {"rounds:liverpool": ["", *numbers], "rounds:carioca": ["", 2]}
        return start(client, "Ann", "Bob", "Cy", **ticks)

    assert re.findall(r'<tr data-round="(\d)', with_rounds(7, 3).text) == ["3", "7"]
    assert not started(client, with_rounds(*range(1, 8)))["short"]
    assert "Choose at least one round" in with_rounds().text


def test_any_game_may_be_a_ladder_and_history_reads_it_rightly(client):
    options = {"progression": '"own"', "winner": '"first_through"'}
    url = start(client, "Ann", "Bob", "Cy", **options).request.path
    for deal in range(1, 10):
        out, other = ("Bob", "Ann") if deal < 3 else ("Ann", "Bob")
        held = {other: {"points": 400 if deal < 3 else 5}, "Cy": {"cards": "Kh"}}
        entry = {"type": "scores", "key": f"d{deal}", "round": deal, "out": out, "hands": held}
        assert client.post(f"/api/v1{url}/entries", json=entry).status_code == 200
    listed = re.sub(r"\s*<[^>]*>\s*", " ", client.get("/history").text)
    assert re.search(r"Ann won.*Ann +made 7 · +800.*Bob +made 2 · +35", listed, re.DOTALL)
    assert "Deal 9, <bdi>Cy" in client.get(f"{url}/print").text
    assert "Contracts that hurt most" in client.get("/players/3").text
    assert "Biggest comeback" not in client.get("/records").text


def test_history_marks_a_short_match_and_a_player_who_left(client, match):
    match.score(1, Ann=0, Bob=5, Cy=9)
    match.record("leave", player="Ann", overrule=True)
    match.record("finish")
    listed = client.get("/history").text
    assert "short match" in listed
    assert "<bdi>Ann</bdi> <small>left" in listed

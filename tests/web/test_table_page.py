"""What the table page is sent: its standings, and the state that its scripts go by."""

import re

import pytest

from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


def test_nobody_leads_on_a_hand_that_is_still_being_counted(client, match):
    match.score(1, Ann=0, Bob=35)
    page = client.get(f"/matches/{match.id}").text
    standings = re.findall(r'class="standing">(.*?)</b>', page, re.DOTALL)
    shown = [re.sub(r"<small[^>]*hidden>.*?</small>", "", one) for one in standings]
    texts = [" ".join(re.sub(r"<[^>]*>", " ", one).split()) for one in shown]
    assert texts == ["leads 0", "35 behind 35", "0"]


def test_a_match_that_was_ended_can_be_reopened_without_the_server(client, match):
    match.record("end", key="enough")
    live = client.get(f"/matches/{match.id}/live").json
    assert (live["state"]["ends"], live["state"]["undo"]["key"]) == (["enough"], "enough")
    assert 'data-round-card="1"' in live["html"].partition('<template id="spare">')[2]


def test_a_short_match_shows_its_own_rounds_and_what_a_finish_left_out(client):
    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di"], rounds=[2, 5, 7])
    url = f"/matches/{match.id}"
    match.score(2, Ann=5, Bob=35, Cy=8, Di=0)
    match.record("leave", player="Di", cost=0)
    match.score(5, Ann=90)
    page = client.get(url).text
    assert "Round 5 (2 of 3)" in page
    assert re.findall(r'<tr data-round="(\d)', page) == ["2", "5", "7"]
    form = {"type": "finish", "key": "k"}
    assert "Round 5 has no score for Bob and Cy" in client.post(f"{url}/more", data=form).text
    page = client.post(f"{url}/more", data=form | {"overrule": "1"}, follow_redirects=True).text
    assert "Di won" in page
    assert re.search(r"Di</bdi>\s*<small[^>]*>left", page)
    assert "What was scored in round 5 counts for nothing" in page
    assert "Carry on playing" in client.get(f"{url}/more").text

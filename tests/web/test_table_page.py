"""What the table page is sent: its standings, and the state that its scripts go by."""

import re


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

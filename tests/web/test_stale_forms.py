"""History's forms, sent from a page that was opened before somebody else saved."""

import re
from html import unescape

import pytest

from tests.support.history import play, player

pytestmark = pytest.mark.history_only


def fields(page, action):
    """What the browser would send of that form, if nothing were typed."""
    form = re.search(rf'<form[^>]*{action}"[^>]*>.*?</form>', page.text, re.DOTALL)[0]
    found = re.findall(r'<input[^>]* name="(\w+)" value="([^"]*)"', form)
    found += re.findall(r'<textarea name="(\w+)"[^>]*>([^<]*)', form)
    return {name: unescape(value) for name, value in found}


def about(match):
    return [match.get()[name] for name in ("played_on", "title", "note")]


def test_each_phone_saves_only_what_it_changed_even_after_a_refusal(client, match):
    url = f"/matches/{match.id}/about"
    opened = fields(client.get(f"/matches/{match.id}/more"), "about")
    refused = client.post(url, data=opened | {"title": "x" * 101})
    client.post(url, data=opened | {"day": "2020-02-02", "note": "One\r\nTwo"})
    assert refused.status_code == 422
    for page, title in ((fields(refused, "about"), "Eve"), (opened, "Eve")):
        assert client.post(url, data=page | {"title": title}).status_code == 303
        assert about(match) == ["2020-02-02", "Eve", "One\nTwo"]


def test_one_field_changed_on_two_phones_is_asked_about(client, match):
    url = f"/matches/{match.id}/about"
    opened = fields(client.get(f"/matches/{match.id}/more"), "about")
    client.post(url, data=opened | {"note": "Gran cheated"})
    asked = client.post(url, data=opened | {"note": "Snow", "title": "Eve"})
    assert (asked.status_code, about(match)) == (409, [None, "", "Gran cheated"])
    assert "“Gran cheated”" in asked.text
    client.post(url, data=fields(asked, "about"))
    assert about(match) == [None, "Eve", "Snow"]


def test_a_stale_rename_keeps_the_newer_name(client, match):
    opened = fields(client.get("/players/2/edit"), "rename")
    client.post("/players/2/rename", data=opened | {"name": "Robert"})
    assert client.post("/players/2/rename", data=opened).status_code == 303
    assert client.post("/players/2/rename", data=opened | {"name": "Rob"}).status_code == 409
    assert "<h1>Robert" in client.get("/players/2").text


def test_a_merge_is_of_the_two_who_were_named_and_can_be_undone(app, client):
    with app.app_context():
        play([], Ann=0, Bob=0)
        play([], Bob=0, Zed=0)
        zed = f"/players/{player('Zed')}"
    asked = client.post(f"{zed}/merge", data={"into": 1}).text
    sure = {"into": 1, "sure": "yes", "names": re.findall(r'name="names" value="(\w+)', asked)}
    client.post(f"{zed}/rename", data={"name": "Zoe"})
    assert client.post(f"{zed}/merge", data=sure).status_code == 409
    done = client.post(f"{zed}/merge", data=sure | {"names": ["Zoe", "Ann"]}, follow_redirects=True)
    assert client.get(zed).status_code == 404
    undo = {"merge": re.search(r'name="merge" value="(\d+)', done.text)[1]}
    assert client.post("/players/1/unmerge", data=undo).location == zed
    assert "undone already" in client.post("/players/1/unmerge", data=undo).text

"""The preview's grid, and undoing an import."""

import io
import re

import pytest

from tests.exchange.pads import NAMES, OTHER_POINTS, POINTS, as_csv, as_xlsx, table, with_column

pytestmark = pytest.mark.history_only


@pytest.fixture(autouse=True)
def _wait_for_imports(monkeypatch):
    monkeypatch.setattr("referee.server.app._QUICK", 60)


def upload(client, data):
    return client.post("/import", data={"file": (io.BytesIO(data), "a.csv")}, follow_redirects=True)


def send(client, page, action, **changes):
    """The page's form as a browser would send it."""
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    for name, options in re.findall(r'<select name="([\w-]+)"(.*?)</select>', page.text):
        form[name] = "".join(re.findall(r'value="([^"]*)" selected', options))
    form |= {name.replace("_", "-"): value for name, value in changes.items()}
    return client.post(f"{page.request.path}/{action}", data=form, follow_redirects=True)


def players(client):
    matches = client.get("/api/v1/matches").json["matches"]
    return [sorted(each["player"] for each in match["standings"]) for match in matches]


def test_a_column_and_a_row_can_be_changed_and_the_import_undone(client):
    page = upload(client, as_csv(with_column(table(), 5, "Kitty", [5, 90, 15, 60, 5, 30, 45])))
    page = send(client, page, "confirm", column_5="skip", row_5="start")
    assert (players(client), "Add 2 matches" in page.text) == ([], True)
    page = send(client, page, "confirm")
    assert players(client) == [sorted(NAMES)] * 2
    undo = re.search(r'action="(/import\?undo=\d+)"', page.text)[1]
    assert undo in client.get("/import").text
    assert "Took back 2 matches" in client.post(undo, follow_redirects=True).text
    assert (players(client), client.post(undo).status_code < 500) == ([], True)
    assert client.get(page.request.path).location == "/import"


def test_a_refused_file_shows_its_cell_and_can_be_put_right_in_the_grid(client):
    page = upload(client, as_csv([NAMES, *POINTS, *[[]] * 3, ["4O", 1, 2, "<b>"]]))
    assert (page.status_code, "<b></bdi>" in page.text) == (422, False)
    assert 'at-fault"><bdi>4O' in page.text
    assert "Add 1 match" in send(client, page, "answer", row_12="skip").text


def test_each_worksheet_has_its_own_roles(client):
    page = upload(client, as_xlsx(One=table(), Two=table(OTHER_POINTS)))
    page = send(client, send(client, page, "answer", go="1-0"), "answer", column_1="skip")
    send(client, page, "confirm")
    assert sorted(map(len, players(client))) == [3, 4]


def test_a_new_name_can_be_said_to_be_a_known_player(client, match):
    page = upload(client, b"Ann,Bobby\n0,5\n7,0\n")
    send(client, send(client, page, "answer", same="Bob"), "confirm")
    assert ["Ann", "Bob"] in players(client)


def test_the_preview_holds_the_first_fifty_matches(client):
    rows = [[f"{year}-03-01", 100 + year % 7, 300 - year % 90] for year in range(1970, 2022)]
    page = upload(client, as_csv([["Date", "Ann", "Bob"], *rows])).text
    assert page.count('<article class="match-link">') == 50
    assert "And 50 more" in page
    assert "Only the first 50 are shown" in page

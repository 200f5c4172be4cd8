import io
import re
import threading
from datetime import datetime

import pytest
from sqlalchemy import event

from referee.services import import_jobs
from referee.store.database import db
from referee.web.pages import imports
from tests.exchange.pads import POINTS, as_csv, table
from tests.support.history import bring_in, play

pytestmark = pytest.mark.history_only


def nights(count, year=2000):
    rows = [
        [f"{year + n}-12-25", r, *points]
        for n in range(count)
        for r, points in enumerate(POINTS, 1)
    ]
    return [["Date", "Round", "Ann", "Bob", "Cy", "Di"], *rows]


def listed(client, query=""):
    return re.findall(r'match-link" href="/matches/(\w+)', client.get(f"/history?{query}").text)


@pytest.fixture(autouse=True)
def _wait_for_imports(monkeypatch):
    monkeypatch.setattr("referee.server.app._QUICK", 60)


def upload(client, content, name="scores.csv"):
    data = content.encode() if isinstance(content, str) else content
    return client.post("/import", data={"file": (io.BytesIO(data), name)}, follow_redirects=True)


def send(client, page, action, **form):
    form["plan"] = "".join(re.findall(r'name="plan" value="(\w+)', page.text))
    return client.post(f"{page.request.path}/{action}", data=form, follow_redirects=True)


@pytest.mark.parametrize("path", ["/history", "/players", "/leaderboard", "/records"])
def test_an_empty_page_says_what_to_do_next(client, path):
    assert "Bring in old score sheets" in client.get(path).text


def test_pages_hold_each_match_once_newest_first(app, client):
    with app.app_context():
        oldest_first = [arrival.stored.row.id for arrival in bring_in(nights(25)).new]
    assert listed(client) + listed(client, "page=2") == oldest_first[::-1]
    assert listed(client, "page=99") == listed(client, "page=2")


def test_the_list_is_filtered_by_player_and_game(app, client):
    with app.app_context():
        first, second = play([1], Ann=0, Bob=5), play([], game="carioca", Ann=0, Cy=5)
    assert listed(client, "player=1") == [second, first]
    assert listed(client, "player=2") == listed(client, "profile=liverpool") == [first]
    assert listed(client, "player=2&profile=carioca") == []


@pytest.mark.parametrize(
    ("zone", "day"), [("America/Los_Angeles", "2000-12-24"), ("Pacific/Kiritimati", "2000-12-25")]
)
def test_a_day_is_the_viewers_but_a_written_one_is_the_same_everywhere(app, client, zone, day):
    with app.app_context():
        timed = play([], at=datetime(2000, 12, 25, 3), Ann=0, Bob=5)
        written = bring_in(nights(1)).new[0].stored.row.id
    client.set_cookie("zone", zone)
    for each in ("2000-12-24", "2000-12-25", "2000-12-26"):
        expected = [written] * (each == "2000-12-25") + [timed] * (each == day)
        assert listed(client, f"since={each}&until={each}") == expected


@pytest.mark.parametrize(
    "query", ["since=soon", "until=0001-01-01", "since=2020-01-02&until=2020-01-01", "player=x"]
)
def test_a_bad_filter_is_refused_beside_the_form(client, query):
    page = client.get(f"/history?{query}")
    assert page.status_code in (404, 422)
    assert 'role="alert"' in page.text


def test_a_matchs_date_title_and_note_can_be_changed(client, match):
    form = {"day": "1999-12-31", "title": " <b>Eve</b> ", "note": "One\r\nTwo"}
    assert (
        "&lt;b&gt;Eve"
        in client.post(f"/matches/{match.id}/about", data=form, follow_redirects=True).text
    )
    after = match.get()
    assert (after["played_on"], after["played_at"][:10]) == ("1999-12-31", "1999-12-31")
    assert (after["title"], after["note"]) == ("<b>Eve</b>", "One\nTwo")
    refused = client.post(
        f"/matches/{match.id}/about", data=form | {"day": "2190-01-01", "note": "Kept"}
    )
    assert (refused.status_code, "Kept" in refused.text, match.get()) == (422, True, after)


def test_a_match_goes_out_as_text_paper_and_files(client, match):
    match.record(
        "scores", round=1, out="Ann", hands={"Bob": {"cards": "Kh 7"}, "Cy": {"points": 8}}
    )
    url = f"/matches/{match.id}"
    assert "After 1 round:\n1st Ann: 0\n2nd Cy: 8\n3rd Bob: 17" in client.get(f"{url}/more").text
    assert "K♥ 7" in client.get(f"{url}/print").text
    assert ",Bob,17,17" in client.get(f"{url}/sheet.csv").text
    assert client.get(f"{url}/sheet.xlsx").data.startswith(b"PK")
    assert client.get("/export/history.json").json["matches"][0]["id"] == match.id


def test_a_deleted_match_waits_to_be_brought_back(client, match):
    client.post(f"/matches/{match.id}/delete")
    assert listed(client) == []
    client.post(re.findall(r'action="(\S+/restore)"', client.get("/history/deleted").text)[-1])
    assert listed(client) == [match.id]


def test_a_figure_that_rests_on_few_matches_says_so(app, client):
    with app.app_context():
        bring_in(nights(4))
    assert "only 4" in client.get("/players/1").text
    with app.app_context():
        bring_in(nights(5))
    assert "only 5" not in client.get("/players/1").text + client.get("/leaderboard").text


def test_a_merge_is_asked_about_first(app, client):
    with app.app_context():
        play([], Ann=0, Bob=0)
        play([], Ann=0, Bobby=0)
    assert "Merge them" in client.post("/players/3/merge", data={"into": 2}).text
    assert client.get("/players/3").status_code == 200
    client.post("/players/3/merge", data={"into": 2, "sure": "yes"})
    assert client.get("/players/3").status_code == 404


def test_no_page_asks_more_queries_of_a_long_history(app, client, match):
    paths = ["/history", "/history?player=1", "/players", "/players/1", f"/matches/{match.id}"]
    paths += ["/leaderboard", "/leaderboard?period=tonight"]
    paths += ["/records", "/records?profile=liverpool&since=1950-01-01"]
    queries, counts = [], {2: {}, 60: {}}
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *_: queries.append(1))
    for length, of_path in counts.items():
        with app.app_context():
            bring_in(nights(length, 1950))
        for path in paths:
            queries.clear()
            assert client.get(path).status_code == 200
            of_path[path] = len(queries)
    assert counts[2] == counts[60]
    assert max(counts[60].values()) <= 16


def test_an_upload_is_asked_about_previewed_and_only_then_added(client):
    page = upload(client, as_csv([["Date", "03/04/2025"], [], *table()]))
    assert "Month first" in page.text
    assert "--dates" not in page.text
    page = send(client, page, "answer", dates="mdy")
    stale, page = page, send(client, page, "answer", profile="carioca")
    assert "Carioca · 4 Mar 2025" in page.text
    send(client, stale, "confirm")
    assert listed(client) == []
    for _ in range(2):
        assert "1 match was added" in send(client, page, "confirm").text
    assert len(listed(client)) == 1


@pytest.mark.parametrize("change", [{"profile": "carioca"}, {"dates": "mdy"}])
def test_adding_with_a_changed_choice_shows_a_new_preview_first(client, change):
    page = send(client, upload(client, as_csv(table())), "confirm", **change)
    assert "Nothing is added yet" in page.text
    assert listed(client) == []
    assert "1 match was added" in send(client, page, "confirm", **change).text


def test_players_who_share_a_match_are_refused_before_the_question(app, client):
    with app.app_context():
        play([], Ann=0, Bob=0)
    page = client.post("/players/2/merge", data={"into": 1}).text
    assert "both played in the same match" in page
    assert "Merge them" not in page


def test_a_game_that_is_too_short_can_be_changed_again(client):
    page = upload(client, as_csv(table(POINTS + POINTS[:3])))
    page = send(client, page, "answer", profile="liverpool")
    assert "has only 7" in page.text
    assert "Add 1 match" in send(client, page, "answer", profile="shanghai").text


def test_a_bad_or_oversized_upload_is_refused_beside_the_field(client, monkeypatch):
    assert "Cell C2 holds “4O”" in upload(client, "Round,Ann,Bob\n1,0,4O\n2,5,0\n").text
    assert "Add 1 match" in upload(client, as_csv(table()) + b"\n" * 150_000 + b" " * 120_000).text
    assert "Choose a file" in client.post("/import").text
    monkeypatch.setattr(imports, "LARGEST_UPLOAD", 1000)
    assert upload(client, b"x" * 2000).status_code == 413


def test_a_long_import_shows_its_progress_while_the_table_scores(client, match, monkeypatch):
    reached, go_on = threading.Event(), threading.Event()
    plan_import = import_jobs.plan_import

    def slowly(*arguments):
        plan = plan_import(*arguments)
        reached.set()
        go_on.wait(60)
        return plan

    monkeypatch.setattr("referee.server.app._QUICK", 0)
    monkeypatch.setattr(import_jobs, "plan_import", slowly)
    page = upload(client, as_csv(nights(3)))
    reached.wait(60)
    progress = client.get(f"{page.request.path}/progress").json
    match.score(1, Ann=0, Bob=5, Cy=8)
    go_on.set()
    assert "<progress" in page.text
    assert progress == {"busy": True, "doing": "Adding up the matches", "done": 3, "of": 3}

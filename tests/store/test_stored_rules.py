"""What was stored is decoded by its format: it meets no limit, and none of it is passed over."""

import html
import json
import shutil
import subprocess
import sys

import pytest

from referee.rules.profiles.builtin import builtin_profile
from referee.store.files.folder import CHECKOUT, DATABASE_FILE
from referee.store.statistics.results import rule_set_of
from tests.support.api import ApiMatch
from tests.support.data import opened, run, sql

NEW_SETTING = """
    knocking: bool = yes_no(
        About(GOING_OUT, "Must you knock on your last card?"),
        default=False,
        yes="Knock when you hold one card.",
        no="Nobody need knock.",
    )
"""
IN_THE_NEXT_RELEASE = """
import json, sys
from tests.store.test_stored_rules import play_liverpool
from tests.support.data import opened

with opened(sys.argv[1]) as client:
    play_liverpool(client)
    client.post("/api/v1/profiles", json={"id": "k", "based_on": "liverpool", "knocking": True})
    print(json.dumps({path: client.get(path).text for path in sys.argv[2:]}))
"""


def play_liverpool(client):
    match = ApiMatch(client)
    for round in range(1, 8):
        match.score(round, Ann=0, Bob=35, Cy=8)


def test_one_declaration_adds_a_setting_everywhere_and_splits_no_statistics(tmp_path):
    with opened(data := tmp_path / "data") as client:
        play_liverpool(client)
    for name in ("referee", "templates", "static", "tests/support", "tests/store"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    declarations = tmp_path / "referee/rules/model/settings.py"
    before, line, after = declarations.read_text("utf-8").partition("    last_discard: ")
    declarations.write_text(before + NEW_SETTING + line + after, "utf-8")
    shown = {
        "/players/1": "2 matches",
        "/rules/k": "Knock when you hold one card.",
        "/rules/k/edit": "Must you knock on your last card?",
        "/rules/k/download": "knocking = true",
        "/api/v1/openapi.json": '"knocking"',
    }
    command = [sys.executable, "-c", IN_THE_NEXT_RELEASE, data, *shown]
    pages = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert [path for path, words in shown.items() if words not in pages[path]] == []
    assert sql(data / DATABASE_FILE, "SELECT count(DISTINCT rule_set), count(*) FROM results") == [
        (1, 6)
    ]


def test_a_statistics_id_is_the_same_in_every_release():
    assert rule_set_of(builtin_profile("liverpool")).id == 33447302002493010


def edit(app, statement):
    sql(app.config["DATA_DIR"] / DATABASE_FILE, statement)


def test_stored_rules_past_todays_limits_open_and_bind(app, client, match):
    match.record("rule", setting="buys", value=3)
    edit(app, "UPDATE entries SET data = json_set(data, '$.value', 77)")
    edit(
        app,
        f"UPDATE matches SET profile = json_set(profile, '$.name', '{'x' * 99}', "
        "'$.rounds[0].deal', 31, '$.values.K', 900)",
    )
    current = match.get()["current"]
    assert (current["deal"], current["buys_left"]["Ann"]) == (31, 77)
    match.record("rule", setting="values.A", value=20)
    assert (
        match.record("scores", round=1, hands={"Bob": {"cards": "K A"}})["rounds"][0]["points"][
            "Bob"
        ]
        == 920
    )
    assert {
        client.get(f"/matches/{match.id}{page}").status_code for page in ("", "/rules", "/log")
    } == {200}


@pytest.mark.parametrize(
    ("statement", "names"),
    [
        ("UPDATE entries SET type = 'dance'", "Entry 1 of match"),
        ("UPDATE entries SET data = json_set(data, '$.colour', 1)", "colour"),
        ("UPDATE entries SET data = json_set(data, '$.setting', 'knocking')", "knocking"),
        ("UPDATE entries SET data = json_set(data, '$.value', 'moon')", "moon"),
        ("UPDATE matches SET profile = json_set(profile, '$.knocking', 1)", "knocking"),
    ],
)
def test_what_cannot_be_decoded_is_named_and_stops_only_its_own_match(
    app, client, match, statement, names
):
    match.record("rule", setting="ace", value="low")
    edit(app, statement)
    error = client.get(match.url).json["error"]
    assert (error["code"], names in error["message"], match.id in error["message"]) == (
        "unreadable_data",
        True,
        True,
    )
    assert ApiMatch(client).score(1, Ann=0)["version"] == 1


def test_an_entry_for_a_round_that_the_game_lacks_is_said_to_count_for_nothing(client, match):
    match.record("game", profile="progressive", key="longer")
    match.record("rule", setting="round.12.buys", value=3)
    match.score(9, Bob=50)
    assert match.record("undo", target="longer")["rounds"] == []
    page = html.unescape(client.get(f"/matches/{match.id}").text)
    assert page.count("counts for nothing, as Liverpool Rummy has no such round") == 2
    assert "Rules changed in this match" not in page


def test_rebuild_mends_everything_derived(tmp_path):
    with opened(tmp_path) as client:
        play_liverpool(client)
        before = [client.get(path).text for path in ("/history", "/players/1", "/records")]
    for statement in (
        "DELETE FROM rule_sets",
        "UPDATE results SET total = 1",
        "DELETE FROM hands",
        "UPDATE matches SET status = 'playing'",
    ):
        sql(tmp_path / DATABASE_FILE, statement)
    assert run("rebuild", "--data", tmp_path).output == "Rebuilt the statistics of 1 match.\n"
    with opened(tmp_path) as client:
        assert [client.get(path).text for path in ("/history", "/players/1", "/records")] == before
    assert run("rebuild", "--data", tmp_path / "none").exit_code == 2

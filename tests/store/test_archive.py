import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from referee.errors import RefereeError
from referee.exchange.record import FORMAT
from referee.rules.profiles.builtin import builtin_profile
from referee.scoring.codec import KINDS
from referee.services.describing import describe_match
from referee.services.exporting import export_archive, export_sheets
from referee.services.import_plan import plan_import
from referee.services.matches import rebuild, set_deleted, set_watched, start_match
from referee.services.players import merge_players, rename_player, set_retired
from referee.services.profiles import create_profile
from referee.store.database import db, writing
from referee.store.matches import find_match
from referee.text import normalized
from tests.exchange.pads import table
from tests.support.api import hands
from tests.support.app import empty
from tests.support.history import bring_in, contents, empty_history, play, player, record
from tests.support.samples import sample

NAMES = ["Ann", "Bob", "=1+1", "Zoë", "李"]
RULING = {"question": "meld", "legal": False, "headline": "No", "cards": ["9d qd jk"]}
names, rounds = st.sampled_from(NAMES), st.integers(1, 7)
hand = st.one_of(
    st.builds(dict, points=st.sampled_from([0, 5, 35, "10+15"])), st.just({"cards": "K K 7h"})
)
entries = st.one_of(
    st.builds(dict, type=st.just("scores"), round=rounds, hands=st.dictionaries(names, hand)),
    st.builds(dict, type=st.just("scores"), round=rounds, out=names),
    st.builds(dict, type=st.sampled_from(["undo", "end", "finish", "skip"])),
    st.builds(dict, type=st.sampled_from(["buy", "join", "sit_out", "leave"]), player=names),
    st.builds(dict, type=st.just("adjust"), player=names, points=st.just(-25), note=st.just("Cut")),
    st.just({"type": "rule", "setting": "values.A", "value": 20}),
    st.just({"type": "game", "profile": "ours"}),
    st.just({"type": "ruling", **RULING}),
)
matches = st.fixed_dictionaries(
    {
        "players": st.lists(names, min_size=2, max_size=4, unique=True),
        "rounds": st.integers(0, 7),
        "entries": st.lists(entries, max_size=8),
        "title": st.text(max_size=8),
        "day": st.none() | st.dates(date(1950, 1, 1), date(2020, 1, 1)),
        "deleted": st.booleans(),
    }
)


def house_rules():
    create_profile(replace(builtin_profile("carioca"), id="ours", name="Ours"))


def live_through(history):
    house_rules()
    for match in history:
        points = {name: 10 * seat for seat, name in enumerate(match["players"])}
        match_id = play(range(1, match["rounds"] + 1), **points)
        for entry in match["entries"]:
            with suppress(RefereeError):
                record(match_id, **entry)
        describe_match(match_id, title=match["title"], note=match["title"], day=match["day"])
        set_deleted(match_id, match["deleted"])
    bring_in(table(names=["Ann", "Bobby", "Cy", "Di"]))
    set_retired(player("Cy"), True)
    rename_player(player("Di"), "Diana")
    with suppress(RefereeError):
        merge_players(player("Bobby"), player(history[0]["players"][0]))


@settings(max_examples=sample(4))
@given(st.lists(matches, min_size=1, max_size=3))
def test_a_history_is_the_same_when_rebuilt_and_when_exported_and_imported(history):
    with empty_history():
        live_through(history)
        before, archive = contents(), export_archive()
        assert bring_in(archive).new == bring_in(export_sheets("csv", UTC)).new == []
        assert contents() == before
        with writing():
            db.session.execute(text("UPDATE seats SET scores_key = NULL"))
        rebuild()
        assert contents() == before
    with empty_history():
        bring_in(archive)
        assert (contents(), export_archive()) == (before, archive)


def test_a_ladder_of_chosen_contracts_comes_back():
    with empty_history():
        match = start_match(builtin_profile("frustration"), ["Ann", "Bob"], rounds=[2, 5]).row.id
        for deal in range(1, 17):
            record(match, "scores", round=deal, nobody_out=True, hands=hands(Ann=5, Bob=10))
        record(match, "scores", round=3, made=["Bob"])
        record(match, "finish")
        before, archive = contents(), export_archive()
    assert json.loads(archive)["format"] == FORMAT
    with empty_history():
        bring_in(archive)
        assert (contents(), export_archive()) == (before, archive)
        sheet = find_match(match).sheet
        assert (sheet.winners, sheet.rounds[-1].contracts) == (["s2"], {"s1": 2, "s2": 5})
    for rounds in ("[5,2]", "[99]", "[]", '"2"', "[2.5]"):
        with empty_history(), pytest.raises(RefereeError, match="damaged at match 1, options"):
            bring_in(archive.replace(b'"rounds":[2,5]', f'"rounds":{rounds}'.encode()))


def test_a_buys_penalty_and_a_doubling_that_moved_come_back():
    with empty_history():
        match = play([], Ann=0, Bob=0, Cy=0, game="kalooki")
        for _ in range(4):
            record(match, "buy", player="Bob", penalty=True, overrule=True)
        record(match, "scores", out="Ann", hands=hands(Bob=5, Cy=10))
        record(match, "adjust", round=1, player="Ann", rule="doubling")
        record(match, "scores", round=1, out="Cy", hands=hands(Ann=10))
        archive = export_archive()
    with empty_history():
        bring_in(archive)
        assert list(find_match(match).sheet.totals.values()) == [20, 60, 0]


@pytest.fixture(scope="module")
def archive():
    """Every type of entry is in it."""
    with empty_history():
        house_rules()
        match = play([], Ann=0, Bob=0, Cy=0, options={"ace": "low"})
        record(match, "game", profile="liverpool")
        record(match, "rule", setting="swap_from", value="any")
        record(match, "join", player="Di", after="Ann", cost=50)
        record(match, "seats", order=["Di", "Ann", "Bob", "Cy"])
        record(match, "buy", player="Bob", device="phone", by="Bob")
        opened = record(match, "open", player="Ann", melds=["7h 7d jk", "5s 6s 7s 8s"])
        first, second = (meld.id for meld in opened.sheet.current.table)
        record(match, "layoff", meld=second, card="9s")
        record(match, "swap", meld=first, card="7c", player="Ann")
        ruled = record(match, "ruling", **RULING, reasons=["Too few."])
        record(match, "overrule", target=ruled.sheet.match.entries[-1].key)
        record(match, "sit_out", player="Cy")
        record(match, "scores", out="Ann", hands={"Bob": {"cards": "K 7h"}, **hands(Di="5+5")})
        record(match, "adjust", round=1, player="Ann", points=-10, note="Cut")
        for type, fields in (("skip", {}), ("leave", {"player": "Di"}), ("end", {}), ("undo", {})):
            record(match, type, **fields)
        record(match, "finish")
        bring_in("Date,Ann,Bob\n1998-12-25,320,210\n")
        return json.loads(export_archive())


def damaged(archive, path, value):
    """A copy with one part replaced, or removed if the value is `...`."""
    copy = part = json.loads(json.dumps(archive))
    for step in path[:-1]:
        part = part[step]
    if value is ...:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return json.dumps(copy).encode()


def paths(part, path=()):
    """To every part, but for the insides of a profile, which has tests of its own."""
    if isinstance(part, dict | list) and not (path and "rounds" in part):
        for step, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield (*path, step)
            yield from paths(inner, (*path, step))


def test_every_type_of_entry_comes_back(app, archive):
    assert {e["type"] for match in archive["matches"] for e in match["entries"]} == set(KINDS)
    with app.app_context():
        bring_in(json.dumps(archive, indent=2).encode("utf-16"))
        assert json.loads(export_archive()) == archive


@settings(max_examples=sample(40))
@given(data=st.data())
def test_an_edited_archive_is_refused_or_else_every_page_opens(archive, shared_client, data):
    path = data.draw(st.sampled_from(list(paths(archive))))
    value = data.draw(st.sampled_from([..., None, True, 0, 2, 10**30, "", "s2", "\ud800", [], {}]))
    empty(shared_client.application)
    with shared_client.application.app_context():
        try:
            added = bring_in(damaged(archive, path, value), "history.json").new
        except RefereeError:
            assert not any(contents().values())
            return
    for page in (
        f"/matches/{a.stored.row.id}{end}" for a in added for end in ("", "/log", "/more")
    ):
        assert shared_client.get(page).status_code == 200


@pytest.fixture(scope="module")
def shared_client(shared_app):
    client = shared_app.test_client()
    client.get("/join", query_string={"code": shared_app.extensions["keys"].join_code})
    return client


@pytest.mark.parametrize(
    ("path", "value", "mentions"),
    [
        (("format",), FORMAT + 1, "newer Rummy Referee"),
        (("kind",), ..., "not a history"),
        (("matches", 1, "entries", 4, "data", "seat"), "s9", "match 2, entry 5, data, seat: “s9”"),
        (("matches", 1, "entries", 4), ..., r"should have \d+ entries"),
        (("matches", 1, "entries", 16, "data", "target"), "k16", "an earlier entry"),
        (("matches", 1, "entries", 5, "data", "melds", 1, "cards", 1), "KH", "is not a run"),
        (("matches", 1, "entries", 1, "data", "value"), "moon", "not a rule of this game"),
        (("matches", 1, "seats", 1, "player"), "Ann", "twice"),
        (("matches", 1, "dealer"), "s4", "a seat that could deal first"),
        (("players", 0, "name"), "", "damaged at players"),
        (("house_profiles", 0, "id"), "liverpool", "twice"),
        (("house_profiles", 0, "id"), "a/b", "a game's id"),
    ],
)
def test_a_damaged_archive_is_refused_naming_the_fault(app, archive, path, value, mentions):
    with app.app_context(), pytest.raises(RefereeError, match=mentions):
        plan_import(damaged(archive, path, value), "history.json")


def test_an_archive_saved_by_another_program_is_read_the_same(app):
    with app.app_context():
        play([1], José=0, Bob=35)
        written = export_archive()
    resaved = normalized("NFD", written.decode()).replace('"points":35', '"points":35.0')
    with empty_history():
        bring_in(resaved)
        assert export_archive() == written


def test_an_archive_with_a_line_above_it_is_not_taken_for_a_score_sheet(app, archive):
    with app.app_context(), pytest.raises(RefereeError, match="line 1, column 1"):
        bring_in(f"// ours\n{json.dumps(archive)}")


def test_an_archive_that_is_cut_short_is_refused(app, archive):
    with app.app_context(), pytest.raises(RefereeError, match="cut short"):
        plan_import(json.dumps(archive).encode()[:-200], "history.json")


def test_another_match_with_the_same_id_is_kept_beside_it(app):
    with app.app_context():
        match = play(Ann=0, Bob=10)
        other = damaged(json.loads(export_archive()), ("matches", 0, "uuid"), "0" * 32)
        (arrival,) = bring_in(other).new
        assert arrival.stored.row.id != match
        assert find_match(arrival.stored.row.id).sheet.totals == {"s1": 0, "s2": 70}
        assert bring_in(other).new == []


def test_an_archive_holds_no_secret(app):
    keys = app.extensions["keys"]
    with app.app_context():
        match = play([1], Ann=0, Bob=10)
        set_watched(match, True)
        secrets = (keys.join_code, keys.secret_key, find_match(match).row.watch_token)
        assert [secret for secret in secrets if secret.encode() in export_archive()] == []

from datetime import UTC, date

import pytest

from referee.errors import RefereeError
from referee.services import import_undo, importing
from referee.services.describing import describe_match
from referee.services.exporting import export_sheets
from referee.services.import_plan import plan_import
from referee.services.matches import set_deleted
from referee.services.players import merge_players, rename_player
from referee.store.matches import find_match
from referee.store.players import all_players
from referee.store.statistics.history import count_matches
from referee.store.statistics.scope import Scope
from tests.exchange.pads import (
    CONTRACTS,
    NAMES,
    OTHER_POINTS,
    POINTS,
    as_csv,
    as_xlsx,
    flipped,
    table,
)
from tests.support.api import hands
from tests.support.history import bring_in, contents, empty_history, play, player, record

pytestmark = pytest.mark.history_only

SHANGHAI = ["2S3", "1 set + 1 run", "two runs", "3 books", "1 set of 3 and 1 run of 7"]


@pytest.fixture(autouse=True)
def _store(app):
    with app.app_context():
        yield


def imported(content, **options):
    (arrival,) = bring_in(content, **options).new
    return find_match(arrival.stored.row.id)


def dated(day, rows=None):
    return [["Date", day], [], *(rows or table())]


@pytest.mark.parametrize(
    ("rows", "game"),
    [
        (table(), "liverpool"),
        (table(labels=CONTRACTS), "liverpool"),
        (table(POINTS + POINTS[:2]), "kalooki"),
        (table(POINTS + POINTS[:3]), "shanghai"),
        (table(POINTS * 2), "progressive"),
        (table(POINTS[:5], SHANGHAI, "Contract"), "shanghai"),
        (table(POINTS[:2], ["3 sets", "2 sets, 1 run"]), "kalooki"),
        ([["Game", "May I"], [], *table()], "may-i"),
        ([["Carioca at the lake"], [], *table()], "carioca"),
        ([["Christmas in Shanghai"], [], *table()], "liverpool"),
    ],
)
def test_the_game_is_the_one_that_the_file_points_to(rows, game):
    assert imported(rows).sheet.profile.id == game


def test_a_guess_between_games_is_said_and_can_be_overruled():
    assert "other games fit too" in " ".join(plan_import(as_csv(table()), "a.csv").how)
    assert imported(table(), profile="carioca").sheet.profile.id == "carioca"


def test_unlabelled_rounds_that_may_be_two_matches_get_a_warning():
    def warnings(rows, **options):
        return " ".join(plan_import(as_csv(rows), "a.csv", **options).warnings)

    unlabelled = [NAMES, *POINTS, *OTHER_POINTS]
    assert "If they are 2 matches of Liverpool Rummy" in warnings(unlabelled)
    assert warnings(unlabelled, profile_id="progressive") == ""
    assert "If they are" not in warnings(unlabelled[:-1])
    assert "If they are" not in warnings(table(POINTS + OTHER_POINTS))
    assert len(bring_in([NAMES, *POINTS, NAMES, *OTHER_POINTS]).new) == 2


def test_more_rounds_than_the_game_has_is_refused_naming_the_fix():
    with pytest.raises(RefereeError, match=r"has 10 rounds.*only 7.*--profile progressive"):
        bring_in(table(POINTS + POINTS[:3]), profile="liverpool")


def test_an_unfinished_sheet_is_ended_early_and_can_be_carried_on():
    stored = imported(table(POINTS[:3]))
    assert (stored.sheet.status, stored.sheet.winners) == ("ended", [])
    assert record(stored.row.id, "undo").sheet.current.number == 4


def test_blanks_bonuses_and_notes_keep_the_sheets_totals():
    sheet = imported(
        "Round,Ann,Bob,Cy,Notes\n1,0,35,,Cy was late\n2,-25,0,47,\n3,5,9,8,\n4,0,20,,\n"
    ).sheet
    assert list(sheet.totals.values()) == [-20, 64, 55]
    assert [round.hands.out for round in sheet.rounds[:4]] == ["s1", "s2", None, "s1"]
    assert (list(sheet.rounds[0].absent), sheet.next_round.waiting_for) == (["s3"], ["s3"])
    assert contents("matches")["matches"][0]["note"] == "Round 1: Cy was late"


def test_final_totals_alone_make_a_finished_match_with_no_rounds():
    sheet = imported("Date,Ann,Bob\n1998-12-25,320,210\n").sheet
    assert (sheet.winners, any(round.scored for round in sheet.rounds)) == (["s2"], False)


def test_names_are_matched_whatever_their_case_or_spacing():
    play([], **{"Mary Ann": 0, "Bob": 0})
    bring_in(table(names=["maryann", " BOB ", "Cy", "Di"]))
    assert [each.name for each in all_players()] == ["Bob", "Cy", "Di", "Mary Ann"]


def test_a_file_is_not_added_again_in_any_form():
    bring_in(dated("2020-12-24"))
    before = contents()
    for again in (dated("24 Dec 2020"), as_xlsx(dated("2020-12-24")), flipped(table())):
        assert bring_in(again).new == []
    assert contents() == before


def test_a_sheet_corrected_or_carried_on_is_pointed_out_until_the_old_one_is_deleted():
    def warnings(points):
        return " ".join(plan_import(as_csv(dated("2020-12-24", table(points))), "a.csv").warnings)

    old = imported(dated("2020-12-24", table(POINTS[:4]))).row.id
    assert "on 24 December 2020 has 4 rounds the same as one already here" in warnings(POINTS)
    assert "has 3 rounds the same" in warnings([[0, 53, 8, 62], *POINTS[1:4]])
    assert warnings([POINTS[0], *POINTS[:6]]) == ""
    set_deleted(old, True)
    assert warnings(POINTS) == ""


def test_a_name_that_someone_once_had_is_pointed_out():
    play([], Ann=0, Bob=0)
    rename_player(player("Bob"), "Robert")
    (warning,) = bring_in(table()).warnings
    assert warning.startswith("Bob comes in as a new player, though Robert once had that name.")


def test_a_file_is_not_added_again_after_its_match_and_players_are_edited():
    match = imported(dated("2020-12-24")).row.id
    play([], Pepe=0, Di=0)
    rename_player(player("Bob"), "Robert")
    merge_players(player("José"), player("Pepe"))
    record(match, "scores", round=1, hands=hands(Robert=53))
    describe_match(match, title="Eve", note="", day=date(2019, 12, 24))
    assert bring_in(dated("2020-12-24")).new == []
    assert bring_in(export_sheets("csv", UTC)).new == []


def test_a_deleted_match_comes_in_again_only_as_another_game():
    set_deleted(imported(table()).row.id, True)
    plan = bring_in(table())
    assert plan.new == []
    assert "deleted" in plan.warnings[0]
    assert imported(table(), profile="carioca").sheet.profile.id == "carioca"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (dated("2020-12-24"), dated("2020-12-25")),
        (table(), table(names=["Ann", "Bob", "Cy", "Di"])),
        (table(), table(names=["Bob", "Ann", "Zoë", "José"])),
        (table(), table([*POINTS[:6], [10, 85, 0, 67]])),
        ("Ann,Bob\n320,210\n", "Date,Ann,Bob\n1998-12-25,320,210\n"),
        ("Title,Ann,Bob\nEaster,320,210\n", "Title,Ann,Bob\nChristmas,320,210\n"),
    ],
)
def test_two_different_matches_are_never_taken_for_one(first, second):
    bring_in(first)
    bring_in(second)
    assert count_matches(Scope()) == 2


def test_two_alike_in_one_file_are_both_kept_and_neither_is_added_again():
    twice = [*table(), [], *table()]
    assert [len(bring_in(rows).new) for rows in (table(), twice, twice)] == [1, 1, 0]


def test_two_previews_of_one_file_add_it_once():
    for plan in [plan_import(as_csv(table()), "a.csv") for _ in range(2)]:
        importing.carry_out(plan)
    assert count_matches(Scope()) == 1


def test_an_import_that_fails_midway_adds_nothing(monkeypatch):
    def fail(_doing, done, _of):
        if done:
            raise OSError

    monkeypatch.setattr(import_undo, "BATCH", 1)
    plan = plan_import(as_csv([*dated("2020-01-01"), [], *dated("2020-01-02")]), "a.csv")
    with pytest.raises(OSError):  # noqa: PT011
        importing.carry_out(plan, fail)
    assert not any(contents().values())


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_exported_sheet_is_known_here_and_gives_the_same_result_elsewhere(form):
    match = play(range(1, 7), **{"=1+1": 0, "007": 10, "Cy": 20})
    record(match, "adjust", round=2, player="=1+1", points=-25, note="Cut")
    record(match, "skip")
    describe_match(match, title="@home", note="Two\nlines", day=None)
    data = export_sheets(form, UTC, match)
    assert bring_in(data).new == []
    with empty_history():
        stored = imported(data)
        totals = {stored.sheet.name(seat): n for seat, n in stored.sheet.totals.items()}
        assert totals == {"=1+1": -25, "007": 60, "Cy": 120}
        assert (stored.row.status, stored.row.title) == ("finished", "@home")
        assert stored.row.note == "Two\nlines"


def test_a_last_row_that_may_be_the_totals_of_two_players_is_asked_about():
    pad = "Ann,Bob\n0,35\n0,20\n0,8\n0,63\n"
    with pytest.raises(RefereeError, match="--last-row round or --last-row total"):
        bring_in(pad)
    assert imported(pad, last_row="total").sheet.totals["s2"] == 63
    assert imported(pad, last_row="round").sheet.totals["s2"] == 126
    assert imported(pad + "12,0\n").sheet.totals == {"s1": 12, "s2": 126}


def test_an_export_cut_down_to_one_player_is_refused():
    with pytest.raises(RefereeError, match="only Ann"):
        bring_in("Match,Date,Game,Title,Note,Player,Total,Round 1\n1,,,,,Ann,5,5\n")


def test_dated_totals_that_happen_to_rise_are_still_whole_matches():
    plan = bring_in("Date,Ann,Bob\n2020-01-01,148,220\n2020-02-01,148,250\n")
    assert [arrival.row.status for arrival in plan.new] == ["finished", "finished"]


def test_a_blank_round_between_two_others_is_skipped_with_a_warning():
    plan = bring_in(table([POINTS[0], [""] * 4, POINTS[2]]))
    (arrival,) = plan.new
    rounds = find_match(arrival.stored.row.id).sheet.rounds
    assert [round.skipped for round in rounds[:3]] == [False, True, False]
    assert "no scores in round 2, so that was skipped" in " ".join(plan.warnings)

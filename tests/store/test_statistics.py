from datetime import date, datetime

import pytest
from sqlalchemy import text

from referee.errors import RefereeError
from referee.rules.model.contract import contract_code
from referee.services.describing import describe_match
from referee.services.matches import set_deleted
from referee.services.players import merge_players, rename_player, set_retired
from referee.store.database import db, writing
from referee.store.matches import find_match, find_row
from referee.store.players import regulars
from referee.store.statistics import players as statistics
from referee.store.statistics.leaderboard import leaderboard
from referee.store.statistics.records import longest_streak, records_by_game
from tests.support.api import hands
from tests.support.history import bring_in, contents, play, player, record

pytestmark = pytest.mark.history_only


@pytest.fixture(autouse=True)
def _store(app):
    with app.app_context():
        yield


def summary(name):
    return statistics.summary(player(name))


def averages(name):
    return sorted((s.matches, s.average) for s in statistics.scores_by_game(player(name)))


def ratings():
    return {line.player.name: line.rating for line in leaderboard()}


def test_a_shared_win_counts_for_each():
    play(Ann=5, Bob=5, Cy=20)
    assert [summary(name).wins for name in ("Ann", "Bob", "Cy")] == [1, 1, 0]
    assert [line.rank for line in leaderboard()] == [1, 1, 3]
    rivals = statistics.head_to_head(player("Ann"))
    assert [(r.player.name, *r[1:]) for r in rivals] == [("Bob", 1, 0, 0), ("Cy", 1, 1, 0)]


def test_unfinished_matches_count_for_rounds_but_not_for_wins():
    play(Ann=10, Bob=0, Cy=20)
    play([1, 2], Ann=0, Bob=10, Cy=20)
    record(play([1], Ann=0, Bob=10, Cy=20), "end")
    assert summary("Ann") == (1, 2, 0, 2.0, 10, 3)
    assert averages("Ann") == [(1, 70)]


def test_the_middle_of_any_table_is_worth_the_same():
    play(Ann=0, Bob=10, Cy=20)
    play(Di=0, Ed=5, Flo=10, Gus=15, Hal=20)
    assert ratings()["Bob"] == ratings()["Flo"] == 50


def test_one_lucky_night_does_not_beat_a_long_good_record():
    nights = [[f"2020-01-{day:02}", 100 + day, 300 if day > 2 else 50] for day in range(1, 11)]
    bring_in([["Date", "Ann", "Bob"], *nights])
    play(Cy=0, Di=10)
    assert list(ratings().items())[:2] == [("Ann", 70), ("Cy", 58.3)]


def test_points_are_never_averaged_across_different_rules():
    play(Ann=10, Bob=0)
    play(Ann=20, Bob=0)
    play(Ann=30, Bob=0, game="carioca")
    play(Ann=40, Bob=0, options={"ace": "low"})
    bring_in("Date,Ann,Bob\n2020-01-01,500,200\n", profile="liverpool")
    assert averages("Ann") == [(1, 210), (1, 280), (1, 500), (2, 105)]
    games = [line.game for line in statistics.scores_by_game(player("Ann"))]
    assert sum(bool(game.changes) for game in games) == sum(g.totals_only for g in games) == 1


@pytest.mark.parametrize(
    ("type", "fields"),
    [("skip", {}), ("sit_out", {"player": "Ann"}), ("rule", {"setting": "values.A", "value": 50})],
)
def test_a_match_not_played_right_through_has_a_place_but_no_average(type, fields):
    match = play(range(1, 7), Ann=10, Bob=0, Cy=20)
    record(match, type, **fields)
    if type != "skip":
        points = hands(Bob=0, Cy=20) | ({} if type == "sit_out" else hands(Ann=10))
        record(match, "scores", round=7, hands=points)
    assert summary("Ann").matches == 1
    assert averages("Ann") == []


def test_the_contracts_that_hurt_are_those_with_the_highest_average_hand():
    match = play(Ann=10, Bob=0)
    play(Ann=20, Bob=0)
    record(match, "scores", round=3, hands=hands(Ann=100))
    ((_, costs),) = statistics.costly_contracts(player("Ann"))
    assert (contract_code(costs[0].contract), *costs[0][1:]) == ("2R4", 2, 60)
    assert statistics.costly_contracts(player("Bob")) == []


def test_figures_follow_a_correction_an_undo_and_a_deletion():
    match = play(Ann=0, Bob=10, Cy=20)
    record(match, "scores", round=7, hands=hands(Ann=200, Bob=0))
    assert (summary("Ann").wins, summary("Bob").wins) == (0, 1)
    record(match, "undo")
    assert (summary("Ann").wins, summary("Bob").wins) == (1, 0)
    set_deleted(match, True)
    assert (ratings(), records_by_game(), summary("Ann").rounds) == ({}, [], 0)
    set_deleted(match, False)
    assert summary("Ann").wins == 1


def test_an_entry_writes_only_the_hands_that_it_changes():
    match = play([1, 2], Ann=0, Bob=10, Cy=20)
    with writing():
        db.session.execute(text("CREATE TABLE written (change)"))
        for event, row in (("INSERT", "new"), ("DELETE", "old")):
            note = f"INSERT INTO written VALUES ('{event} ' || {row}.round || ' ' || {row}.points)"
            db.session.execute(
                text(f"CREATE TRIGGER on_{event} AFTER {event} ON hands BEGIN {note}; END")
            )
    record(match, "scores", round=3, hands=hands(Bob=5))
    record(match, "buy", player="Cy")
    record(match, "scores", round=1, hands=hands(Bob=15, Cy=20))
    record(match, "undo")
    assert db.session.scalars(text("SELECT * FROM written")).all() == [
        "INSERT 3 5",
        *("DELETE 1 10", "INSERT 1 15"),
        *("DELETE 1 15", "INSERT 1 10"),
    ]


def test_the_next_entry_mends_hands_that_differ_from_the_sheet():
    match = play([1, 2], Ann=0, Bob=10, Cy=20)
    before = contents("hands")
    with writing():
        db.session.execute(text("UPDATE hands SET rule_set = 1 WHERE points = 0"))
        db.session.execute(text("UPDATE hands SET points = 11 WHERE points = 10"))
        db.session.execute(text("DELETE FROM hands WHERE points = 20"))
    record(match, "buy", player="Cy")
    assert contents("hands") == before


def test_each_record_names_its_holder_and_match():
    first = play(Ann=0, Bob=10)
    play(Ann=0, Bob=10)
    turned = play(range(1, 7), Ann=0, Bob=15)
    record(turned, "scores", round=7, hands=hands(Ann=120, Bob=0))
    ((_, records),) = records_by_game()
    assert {kind: (r.value, r.player.name, r.match.id) for kind, r in records.items()} == {
        "lowest": (0, "Ann", first),
        "highest": (120, "Ann", turned),
        "comeback": (90, "Bob", turned),
        "worst_hand": (120, "Ann", turned),
    }


def test_a_streak_runs_in_order_of_date_among_the_players_own_matches():
    def on(day, **points):
        return play(at=datetime(2020, 1, day), **points)

    on(1, Ann=0, Bob=10)
    lost = on(2, Ann=10, Bob=0)
    on(3, Ann=0, Bob=10)
    on(4, Bob=10, Cy=0)
    last = on(5, Ann=0, Bob=10)
    assert (longest_streak().value, longest_streak().match.id) == (2, last)
    describe_match(lost, title="", note="", day=date(2019, 6, 1))
    assert (longest_streak().value, longest_streak().player.name) == (3, "Ann")


def test_a_rename_reaches_every_match_and_redraws_it():
    match = play([1], Ann=0, Bob=10)
    revision = find_row(match).revision
    rename_player(player("Bob"), "  Robert ")
    assert find_match(match).sheet.name("s2") == "Robert"
    assert find_row(match).revision > revision


@pytest.mark.parametrize(("name", "code"), [(" ANN", "duplicate_name"), ("s1", "bad_name")])
def test_a_rename_is_refused_if_the_name_means_someone_else(name, code):
    play([], Ann=0, Bob=10)
    with pytest.raises(RefereeError) as refused:
        rename_player(player("Bob"), name)
    assert refused.value.code == code


def test_a_merge_gives_one_player_both_histories():
    play(Ann=10, Bob=0)
    match = play(Ann=10, Bobby=0)
    merge_players(player("Bobby"), player("Bob"))
    assert (summary("Bob").wins, list(ratings())) == (2, ["Bob", "Ann"])
    assert find_match(match).sheet.name("s2") == "Bob"


@pytest.mark.parametrize("deleted", [False, True])
def test_two_who_share_a_match_are_not_merged(deleted):
    set_deleted(play([1], Ann=0, Bob=10), deleted)
    before = contents()
    with pytest.raises(RefereeError, match="both played"):
        merge_players(player("Ann"), player("Bob"))
    assert contents() == before


def test_a_retired_player_leaves_the_chips_and_keeps_their_figures():
    play(Ann=0, Bob=10)
    set_retired(player("Ann"), True)
    assert [each.name for each in regulars()] == ["Bob"]
    assert summary("Ann").wins == 1

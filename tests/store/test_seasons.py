"""Figures for a game and a period, and the tables of one night."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from referee.services.describing import describe_match
from referee.services.matches import record_entry, set_deleted
from referee.store.models import now
from referee.store.statistics import players as statistics
from referee.store.statistics.history import list_matches
from referee.store.statistics.leaderboard import half_up, leaderboard, standing_now
from referee.store.statistics.records import longest_streak, records_by_game
from referee.store.statistics.scope import Period, Scope, month_of, night_of, year_of
from referee.store.statistics.tables import playing_elsewhere
from tests.exchange.pads import table
from tests.support.history import bring_in, play, player, record

pytestmark = pytest.mark.history_only


@pytest.fixture(autouse=True)
def _store(app):
    with app.app_context():
        yield


def ids(period):
    return {stored.row.id for stored in list_matches(Scope(period=period), None, 1)}


def lines(ranked):
    return [(line.rank, line.player.name, line.rating) for line in ranked]


@pytest.mark.parametrize("name", ["UTC", "Pacific/Pago_Pago", "Pacific/Kiritimati", "Europe/Rome"])
def test_a_night_runs_from_six_to_six_in_the_viewers_zone(name):
    zone = ZoneInfo(name)

    def begun(day, hour, minute=0):  # the clocks go forward in Rome on the 29th
        local = datetime(2020, 3, day, hour, minute, tzinfo=zone)
        return play([], at=local.replace(tzinfo=None) - local.utcoffset(), Ann=0, Bob=0)

    _, _, *night = begun(28, 5, 59), begun(29, 6), begun(28, 6), begun(28, 21), begun(29, 5, 59)
    written = {day: begun(1, 12) for day in (27, 28, 29)}
    for day, match in written.items():
        describe_match(match, day=date(2020, 3, day))
    for moment in (datetime(2020, 3, 28, 19, tzinfo=zone), datetime(2020, 3, 29, 1, tzinfo=zone)):
        assert ids(night_of(moment)) == {*night, written[28]}


def test_a_month_and_a_year_are_the_calendars():
    moment = datetime(2024, 2, 10)
    assert (month_of(moment).first, month_of(moment).last) == (date(2024, 2, 1), date(2024, 2, 29))
    assert month_of(datetime(2024, 12, 31)).last == year_of(moment).last == date(2024, 12, 31)


def test_the_leaderboard_and_the_records_keep_to_their_game_and_dates():
    nights = [["2019-12-30", 10, 900], ["2019-12-31", 20, 800], ["2020-01-01", 30, 700]]
    bring_in([["Date", "Ann", "Bob"], *nights], profile="liverpool")
    play(game="carioca", at=datetime(2020, 6, 1), Bob=0, Cy=10)
    year = Period(date(2020, 1, 1), date(2020, 12, 31))
    assert lines(leaderboard(Scope(period=year))) == [
        (1, "Ann", 58.3),
        (2, "Bob", 50),
        (3, "Cy", 41.7),
    ]
    assert lines(leaderboard(Scope("carioca"))) == [(1, "Bob", 58.3), (2, "Cy", 41.7)]
    ((_, records),) = records_by_game(Scope("liverpool", year))
    assert {kind: held.value for kind, held in records.items()} == {"lowest": 30, "highest": 700}
    before = Scope(period=Period(date(2019, 1, 1), date(2019, 12, 31)))
    streaks = [longest_streak(scope) for scope in (Scope(), before, Scope(period=year))]
    assert [streak and streak.value for streak in streaks] == [3, 2, None]


def test_a_match_with_no_date_is_in_no_period_until_it_is_given_one():
    match = bring_in(table())
    always = Period(date(1900, 1, 1), date(2199, 12, 31))
    assert (ids(always), leaderboard(Scope(period=always))) == (set(), [])
    assert statistics.year_by_year(player("Ann"), timedelta()) == []
    assert sum(line.wins for line in leaderboard()) == 1
    describe_match(match.new[0].stored.row.id, day=now().date())
    assert leaderboard(Scope(period=always)) == leaderboard()


def test_a_match_with_no_date_comes_before_the_rest_in_form_and_streaks():
    def ann_wins(at):
        return play(at=at, Ann=0, Bob=5, Cy=10)

    earlier = ann_wins(now() - timedelta(days=1))
    undated = bring_in([["Player", "Total"], ["Ann", 90], ["Bob", 20], ["Cy", 30]])
    later = ann_wins(now() + timedelta(minutes=1))
    form = [outing.match.id for outing in statistics.latest_placings(player("Ann"))]
    assert form == [undated.new[0].stored.row.id, earlier, later]
    assert (longest_streak().value, longest_streak().match.id) == (2, later)


def test_a_night_ranks_finished_tables_and_those_in_play():
    play(Ann=0, Bob=10)
    play([], Ann=0, Bob=0, Flo=0)
    play([1], Cy=0, Di=5, Ed=9)
    record(play([1], Ed=0, Gus=5), "end")
    assert lines(standing_now(Scope())) == [
        *((1, "Ann", 58.3), (1, "Cy", 58.3)),
        *((3, "Di", 50), (3, "Flo", 50)),
        *((5, "Bob", 41.7), (5, "Ed", 41.7)),
    ]


def test_a_short_match_counts_for_wins_and_places_but_sets_no_record():
    record(play([1, 2], Ann=0, Bob=10), "finish")
    assert lines(leaderboard()) == [(1, "Ann", 58.3), (2, "Bob", 41.7)]
    assert (records_by_game(), statistics.scores_by_game(player("Ann"))) == ([], [])


def test_only_somebody_with_rounds_to_play_at_a_live_table_is_busy():
    weeks_ago = now() - timedelta(days=20)
    live = play([1], Ann=0, Bob=5, Cy=9)
    record(live, "leave", player="Cy")
    play([], at=weeks_ago, Di=0, Ed=0)
    resumed = play([], at=weeks_ago, Flo=0, Gus=0)
    record_entry(resumed, {"type": "skip", "key": "k"})
    record(play([], Hal=0, Ida=0), "end")
    set_deleted(play([], Jo=0, Kit=0), True)
    found = playing_elsewhere([" ANN", "Cy", "Di", "Flo", "Hal", "Jo", "New"])
    assert [(stored.row.id, busy) for stored, busy in found] == [
        (live, ["Ann"]),
        (resumed, ["Flo"]),
    ]
    assert playing_elsewhere(["Ann"], live) == []


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [(2.25, 1, "2.3"), (41 / 20, 1, "2.1"), (2, 1, "2.0"), (12.5, 0, "13"), (-0.2, 0, "0")],
)
def test_a_half_is_rounded_up(value, places, shown):
    assert str(half_up(value, places)) == shown

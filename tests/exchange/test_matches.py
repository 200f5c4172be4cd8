"""Several matches in a file, final totals alone, and matches left unfinished."""

from datetime import date

import pytest

from tests.exchange.pads import (
    CONTRACTS,
    NAMES,
    OTHER_POINTS,
    OTHER_TOTALS,
    POINTS,
    TOTALS,
    as_xlsx,
    assert_is_the_match,
    beside,
    flipped,
    points_of,
    read,
    refusal,
    running,
    table,
    with_column,
)

ONE, TWO = table(), table(OTHER_POINTS)
BOTH = ONE + TWO[1:]
BARE = [NAMES, *POINTS, *OTHER_POINTS]
DAYS = [date(2025, 12, 24), date(2025, 12, 26)]
DOWN = [flipped(table(points, corner="Player")) for points in (POINTS, OTHER_POINTS)]

SEVERAL = {
    "stacked": [*ONE, [], *TWO],
    "stacked with no gap": [*ONE, *TWO],
    "stacked with totals": [*ONE, ["Total", *TOTALS], [], *TWO, ["Total", *OTHER_TOTALS]],
    "stacked with no labels": [NAMES, *POINTS, NAMES, *OTHER_POINTS],
    "numbers starting over": BOTH,
    "contracts starting over": table(POINTS + OTHER_POINTS, CONTRACTS * 2, ""),
    "a match column": with_column(BOTH, 0, "Game", [1] * 7 + [2] * 7),
    "a match column and no rounds": with_column(BARE, 0, "Match", [1] * 7 + [2] * 7),
    "rounds made of hands": with_column(
        [["Hand", *NAMES], *BOTH[1:]], 0, "Round", [1] * 7 + [2] * 7
    ),
    "totals between": [NAMES, *POINTS, TOTALS, *OTHER_POINTS, OTHER_TOTALS],
    "captions between": [NAMES, ["Game 1"], *POINTS, ["Game 2"], *OTHER_POINTS],
    "side by side": beside(ONE, TWO),
    "side by side and touching": beside(ONE, TWO, gap=0),
    "side by side and not level": beside(ONE, [[], [], *TWO]),
    "side by side sharing labels": beside(ONE, [NAMES, *OTHER_POINTS]),
    "side by side with no labels": beside([NAMES, *POINTS], [NAMES, *OTHER_POINTS], gap=0),
    "players down, stacked": [*DOWN[0], [], *DOWN[1]],
    "players down, one header": [*DOWN[0], *DOWN[1][1:]],
    "players down, side by side": beside(*DOWN),
    "one each way": [*ONE, [], *DOWN[1]],
    "one in running totals": [*ONE, [], *table(running(OTHER_POINTS))],
    "an empty form after them": [*ONE, [], *TWO, [], *table([[""] * 4] * 7), ["Total", 0, 0, 0, 0]],
}
DATED = {
    "a date column": with_column(BARE, 0, "Date", [DAYS[0]] * 7 + [DAYS[1]] * 7),
    "a date on each first round": with_column(BOTH, 0, "", [DAYS[0], *[""] * 6, DAYS[1]]),
    "a date above each": [[DAYS[0]], *ONE, [], ["Date:", DAYS[1]], *TWO],
    "a date above each, with gaps": [[DAYS[0]], [], *ONE, [], [DAYS[1]], [], *TWO],
    "a date row within": [ONE[0], [DAYS[0]], *ONE[1:], [DAYS[1]], *TWO[1:]],
    "a date in each corner": [*table(corner=DAYS[0]), [], *table(OTHER_POINTS, corner=DAYS[1])],
    "side by side": beside([[DAYS[0]], *ONE], [[DAYS[1]], *TWO]),
    "players down": with_column(DOWN[0] + DOWN[1][1:], 0, "Date", [DAYS[0]] * 4 + [DAYS[1]] * 4),
    "players down, side by side": beside([[DAYS[0]], *DOWN[0]], [[DAYS[1]], *DOWN[1]]),
}
TOTALS_ALONE = {
    "a bare row": [NAMES, TOTALS],
    "a labelled row": [["", *NAMES], ["Total", *TOTALS]],
    "a dated row": [["Date", *NAMES], [DAYS[0], *TOTALS]],
    "under empty rounds": [*table([[""] * 4] * 7), ["Total", *TOTALS]],
    "a list": flipped([["Player", *NAMES], ["Total", *TOTALS]]),
    "a list of scores with places": flipped(
        [["Place", 1, 3, 2, 4], ["Name", *NAMES], ["Score", *TOTALS]]
    ),
    "a ranking": flipped([["1st", "2nd", "3rd", "4th"], NAMES, TOTALS]),
    "a list with no heading": [["Rummy"], *flipped([NAMES, TOTALS])],
}
SEASONS = {
    "a date a row": [["Date", *NAMES], [DAYS[0], *TOTALS], [DAYS[1], *OTHER_TOTALS]],
    "two on one day": [["Date", *NAMES], [DAYS[0], *TOTALS], [DAYS[0], *OTHER_TOTALS]],
    "numbered, with a winner and a sum": [
        ["Game", *NAMES, "Winner"],
        [1, *TOTALS, "Ann"],
        [2, *OTHER_TOTALS, "José"],
        ["Total", 368, 419, 483, 432],
    ],
    "numbered and dated": [
        ["#", "Date", *NAMES],
        [1, DAYS[0], *TOTALS],
        [2, DAYS[1], *OTHER_TOTALS],
    ],
    "occasions": [["", *NAMES], ["Christmas 2019", *TOTALS], ["Easter 2020", *OTHER_TOTALS]],
    "years": [["", *NAMES], [1998, *TOTALS], [1999, *OTHER_TOTALS]],
    "days with no year": [["", *NAMES], ["Dec 24", *TOTALS], ["Dec 26", *OTHER_TOTALS]],
    "a date a column": flipped([["Player", *NAMES], [DAYS[0], *TOTALS], [DAYS[1], *OTHER_TOTALS]]),
    "a player a row": [
        ["Date", "Player", "Score"],
        *(
            [day, *pair]
            for day, totals in zip(DAYS, (TOTALS, OTHER_TOTALS), strict=True)
            for pair in zip(NAMES, totals, strict=True)
        ),
    ],
    "names beside scores": [
        [word for n in range(1, 5) for word in (f"Player {n}", f"Score {n}")],
        *([v for pair in zip(NAMES, t, strict=True) for v in pair] for t in (TOTALS, OTHER_TOTALS)),
    ],
}


def assert_are_both(reading):
    assert [points_of(match) for match in reading.matches] == [POINTS, OTHER_POINTS]
    assert {match.players for match in reading.matches} == {tuple(NAMES)}
    assert not reading.warnings


@pytest.mark.parametrize("layout", SEVERAL)
def test_several_matches(layout):
    assert_are_both(read(SEVERAL[layout]))


@pytest.mark.parametrize("save", [list, as_xlsx])
@pytest.mark.parametrize("layout", DATED)
def test_each_match_has_its_own_date(layout, save):
    reading = read(save(DATED[layout]))
    assert_are_both(reading)
    assert [match.played_on for match in reading.matches] == DAYS


def test_each_worksheet_is_read_and_its_name_gives_a_date_or_title():
    reading = read(as_xlsx(Rules=[["Lowest wins"]], **{"24.12.2025": ONE, "Boxing Day": TWO}))
    assert_are_both(reading)
    assert [(m.played_on, m.title) for m in reading.matches] == [
        (DAYS[0], ""),
        (None, "Boxing Day"),
    ]


def test_a_blank_row_alone_parts_two_whole_matches_with_a_warning():
    reading = read([NAMES, *POINTS, [], *OTHER_POINTS])
    assert [points_of(match) for match in reading.matches] == [POINTS, OTHER_POINTS]
    assert "A10" in reading.warnings[0]


@pytest.mark.parametrize("join", [beside, lambda a, b: [*a, [], *b], lambda a, b: a + b])
def test_matches_may_have_different_players(join):
    other = table([[0, 5, 9], [7, 0, 3]], names=["Cy", "Dee", "Eve"])
    assert [m.players for m in read(join(ONE, other)).matches] == [
        tuple(NAMES),
        ("Cy", "Dee", "Eve"),
    ]


def test_a_player_may_miss_one_match_of_several():
    rows = [*ONE, [1, 0, "", 5, 9], [2, 7, "", 0, 3]]
    assert read(rows).matches[1].players == ("Ann", "Zoë", "José")


@pytest.mark.parametrize("layout", TOTALS_ALONE)
def test_final_totals_alone(layout):
    reading = read(TOTALS_ALONE[layout])
    (match,) = reading.matches
    assert (list(match.players), list(match.totals), match.rounds) == (NAMES, TOTALS, ())
    assert "Scores were read as final totals alone." in reading.how


@pytest.mark.parametrize("layout", SEASONS)
def test_final_totals_of_several_matches(layout):
    matches = read(SEASONS[layout]).matches
    assert [(list(m.players), m.totals) for m in matches] == [
        (NAMES, tuple(TOTALS)),
        (NAMES, tuple(OTHER_TOTALS)),
    ]


@pytest.mark.parametrize("mark", ["", "-"])
def test_among_final_totals_a_blank_or_a_dash_did_not_play(mark):
    rows = [["Date", *NAMES], [DAYS[0], 148, mark, 199, 284], [DAYS[1], mark, 120, 99, 84]]
    assert [m.totals for m in read(rows).matches] == [(148, 199, 284), (120, 99, 84)]


def test_large_unlabelled_rows_with_no_zero_are_a_question():
    rows = [NAMES, TOTALS, OTHER_TOTALS]
    assert "--scores totals" in refusal(rows).message
    assert len(read(rows, scores="totals").matches) == 2
    assert len(read(rows, scores="rounds").matches[0].rounds) == 2


@pytest.mark.parametrize(
    "summary", [flipped([["Player", *NAMES], ["Total", *TOTALS]]), table(running())]
)
def test_a_summary_of_a_match_is_not_a_second_match(summary):
    assert_is_the_match(read(as_xlsx(Scores=ONE, Summary=summary)), warnings=1)


def test_an_unfinished_match_ends_at_its_last_score():
    rows = table([*POINTS[:2], [40, "", 0, ""], *[[""] * 4] * 4])
    reading = read([*rows, ["Total", 55, 35, 55, 82]])
    assert points_of(reading.matches[0]) == [*POINTS[:2], [40, None, 0, None]]
    assert "Bob has no score for round 3, in cell C4." in reading.warnings


@pytest.mark.parametrize(
    "rows", [table(POINTS[:1]), [NAMES, POINTS[0]], flipped(table(POINTS[:1], ["R1"], ""))]
)
def test_one_round_is_a_match(rows):
    assert points_of(read(rows).matches[0]) == POINTS[:1]


@pytest.mark.parametrize(
    "rows",
    [POINTS[:3] + [[0] * 4] * 4, running(POINTS[:3] + [[0] * 4] * 4), [*POINTS[:3], ["-"] * 4]],
)
def test_rounds_that_the_form_filled_in_were_not_played(rows):
    assert points_of(read(table(rows)).matches[0]) == POINTS[:3]


def test_a_missing_round_keeps_its_place():
    reading = read(ONE[:2] + ONE[3:])
    assert points_of(reading.matches[0]) == [POINTS[0], [None] * 4, *POINTS[2:]]
    assert "Round 2 is blank" in reading.warnings[0]


def test_too_many_rounds_or_players_or_a_name_twice_are_refused():
    assert refusal(table(POINTS * 5)).code == "too_many_rounds"
    crowd = table([row * 3 for row in POINTS], names=list("ABCDEFGHIJKL"))
    assert refusal(crowd).code == "too_many_players"
    twice = table(names=["Ann", "Bob", " ANN", "Cy"])
    assert refusal(twice).code == refusal(flipped(twice)).code == "duplicate_name"

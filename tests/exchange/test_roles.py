"""Saying what the columns and rows are, and guesses that the numbers must bear out."""

import io
import random
from datetime import date

import openpyxl
import pytest

from referee.exchange.pad import ReadChoices
from referee.exchange.spreadsheets.preview import Preview
from referee.exchange.spreadsheets.reading import read_pad
from tests.benchmarks.running_totals import BONUSES, outcome
from tests.exchange.pads import (
    CONTRACTS,
    NAMES,
    OTHER_POINTS,
    POINTS,
    TOTALS,
    as_csv,
    as_xlsx,
    assert_is_the_match,
    flipped,
    read,
    refusal,
    table,
    with_column,
)
from tests.exchange.test_layouts import ACROSS, SIDEWAYS
from tests.exchange.test_matches import DATED, SEASONS, SEVERAL, TOTALS_ALONE
from tests.exchange.test_samples import SAMPLES

LAYOUTS = {
    f"{group}: {name}": rows
    for group, kind in enumerate((ACROSS, SIDEWAYS, SEVERAL, DATED, TOTALS_ALONE, SEASONS))
    for name, rows in kind.items()
    if name not in ("one each way", "side by side and not level")  # one row of roles can't do
}
LOG = [["Date", "Game", "Player", "Score"]] + [
    [day, "Liverpool", name, total + shift]
    for day, shift in (("2025-03-14", 0), ("2025-03-21", 7))
    for name, total in zip(NAMES, TOTALS, strict=True)
]


def columns(roles):
    return {"": tuple(roles.split(","))}


def results(reading):
    return [dict(zip(m.players, m.final_totals, strict=True)) for m in reading.matches]


def test_giving_the_roles_that_were_guessed_reads_the_same_matches():
    def scores(reading):
        return [(m.players, m.final_totals, len(m.rounds), m.played_on) for m in reading.matches]

    for name, rows in LAYOUTS.items():
        guessed = read_pad(as_csv(rows), "a.csv", ReadChoices(), preview := Preview())
        assert scores(read(rows, columns={"": preview[""].columns})) == scores(guessed), name


def test_the_preview_marks_roles_and_each_matchs_rows_even_after_a_refusal():
    rows = [["At home"], *table(), ["Total", *TOTALS], *table(OTHER_POINTS)[1:3]]
    read_pad(as_csv(rows), "a.csv", None, preview := Preview())
    sheet = preview[""]
    assert (sheet.columns, sheet.headings, sheet.totals) == (("round", *["player"] * 4), {2}, {10})
    assert sheet.matches == {row: [1 + (row > 10)] for row in range(3, 13)}
    with pytest.raises(ValueError, match="4O"):
        read_pad(b"Round,Ann,Bob\n1,0,4O\n2,5,0\n", "a.csv", None, preview := Preview())
    assert preview[""].columns == ("round", "player", "player")


@pytest.mark.parametrize(
    ("content", "roles", "expected"),
    [
        ("Ann,Bob,Kitty\n0,5,40\n7,0,15\n", "player,player,skip", [{"Ann": 7, "Bob": 5}]),
        ("Total,Date\n0,5\n7,0\n", "player,player", [{"Total": 7, "Date": 5}]),
        ("Round,21,20\n1,0,5\n2,7,0\n", "round,player,player", [{"21": 7, "20": 5}]),
        ("Date,21,20\n2024-03-14,148,220\n", "date,player,player", [{"21": 148, "20": 220}]),
        (",1,2\n21,0,5\n20,7,0\n", "name,score,score", [{"21": 5, "20": 7}]),
        (
            "Ann,148\nBob,220\nName,Score\nCy,48\nDi,120\n",
            "name,score",
            [{"Ann": 148, "Bob": 220}, {"Cy": 48, "Di": 120}],
        ),
        ("Ann,71,148\nBob,9,220\n", "name,skip,score", [{"Ann": 148, "Bob": 220}]),
        ("Wer,Augen\nAnn,148\nBob,220\n", "name,score", [{"Ann": 148, "Bob": 220}]),
        ("a,Ann,0\na,Bob,5\nb,Ann,7\nb,Bob,0\n", "round,name,score", [{"Ann": 7, "Bob": 5}]),
        ("Name,won,lost\nAnn,0,7\nBob,5,0\n", "name,score,score", [{"Ann": 7, "Bob": 5}]),
        (
            (SAMPLES / "hard" / "no-names.csv").read_bytes(),
            "match,score,skip,name,skip,skip",
            [{"21": 120, "20": 85, "15": 140, "33": 95}, {"21": 60, "20": 175, "15": 90}],
        ),
    ],
)
def test_roles_that_are_given_turn_guessing_off(content, roles, expected):
    assert results(read(content, columns=columns(roles))) == expected


@pytest.mark.parametrize(
    ("roles", "mentions"),
    [
        ("round,player,player", "5 columns"),
        ("round,player,player,player,player,player", "5 columns"),
        ("round,player,skip,skip,skip", "two or more players"),
        ("name,player,player,score,score", "no table"),
    ],
)
def test_roles_that_do_not_fit_are_refused(roles, mentions):
    assert mentions in refusal(table(), columns=columns(roles)).message


def test_roles_leave_a_worksheet_with_no_scores_alone():
    book = as_xlsx(Rules=[["Lowest wins"]], Scores=table())
    assert_is_the_match(read(book, columns=columns("round,player,player,player,player")))


def test_a_row_of_scores_is_never_taken_for_the_names():
    assert refusal(POINTS, columns=columns("player,player,player,player")).code == "no_scores"


@pytest.mark.parametrize(
    ("rows", "marks", "lengths"),
    [
        (table(), {5: "start"}, [3, 4]),
        ([NAMES, *POINTS], {5: "start", 8: "skip"}, [3, 3]),
        (table() + table()[1:], {9: "join"}, [14]),
        (table(), {8: "totals"}, [6]),
        ([[11, 12], [0, 5], [7, 0]], {1: "headings"}, [2]),
        (LOG, {4: "start"}, [0, 0, 0]),
    ],
)
def test_rows_can_be_said_to_start_join_or_be_no_part_of_a_match(rows, marks, lengths):
    assert [len(match.rounds) for match in read(rows, rows={"": marks}).matches] == lengths


@pytest.mark.parametrize("turn", [list, flipped])
@pytest.mark.parametrize(
    "headings",
    [["Wins", "Losses"], ["Played", "Won", "Points"], ["Games", "Total"], ["Won", "Lost", "Drawn"]],
)
def test_a_tally_is_no_match(headings, turn):
    counts = [[31, 0, 240], [0, 25, 180], [44, 50, 0]]
    rows = [[name, *row[: len(headings)]] for name, row in zip(NAMES, counts, strict=False)]
    assert "counts" in refusal(turn([["Name", *headings], *rows])).message


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("Id", [3, 9, 27, 28, 90, 91, 400]),
        ("rowId", range(41, 48)),
        ("Entry", range(41, 48)),
        ("Lfd", [101, 102, 105, 106, 107, 111, 112]),
        ("Season", [2024] * 7),
    ],
)
def test_numbers_that_only_count_the_rows_are_no_player(heading, numbers):
    reading = read(with_column([NAMES, *POINTS], 0, heading, numbers))
    assert results(reading) == [dict(zip(NAMES, TOTALS, strict=True))]


def test_ones_and_zeros_are_wins_and_losses():
    assert "counts" in refusal("Game,Ann,Bob\n1,1,0\n2,0,1\n3,0,1\n").message


def test_a_log_may_number_its_rows():
    assert results(read(with_column(LOG, 0, "#", range(1, 9)))) == results(read(LOG))


def test_rows_that_stop_naming_their_session_start_a_match():
    reading = read(with_column([NAMES, *POINTS], 0, "Session", [1, 1, 2, 2]))
    assert [len(match.rounds) for match in reading.matches] == [2, 2, 3]


def test_a_trophy_stays_with_its_name_between_spaces():
    assert results(read("Mum 🏆 Dad\n0 5\n7 0\n")) == [{"Mum 🏆": 7, "Dad": 5}]


def test_row_numbers_do_not_join_several_nights():
    days = [f"2024-03-{day}" for day in (14, 14, 21, 21, 28, 28, 28)]
    reading = read(with_column(table(corner="#"), 1, "Date", days))
    assert [len(match.rounds) for match in reading.matches] == [2, 2, 3]


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize("at", [0, 1, 3, 8])
@pytest.mark.parametrize(
    "remark",
    [
        "# Bob: redeal",
        "# Bob, Ann, Cy, Di",
        "// Bob dealt, twice over",
        "# redeal in round 2",
        "Bob had a redeal",
    ],
)
def test_a_remark_is_neither_names_nor_a_new_match(remark, at, separator):
    lines = as_csv([NAMES, *POINTS], separator).decode().splitlines()
    assert_is_the_match(read("\n".join([*lines[:at], remark, *lines[at:]])))


@pytest.mark.parametrize("mark", ["{} (D)", "{}*", "D {}", "{} [dealer]", "(d){}"])
def test_a_dealers_mark_beside_a_score_is_passed_over(mark):
    marked = [
        [mark.format(v) if s == n % 4 else v for s, v in enumerate(r)] for n, r in enumerate(POINTS)
    ]
    assert_is_the_match(read(table(marked)))


def test_rounds_that_nobody_went_out_of_may_be_another_games():
    points = [[value or 45 for value in row] for row in POINTS]
    assert "highest" in refusal([NAMES, *points]).message
    assert "highest" in read(table(points)).warnings[0]
    assert "highest" in read([[*NAMES, "Winner"], [*TOTALS, NAMES[3]]]).warnings[0]
    assert "highest" in read([["Highest score wins"], NAMES, TOTALS]).warnings[0]


@pytest.mark.parametrize("spelling", ["liverpool ", "LIVERPOOL RUMMY", "Liverpol"])
def test_a_games_spelling_does_not_part_a_match(spelling):
    rows = [list(row) for row in LOG]
    rows[3][1] = rows[4][1] = spelling
    assert results(read(rows)) == results(read(LOG))


def test_a_log_may_be_sorted_by_player_and_end_with_its_total():
    assert results(read([LOG[0], *sorted(LOG[1:], key=lambda row: row[2])])) == results(read(LOG))
    assert results(read([*LOG, ["Total", "", "", 1730]])) == results(read(LOG))


@pytest.mark.parametrize("row", [1, 2, 5, 8])
def test_a_blank_score_in_a_log_is_refused_by_its_cell(row):
    rows = [[*each[:3], ""] if at == row else each for at, each in enumerate(LOG)]
    assert f"Cell D{row + 1} is blank" in refusal(rows).message


@pytest.mark.parametrize("seat", [0, 1, 2])
@pytest.mark.parametrize("scores", [[0, 5, 10, 0, 15, 5, 0], [15, 5, 10, 20, 5, 5, 10]])
def test_ronda_plays_beside_contracts_under_a_blank_corner(seat, scores):
    others = [
        [9 * (n % 2 or not mine), 30 * (not n % 2 or not mine)] for n, mine in enumerate(scores)
    ]
    rows = with_column(table(others, CONTRACTS, "", NAMES[:2]), seat + 1, "Ronda", scores)
    assert results(read(rows))[0]["Ronda"] == sum(scores)


@pytest.mark.parametrize(
    ("line", "separator"),
    [
        ("Christmas at the lake", " "),
        ("Christmas Lake Night", " "),
        ("Christmas, at the lake", ","),
    ],
)
def test_a_title_is_kept_whole(line, separator):
    assert read(line.encode() + b"\n" + as_csv(table(), separator)).matches[0].title == line


@pytest.mark.parametrize(
    "rows",
    [
        [["25 Dec"], *table()],
        [["Date", *NAMES], ["Dec 25", *TOTALS]],
        [["Date", "25/12"], *table()],
    ],
)
def test_a_day_takes_its_year_from_the_worksheet(rows):
    assert read(as_xlsx(**{"2019": rows})).matches[0].played_on == date(2019, 12, 25)


@pytest.mark.parametrize(
    ("title", "days", "years", "warnings"),
    [
        ("Winter league 2023/24", ["12 Nov", "14 Jan"], [2023, 2024], 0),
        ("2023-2024", ["11 Feb", "10 Dec"], [2024, 2023], 0),
        ("2023/24", ["6 May", "12 Nov", "14 Jan"], [2024, 2023, 2024], 1),
        ("2023", ["14 Dec", "9 Nov", "3 Feb"], [2023, 2023, 2023], 0),
        ("Christmas 2023", ["26 Dec", "1 Jan", "2 Apr"], [2023, 2024, 2024], 1),
        ("2023", ["9 Apr", "25 Dec"], [2023, 2023], 0),
        ("2023", ["25 Dec", "9 Apr"], [2023, 2023], 0),
    ],
)
def test_days_with_no_year_run_on_past_new_year(title, days, years, warnings):
    rows = [[day, *TOTALS[at:], *TOTALS[:at]] for at, day in enumerate(days)]
    reading = read([[title], ["Date", *NAMES], *rows])
    assert [match.played_on.year for match in reading.matches] == years
    assert len(reading.warnings) == warnings


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    ("headings", "days"),
    [
        ("Year,Date", ["2023,14 Sep", "2023,3 Oct"]),
        ("Date,Year", ["14/9,2023", "3/10,2023"]),
        ("Year,Date", ["2023,14/09/2023", "2023,03/10/2023"]),
        ("Date,Year", ["2023-09-14,2023", "2023-10-03,2023"]),
        ("Date,Day,Year", ["14 Sep,1,2023", "3 Oct,2,2023"]),
        ("Year,Month,Day", ["2023,9,14", "2023,10,3"]),
        ("Day,Month,Year", ["14,September,2023", "3,October,2023"]),
    ],
)
def test_a_date_may_be_spread_over_columns(headings, days, log):
    scores = [["Ann,148", "Bob,220"], ["Cy,201", "Di,99"]] if log else [["148,220"], ["201,99"]]
    rows = [f"{day},{row}" for day, match in zip(days, scores, strict=True) for row in match]
    reading = read("\n".join([f"{headings},{'Name,Score' if log else 'Ann,Bob'}", *rows]))
    assert [match.played_on for match in reading.matches] == [date(2023, 9, 14), date(2023, 10, 3)]
    assert reading.warnings == ()


def test_a_height_on_the_last_row_does_not_make_a_workbook_large():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(A=table(), B=[], C=[])))
    for sheet in book:
        sheet.row_dimensions[1048576].height = 20
    book.save(file := io.BytesIO())
    assert_is_the_match(read(file.getvalue()))


def test_a_backup_points_to_backups():
    assert "Backups" in refusal(b"SQLite format 3\0" + bytes(100)).message


@pytest.mark.parametrize("kind", BONUSES)
def test_running_totals_with_bonuses_are_not_misread_in_silence(kind):
    rng = random.Random(2)
    outcomes = [outcome(rng, BONUSES[kind], running=True)[0] for _ in range(40)]
    assert "wrong, in silence" not in outcomes
    assert outcomes.count("right") >= 28


def test_a_player_marked_absent_in_a_log_is_left_out_with_a_warning():
    reading = read([LOG[0], [*LOG[1][:3], "n/a"], *LOG[2:]])
    assert list(reading.matches[0].players) == NAMES[1:]
    assert "Cell D2" in reading.warnings[0]

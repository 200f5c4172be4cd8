"""Reading cells, telling points from running totals, and checking totals."""

import io
import zipfile

import pytest

from referee.errors import RefereeError
from tests.exchange.pads import (
    NAMES,
    POINTS,
    TOTALS,
    as_csv,
    as_xlsx,
    assert_is_the_match,
    flipped,
    points_of,
    read,
    refusal,
    running,
    table,
)

RISING = [[5, 10, 20], [15, 30, 25], [40, 35, 60]]


def with_cell(row, column, text, rows=None):
    rows = [list(line) for line in rows or table()]
    rows[row][column] = text
    return rows


def zeros_as(mark, points=POINTS):
    return table([[value or mark for value in row] for row in points])


def with_saved_results(data, result):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v></v>", b"<v />")
            new.writestr(name, part.replace(b"<v />", b"<v>%d</v>" % result))
    return file.getvalue()


@pytest.mark.parametrize("mark", ["-", "–", "—", "−", "--", "－", " - ", "out", "X", "nil", ""])
def test_the_player_who_went_out_may_have_a_mark_for_zero(mark):
    assert_is_the_match(read(zeros_as(mark)))


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    "typed",
    [
        "35.0",
        "35,0",
        "35.00",
        "20+15",
        "10 + 10 + 15",
        "=20+15",
        "=40-5",
        "20+15=35",
        "+35",
        "３５",
        " 35\u00a0",
        "35 pts",
        "3.5E+01",
        "'35",
        "=SUM(20,15)",
        35.0,
    ],
)
def test_a_score_may_be_typed_in_many_ways(typed, save):
    assert_is_the_match(read(save(with_cell(1, 2, typed))))


def test_a_negative_cell_is_a_bonus():
    assert read(with_cell(1, 1, "−25")).matches[0].rounds[0].points == (-25, 35, 8, 62)


@pytest.mark.parametrize("turn", [list, flipped])
@pytest.mark.parametrize("row", [1, 3, 7])
@pytest.mark.parametrize(
    "typed",
    ["4O", "lots", "?", "12.5", "#REF!", "NaN", "inf", "10+", "5.000", "10000", "1e99", "10+5=20"],
)
def test_an_unreadable_cell_is_refused_by_name(typed, row, turn):
    error = refusal(turn(with_cell(row, 2, typed)))
    place = f"C{row + 1}" if turn is list else f"{'ABCDEFGH'[row]}3"
    assert f"Cell {place} holds “{typed}”" in error.message


@pytest.mark.parametrize(
    "rows",
    [
        "Round,Ann,Bob,Cy\n1,0,lots,5\n",
        "Round,Ann,Bob\n1,0,lots\n2,5,0\n",
        "Round,Ann,Bob,Cy\n1,0,lots,5\n2,5,many,0\n3,0,more,7\n",
        "Round,Ann,Bob\n1,0,5\n2,lots,more\n3,7,0\n",
        "Ann,Bob,Cy\n0,5,9\n4,lots,0\n",
        "Ann,Bob,Cy\n0,5,9\n4,7,0\nlots,more,many\n",
        "Round,Ann,Bob,Total\n1,0,lots,5\n2,7,0,7\n",
        "Round,Ann,,Bob,\n1,0,0,5,5\n2,lots,7,0,5\n3,0,7,9,14\n4,5,12,0,14\n",
        "Ann,Bob,Cy\n148,lots,199\n",
        "Player,Total\nAnn,148\nBob,lots\nCy,199\n",
    ],
)
def test_words_never_hide_a_players_column_or_a_round(rows):
    assert "“lots”" in refusal(rows).message


def test_a_last_column_of_words_in_a_short_table_is_a_warning():
    (warning,) = read("Round,Ann,Bob,Cy\n1,0,75,lots\n2,5,0,many\n").warnings
    assert "“Cy”" in warning


def test_a_first_row_of_words_over_a_bare_list_is_a_warning():
    (warning,) = read("Ann,lots\nBob,220\nCy,199\n").warnings
    assert "“Ann”" in warning


def test_a_refusal_names_the_worksheet():
    data = as_xlsx(May=table(), June=with_cell(3, 2, "4O"))
    assert "C4 of “June”" in refusal(data).message


@pytest.mark.parametrize("label", ["Total", ""])
def test_a_total_that_disagrees_is_a_warning_naming_the_player(label):
    reading = read([*table(), [label, 148, 230, 199, 284]])
    assert_is_the_match(reading, warnings=1)
    assert reading.warnings[0].startswith("Bob's total in cell C9 is 230")


def test_a_saved_result_serves_for_a_formula_that_does_more_than_add():
    data = as_xlsx(with_cell(1, 2, "=7*5"))
    assert "a formula with no result" in refusal(data).message
    assert_is_the_match(read(with_saved_results(data, 35)))


def test_a_sum_is_worked_out_whatever_was_saved_for_it():
    data = as_xlsx([*table(), ["Total", *(f"=SUM({c}2:{c}8)" for c in "BCDE")]])
    assert_is_the_match(read(with_saved_results(data, 0)))


def test_a_formula_that_refers_to_itself_is_refused():
    assert "C2" in refusal(with_cell(1, 2, "=C2+1")).message


def test_a_penalty_row_counts_in_the_round_before_it():
    reading = read([*table(), ["Penalty", "", 25, "", ""], ["Total", 148, 245, 199, 284]])
    assert reading.matches[0].final_totals == (148, 245, 199, 284)
    assert len(reading.warnings) == 1


@pytest.mark.parametrize(
    "rows",
    [
        table(running()),
        [NAMES, *running()],
        [*table(running()), ["Total", *TOTALS]],
        [*table(running()), ["", *TOTALS]],
        table(
            [
                POINTS[0],
                *(
                    [f"={c}{n}+{v}" for c, v in zip("BCDE", row, strict=True)]
                    for n, row in enumerate(POINTS[1:], 2)
                ),
            ]
        ),
    ],
)
def test_running_totals_are_told_by_the_total_that_stands_still(rows):
    reading = read(rows)
    assert_is_the_match(reading)
    assert "Scores were read as running totals." in reading.how


def test_points_are_said_to_be_points():
    assert read(table()).how == ("Scores were read as each round's points.",)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bonuses", [[-10] * 7, [0, -25, 0, -25, -25, 0, 0], [-25, -50, -10] * 3])
def test_bonuses_for_going_out_never_disguise_running_totals(players, bonuses):
    points = [
        [bonus if seat == number % players else row[seat] or 30 for seat in range(players)]
        for number, (row, bonus) in enumerate(zip(POINTS, bonuses, strict=False))
    ]
    for lines, kind in ((points, "rounds"), (running(points), "running")):
        rows = table(lines, names=NAMES[:players])
        try:
            reading = read(rows)
        except RefereeError:
            assert refusal(rows).code == "ambiguous_sheet"
            reading = read(rows, scores=kind)
        assert points_of(reading.matches[0]) == points


def test_a_running_total_may_pass_through_zero():
    points = [[-10, 20, 45], [10, -10, 5], [35, -10, 60], [40, 25, -10], [-10, 30, 15]]
    assert points_of(read(table(running(points), names=NAMES[:3])).matches[0]) == points


def test_a_running_total_that_falls_is_a_bonus_and_a_warning():
    points = [list(row) for row in POINTS]
    points[4][0] = -25
    reading = read(table(running(points)))
    assert points_of(reading.matches[0]) == points
    assert "Ann's running total falls by 25" in reading.warnings[0]


def test_a_sheet_that_reads_both_ways_is_a_question():
    rows = table(RISING, names=NAMES[:3])
    error = refusal(rows)
    assert (error.code, error.details["choice"]) == ("ambiguous_sheet", "scores")
    assert "B2 to D4" in error.message
    assert "--scores rounds or --scores running" in error.message
    assert "--" not in error.details["question"]
    assert [value for value, _ in error.details["options"]] == ["rounds", "running"]
    assert read(rows, scores="rounds").matches[0].final_totals == (60, 75, 105)
    assert read(rows, scores="running").matches[0].final_totals == (40, 35, 60)


def test_one_player_going_out_every_round_reads_both_ways():
    assert refusal("Round,Ann,Bob,Cy\n1,0,10,20\n2,0,25,45\n3,0,30,50\n").code == "ambiguous_sheet"


@pytest.mark.parametrize("totals", [(60, 75, 105), (40, 35, 60)])
def test_a_totals_row_settles_it(totals):
    reading = read([*table(RISING, names=NAMES[:3]), ["Total", *totals]])
    assert reading.matches[0].final_totals == totals


def test_the_other_matches_in_the_file_settle_it():
    reading = read([*table(running()), [], *table(RISING, names=NAMES[:3])])
    assert reading.matches[1].final_totals == (40, 35, 60)

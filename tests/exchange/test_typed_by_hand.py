"""Small files as people type them: each is read rightly, warned of or refused."""

from datetime import date, timedelta

import pytest

from tests.exchange.pads import flipped, read, refusal

PAD = [{"Orla": 35, "Pim": 60, "Quin": 70}]
NIGHTS = [{"Orla": 15, "Pim": 25, "Quin": 70}, {"Orla": 20, "Pim": 45, "Quin": 45}]
HANDS = ["0,25,40", "15,0,30", "20,35,0", "0,10,45"]
DAYS = ["2024-03-01", "2024-03-01", "2024-03-08", "2024-03-08"]
LOGGED = [{"Ann": 120, "Bob": 228, "Cy": 176, "Di": 90}]
TWO_TABLES = [{"Ann": 120, "Bob": 228}, {"Cy": 176, "Di": 90}]
TWO_TOTALS = [{"Ann": 148, "Bob": 220}, {"Ann": 201, "Bob": 99}]


def text(lines):
    return lines.replace(" / ", "\n")


def results(lines):
    return [dict(zip(m.players, m.final_totals, strict=True)) for m in read(text(lines)).matches]


def hands(header, *columns):
    return " / ".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def log(heading, first, second, foot=""):
    about = [first, first, second, second]
    return hands(f"{heading},Player,Score", about, LOGGED[0], LOGGED[0].values()) + f" / {foot}"


@pytest.mark.parametrize(
    "lines",
    [
        "Spieler;Gewonnen;Verloren / Anna;29;3 / Bernd;0;21 / Carl;24;0",
        "Name,win,lose / Ann,29,0 / Bob,0,21 / Cy,5,25",
        "Wins so far / Ann,32 / Bob,25 / Cy,41",
        "Year,Ann wins,Bob wins / 2021,24,31 / 2022,28,22",
        "play,score,personRef / aa-x,120,21 / bb-y,85,20",
        "Date,Location,Score / 2025-03-14,Home,120 / 2025-03-14,Lake,228",
    ],
)
def test_counts_and_scores_with_no_names_are_refused(lines):
    assert refusal(text(lines)).code == "no_scores"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (",Ann,Bob / Xmas 2019,148,220 / Easter 2020,201,99 / Average,175,160", TWO_TOTALS),
        ("Date,Ann,Bob / 2024-03-01,148,220 / 2024-03-08,201,99 / Games won,1,1", TWO_TOTALS),
        ("Date,Ann,Bob,,Card,Points / 2024-03-01,148,220,,Joker,25 / ,,,,Ace,15", TWO_TOTALS[:1]),
        ("Orla,Pim,Quin,Notes / 0,25,40,Orla won / 15,0,30,Pim won / 20,35,0,Quin won", PAD),
        ("Orla Pim Quin / 0 (D) 25 40 / -- Pim redeal / 15 0 (D) 30 / # 8pm break / 20 35 0", PAD),
        ("Orla,Pim,Quin / 0,25 - dealer,40 🃏 / 15 (2 buys),0,30^ / 20 (dlr),35,0 (out!)", PAD),
        (",Ann,Bob / Total,148,220 / Total,201,99", TWO_TOTALS),
        (",Ann,Bob / ,0,25 / ,0,15 / Yht,0,40", [{"Ann": 0, "Bob": 40}]),
        (
            ",Ann,,Bob / Hand,Total,Score,Total,Score / 1,0,0,5,5 / 2,7,7,5,0",
            [{"Ann": 7, "Bob": 5}],
        ),
        (",Ann,Bob / 1,0,25 / 2,0,15 / Final,0,40", [{"Ann": 0, "Bob": 40}]),
        (hands("Lfd,Date,Orla,Pim,Quin", [44, 43, 42, 41], DAYS, HANDS), NIGHTS),
        (hands("Date,Orla,Pim,Quin,Serial", DAYS, HANDS, range(41, 45)), NIGHTS),
        (hands("Game ID,Date,Orla,Pim,Quin", range(41, 45), DAYS, HANDS), NIGHTS),
        (hands("Hand ID,Date,Orla,Pim,Quin", range(41, 45), DAYS, HANDS), NIGHTS),
        (hands("Night,Orla,Pim,Quin", [17, 17, 18, 18], HANDS), NIGHTS),
        (hands("Game,Orla,Pim,Quin", ["", "", 2, 2], HANDS), NIGHTS),
        (
            hands("Date,Orla,Pim,Quin", ["2024-03-01 23:40", *["2024-03-02 00:10"] * 2], HANDS[:3]),
            PAD,
        ),
        (
            "#,Date,Ann,Bob / 1,2024-03-01,148,220 / 2,2024-03-08,201,99 / Avg,,174.5,159.5",
            TWO_TOTALS,
        ),
        (
            "Id,Date,Ann,Bob / 71,2024-03-01,148,220 / 72,2024-03-08,201,99 / Best,,148,99",
            TWO_TOTALS,
        ),
        ("Date,Ann,Bob / 2024-03-01,148,220 / 2024-03-08,201,99 / ,349,319", TWO_TOTALS),
        ("Date,Ann,Bob,Winning score / 2024-03-01,148,220,148", TWO_TOTALS[:1]),
        ("Ann,PT / 0,25 / 15,0 / 60,0", [{"Ann": 75, "PT": 25}]),
        (",Ann,Tot,Dealer / 1,0,25,Ann / 2,15,0,Tot / 3,60,0,Ann", [{"Ann": 75, "Tot": 25}]),
        (
            ",Ann,Bob / Total,148,220 /  / ,Ronda,June / 1,0,99 / 2,201,0",
            [TWO_TOTALS[0], {"Ronda": 201, "June": 99}],
        ),
        (
            "#,Player,Round,Points / 1,Ann,1,0 / 2,Bob,1,25 / 3,Ann,2,75 / 4,Bob,2,0",
            [{"Ann": 75, "Bob": 25}],
        ),
        ("Date,Ann,Bob,Low score / 2024-03-01,148,220,148", TWO_TOTALS[:1]),
        ("Player,2024-03-01,2024-03-08,Games / Ann,148,201,2 / Bob,220,99,2 / Cy,,,0", TWO_TOTALS),
        ("Day,P1,P1 score,P2,P2 score / 2024-03-01,Ann,148,Bob,220", TWO_TOTALS[:1]),
        ("Day,Player1,Score1,Player2,Score2 / 2024-03-01,Ann,148,Bob,220", TWO_TOTALS[:1]),
        ("Game,Ann,Bob / 1,148,99 / 2,148,220", [{"Ann": 148, "Bob": 99}, TWO_TOTALS[0]]),
        (hands("Hand,Orla,Pim,Quin", [33, 34, 44], HANDS[:3]), PAD),
        ("Contract,Ann,Bob / 2S,0,25 / SR,75,0 / Halfway,75,25 / 2R,0,5", [{"Ann": 75, "Bob": 30}]),
        (",I,II,III,IV,V,VI / Ann,5,0,0,15,15,0 / Bob,0,35,9,0,0,8", [{"Ann": 35, "Bob": 52}]),
        (",Ann,Bob / 1,0,25 / 2,35,0 / Extra,35,0 / 3,0,5", [{"Ann": 70, "Bob": 30}]),
        (
            "Hand,Name,This hand,So far / 1,Al,0,0 / 1,Bea,35,35 / 2,Al,45,45 / 2,Bea,0,35",
            [{"Al": 45, "Bea": 35}],
        ),
        (
            "Table,Player,Score / 1,Ann,148 / 1,Bob,220 / 2,Cy,176 / 2,Di,90",
            [TWO_TOTALS[0], {"Cy": 176, "Di": 90}],
        ),
        (
            "Ann,0,35,60 / Bob,25,0,0 /  / Saturday / Cy,0,30,0 / Di,45,0,15",
            [{"Ann": 95, "Bob": 25}, {"Cy": 30, "Di": 60}],
        ),
        ("Player 1,Player 2,Score 1,Score 2 / Ann,Bob,148,220 / Bob,Ann,99,201", TWO_TOTALS),
        ("Date,Ann,Bob,Ann wins,Bob wins / 2024-03-01,148,220,1,0", TWO_TOTALS[:1]),
        ("Where,Ann,Bob / Lake,148,220 / Cruise,201,99 / Last year avg,240,255", TWO_TOTALS),
        (
            "Date,Name,Score,Name,Score / 2024-03-01,Ann,148,Bob,220 / 2024-03-08,Bob,99,Ann,201",
            TWO_TOTALS,
        ),
        (",Ann,Bob / SS,10,x / SR,x,15 / RR,55,x / SSS,20,x", [{"Ann": 85, "Bob": 15}]),
        ("Ronda,Bob / out,15 / 54,out / out,22 / 6,out", [{"Ronda": 60, "Bob": 37}]),
        (hands("#,Round,Orla,Pim,Quin", range(1, 5), ["R1", "R2"] * 2, HANDS), NIGHTS),
        ("Name,1,2,3,4,5 / Ronda,,,63,37,18 / Bob,35,28,,,", [{"Ronda": 118, "Bob": 63}]),
        (
            "Round,Ann,Bob,Cy,Di / 1,25,5,25,0 / 2,60,0,60,15 / Total,85,5,85,15",
            [{"Ann": 85, "Bob": 5, "Cy": 85, "Di": 15}],
        ),
        ("Ann,Bob,Cy / 0,5,33 / 18,0,34 / 0,9,44", [{"Ann": 18, "Bob": 14, "Cy": 111}]),
        (
            "P1,P1 score,P2,P2 score,P3,P3 score / Ann,148,Bob,220,RD,99 / Bob,90,Ann,201,RD,130",
            [{"Ann": 148, "Bob": 220, "RD": 99}, {"Ann": 201, "Bob": 90, "RD": 130}],
        ),
        (
            "Name,R1,R2,,Name,R1,R2 / Ann,0,48,,Ronda,0,21 / Bob,70,0,,Cy,99,0",
            [{"Ann": 48, "Bob": 70}, {"Ronda": 21, "Cy": 99}],
        ),
        (hands("#,Contract,Orla,Pim,Quin", range(1, 5), ["2 sets", "2 runs"] * 2, HANDS), NIGHTS),
        (
            "Game 1,R1,R2 / Pim,75,0 / Ronda,0,55 /  / Game 2,R1,R2 / Pim,0,90 / Ronda,80,0",
            [{"Pim": 75, "Ronda": 55}, {"Pim": 90, "Ronda": 80}],
        ),
        (
            "Contract,Win,Bob / 2S,0,75 / 2R,5,0 /  / Contract,Win,Cy / 2S,90,0 / 2R,0,15",
            [{"Win": 5, "Bob": 75}, {"Win": 90, "Cy": 15}],
        ),
        (
            "Ann,Bob,Cy,Di / 0,28,69,3 / 22,81,108,3 / 27,134,143,3",
            [{"Ann": 27, "Bob": 134, "Cy": 143, "Di": 3}],
        ),
        (
            "Round,JB,MK,RD,PT,,Round,JB,MK / 1,75,30,0,25,,1,0,90 / 2,0,5,85,20,,2,65,0",
            [{"JB": 75, "MK": 35, "RD": 85, "PT": 45}, {"JB": 65, "MK": 90}],
        ),
        (
            "Name,Score,Total / Ann,0,0 / Bob,25,25 / Ann,40,40 / Bob,0,25 / Ann,15,55 / Bob,0,25",
            [{"Ann": 55, "Bob": 25}],
        ),
        (
            "Date,Host,Ann,Bob,Rounds / 2024-03-01,Ann,148,220,7 / 2024-03-08,Bob,201,99,7",
            TWO_TOTALS,
        ),
        ("Your name,Your final score / Ann,148 / Bob,220", TWO_TOTALS[:1]),
        (log("Group", "A", "B"), TWO_TABLES),
        (log("Room", "Kitchen", "Lounge"), TWO_TABLES),
        (log("Game", "Kalooki", "Kaluki"), LOGGED),
        (log("Location", "Gran's", "grans"), LOGGED),
        (log("Date", "3/14/2025", "14 March 2025"), LOGGED),
        (log("Date", DAYS[0], DAYS[0], ",All,614"), LOGGED),
        (log("Date", DAYS[0], DAYS[0], ",Ann total,120 / ,Bob total,228"), LOGGED),
        (log("Date", DAYS[0], DAYS[0], "Summe,4,614"), LOGGED),
        (log("Date", DAYS[0], DAYS[0], "Dealer order,Ann,Bob"), LOGGED),
    ],
)
def test_what_stands_beside_the_scores_does_not_change_them(lines, expected):
    assert results(lines) == expected


@pytest.mark.parametrize(
    ("lines", "mentions"),
    [
        (
            "Name,R1,R2,R3,R4 / Ann,0,35,20,0 / Bob,45,0,0,15 / Cy,0,60,15,0",
            "played the same match",
        ),
        (log("Floor", "Upstairs", "Downstairs"), "“Floor” was not read"),
        ("Date,Winner,Score / 2024-03-01,Ann,180 / 2024-03-01,Bob,195", "only winners"),
        (
            "Date,Name,Surname,Score / 2024-03-01,Jo,Fox,148 / 2024-03-01,Al,Fox,220"
            " / 2024-03-08,Jo,Kim,201 / 2024-03-08,Al,Fox,99",
            "two people are one player",
        ),
        (
            "Date,Ann,Bob,Cy / 2024-03-01,245,310,180 / 2024-03-08,545,505,440"
            " / 2024-03-15,695,925,715",
            "may add up a season",
        ),
        ("Player,Score,Place / Ann,515,1 / Bob,340,2", "highest"),
        ("Player,Score,Winner / Ann,515,yes / Bob,340,no", "highest"),
        (",Ann,Bob / Total,515,340 / Place,1,2", "highest"),
        ("Rummy 500 / Player,Score / Ann,515 / Bob,340", "highest"),
        ("Ann,Bob,Cy / 80,50,25 / 40,95,15 / 10,60,35 / 130,205,75", "highest"),
        ("Ann,Bob,Cy / 80,50,-25 / 40,95,-15 / 10,-60,35 / -20,45,85", "highest"),
        (hands("Orla,Pim,Quin,Temp", HANDS, [71, 70, 68, 69]), "“Temp”"),
        (log("Date", DAYS[0], DAYS[0], ",Us lot,614"), "Us lot"),
        (log("Date", DAYS[0], DAYS[0], ",Eve,-"), "Cell C6"),
        (log("Date", DAYS[0], DAYS[0], "2024-03-08,Ann, / 2024-03-08,Bob,"), "Cell C6"),
        (",Ann,Bob / 1,0,35 / 2,20,0 / 1,0,15 / 2,45,0 / Total,65,50", "further totals"),
        ("orla pim quin / 0 25 40 / pim dealt twice / 15 0 30 / 20 35 0", "A4 to C4"),
        ("Round,Ann,Bob / 1,0,25 / 2,25,0 / 3,50,0", "running totals"),
        ("Ann,Bob,Cy,Di / 10,15,-10,10 / 50,15,0,40 / 35,-10,30,45", "running totals"),
        ("Ann,Bob / 0,25 / 0,-10 / 0,30 / 0,55 / 0,40 / 0,30 / 0,35", "running totals"),
        ("Player,1,2,3,4,5,Total / Ann,0,20,15,35 / Bob,0,0,0,0 / Cy,10,5,30,45", "may be totals"),
        ("Game,Ann,Bob,Cy / 1,248,586,- / 2,239,-,506 / 3,-,257,253", "large enough"),
        ("Round,Ann,Bob,Cy,Di / 1,0,30,5,35 / 2,10,-25,60,45 / 3,30,0,15,45", "“Di” can be worked"),
        ("Round,Ann,Bob,Cy / 1,0,5,lots / 2,5,0,many", "“Cy”"),
        ("Round,Di,Ann,Bob,Cy / 1,35,0,30,5 / 2,45,10,-25,60 / 3,45,30,0,15", "sum of the others"),
        ("Date,Ann,Bob,Least / 2024-03-01,148,220,148 / 2024-03-08,201,99,99", "may be no player"),
        ("Game,Ann,Bob / 1,148,220 / 2,201,99 / Kitty,50,75", "B4 to C4 have no day"),
        ("Contract,Ann,Bob / 2S,0,25 / SR,75,0 / Break,75,25 / 2R,0,5", "B4 to C4"),
        ("Name,Score / Ann,245 / Bob,310 /  / Cy,190 / Di,225", "Row 5 follows a gap"),
        ("Date,Name,Points / 2024-03-01,Bob,35 / 2024-03-01,Cy,20", "one round's points"),
        ("Date,Ann,Bob,Temp / 2024-03-01,148,220,41 / 2024-03-08,201,199,38", "“Temp”"),
        ("Date,Ann,Bob / 2024-03-01,148,220 / 2024-03-08,201,99 / 2023,4210,3985", "B4 to C4"),
        ("Round,Ann,Bob / 1,0,20 / 2,0,40 / 3,0,15 / 4,40,15 / 5,0,15", "running totals"),
        ("Ann,Bob,Cy,Di / 25,5,20,0 / 25,25,0,5 / 30,40,0,30", "running totals"),
        (",Ann,Bob / ,0,25 / ,15,0 / ,35,0 / Total,50,25 / Kitty,0,10", "B6 to C6"),
        ("Date,Ann,Bob / 2024-03-01,148,220 / Drinks,tea,gin / 2024-03-08,201,99", "A3 to C3"),
        ("Round,Ann,Bob / 1,0,25 / 2,15,0 /  / Drinks,tea,gin / 1,0,5 / 2,65,0", "A5 to C5"),
        ("Round,Ann,Bob,9.7 / 1,0,30,5 / 2,10,0,60 / 3,30,15,0", "is a number"),
    ],
)
def test_a_reading_that_the_numbers_do_not_bear_out_is_warned_of(lines, mentions):
    assert any(mentions in warning for warning in read(text(lines)).warnings)


@pytest.mark.parametrize("turn", [list, flipped])
@pytest.mark.parametrize(
    "keys",
    [("Game", 1, 2, 3), ("", "Game 1", "Game 2", "Game 3"), ("", *DAYS[1:3], "2024-03-15")],
)
@pytest.mark.parametrize(
    "foot", [("Wins", 2, 1), ("Games played", 3, 3), ("Ours", 148, 99), ("Handicap", 10, 25)]
)
def test_a_line_after_the_matches_that_sums_them_up_is_no_match(turn, keys, foot):
    totals = [(148, 220), (201, 99), (175, 310)]
    rows = [(key, *each) for key, each in zip(keys, [("Ann", "Bob"), *totals], strict=True)]
    assert [match.final_totals for match in read(turn([*rows, foot])).matches] == totals


def test_an_undated_match_after_many_dated_ones_is_kept():
    days = [[date(2020, 1, 1) + timedelta(day), 100 + day, 150] for day in range(300)]
    reading = read([["Date", "Ann", "Bob"], *days, ["", 148, 220]])
    assert (len(reading.matches), reading.matches[-1].final_totals) == (301, (148, 220))


@pytest.mark.parametrize("work", [min, max, sum, lambda totals: max(totals) - min(totals)])
def test_a_column_worked_out_from_the_players_is_no_player(work):
    totals = [(210, 305, 180), (330, 145, 260), (190, 275, 415)]
    rows = [[f"2024-03-0{day}", *each, work(each)] for day, each in enumerate(totals, 1)]
    reading = read([["Date", "Ann", "Bob", "Cy", "Tally"], *rows])
    assert [match.final_totals for match in reading.matches] == totals
    assert "“Tally” can be worked out" in reading.warnings[0]


@pytest.mark.parametrize("about", ["Date,Ann,Bob / 1,2024-03-01", "Game,Ann,Bob / 1,1"])
def test_a_numbered_row_with_no_zero_is_a_whole_match(about):
    (match,) = read(text(f"#,{about},110,185")).matches
    assert (match.rounds, match.totals) == ((), (110, 185))


def test_a_player_whose_totals_happen_to_fall_is_no_column_of_ids():
    totals = [(228, 179, 103), (217, 75, 139), (208, 120, 590), (190, 262, 354)]
    rows = [[f"2024-03-0{day}", *each] for day, each in enumerate(totals, 1)]
    assert [m.final_totals for m in read([["Date", "Ann", "Bob", "Cy"], *rows]).matches] == totals


def test_places_under_several_matches_rank_them_all():
    assert not read(text("Game,Ann,Bob / 1,90,300 / 2,201,99 / Place,1,2")).warnings


def test_a_log_of_hands_with_no_round_column_is_read_by_its_zeros():
    rows = [
        [day, name, points]
        for day, hand in zip(DAYS, HANDS, strict=True)
        for name, points in zip(PAD[0], hand.split(","), strict=True)
    ]
    rows[3:6] = reversed(rows[3:6])
    log = [["Date", "Player", "Points"], *rows]
    assert [match.final_totals for match in read(log).matches] == [(15, 25, 70), (20, 45, 45)]
    sums = [[DAYS[-1], *total] for total in NIGHTS[1].items()]
    assert read(log + sums).matches == read(log).matches
    assert len(read(log, rows={"": {5: "start"}}).matches) == 3


@pytest.mark.parametrize("rounds", ["1,2,3", "33,34,44"])
def test_the_corner_dates_a_table_with_the_players_down_the_side(rounds):
    reading = read(text(f"2024-03-01,{rounds} / Ann,0,15,20 / Bob,25,0,35 / Cy,40,30,0"))
    assert (reading.matches[0].played_on, reading.warnings) == (date(2024, 3, 1), ())


def test_games_on_one_day_with_a_blank_in_each_may_be_rounds():
    games = [f"Game {number}" for number in range(1, 5)]
    lines = hands(
        "Date,Round,Ann,Bob,Cy", DAYS[:1] * 4, games, ["45,,60", ",25,45", "15,90,", "5,,9"]
    )
    assert "one round's points, or the final totals" in refusal(text(lines)).message


def test_a_table_whose_cells_are_no_scores_is_refused_for_the_first_of_them():
    lines = "Hand,Ann,Bob / 1,0,35 / 2,15 (15),0 (35) / 3,40 (55),10 (45) / 4,25 (80),20 (65)"
    assert "cell B3 holds “15 (15)”" in refusal(text(lines)).message


def test_a_choice_of_scores_that_nothing_follows_is_warned_of():
    lines = "Date,Ann,Bob / 2024-03-01,148,220 / 2024-03-08,201,99"
    (warning,) = read(text(lines), scores="running").warnings
    assert "No scores could be read as running totals" in warning


def test_a_blank_in_the_only_round_is_an_absence_once_someone_is_out():
    assert results("Round,Ann,Bob,Cy / 1,0,,35") == [{"Ann": 0, "Cy": 35}]
    assert results("Round,Ann,Bob,Cy / 1,20,,35") == [{"Ann": 20, "Bob": 0, "Cy": 35}]


@pytest.mark.parametrize(
    ("rest", "warning"),
    [
        ("snacks,10,0,5 / 3,40,5,0", "no round's label, but were read as a round"),
        ("2,10,0,5 / 3,40,5,0 / ,55,30,45", "is 55, but the rounds add up to 50"),
    ],
)
def test_a_row_with_no_number_is_judged_by_its_scores(rest, warning):
    lines = f"Round,Ann,Bob,Cy / 1,0,20,35 / {rest}"
    assert results(lines) == [{"Ann": 50, "Bob": 25, "Cy": 40}]
    assert warning in read(text(lines)).warnings[0]


def test_numbers_with_no_heading_that_start_from_one_are_the_rounds():
    (match,) = read(text(",Ann,Bob,Cy / 1,0,20,35 / 2,10,0,5 / 5,40,5,0")).matches
    assert [hand.points[0] for hand in match.rounds] == [0, 10, None, None, 40]


@pytest.mark.parametrize(
    "lines",
    [
        "Round,Ann,Bob,Cy / 2 sets,0,20,35 / snacks,10,0,5 / 2 runs,40,5,0",
        "Round,Round,Ann,Bob,Cy / 1,early,0,20,35 / 2,late,10,0,5 / 3,later,40,5,0",
    ],
)
def test_rounds_may_be_labelled_with_any_words(lines):
    assert results(lines) == [{"Ann": 50, "Bob": 25, "Cy": 40}]
    assert not read(text(lines)).warnings

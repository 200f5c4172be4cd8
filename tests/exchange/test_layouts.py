"""The same match, laid out in many ways."""

import pytest

from tests.exchange.pads import (
    CONTRACTS,
    NAMES,
    POINTS,
    TOTALS,
    as_csv,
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

PLAIN = table()
BARE = [NAMES, *POINTS]
DOWN = flipped(table(labels=[f"Round {n}" for n in range(1, 8)], corner="Player"))
DEALERS = (NAMES * 2)[:7]
CARDS = [10, 10, 10, 10, 12, 12, 12]
UNKNOWN_LABELS = ["Easy", "Mixed", "Long", "Triple", "Hard", "Harder", "Big one"]
PAIRS = [
    [n, *(value for pair in zip(row, total, strict=True) for value in pair)]
    for n, (row, total) in enumerate(zip(POINTS, running(), strict=True), 1)
]


def interleaved(label, total_label):
    rows = [["", *NAMES]]
    for n, (row, total) in enumerate(zip(POINTS, running(), strict=True), 1):
        rows += [[label.format(n), *row], *([[total_label, *total]] if n > 1 else [])]
    return rows


ACROSS = {
    "title rows": [["Rummy night"], ["At the lake", "", "lowest wins"], [], *PLAIN],
    "a title in two cells": [["Family", "Rummy"], *PLAIN],
    "facts above": [["Season", 2024], ["Players", 4], ["Game", 3], ["Scorer", "Ann"], *PLAIN],
    "away from the corner": [[], [], *(["", "", *row] for row in PLAIN)],
    "blank rows inside": [PLAIN[0], [], *PLAIN[1:4], [], [" "], *PLAIN[4:]],
    "a blank column inside": with_column(PLAIN, 3, "", []),
    "blank columns between all": [[v for value in row for v in (value, "")] for row in PLAIN],
    "no labels": BARE,
    "no labels and a blank row": [*BARE[:4], [], *BARE[4:]],
    "a blank corner": table(corner=""),
    "Player in the corner": table(corner="Player"),
    "a title in the corner": table(corner="Christmas rummy"),
    "an unknown word in the corner": table(corner="Kierros"),
    "rounds called games": table(corner="Game"),
    "rounds called Game 1": table(corner="", labels=[f"Game {n}" for n in range(1, 8)]),
    "contracts": table(labels=CONTRACTS, corner="Contract"),
    "contracts under no heading": table(labels=CONTRACTS, corner=""),
    "contract codes": table(labels=["2S3", "S3+R4", "2R4", "3S3", "2S3+R4", "S3+2R4", "3R4"]),
    "contract letters": table(labels=["SS", "SR", "RR", "SSS", "SSR", "SRR", "RRR"], corner=""),
    "contract digits": table(labels=[33, 34, 44, 333, 334, 344, 444], corner="Contract"),
    "numbers and contracts": table(labels=[f"{n}. {c}" for n, c in enumerate(CONTRACTS, 1)]),
    "ordinals": table(labels=["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"], corner=""),
    "number words": table(labels=["One", "Two", "Three", "Four", "Five", "Six", "Seven"]),
    "Roman numerals": table(labels=["I", "II", "III", "IV", "V", "VI", "VII"], corner=""),
    "labels of the family's own": table(labels=UNKNOWN_LABELS, corner=""),
    "cards dealt as labels": table(labels=CARDS, corner="Deal"),
    "newest round first": [PLAIN[0], *PLAIN[:0:-1]],
    "labels on the right": [[*row[1:], row[0]] for row in PLAIN],
    "a dealer column": with_column(PLAIN, 1, "Dealer", DEALERS),
    "a dated title over a dealer column": [
        ["Rummy", "", "24 Dec 2025"],
        *with_column(table(corner=""), 1, "Dealer", DEALERS),
    ],
    "only a dealer column": table(labels=DEALERS, corner="Dealer"),
    "dealers by seat": with_column(PLAIN, 5, "Dealer", [1, 2, 3, 4, 1, 2, 3]),
    "a winner column": with_column(PLAIN, 5, "Went out", DEALERS),
    "cards dealt": with_column(PLAIN, 1, "Cards dealt", CARDS),
    "cards under Deal": with_column(PLAIN, 1, "Deal", CARDS),
    "cards under no heading": with_column(PLAIN, 1, "", CARDS),
    "an unknown column of words": with_column(PLAIN, 5, "Snacks", ["crisps", "", "2 pizzas"]),
    "an empty notes column": with_column(PLAIN, 5, "Notes", []),
    "each round's sum": with_column(PLAIN, 5, "Total", map(sum, POINTS)),
    "an index column": with_column(PLAIN, 0, "", range(7)),
    "totals": [*PLAIN, ["TOTAL:", *TOTALS]],
    "totals after a gap": [*PLAIN, [], ["Final score", *TOTALS]],
    "totals on top": [PLAIN[0], ["Total", *TOTALS], *PLAIN[1:]],
    "totals with no label": [*PLAIN, ["", *TOTALS]],
    "totals where nothing is labelled": [*BARE, TOTALS],
    "totals in another language": [*PLAIN, ["Yhteensä", *TOTALS]],
    "totals as formulas": [*PLAIN, ["Total", *(f"=SUM({c}2:{c}8)" for c in "BCDE")]],
    "formulas we can't work out": [*PLAIN, ["Total", *(f"=SUBTOTAL(9,{c}2:{c}8)" for c in "BCDE")]],
    "a subtotal": [*PLAIN[:4], ["Total", *running()[2]], *PLAIN[4:], ["Total", *TOTALS]],
    "rows under the totals": [
        *PLAIN,
        ["Total", *TOTALS],
        ["Place", 1, 3, 2, 4],
        ["Average", 21.1, 31.4, 28.4, 40.6],
        ["Winner", "Ann"],
        ["", "1st", "3rd", "2nd", "4th"],
        [],
        ["Ann wins again!"],
    ],
    "the names again at the foot": [*PLAIN, ["", *NAMES], ["Total", *TOTALS]],
    "the header again on page two": [*PLAIN[:5], PLAIN[0], *PLAIN[5:]],
    "a remark between rounds": [*PLAIN[:4], ["", "break for tea"], *PLAIN[4:]],
    "a row of units": [PLAIN[0], ["", "pts", "pts", "pts", "pts"], *PLAIN[1:]],
    "a row of dashes": [PLAIN[0], ["-"] * 5, *PLAIN[1:]],
    "cards as labels": table(labels=[f"{n} cards" for n in range(7, 14)], corner=""),
    "a last round called Final": table(labels=[*range(1, 7), "Final"]),
    "a row of groups": [["", "Players", "", "", ""], *PLAIN],
    "score and total under each name": [
        ["", *(v for name in NAMES for v in (name, ""))],
        ["Round", *["Score", "Total"] * 4],
        *PAIRS,
    ],
    "a running total beside each name": [["Round", *(v for n in NAMES for v in (n, ""))], *PAIRS],
    "Ann and Ann total": [["Round", *(v for n in NAMES for v in (n, f"{n} total"))], *PAIRS],
    "Ann's score": table(names=[f"{name}'s score" for name in NAMES]),
    "a running total under each round": interleaved("R{}", ""),
    "the paper pad's way": interleaved("", ""),
    "Total under each round": interleaved("", "Total"),
    "a row for each score": [
        ["Round", "Player", "Points"],
        *(
            [n, name, row[seat]]
            for n, row in enumerate(POINTS, 1)
            for seat, name in enumerate(NAMES)
        ),
    ],
}
SIDEWAYS = {
    "round headings": DOWN,
    "a title": [["Rummy", "at", "home"], [], *DOWN],
    "plain numbers": flipped(table(corner="Name")),
    "numbers and a blank corner": flipped(table(corner="")),
    "numbers and Round in the corner": flipped(PLAIN),
    "contracts": flipped(table(labels=CONTRACTS, corner="")),
    "numbers over contracts": flipped(with_column(PLAIN, 1, "", CONTRACTS)),
    "labels of the family's own": flipped(table(labels=UNKNOWN_LABELS, corner="")),
    "the columns reversed": [row[::-1] for row in DOWN],
    "no header": flipped(BARE),
    "no header, and totals": flipped([*BARE, TOTALS]),
    "totals and places": flipped(
        [*table(corner="Player"), ["Total", *TOTALS], ["Rank", 1, 3, 2, 4]]
    ),
    "totals first": flipped([["Player", *NAMES], ["Total", *TOTALS], *PLAIN[1:]]),
    "a dealer row on top": flipped(with_column(PLAIN, 1, "Dealer", DEALERS)),
    "a dealer row below": flipped(with_column(PLAIN, 5, "Dealer", DEALERS)),
    "a row of cards dealt": flipped(with_column(PLAIN, 1, "Cards", CARDS)),
    "seat numbers": with_column(DOWN, 0, "#", [1, 2, 3, 4]),
    "running totals": flipped(table(running(), corner="Player")),
    "blank rows": [DOWN[0], [], *DOWN[1:3], [], *DOWN[3:]],
    "a footnote": [*DOWN, ["Lowest score wins"]],
}


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("layout", ACROSS)
def test_players_across(layout, save):
    assert_is_the_match(read(save(ACROSS[layout])))


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("layout", SIDEWAYS)
def test_players_down_the_side(layout, save):
    assert_is_the_match(read(save(SIDEWAYS[layout])))


@pytest.mark.parametrize("mark", ["", "-", "0", "x", "n/a", "sat out"])
@pytest.mark.parametrize("turn", [list, flipped])
def test_a_player_who_sat_the_match_out_is_left_out_by_name(mark, turn):
    reading = read(turn(with_column(PLAIN, 3, "Gran", [mark] * 7)))
    assert_is_the_match(reading, warnings=1)
    assert "Gran" in reading.warnings[0]


@pytest.mark.parametrize(
    "names",
    [
        ["May", "June", "April", "Max"],
        ["A", "B", "R", "S"],
        ["Player 1", "Player 2", "P3", "P4"],
        ["Ann", "007", "=1+1", "@Bob"],
        ["Mum", "Dad", "Win", "Min"],
        ["Ann", "Joker", "Bob", "Cy"],
        ["Ann", "Bob", "Cy", "Total"],
        ["李", "Мария", "محمد", "🦊"],
        ["Ann B.", "Ann C.", "Mary-Jo", "O'Neil"],
        ["Ann", "Bob", "R2D2", "Tom 2"],
    ],
)
def test_unusual_names_are_players(names):
    (match,) = read(table(names=names)).matches
    assert (list(match.players), points_of(match)) == (names, POINTS)


def test_cards_dealt_under_an_unknown_word_are_a_warning():
    assert_is_the_match(read(with_column(PLAIN, 1, "Kortit", CARDS)), warnings=1)


def test_notes_title_and_game_are_kept():
    rows = with_column(PLAIN, 5, "Notes", ["", "Bob's big hand"])
    (match,) = read([["At the lake"], ["Game:", "Liverpool"], *rows, [], ["Note: rain"]]).matches
    assert (match.title, match.game, match.note) == ("At the lake", "Liverpool", "rain")
    assert [hand.note for hand in match.rounds[:3]] == ["", "Bob's big hand", ""]


def test_unknown_words_on_both_edges_and_no_zeros_is_a_question():
    rows = [["", "Ann", "Bob"], ["Home", 30, 20], ["Away day", 10, 40]]
    assert "--players across or --players down" in refusal(rows).message
    assert read(rows, players="across").matches[0].players == ("Ann", "Bob")
    assert read(rows, players="down").matches[0].players == ("Home", "Away day")


@pytest.mark.parametrize("index", [1, 3, 5])
def test_scores_with_no_name_are_refused(index):
    error = refusal(with_column(PLAIN, index, "", [5, 90, 15, 60, 5, 30, 45]))
    assert f"Cell {'ABCDEF'[index]}2" in error.message
    assert "no player is named" in error.message


def test_a_row_of_scores_with_no_name_is_refused():
    assert "no player is named" in refusal([*DOWN, ["", 5, 90, 15, 60, 5, 30, 45]]).message


@pytest.mark.parametrize("drop", [0, 2])
def test_a_table_of_card_values_beside_the_scores_holds_no_players(drop):
    legend = [[]] * drop + [["Card", "Worth"], ["Ace", 15], ["Joker", 25], ["King", 10]]
    reading = read(beside(PLAIN, legend))
    assert [points_of(match) for match in reading.matches] == [POINTS]


def test_a_heading_that_follows_every_name_is_no_player():
    rows = table()
    for place in (5, 4, 3, 2):
        rows = with_column(rows, place, "B", [1, 0, 3, 2, 0, 1, place])
    assert_is_the_match(read(rows), warnings=1)


def test_a_column_that_climbs_evenly_is_pointed_out():
    reading = read(with_column(table(), 5, "Kitty", range(20, 141, 20)))
    assert "“Kitty” was read as a player, though" in reading.warnings[0]


def test_a_date_beside_the_names_is_the_matchs():
    header, *rounds = table()
    reading = read([[*header, "", "Date:", "14 July 2023"], *rounds])
    assert_is_the_match(reading)
    assert reading.matches[0].played_on.isoformat() == "2023-07-14"


def test_a_rounds_label_may_be_written_once_for_all_its_rows():
    rows = [
        ["" if seat else number, NAMES[seat], score]
        for number, scores in enumerate(POINTS, 1)
        for seat, score in enumerate(scores)
    ]
    assert_is_the_match(read([["Round", "Name", "Points"], *rows]))


def test_results_may_be_listed_by_place():
    text = "Date,Winner,Score,2nd,Score\n2023-01-07,Ann,245,Bob,250\n2023-02-04,Bob,210,Ann,215\n"
    found = [(match.players, match.totals) for match in read(text).matches]
    assert found == [(("Ann", "Bob"), (245, 250)), (("Bob", "Ann"), (210, 215))]

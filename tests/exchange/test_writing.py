import csv
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.exchange.export.files import write_csv, write_xlsx
from referee.exchange.pad import PadMatch, PadRound
from referee.scoring.names import clean_name, name_key
from tests.exchange.pads import read
from tests.support.samples import sample

AWKWARD = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "'=x",
    "007",
    "Total",
    "Round",
    "Date",
    "Notes",
    "-",
    "TRUE",
    "#REF!",
    "1/2",
    "May 5",
    "a;=1",
    '"',
    "_x0041_",
    "_x005F_",
    "x005F_",
    "Player",
    "Zoë",
]
plain_names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
names = st.sampled_from(AWKWARD) | plain_names.map(clean_name)
texts = st.sampled_from(AWKWARD) | st.text(max_size=20).filter(
    lambda text: text.strip() or not text
)


@st.composite
def matches(draw):
    players = tuple(draw(st.lists(names, min_size=2, max_size=10, unique_by=name_key)))
    about = {
        "played_on": draw(st.none() | st.dates(date(1901, 1, 1), date(2100, 1, 1))),
        "title": draw(texts),
        "note": draw(texts),
        "game": draw(texts),
    }
    if draw(st.booleans()):
        return PadMatch(
            players, totals=draw(st.tuples(*[st.integers(-99, 20000)] * len(players))), **about
        )
    hands = st.tuples(*[st.none() | st.integers(-100, 9999)] * len(players))
    last = hands.filter(lambda points: any(p is not None for p in points))
    rounds = [*draw(st.lists(hands, max_size=5)), draw(last)]
    return PadMatch(players, tuple(PadRound(points, draw(texts)) for points in rounds), **about)


def awkward_match(name):
    return PadMatch((name, "Bob"), (PadRound((0, 5)), PadRound((0, 9))), title=name, note=name)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@settings(max_examples=sample(15))
@given(st.lists(matches(), min_size=1, max_size=4))
def test_what_is_written_is_read_back_the_same(write, written):
    assert list(read(write(written)).matches) == written


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_awkward_names_come_back_unchanged_with_no_warning(write):
    written = tuple(map(awkward_match, AWKWARD))
    reading = read(write(written))
    assert (reading.matches, reading.warnings) == (written, ())


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", "'=x", "007", "#REF!", "TRUE"])
def test_text_stays_text_in_a_spreadsheet(name):
    cell = openpyxl.load_workbook(io.BytesIO(write_xlsx([awkward_match(name)]))).active["F2"]
    assert (cell.value, cell.data_type) == (name, "s")
    rows = list(csv.reader(io.StringIO(write_csv([awkward_match(name)]).decode("utf-8-sig"))))
    assert rows[1][3:6] == [f"'{name}"] * 3


def test_the_layout_is_a_row_for_each_player():
    match = PadMatch(
        ("Ann", "Bob"), (PadRound((0, 5)), PadRound((20, 0))), None, date(2025, 12, 24), "Eve"
    )
    assert write_csv([match]).decode("utf-8-sig").splitlines() == [
        "Match,Date,Game,Title,Note,Player,Total,Round 1,Round 2",
        "1,2025-12-24,,Eve,,Ann,20,0,20",
        "1,2025-12-24,,Eve,,Bob,5,5,0",
    ]


def test_an_export_may_be_sorted_and_saved_again_by_a_spreadsheet():
    reading = read(
        "Match;Date;Game;Title;Note;Player;Total;Round 1\n"
        "1;24.12.2025;;;;Ann;0;0\n2;;;;;Ann;7;7\n1;24.12.2025;;;;Bob;5;5\n2;;;;;Bob;0;0\n"
    )
    assert [(m.played_on, m.final_totals) for m in reading.matches] == [
        (date(2025, 12, 24), (0, 5)),
        (None, (7, 0)),
    ]


def test_a_match_with_no_scores_yet_is_left_out_with_a_warning():
    reading = read(write_csv([PadMatch(("Ann", "Bob")), awkward_match("Cy")]))
    assert reading.matches == (awkward_match("Cy"),)
    assert "no scores" in reading.warnings[0]

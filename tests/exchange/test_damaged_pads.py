"""Whatever is done to a sheet, the answer is a reading or a refusal."""

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.exchange.pad import ROLES, ROW_MARKS
from tests.exchange.pads import POINTS, beside, flipped, points_of, read, refusal, table
from tests.exchange.test_layouts import ACROSS, SIDEWAYS
from tests.exchange.test_matches import DATED, SEASONS, SEVERAL, TOTALS_ALONE
from tests.support.samples import sample

LAYOUTS = [
    rows
    for kind in (ACROSS, SIDEWAYS, SEVERAL, DATED, TOTALS_ALONE, SEASONS)
    for rows in kind.values()
]
STRAYS = [
    "",
    "",
    "-",
    "x",
    "0",
    "1",
    "-5",
    "4O",
    "Ann",
    "Total",
    "Round",
    "Player",
    "Date",
    "Bonus",
    "Score",
    "R1",
    "Game 2",
    "1/2/2020",
    "2019",
    "=B2",
    "Notes: a",
    "sat out",
    "(pts)",
    "Dealer",
]


def damaged(rng):
    rows = [list(row) for row in rng.choice(LAYOUTS)]
    for _ in range(rng.randint(1, 6)):
        index, column, stray = rng.randrange(len(rows)), rng.randrange(6), rng.choice(STRAYS)
        match rng.randrange(6):
            case 0:
                rows = rows[: index + 1]
            case 1:
                rows = [row[:column] + row[column + 1 :] for row in rows]
            case 2:
                rows.insert(index, [stray] * column)
            case _:
                rows[index][column : column + 1] = [stray]
    return rows


def told(rng, rows):
    """Half the time, roles and marks that may make no sense."""
    if rng.random() < 0.5:
        return {}
    main = rng.choice([["player"] * 9, ["name", "score"] * 5])
    roles = [rng.choice([*main, *ROLES]) for _ in range(max(map(len, rows)))]
    marks = {rng.randint(1, len(rows)): rng.choice(list(ROW_MARKS)) for _ in range(2)}
    return {"columns": {"": tuple(roles)} if rng.random() < 0.7 else {}, "rows": {"": marks}}


@settings(max_examples=sample(150))
@given(st.randoms(use_true_random=False))
def test_a_damaged_sheet_gives_whole_matches_or_a_refusal(rng):
    try:
        matches = read(rows := damaged(rng), **told(rng, rows)).matches
    except RefereeError:
        return
    assert matches
    for match in matches:
        assert 2 <= len(match.players) == len(match.final_totals) <= 10
        assert bool(match.rounds) != (match.totals is not None)
        assert all(len(hand.points) == len(match.players) for hand in match.rounds)


def test_nameless_numbers_beside_a_match_are_left_out_with_a_warning():
    nameless = flipped(table())[1:]
    reading = read(beside(nameless, table()))
    assert [points_of(match) for match in reading.matches] == [POINTS]
    assert "left out" in reading.warnings[0]


def test_a_column_of_players_that_is_mostly_blank_is_refused():
    refused = refusal("Player,1,2,3\nAnn,0,5,9\n,5,0,0\n,7,7,7\n")
    assert "cell A1" in refused.message
    assert "does not have two players' names" in refused.message

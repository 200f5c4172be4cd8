import json
from pathlib import Path

import pytest

from tests.exchange.pads import as_csv, table
from tests.support.data import run

SAMPLES = Path(__file__).parents[1] / "exchange" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def referee(tmp_path):
    return lambda *arguments, data="data": run(*arguments, "--data", tmp_path / data)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_result(referee, name):
    result, expected = referee("import", SAMPLES / name, "--json"), EXPECTED[name]
    if "refusal_mentions" in expected:
        assert (result.exit_code, result.stdout) == (2, "")
        assert expected["refusal_mentions"] in result.stderr
        return
    assert [
        {"totals": {s["player"]: s["total"] for s in m["standings"]}, "rounds": len(m["rounds"])}
        for m in json.loads(result.stdout)["matches"]
    ] == expected["matches"]
    warnings = [line for line in result.stderr.splitlines() if line.startswith("Warning")]
    mentions = [expected["warning_mentions"] in warning for warning in warnings]
    assert mentions == [True] * ("warning_mentions" in expected)


def test_a_dry_run_stores_nothing(referee, tmp_path):
    assert "Would add 1 match." in referee("import", SAMPLES / "plain.csv", "--dry-run").stdout
    assert not (tmp_path / "data").exists()
    referee("import", SAMPLES / "unfinished.csv")
    before = referee("export").stdout
    referee("import", SAMPLES / "plain.csv", "--dry-run")
    assert referee("export").stdout == before


def test_a_second_import_prints_the_match_that_is_already_here(referee):
    first, second = (referee("import", SAMPLES / "plain.csv", "--json") for _ in range(2))
    assert json.loads(first.stdout) == json.loads(second.stdout)
    assert "Added 0 matches. 1 is already here." in second.stderr


def test_a_doubt_names_the_flag_that_settles_it(referee, tmp_path):
    file = tmp_path / "pad.csv"
    file.write_bytes(as_csv([["Date", "03/04/2025"], [], *table()]))
    assert "--dates dmy or --dates mdy" in referee("import", file).stderr
    assert "2025-04-03" in referee("import", file, "--dates", "dmy").stdout


def test_a_long_import_shows_progress(referee, tmp_path):
    file = tmp_path / "pad.csv"
    file.write_bytes(as_csv([*table(), []] * 300))
    assert "Reading the file…" in referee("import", file, "--dry-run").stderr


@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
def test_an_export_can_be_imported_elsewhere_and_overwrites_nothing(referee, tmp_path, form):
    file = tmp_path / f"history.{form}"
    referee("import", SAMPLES / "two-matches.csv")
    assert [referee("export", file).exit_code for _ in range(2)] == [0, 2]
    assert "Added 2 matches." in referee("import", file, data="elsewhere").stdout


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        (["import", "no-such-file.csv"], "no-such-file.csv"),
        (["import", SAMPLES], "Can't read"),
        (["import", SAMPLES / "plain.csv", "--profile", "poker"], "poker"),
        (["import", SAMPLES / "plain.csv", "--columns", "round,team"], "“team” is no role"),
        (["import", SAMPLES / "plain.csv", "--rows", "top=skip"], "top=skip"),
        (["import", SAMPLES / "hard" / "no-names.csv"], "--columns"),
        (["export"], "no history"),
        (["export", "history.doc"], "--format"),
    ],
)
def test_a_refusal_exits_2_with_its_cause(referee, arguments, mentions):
    result = referee(*arguments)
    assert (result.exit_code, mentions in result.stderr) == (2, True)


def test_columns_rows_and_names_can_be_given_and_the_import_undone(referee):
    file = SAMPLES / "plain.csv"
    assert (
        "Columns: round,player,player,player,player" in referee("import", file, "--dry-run").stderr
    )
    referee("import", SAMPLES / "hard" / "dealer-marks.csv")
    given = ("--columns", "round, Player,skip,player,skip", "--rows", "8=skip", "--same", "Zoë=Cy")
    assert "Ann 138, Cy 199" in referee("import", file, *given).stdout
    assert "plain.csv: Took back 1 match." in referee("import", "--undo").stdout
    assert referee("import", "--undo", file).exit_code == 2

import pytest
from click.testing import CliRunner

from referee.cli import main


def check(*words):
    return CliRunner().invoke(main, ["check", *map(str, words)])


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["5h 6h 7h jk"], 0, "run: 5H 6H 7H JK=8H"),
        (["8c jk jk"], 1, "A set needs at least 2 natural cards; this one has 1."),
        (["--round", 2, "5h 6h 7h 8h", "9s 9c 9d"], 0, "Legal way to go down"),
        (["--round", 1, "7s 7d 7h 7c", "9s 9c 9d"], 1, "These rules don't settle it"),
        (["--players", 4, "7h 7h 7h"], 1, "holds 2"),
        (["7h 7s 11d"], 2, "“11d” is not a card"),
        (["--round", 8, "7h 7s 7d"], 2, "no round 8"),
        (["7h", "7s", "7d"], 2, "put its cards in quotes"),
    ],
)
def test_the_exit_status_is_the_verdict(words, status, says):
    result = check("--profile", "liverpool", *words)
    assert (result.exit_code, says in result.output) == (status, True)


def test_a_house_profile_is_found_in_the_data_folder(app, client):
    client.post("/api/v1/profiles", json={"id": "ours", "based_on": "liverpool", "ace": "low"})
    assert (
        check("--profile", "ours", "--data", app.config["DATA_DIR"], "ah 2h 3h 4h").exit_code == 0
    )


def test_an_unknown_profile_creates_no_data(tmp_path):
    result = check("--profile", "canasta", "--data", tmp_path / "data", "7h 7s 7d")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])


def test_the_game_may_be_typed_with_a_capital():
    assert check("--profile", "Liverpool", "5h 6h 7h jk").exit_code == 0

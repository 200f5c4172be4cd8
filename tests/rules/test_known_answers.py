"""The rulings with known answers in `cases/`, asked through the API.

The generated cases were answered by a brute-force and constraint-solver reference;
`disputes.jsonl` is model-labelled from the games' rules.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from referee import create_app

FILES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    client = create_app(
        {"DATA_DIR": tmp_path_factory.mktemp("data"), "TRUST_LOCAL": True}
    ).test_client()
    plain = {"explain": False}  # second opinions take most of the time, and have their own tests
    return lambda ruling, request: client.post(f"/api/v1/rulings/{ruling}", json=plain | request)


def meaning(meld):
    low, high = (meld["cards"][end].rpartition("=")[2] for end in (0, -1))
    return f"run {low}-{high}" if meld["kind"] == "run" else f"set {low.rstrip('CDHS')}"


def count_cards(*piles):
    words = " ".join(pile if isinstance(pile, str) else " ".join(pile) for pile in piles).split()
    return Counter(word.partition("=")[0] for word in words)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_ruling_is_the_known_answer(ask, path):
    lines, wrong = path.read_text("utf-8").splitlines(), {}
    for number, line in enumerate(lines, 1):
        try:
            check(ask, json.loads(line))
        except (AssertionError, KeyError) as error:
            wrong[f"line {number}"] = error
    assert lines
    assert wrong == {}


def check(ask, case):
    request, expected = case["request"], dict(case["expect"])
    response = ask(case["ruling"], request)
    answer = response.json
    if "error" in expected:
        assert (response.status_code, answer["error"]["code"]) == (422, expected["error"])
        return
    if "reason" in expected:
        assert expected.pop("reason") in [reason["code"] for reason in answer["reasons"]]
    if "stand_for" in expected:
        assert set(map(meaning, answer["melds"])) == set(expected.pop("stand_for"))
    assert {key: answer[key] for key in expected} == expected
    assert answer["legal"] or answer["reasons"]

    where = {"profile": request["profile"], "round": request.get("round")}
    if answer["legal"] and case["ruling"] == "plan":
        melds = [meld["cards"] for meld in answer["melds"]]
        assert count_cards(*melds, answer["leftover"]) == count_cards(request["hand"])
        assert ask("opening", {**where, "melds": melds}).json["legal"]
    if answer["legal"] and case["ruling"] == "out":
        table = [meld["cards"] for meld in answer["table"]]
        assert count_cards(*table, answer["discard"] or "") == count_cards(
            *request["table"], request["hand"]
        )
        assert all(ask("meld", {**where, "cards": cards}).json["legal"] for cards in table)

import pytest

pytestmark = pytest.mark.history_only

URL = "/api/v1/profiles"


@pytest.fixture
def ours(client):
    body = {"name": "Ours", "based_on": "kalooki", "wild_cards": ["2"], "values": {"2": 20}}
    response = client.post(URL, json=body)
    assert response.status_code == 201
    return response.json


def test_changes_are_laid_over_the_game_they_are_based_on(client, ours):
    assert (ours["id"], ours["doubling"], len(ours["rounds"])) == ("ours", True, 9)
    assert [ours["values"][card] for card in ("2", "JK", "AH")] == [20, 50, 1]
    assert client.get(f"{URL}/ours").json == ours == client.get(URL).json["profiles"][-1]


def test_full_data_makes_the_same_game_again(client, ours):
    twin = ours | {"id": "twin", "name": "Twin"}
    assert client.post(URL, json=twin).json == twin


def test_rules_based_on_house_rules_outlive_them(client, ours):
    child = client.post(URL, json={"name": "Child", "based_on": "ours"}).json
    assert client.delete(f"{URL}/ours").status_code == 204
    assert (child["based_on"], child["wild_cards"]) == ("kalooki", ["2"])
    assert "Changed from Kalooki" in client.get("/rules/child").text


def test_patch_changes_only_what_it_names(client, ours):
    changed = client.patch(f"{URL}/ours", json={"ties": "most_rounds_out", "values": {"a": 11}})
    values = {card: n for card, n in ours["values"].items() if card not in ("AD", "AH")}
    assert changed.json == ours | {
        "ties": "most_rounds_out",
        "values": values | {"A": 11},
        "assumed": [key for key in ours["assumed"] if key != "ties"],
    }


def test_put_replaces_everything(client, ours):
    body = {"name": "Short", "rounds": [{"contract": "2S3", "deal": 7}]}
    replaced = client.put(f"{URL}/ours", json=body).json
    assert (replaced["id"], replaced["wild_cards"], replaced["based_on"]) == ("ours", [], "")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("post", "", {"based_on": "liverpool", "id": "ours"}, 409, "id_taken"),
        ("post", "", {"id": "liverpool"}, 409, "id_taken"),
        ("post", "", {"based_on": "liverpool", "id": "new"}, 409, "id_taken"),
        ("post", "", {"based_on": "liverpool", "id": "a/b"}, 422, "bad_profile"),
        ("post", "", {"based_on": "liverpool", "colour": "red"}, 422, "bad_profile"),
        ("post", "", {"based_on": "liverpool", "values": {"X": 1}}, 422, "bad_profile"),
        ("post", "", {"based_on": "liverpool", "decks": 1}, 422, "unplayable"),
        ("post", "", {"name": "No rounds"}, 422, "bad_profile"),
        ("post", "", None, 400, "bad_json"),
        ("patch", "/ours", {"id": "other"}, 422, "bad_profile"),
        ("patch", "/ours", {"based_on": "carioca"}, 422, "bad_profile"),
        ("patch", "/ours", {"set_naturals": 12}, 422, "unplayable"),
        ("patch", "/liverpool", {"buys": 3}, 409, "built_in"),
        ("delete", "/liverpool", None, 409, "built_in"),
        ("put", "/gin", {"based_on": "liverpool"}, 404, "unknown_profile"),
    ],
)
def test_a_refusal_changes_nothing(client, ours, method, path, body, status, code):
    before = client.get(URL).json
    response = client.open(URL + path, method=method.upper(), json=body)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert client.get(URL).json == before


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"decks": {}}, "or a table such as"),
        ({"decks": {"many": 2}}, "or a table such as"),
        ({"values": {"A": "15"}}, "a whole number from 0 to"),
        ({"name": 7}, "Put this text in quotes"),
        ({"rounds": [{"contract": "2S3", "deal": "10"}]}, "a whole number from 1 to"),
    ],
)
def test_a_value_of_the_wrong_kind_is_told_what_to_use(client, changes, words):
    response = client.post(URL, json={"based_on": "liverpool", **changes})
    assert response.status_code == 422
    assert words in response.json["error"]["message"]


def test_openapi_describes_every_field(client, ours):
    described = client.get("/api/v1/openapi.json").json["components"]["schemas"]["Profile"]
    assert set(described["properties"]) == set(ours)
    assert "round_the_corner" in described["properties"]["ace"]["enum"]

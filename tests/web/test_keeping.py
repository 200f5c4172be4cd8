"""Keeping a match's rules as house rules."""

import html

import pytest

from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


def house(client):
    return [p for p in client.get("/api/v1/profiles").json["profiles"] if p["based_on"]]


def keep(client, match, action="keep"):
    return client.post(f"/matches/{match.id}/rules/{action}")


def rematch(client, match):
    match.record("end")
    return client.get("/api/v1" + client.post(f"/matches/{match.id}/rematch").location).json


@pytest.fixture
def ours(client):
    client.post("/api/v1/profiles", json={"id": "ours", "based_on": "liverpool"})
    return ApiMatch(client, profile="ours")


def test_keeping_makes_one_profile_and_stays_in_the_match(client):
    match = ApiMatch(client, options={"rummy_penalty": 1})
    assert keep(client, match).location == f"/matches/{match.id}/rules"
    (first,) = house(client)
    keep(client, match)
    assert (house(client), first["rummy_penalty"]) == ([first], 1)
    match.record("rule", setting="ace", value="low_or_high")
    keep(client, match)
    assert house(client) == [first | {"ace": "low_or_high"}]
    assert f'href="/referee?match={match.id}"' in client.get(f"/matches/{match.id}/rules").text


def test_keeping_leaves_other_edits_says_what_it_replaces_and_can_be_undone(client, ours):
    ours.record("rule", setting="ace", value="low_or_high")
    edited = client.patch("/api/v1/profiles/ours", json={"perfect_cut": -50, "ace": "low"}).json
    for page in ("", "/rules"):
        assert (
            "This replaces “The ace is low only.”" in client.get(f"/matches/{ours.id}{page}").text
        )
    keep(client, ours)
    assert house(client) == [edited | {"ace": "low_or_high"}]
    assert "Undo keeping them" in client.get(f"/matches/{ours.id}").text
    keep(client, ours, "unkeep")
    assert house(client) == [edited]


def test_undoing_removes_rules_that_keeping_made_unless_they_were_edited_since(client, match):
    match.record("rule", setting="ace", value="low")
    keep(client, match)
    keep(client, match, "unkeep")
    assert house(client) == []
    keep(client, match)
    edited = client.patch(f"/api/v1/profiles/{house(client)[0]['id']}", json={"buys": 3}).json
    assert (keep(client, match, "unkeep").status_code, house(client)) == (409, [edited])


def test_a_rule_for_a_round_that_has_moved_is_not_put_on_another(client, ours):
    ours.record("rule", setting="round.1.buys", value=2)
    edited = client.patch(
        "/api/v1/profiles/ours", json={"rounds": [{"contract": "2R4", "deal": 10}], "assumed": []}
    ).json
    keep(client, ours)
    assert house(client) == [edited]


@pytest.mark.parametrize("edit", [{}, {"perfect_cut": -50}])
def test_a_rematch_uses_the_kept_rules_even_once_they_are_edited(client, match, edit):
    match.record("rule", setting="ace", value="low_or_high")
    keep(client, match)
    kept = client.patch(f"/api/v1/profiles/{house(client)[0]['id']}", json=edit).json
    assert rematch(client, match)["profile"] == kept["id"]


def test_an_unchanged_game_is_not_copied_by_keeping_or_swapped_by_a_rematch(client, match):
    keep(client, match)
    assert house(client) == []
    client.post("/api/v1/profiles", json={"based_on": "liverpool"})
    assert rematch(client, match)["profile"] == "liverpool"


def test_a_change_says_which_rounds_it_binds(client, match):
    match.score(1, Ann=0, Bob=5, Cy=5)
    match.record("rule", setting="ace", value="low")
    match.record("rule", setting="round.7.last_discard", value="optional")
    page = html.unescape(client.get(f"/matches/{match.id}").text)
    assert "<p>From round 2: The ace is low only.</p>" in page
    assert "<p>Round 7: You may go out with or without a discard.</p>" in page

"""New match and More, sent as their pages would send them."""

import re

import pytest

from tests.support.api import ApiMatch

pytestmark = pytest.mark.history_only


def drawer(client, match, name):
    page = client.get(f"/matches/{match.id}/more").text
    return re.search(f'id="{name}-drawer".*?</form>', page, re.S)[0]


def answers(form, **chosen):
    """The form's hidden fields and ticked answers, then those chosen."""
    given = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form)
    return dict(given + re.findall(r'name="(\w+)" value="(\w*)" checked', form)) | chosen


def test_one_key_with_other_answers_is_another_entry(client, match):
    form = drawer(client, match, "join")
    for name in ("Dee", "Dee", "Eve"):
        sent = client.post(f"/matches/{match.id}/more", data=answers(form, player=name))
        assert sent.status_code == 303
    assert (match.get()["version"], len(match.totals())) == (2, 5)


@pytest.mark.parametrize(
    ("name", "chosen", "button"),
    [
        ("return", {}, "Deal them in"),
        ("sit_out", {"player": "s2"}, "Sit out round 1"),
        ("leave", {"player": "s2"}, "Leave the match"),
        ("skip", {}, "Yes, skip round 1"),
        ("game", {"profile": "may-i"}, "Change the game"),
    ],
)
def test_an_entry_that_was_undone_is_made_again_under_a_new_key(client, name, chosen, button):
    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di", "Ed"])
    match.record("leave", player="Ed")
    form = drawer(client, match, name)
    sent = answers(form, **chosen)
    assert button in form
    assert sent["key"]
    assert all(f'name="{field}" value="{value}"' in form for field, value in chosen.items())
    client.post(f"/matches/{match.id}/more", data=sent)
    match.record("undo")
    client.post(f"/matches/{match.id}/more", data=sent | {"key": "renewed"})
    _, first, _, again = client.get(f"{match.url}/entries").json["entries"]
    assert (again["type"], again["text"]) == (first["type"], first["text"])


def test_the_pages_charge_a_missed_round_its_worst_hand(client, match):
    match.score(1, Ann=0, Bob=10, Cy=20)
    match.record("adjust", round=1, player="Bob", points=100, note="Peeked")
    for name in ("sit_out", "leave", "join"):
        form = answers(drawer(client, match, name), player="Di")
        assert form["cost"] == "worst_hand"
    client.post(f"/matches/{match.id}/more", data=form)
    assert match.totals()["Di"] == 20


def test_someone_sitting_out_can_leave_and_come_back_as_agreed(client):
    match = ApiMatch(client, ["Ann", "Bob", "Cy", "Di"])
    match.record("sit_out", player="Bob", cost=7)
    form = drawer(client, match, "leave")
    assert 'name="player" value="s2"' in form
    client.post(f"/matches/{match.id}/more", data=answers(form, player="s2"))
    match.score(1, Ann=0, Cy=10, Di=20)
    match.score(2, Ann=0, Cy=10, Di=30)
    client.post(f"/matches/{match.id}/more", data=answers(drawer(client, match, "return")))
    assert list(match.get()["current"]["buys_left"]) == ["Ann", "Bob", "Cy", "Di"]
    assert match.totals()["Bob"] == 37


def test_a_new_match_offers_everyone_who_has_played(client):
    names = [f"Cousin {number}" for number in range(20)]
    for start in range(0, 20, 5):
        ApiMatch(client, names[start : start + 5])
    offered = re.findall('data-regular="(.*?)"', client.get("/matches/new").text)
    assert sorted(offered) == sorted(names)


def test_the_seats_form_says_what_it_showed(client, match):
    form = drawer(client, match, "seats")
    shown = re.findall(r'name="order_was" value="(\w+)"', form)
    match.record("seats", order=["Ann", "Cy", "Bob"])
    sent = answers(form, order=shown, order_was=shown, dealer="s3")
    assert client.post(f"/matches/{match.id}/more", data=sent).status_code == 303
    current = match.get()["current"]
    assert (list(current["buys_left"]), current["dealer"]) == (["Ann", "Cy", "Bob"], "Cy")


def test_after_a_refused_skip_the_button_names_the_round_that_it_would_skip(client, match):
    form = drawer(client, match, "skip")
    match.score(1, Ann=0, Bob=10, Cy=20)
    page = client.post(f"/matches/{match.id}/more", data=answers(form)).text
    assert "Round 1 already has scores" in page
    assert "Yes, skip round 2</button>" in page

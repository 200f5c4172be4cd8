"""The rule book, the editor, sharing and keeping, through their pages."""

import io
import re
from dataclasses import fields, replace
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from werkzeug.datastructures import MultiDict

from referee.rules.model.settings import Settings
from referee.rules.profiles.builtin import builtin_profiles
from referee.rules.profiles.data import dump_profile
from referee.services.profiles import RESERVED_IDS
from referee.web.views.rules_form import form_of, profile_of
from tests.rules.drawn_profiles import drawn_profiles
from tests.support.api import ApiMatch
from tests.support.samples import sample

pytestmark = pytest.mark.history_only

NEW = "/rules/new?from=liverpool"
PARAGRAPHS = "turn contracts melds opening laying-off swapping buying going-out card-values"
ODD_FILE = """
NAME = '<b>"Odd" & ours</b>'
source = "  Gran  "
decks = { 4 = 2, 5 = 2, 9 = 6 }
wild_cards = ["2", "2H", "ace of spades"]
values = { QS = 40, 7H = 7, 2 = 0 }
buys = 17
perfect_cut = -13
assumed = ["values", "values.QS", "decks", "round.2.buys"]
rounds = [
  { contract = "R5+S2+S4", deal = 3, extra_cards = 1 },
  { contract = "S3+R3+S3", deal = 9, buys = "unlimited", whole_hand = false },
]
"""


class Filled(HTMLParser):
    """What a browser would send for a page's form, untouched."""

    def __init__(self, html):
        super().__init__()
        self.pairs = []
        self.feed(html.partition("<template")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and ("checked" in given or given.get("type", "hidden") == "hidden"):
            self.pairs.append([given["name"], given["value"]])
        if tag in ("select", "textarea"):
            self.pairs.append([given["name"], None])
        if tag == "option" and ("selected" in given or self.pairs[-1][1] is None):
            self.pairs[-1][1] = given.get("value")

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.pairs[-1][1] = self.pairs[-1][1] or ""

    def handle_data(self, text):
        if self.pairs and self.pairs[-1][1] is None and text.strip():
            self.pairs[-1][1] = text


def form_in(response):
    return MultiDict(Filled(response.text).pairs)


def save(client, url, changes=()):
    form = form_in(client.get(url))
    for field, value in dict(changes).items():
        form.setlist(field, value if isinstance(value, list) else [value])
    return client.post(url, data=form)


def saved(client, response):
    assert response.status_code == 303, re.findall('role="alert".*?</p>', response.text, re.S)
    return client.get(f"/api/v1/profiles/{response.location.split('/')[-1]}").json


def upload(client, text):
    return client.post("/rules/upload", data={"file": (io.BytesIO(text.encode()), "ours.toml")})


def house_ids(client):
    return [
        p["id"] for p in client.get("/api/v1/profiles").json["profiles"][len(builtin_profiles()) :]
    ]


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_a_book_has_one_anchor_for_every_setting_and_paragraph(client, profile):
    ids = re.findall(r' id="([^"]+)"', client.get(f"/rules/{profile.id}").text)
    assert len(ids) == len(set(ids))
    assert {*PARAGRAPHS.split(), *(field.name for field in fields(Settings))} <= set(ids)


def test_a_matchs_book_has_its_present_rules(client, match):
    match.record("rule", setting="ace", value="low")
    page = client.get(f"/matches/{match.id}/rules").text
    assert re.search(r'id="ace" class="changed">The ace is low only', page)
    assert "Keep as our house rules" in page


def test_rules_that_are_not_there_are_not_found(client):
    for url in ("/rules/gin", "/rules/gin/edit", "/rules/gin/download", "/api/v1/profiles/gin"):
        assert client.get(url).status_code == 404


@pytest.mark.parametrize("profile", builtin_profiles(), ids=lambda profile: profile.id)
def test_the_editor_loses_nothing_of_a_built_in_game(client, profile):
    copy = saved(client, save(client, f"/rules/new?from={profile.id}"))
    own = {key: copy[key] for key in ("id", "name", "description")}
    assert copy == dump_profile(replace(profile, based_on=profile.id, **own))


def test_the_editor_loses_nothing_of_a_hand_written_file(client):
    odd = saved(client, upload(client, ODD_FILE))
    assert saved(client, save(client, f"/rules/{odd['id']}/edit")) == odd
    for page in ("/rules", f"/rules/{odd['id']}", f"/rules/{odd['id']}/score-sheet"):
        assert '<b>"Odd"' not in client.get(page).text


@settings(max_examples=sample(30))
@given(drawn_profiles())
def test_the_form_loses_nothing_of_any_profile(profile):
    assert profile_of(form_of(profile), profile) == profile


def test_a_changed_setting_is_no_longer_assumed_and_a_moved_round_keeps_its_marks(client):
    changes = {"buys": "3", "rounds": ["7", "1"], "round.7.opening_sizes": "exact"}
    ours = saved(client, save(client, NEW, changes | {"round.7.deal": "11"}))
    assert [round["contract"] for round in ours["rounds"]] == ["3R4", "2S3"]
    assert "ties" in ours["assumed"]
    assert [k for k in ours["assumed"] if k == "buys" or "." in k] == ["round.1.whole_hand"]


@pytest.mark.parametrize("typed", ["50", "-50", " −50 ", "５０"])
def test_a_bonus_comes_off_however_it_is_typed(client, typed):
    assert saved(client, save(client, NEW, {"perfect_cut": typed}))["perfect_cut"] == -50


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"name": " "}, "Give these rules a name."),
        ({"values.K": "ten"}, "Type a whole number from 0 to 500."),
        ({"extra_buy": "-5"}, "Type a whole number from 0 to 500."),
        ({"round.2.count": ["0", "0"]}, "round 2 has none"),
        ({"round.2.count": ["4", "3"]}, "round 2 has 7"),
        ({"rounds": []}, "at least one round"),
        ({"set_naturals": "4"}, "In rounds 1, 2 and 4–6, a set of 3 can't hold"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_saves_nothing(client, changes, says):
    changes = {"ace": "low", **changes}
    response = save(client, NEW, changes)
    assert response.status_code == 422
    assert says in unescape(response.text)
    for field, value in changes.items():
        assert form_in(response).getlist(field) == (value if type(value) is list else [value])
    assert house_ids(client) == []


def test_a_link_brings_one_setting_changed(client):
    ours = saved(client, save(client, NEW + '&setting=round.7.last_discard&value="optional"'))
    assert ours["rounds"][6]["last_discard"] == "optional"
    for query in ("&setting=ace&value=low", '&setting=ace&value="x"', "&setting=x&value=1"):
        page = client.get(NEW + query)
        assert 'role="alert"' in page.text
        assert form_in(page)["ace"] == "high"


def test_saving_twice_makes_one_copy(client):
    assert save(client, NEW).location == save(client, NEW).location


def test_house_ids_keep_clear_of_games_and_pages(app, client):
    pages = {
        rule.rule.split("/")[2] for rule in app.url_map.iter_rules() if "/rules/" in rule.rule[:7]
    }
    assert pages == {*RESERVED_IDS, "<profile_id>"}
    for name in ("New", "Upload", "Liverpool", "Kalooki", "麻雀", "../?"):
        save(client, NEW, {"name": name})
    expected = {"new-2", "upload-2", "liverpool-2", "kalooki-2", "house-rules", "house-rules-2"}
    assert set(house_ids(client)) == expected


def test_editing_or_deleting_rules_leaves_a_match_alone(client):
    ours = saved(client, save(client, NEW))["id"]
    match = ApiMatch(client, profile=ours)
    before = match.record("scores", round=1, out="Ann", hands={"Bob": {"cards": "K K"}})
    saved(client, save(client, f"/rules/{ours}/edit", {"values.K": "50", "rounds": ["1"]}))
    assert match.get() == before
    client.post(f"/rules/{ours}/delete")
    assert (house_ids(client), match.get()) == ([], before)
    assert client.get(f"/matches/{match.id}/rules").status_code == 200
    assert saved(client, save(client, NEW))["id"] != ours


def test_a_built_in_games_file_never_replaces_it(client):
    text = client.get("/rules/liverpool/download").text
    assert upload(client, text).location == "/rules/liverpool"
    ours = saved(client, upload(client, text.replace('buys = "unlimited"', "buys = 3")))
    assert (ours["name"], ours["based_on"], ours["buys"]) == ("Liverpool Rummy 2", "liverpool", 3)
    assert "buys" not in ours["assumed"]
    assert "buy freely" not in ours["description"]
    assert "is already here and stays as it is" in client.get("/rules").text
    assert client.get("/api/v1/profiles/liverpool").json["buys"] == "unlimited"


def test_rules_go_to_a_file_and_come_back_after_being_deleted(client):
    made = client.post(
        "/api/v1/profiles", json={"name": "Ours", "based_on": "may-i", "buys": 2}
    ).json
    assert 'href="/rules/ours/download"' in client.get("/rules/ours").text
    assert 'action="/rules/ours/delete"' in client.get("/rules/ours/edit").text
    assert re.search('action="/rules/upload"[^>]*multipart/form-data', client.get("/rules").text)
    text = client.get("/rules/ours/download").text
    client.post("/rules/ours/delete")
    assert house_ids(client) == []
    assert "Added “Ours”" in client.get(upload(client, text).location).text
    assert client.get("/api/v1/profiles/ours").json == made


def test_an_upload_with_a_taken_id_is_added_beside_it(client):
    first = saved(client, save(client, NEW))
    text = client.get(f"/rules/{first['id']}/download").text.replace('ace = "high"', 'ace = "low"')
    second = saved(client, upload(client, text))
    assert saved(client, upload(client, text)) == second
    assert house_ids(client) == [first["id"], second["id"]]
    assert client.get(f"/api/v1/profiles/{first['id']}").json == first


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('based_on = "gin"', "“based_on”: There is no game “gin”"),
        ('based_on = "Liverpool"\nacee = "low"', "Did you mean “ace”"),
        ('based_on = "liverpool"\ndecks = 1', "Add a deck"),
        ("#" * 300_000, "the limit is 64 KB"),
    ],
    ids=["unknown base", "unknown key", "unplayable", "too large"],
)
def test_a_wrong_upload_is_explained(client, text, says):
    response = upload(client, text)
    assert (response.status_code, house_ids(client)) == (422, [])
    assert says in response.text


def test_the_manuals_example_loads(client):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    ours = saved(client, upload(client, re.search("```toml\n(.*?)```", manual, re.S)[1]))
    assert (ours["wild_cards"], ours["values"]["2"], ours["set_naturals"]) == (["2"], 20, 2)
    assert ours["rounds"][-1] == {"contract": "4S3", "deal": 12, "buys": 4}


def test_a_table_option_is_judged_for_the_players_who_sit_down(client):
    body = {"profile": "liverpool", "options": {"decks": 1}, "players": list("ABCD")}
    assert client.post("/api/v1/matches", json=body).status_code == 201
    crowded = client.post("/api/v1/matches", json=body | {"players": list("ABCDE")})
    assert crowded.json["error"]["code"] == "unplayable"


@pytest.mark.parametrize(("side", "buys"), [(0, 2), (1, 3)], ids=["yours", "theirs"])
def test_a_second_save_keeps_the_first_and_asks_about_what_both_changed(client, side, buys):
    url = f"/rules/{saved(client, save(client, NEW))['id']}/edit"
    second = form_in(client.get(url))
    second["buys"], second["values.K"] = "2", "20"
    first = saved(client, save(client, url, {"buys": "3", "ace": "low"}))
    asked = client.post(url, data=second)
    assert (asked.status_code, "Each player has 3 buys" in asked.text) == (409, True)
    assert client.post(url, data=form_in(asked)).status_code == 409
    assert client.get(f"/api/v1/profiles/{first['id']}").json == first
    answered = form_in(asked)
    answered["keep.buys"] = re.findall(r'name="keep.buys" value="(.*?)"', asked.text)[side]
    ours = saved(client, client.post(url, data=answered))
    assert (ours["buys"], ours["ace"], ours["values"]["K"]) == (buys, "low", 20)


@pytest.mark.parametrize(
    ("field", "values", "says"),
    [
        ("name", ("One", "Two"), "The name"),
        ("values.QS", ("1", "2"), "The cost of"),
        ("wild_cards", (["2"], ["3"]), "twos are wild"),
        ("round.2.deal", ("11", "12"), "run of 4; deal 11."),
        ("rounds", (["2", "1"], ["1"]), "2. 2 sets of 3; deal 10."),
    ],
)
def test_every_kind_of_clash_is_put_in_words(client, field, values, says):
    url = f"/rules/{saved(client, save(client, NEW))['id']}/edit"
    opened = form_in(client.get(url))["opened"]
    pages = [save(client, url, {field: value, "opened": opened}) for value in values]
    assert ([page.status_code for page in pages], says in pages[1].text) == ([303, 409], True)


def test_two_edits_that_are_unplayable_together_are_refused(client):
    url = f"/rules/{saved(client, save(client, NEW))['id']}/edit"
    opened = form_in(client.get(url))["opened"]
    saved(client, save(client, url, {"min_players": "6"}))
    response = save(client, url, {"max_players": "4", "opened": opened})
    assert (response.status_code, "someone else saved" in response.text) == (422, True)


@pytest.mark.parametrize("opened", ["{", "[]", "{}", '{"rounds": [1]}'])
def test_a_form_that_garbles_what_it_opened_changes_nothing(client, opened):
    ours = saved(client, save(client, NEW))
    response = save(client, f"/rules/{ours['id']}/edit", {"opened": opened, "buys": "2"})
    assert response.status_code in (409, 422)
    assert client.get(f"/api/v1/profiles/{ours['id']}").json == ours


def test_a_form_of_the_earlier_shape_still_saves(client):
    url = f"/rules/{saved(client, save(client, NEW))['id']}/edit"
    earlier = {"opened": [], "round.1.meld": ["S4", "R4"], "round.1.size": []}
    assert saved(client, save(client, url, earlier))["rounds"][0]["contract"] == "2S4"


def test_saving_rules_that_were_deleted_meanwhile_loses_no_work(client):
    url = f"/rules/{saved(client, save(client, NEW))['id']}"
    form = form_in(client.get(f"{url}/edit"))
    form["buys"] = "2"
    client.post(f"{url}/delete")
    assert saved(client, client.post(f"{url}/edit", data=form))["buys"] == 2
    assert "Someone deleted these rules" in client.get("/rules").text

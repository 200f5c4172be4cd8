"""The pages of a match, without a browser."""

import html
import re

import pytest

from referee.services.import_plan import plan_import
from referee.services.importing import carry_out
from referee.store.files.folder import ASSETS
from tests.support.api import ApiMatch

AWKWARD = ["<b>Ann</b>", 'O\'Neil "Bob"', "李 小龙", "{{ 7*7 }}</script>"]


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def start(client, **form):
    form = {"profile": "liverpool", "players": ["Ann", "Bob", "Cy"], "key": "k"} | form
    return client.post("/matches/new", data=form)


def test_names_stay_text_on_every_page(client):
    match = ApiMatch(client, AWKWARD)
    match.record("scores", round=1, out=AWKWARD[0], hands={AWKWARD[3]: {"points": 5}})
    match.record("adjust", round=1, player=AWKWARD[1], points=5, note="<b>note")
    pages = [f"/matches/{match.id}{page}" for page in ("", "/more", "/log", "/screen")]
    for url in ["/", "/matches/new", "/history", *pages]:
        response = client.get(url)
        assert AWKWARD[0] in text_of(response), url
        assert not re.search(r"<b>(Ann|note)|}}</script>", response.text), url


def test_a_refused_new_match_keeps_what_was_typed(client):
    response = start(client, players=["Ann", "Bob"], typed="ANN", profile="kalooki", ace='"low"')
    assert (response.status_code, "is at the table twice" in response.text) == (422, True)
    assert re.findall(r'name="players" value="(\w+)"', response.text) == ["Ann", "Bob", "ANN"]
    assert re.search(r'value="kalooki"[^>]* checked', response.text)
    assert 'value="&#34;low&#34;" checked' in response.text


def test_a_double_tap_on_start_makes_one_match(client):
    assert (
        start(client).location == start(client).location != start(client, profile="may-i").location
    )


def test_a_rematch_keeps_the_table_and_moves_the_deal_on(client):
    first = start(client, players=["Ann", "Bob", "Cy", "Di"], ace='"low_or_high"').location
    client.post(f"{first}/more", data={"type": "leave", "key": "1", "player": "s4"})
    second = client.post(f"{first}/rematch").location
    assert client.post(f"{first}/rematch").location == second
    again = client.get(f"/api/v1{second}").json
    assert ([p["name"] for p in again["players"]], again["current"]["dealer"]) == (
        ["Ann", "Bob", "Cy"],
        "Bob",
    )
    ruling = {"match": again["id"], "cards": "ah 2h 3h 4h"}
    assert client.post("/api/v1/rulings/meld", json=ruling).json["legal"]
    client.post(f"{second}/more", data={"type": "end", "key": "1"})
    assert client.post(f"{first}/rematch").location != second


@pytest.mark.parametrize(
    ("query", "pack"),
    [("players=A", "2 decks, 4 jokers"), ("&".join(["players=A"] * 5), "3 decks, 6 jokers"),
     ('decks={"2": 4}', "4 decks, 8 jokers")],
)  # fmt: skip
def test_the_pack_follows_the_table(client, query, pack):
    assert client.get(f"/matches/new/pack?profile=liverpool&{query}").json == {"pack": pack}


def test_a_refused_form_says_why_and_keeps_its_fields(client, match):
    form = {"type": "join", "key": "k", "player": "Di", "cost": "points", "points": "1.5"}
    response = client.post(f"/matches/{match.id}/more", data=form)
    assert "“1.5” is not a score" in response.text
    assert 'value="Di"' in response.text
    assert match.get()["version"] == 0


def test_the_log_can_take_back_any_entry(client, match):
    match.record("buy", key="early", round=1, player="Bob", device="d")
    match.score(1, Ann=0, Bob=5, Cy=9)
    url = f"/matches/{match.id}/log"
    client.post(url, data={"type": "undo", "key": "k", "target": "early", "by": "s1"})
    assert re.search(
        "Took back.*by Ann.*Bob bought a card .taken back.*by phone 1", text_of(client.get(url))
    )


def test_an_unchanged_match_is_a_tiny_200(client, match):
    first = client.get(f"/matches/{match.id}/live").json
    again = client.get(f"/matches/{match.id}/live?revision={first['revision']}")
    assert (again.status_code, again.json) == (200, {"revision": first["revision"], "wait": 250})
    match.score(1, Ann=0)
    assert (
        client.get(f"/matches/{match.id}/live?revision={first['revision']}").json["state"][
            "version"
        ]
        == 1
    )


def test_a_tie_is_announced_as_one(client, match):
    for round in range(1, 8):
        match.record(
            "scores",
            round=round,
            nobody_out=True,
            hands={s: {"points": p} for s, p in (("s1", 5), ("s2", 5), ("s3", 9))},
        )
    assert "Ann and Bob shared the win" in text_of(client.get(f"/matches/{match.id}"))


def test_static_files_are_compressed_and_cached_by_version(client):
    script = re.search(r'src="(/static/\w+/js/site.js)"', client.get("/").text)[1]
    response = client.get(script, headers={"Accept-Encoding": "gzip"})
    assert (response.mimetype, response.content_encoding) == ("text/javascript", "gzip")
    assert response.cache_control.immutable
    assert not client.get("/static/older/js/site.js").cache_control.immutable


def test_stylesheets_and_scripts_are_minified(client):
    sheet = client.get("/static/any/css/cards.css").text
    assert (".card{" in sheet, "Playing cards" in sheet) == (True, False)
    assert "A new element" not in client.get("/static/any/js/dom.js").text
    assert client.get("/static/any/css/none.css").status_code == 404


@pytest.mark.parametrize(
    "script", sorted((ASSETS / "static").rglob("*.js")), ids=lambda path: path.name
)
def test_no_script_nests_a_template_literal(script):
    """rjsmin would take the inner one's text for code, and drop its spaces."""
    assert re.findall(r"\$\{[^}`]*`", script.read_text("utf-8")) == []


def test_every_link_and_redirect_stays_under_a_path_prefix(app):
    client, seen, waiting = app.test_client(), set(), ["/rummy/history"]

    def get(url):
        assert url.startswith("/rummy/")
        return client.get(url.removeprefix("/rummy"), base_url="http://localhost/rummy")

    onward = get(get(waiting[0]).location + f"&code={app.extensions['keys'].join_code}")
    assert onward.location == waiting[0]
    ApiMatch(client).score(1, Ann=0, Bob=35, Cy=8)
    while waiting:
        page = get(url := waiting.pop())
        assert page.status_code not in (404, 500), url
        text = page.text if page.mimetype == "text/html" else ""
        for link in re.findall(r'(?:href|src|action|data-url|data-pack)="(/[^"#]*)', text):
            assert link.startswith("/rummy/"), link
            endpoint = re.sub(r"/rules/[^/]+|=.*", "", link)
            if endpoint not in seen and f'action="{link}' not in text:
                seen.add(endpoint)
                waiting.append(html.unescape(link))
    assert len(seen) > 40


def test_a_saved_ruling_never_holds_a_hand(client, match):
    asked = {"match": match.id, "round": 7, "melds": ["3h 4h 5h 6h", "5s 6s 7s 8s", "9c 10c jc qc"]}
    for question, request in (
        ("opening", {**asked, "leftover": "kd"}),
        ("plan", {"match": match.id, "hand": "kd kd"}),
    ):
        page = client.post(f"/referee/verdict/{question}", json=request).json["html"]
        record = re.search(r"data-record='([^']*)'", page)[1]
        assert re.search("king of diamonds|K♦", page)
        assert not re.search(r"KD|K\\u2666|king", record)


def test_a_total_can_be_corrected_only_where_there_are_no_rounds(app, client, match):
    assert match.refused("totals", totals={"Ann": 5})["code"] == "has_rounds"
    with app.app_context():
        carry_out(plan_import(b"Player,Total\nAnn,120\nBob,340\nCy,95\n", "old.csv"))
    (old,) = [one for one in client.get("/api/v1/matches").json["matches"] if one["winners"]]
    form = {"type": "totals", "key": "k", "player": "s1", "total": "12"}
    client.post(f"/matches/{old['id']}/more", data=form)
    standings = client.get(f"/api/v1/matches/{old['id']}").json["standings"]
    assert [standing["total"] for standing in standings] == [12, 95, 340]

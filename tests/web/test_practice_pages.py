"""What the practice table's scripts are sent."""

import re
from itertools import count

import pytest

from referee.play.rounds import deal_round
from referee.play.setup import new_setup
from referee.web.views.practice_table import position_json
from referee.wording.practice import outcome_lines, play_prompt
from tests.play.tables import deal_json, game, position

pytestmark = pytest.mark.history_only

HAND = "5H 6H 7H JK 9S 9C 9D 9H KS QD 4C"
KEYS = count()


def start(client, **more):
    body = {"profile": "progressive", "rounds": [2], "level": "gentle", "seed": 1} | more
    return "/practice/" + client.post("/api/v1/practice", json=body).json["id"]


@pytest.fixture
def url(client):
    return start(client, deal=deal_json({"You": HAND}, "3C", "KD"))


def move(client, url, **move):
    return client.post(f"{url}/move", json={"key": f"k{next(KEYS)}"} | move).json


def test_each_move_is_a_frame_and_another_players_draw_stays_face_down(client, url):
    (drawn,) = move(client, url, type="draw")["frames"]
    assert drawn["events"][0]["flights"] == [{"card": "KD", "from": "stock", "to": "You"}]
    assert " ".join(drawn["hand"]["suit"]) == "9S KS 5H 6H 7H 9H 4C 9C 9D QD KD JK"
    assert " ".join(drawn["hand"]["rank"]) == "4C 5H 6H 7H 9S 9H 9C 9D QD KS KD JK"
    frames = move(client, url, type="discard", card="4C")["frames"]
    events = [event for frame in frames for event in frame["events"]]
    assert [e["player"] for e in events if e["type"] == "discard"] == ["You", "West", "East"]
    draws = [event for event in events if event["type"] == "draw"]
    assert {(e["says"][5:], e["flights"][0]["card"]) for e in draws} == {
        ("drew from the stock.", None)
    }
    assert frames[-1]["prompt"].startswith("Your turn. Draw from the stock, or take the")


def test_a_move_sent_again_gives_the_table_as_it_is(client, url):
    sent = {"type": "draw", "key": "twice", "seen": 0}
    first, again = (client.post(f"{url}/move", json=sent).json for _ in range(2))
    assert (again["version"], again["recent"]) == (first["version"], ["You drew the K♦."])
    assert again["frames"][0]["events"] == []


@pytest.mark.parametrize(
    ("cards", "kind", "names", "message"),
    [
        ("5H 6H 7H JK", "run", ["run from 4♥ to 7♥", "run from 5♥ to 8♥"], ""),
        ("9S 9C JK", "set", ["set of nines"], ""),
        ("9S 9C 9D", "run", [], "That is a set of nines, and this group must be a run."),
    ],
)
def test_a_group_is_read_as_its_own_kind_of_meld(client, url, cards, kind, names, message):
    found = client.post(f"{url}/group", json={"cards": cards.split(), "kind": kind}).json
    assert ([one["name"] for one in found["readings"]], found["message"]) == (names, message)


def test_auto_plan_gives_an_opening_and_then_each_play_has_its_button(client, url):
    move(client, url, type="draw")
    groups = client.get(f"{url}/plan").json["groups"]
    assert {(g["kind"], g["ready"]) for g in groups} == {("set", True), ("run", True)}
    melds = [["9S", "9C", "9D"], ["5H", "6H", "7H", "JK=8H"]]
    plays = move(client, url, type="open", melds=melds)["now"]["plays"]
    assert [(play["label"], play["move"]["card"]) for play in plays] == [
        ("Add to set", "9H"),
        ("Lay high", "9H"),
    ]


def test_auto_plan_stages_the_nearest_contract_and_says_what_is_missing(client):
    url = start(client, deal=deal_json({"You": "5H 6H 7H 9S 9C 9D KS QD 4C AC JH"}))
    plan = client.get(f"{url}/plan").json
    groups = sorted((g["size"], len(g["cards"]), g["ready"]) for g in plan["groups"])
    assert groups == [(3, 3, True), (4, 3, False)]
    assert "1 card short" in plan["message"]


def test_the_coach_and_the_ledger_tell_of_a_round_in_which_you_never_went_down(client, url):
    shown = client.get(f"{url}/now").json
    while not shown["html"]["result"]:
        drawn = move(client, url, type="draw")["frames"][-1]["events"][0]["flights"][0]["card"]
        shown = move(client, url, type="discard", card=drawn)
    assert re.search(r"You could have gone (down|out) on your", shown["html"]["result"])
    assert "Go down with" in shown["html"]["result"]
    ledger = client.get(f"{url}/ledger").json["html"]
    assert "+80" in ledger
    assert re.search(r'Round by round.*"row">2</th><td>80</td>', ledger, re.S)
    assert all(f'data-card="{card}"' in ledger for card in HAND.split())
    assert "Jokers and twos" in client.get(f"{url}/help").json["html"]


@pytest.mark.parametrize(
    ("hand", "says"),
    [("9H KC", "then a meld"), ("2C KC", "then a meld"), ("QS KC", "None of your cards fits")],
)
def test_the_prompt_offers_a_lay_off_only_if_there_is_one(hand, says):
    assert says in play_prompt(position(game(), hand, "5H 6H 7H 8H"))


def test_the_lesson_says_which_taps_make_its_move(client):
    url = client.post("/practice/lesson", data={"profile": "progressive"}).location
    guide = move(client, url, type="take")["now"]["guide"]
    assert guide["why"].endswith("Tap the card, then Discard.")


def test_equal_totals_share_first_place():
    state = deal_round(new_setup(game(), 1))._replace(phase="over")
    assert outcome_lines(state) == (
        "You, West and East share first place!",
        "You came equal 1st, with 0 points.",
    )


def test_new_match_keeps_the_table_and_restart_the_cards_too(client):
    url = start(client, opponents=3)
    urls = [client.post(f"{url}/again", json={"same_cards": s}).json["url"] for s in (True, False)]
    first, same, fresh = (client.get(f"/api/v1{one}").json for one in (url, *urls))
    assert first["hand"] == same["hand"] != fresh["hand"]
    assert (fresh["round"], len(fresh["players"]), fresh["level"]) == (2, 4, "gentle")


def test_on_a_ladder_each_seat_shows_its_own_contract(client):
    url = client.post("/practice", data={"profile": "frustration", "round": "all"}).location
    (frame,) = client.get(f"{url}/now").json["frames"]
    assert frame["title"] == "Deal 1"
    assert all(player["contract"].startswith("No. 1: ") for player in frame["players"])


def test_a_table_that_the_game_does_not_take_and_a_cleared_match_say_so(client):
    refused = client.post("/practice", data={"profile": "progressive", "opponents": "9"})
    assert (refused.status_code, "is for 3 to 5 players" in refused.text) == (422, True)
    cleared = client.get("/practice/p0")
    assert (cleared.status_code, "Deal a new one" in cleared.text) == (404, True)


def test_a_discard_that_leaves_cards_ends_a_study_with_no_score(client):
    moves = [{"type": "discard", "card": "KC"}]
    shown = client.post("/practice/studies/1/move", json={"moves": moves}).json
    assert (shown["frames"][0]["phase"], shown["now"]["score"]) == ("ended", None)
    assert shown["recent"] == ["You discarded the K♣."]


@pytest.mark.parametrize(
    ("round", "run_suits", "by"), [(1, "one", "rank"), (2, "one", "suit"), (2, "any", "rank")]
)
def test_a_hand_is_sorted_by_suit_only_where_a_run_needs_it(round, run_suits, by):
    held = position(game(run_suits=run_suits), HAND, round=round)
    assert position_json(held, ())["sorting"] == by

"""What a phone makes of its waiting entries is what the server makes of them once they arrive."""

import json
from random import Random
from typing import get_args

from referee.scoring.codec import encode
from referee.scoring.events import MissedCost
from referee.store.matches import find_match
from referee.web.views.table_state import table_state
from tests.support.api import ApiMatch
from tests.support.samples import sample

MATCHES, LADDERS, LENGTH = sample(3), sample(2), 32
SEATS = ["s1", "s2", "s3"]
MISSED_COSTS = [*get_args(get_args(MissedCost)[0]), 25]
BONUSES = {"perfect_cut": -50, "one_play": -25, "doubling": True, "extra_buy": 50}
# Twos are free, so cards can make a zero; and one ace has a value of its own.
HOUSE_RULES = {"name": "Ours", "based_on": "liverpool", "values": {"2": 0, "AH": 50}} | BONUSES
HANDS = [
    *[{"points": points} for points in (0, 0, "0", "0+0", 5, "37", "10+15")],
    *[{"cards": cards} for cards in (["2"], ["2", "2"], ["K", "JK"], ["AH", "AS", "10"])],
]


RUNGS = [
    {"contract": "2S3", "deal": 10, "buys": 1},
    {"contract": "S3+R4", "deal": 11, "buys": 0},
    {"contract": "2R4", "deal": 12, "buys": 2},
]
LADDER = HOUSE_RULES | {"name": "Ladder", "progression": "own", "rounds": RUNGS}


def random_entry(random, earlier, ladder):
    round, seat = random.choice([1, 2, 3, 4, 5] if ladder else [1, 1, 1, 2]), random.choice(SEATS)
    hands = {seat: random.choice(HANDS) for seat in random.sample(SEATS, random.randint(0, 3))}
    scores = {"type": "scores", "round": round, "hands": hands}
    if ladder and random.random() < 0.6:
        scores["went_down"] = {seat: random.random() < 0.8 for seat in random.sample(SEATS, 2)}
    extra = {"round": round, "player": seat}
    target = random.choice(earlier[-random.choice([1, 3, LENGTH]) :] or [{"key": "none"}])
    weighted = [
        (scores, 6),
        (scores | {"out": seat}, 3),
        (scores | {"nobody_out": True}, 2),
        ({"type": "buy", **extra, "penalty": random.random() < 0.8}, 6),
        ({"type": "adjust", **extra, "rule": random.choice([*BONUSES, "doubling"])}, 5),
        ({"type": "adjust", **extra, "points": -20, "note": "Made the tea"}, 1),
        ({"type": "open", **extra}, 3 * ladder),
        ({"type": "undo", "target": target["key"]}, 5),
    ]
    (entry,) = random.choices(*zip(*weighted, strict=True))
    return entry | {"key": f"entry-{len(earlier)}", "overrule": random.random() < 0.8}


def round_facts(sheet, round):
    return {
        "hands": {
            seat: {"points": hand.points, "cards": encode(hand.cards), "sum": hand.sum}
            for seat, hand in round.hands.by_seat.items()
        },
        "out": round.hands.out,
        "nobodyOut": round.hands.nobody_out,
        "adjustments": [adjustment._asdict() for adjustment in round.adjustments],
        "points": {seat: round.points(seat) for seat in sheet.seats},
        "contracts": round.contracts,
        "dealer": round.dealer,
        "buys": {seat: round.buys[seat] for seat in sheet.seats},
        "buysLeft": {seat: sheet.buys_left(round, seat) for seat in sheet.seats},
    }


def facts(sheet):
    undo = sheet.match.latest_undoable
    return {
        "rounds": [round_facts(sheet, round) for round in sheet.rounds[: 5 if sheet.ladder else 3]],
        "made": sheet.ladder and {seat: sheet.ladder.made[seat] for seat in sheet.seats},
        "standings": {one.seat: [one.total, one.behind] for one in sheet.standings},
        "current": sheet.current and sheet.current.number,
        "undo": undo and undo.key,
    }


def random_match(app, client, seed):
    """The entries that the server took, and its state and sheet before and after each."""
    random, players = Random(seed), ["Ann", "Bob", "Cy", "Di"]
    limit = {"buys_per_match": 2} if seed % 2 else {"buys": 1}
    ladder = seed >= MATCHES
    match = ApiMatch(client, players, "ladder" if ladder else "ours", options=limit)
    match.record("leave", player="Di", cost=MISSED_COSTS[seed % len(MISSED_COSTS)])

    def read():
        with app.app_context():
            return find_match(match.id).sheet

    entries, sheets = [], [read()]
    while len(entries) < LENGTH:
        entry = random_entry(random, entries, ladder)
        answer = client.post(f"{match.url}/entries", json=entry)
        assert answer.status_code in (200, 409, 422), answer.json
        if answer.status_code == 200:
            entries.append(entry)
            sheets.append(read())
    states = [table_state(sheet) for sheet in sheets]
    return {"entries": entries, "states": states, "sheets": [facts(sheet) for sheet in sheets]}


def test_the_overlay_agrees_with_the_server_wherever_a_match_is_cut(app, client, node):
    for game in (HOUSE_RULES, LADDER):
        assert client.post("/api/v1/profiles", json=game).status_code == 201
    matches = [random_match(app, client, seed) for seed in range(MATCHES + LADDERS)]
    assert any(3 in one["made"].values() for match in matches[MATCHES:] for one in match["sheets"])
    report = json.loads(node("compare-overlay.mjs", stdin=json.dumps(matches)))
    assert report["compared"] > MATCHES * LENGTH * 5
    shortest = min(report["differing"], key=lambda case: len(str(case)), default=None)
    assert not shortest, f"{len(report['differing'])} differ, such as {json.dumps(shortest)}"

"""What a phone makes of its waiting entries is what the server makes of them once they arrive."""

import json
from random import Random

from tests.support.api import ApiMatch

MATCHES, LENGTH = 12, 30
SEATS = ["s1", "s2", "s3"]
# Twos are free, so cards can make a zero; and one ace has a value of its own.
HOUSE_RULES = {"name": "Ours", "based_on": "liverpool", "buys": 2, "values": {"2": 0, "AH": 50}}
HANDS = [
    *[{"points": points} for points in (0, 0, "0", "0+0", 5, "37", "10+15")],
    *[{"cards": cards} for cards in (["2"], ["2", "2"], ["K", "JK"], ["AH", "AS", "10"])],
]


def random_entry(random, earlier):
    round, seat = random.choice([1, 1, 1, 2]), random.choice(SEATS)
    hands = {seat: random.choice(HANDS) for seat in random.sample(SEATS, random.randint(0, 3))}
    scores = {"type": "scores", "round": round, "hands": hands}
    extra = {"round": round, "player": seat}
    target = random.choice(earlier[-random.choice([1, 3, LENGTH]) :] or [{"key": "none"}])
    weighted = [
        (scores, 6),
        (scores | {"out": seat}, 3),
        (scores | {"nobody_out": True}, 2),
        ({"type": "buy", **extra}, 2),
        ({"type": "adjust", **extra, "points": -20, "note": "Made the tea"}, 1),
        ({"type": "undo", "target": target["key"]}, 5),
    ]
    (entry,) = random.choices(*zip(*weighted, strict=True))
    return entry | {"key": f"key-{len(earlier)}", "overrule": random.random() < 0.8}


def random_match(client, random):
    """The entries that the server took, and its state before and after each."""
    match = ApiMatch(client, profile="ours")

    def state(sheet):
        current = sheet["current"]["round"]
        return client.get(f"/matches/{match.id}/live").json["state"] | {"current": current}

    entries, states = [], [state(match.get())]
    while len(entries) < LENGTH:
        entry = random_entry(random, entries)
        answer = client.post(f"{match.url}/entries", json=entry)
        assert answer.status_code in (200, 409, 422), answer.json
        if answer.status_code == 200:
            entries.append(entry)
            states.append(state(answer.json))
    return {"entries": entries, "states": states}


def test_the_overlay_agrees_with_the_server_wherever_a_match_is_cut(client, node):
    assert client.post("/api/v1/profiles", json=HOUSE_RULES).status_code == 201
    matches = [random_match(client, Random(seed)) for seed in range(MATCHES)]
    report = json.loads(node("compare-overlay.mjs", stdin=json.dumps(matches)))
    assert report["compared"] > MATCHES * LENGTH * 10
    shortest = min(report["differing"], key=lambda case: len(str(case)), default=None)
    assert not shortest, f"{len(report['differing'])} differ, such as {json.dumps(shortest)}"

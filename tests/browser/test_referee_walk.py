"""A seeded random walk: every verdict shown is the API's for the cards and choices shown."""

import json
from random import Random

import pytest

from tests.support.referee import Referee
from tests.support.samples import sample

STEPS = 180
EACH = 20  # steps on one question
PLAYERS = ["Ann", "Bob", "Cy", "Di"]
QUESTIONS = ["meld", "opening", "down", "layoff", "swap", "out", "discard", "score", "buy"]
RANKS = ["5", "6", "7", "7", "8", "9", "9", "K", "2", "JK"]
# Random cards seldom make a meld, so a question starts by clearing some from the table.
_CLEAR = "[data-pile^=table] .title + button"
FIRST_TAPS = [".face-down button, [id^=threw]", *[_CLEAR] * 3, ".kept .pile", "#pad [data-suit]"]
_SHOWN = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const pressed = (selector) => all(`${selector}[aria-pressed=true]`);
  const cards = (pile) => all("[data-card]", pile).map((card) => card.dataset.card);
  return {
    question: document.querySelector("#question:not([hidden])")?.dataset.asks,
    round: Number(document.querySelector("#round-number").textContent.slice(6)),
    piles: all("[data-pile]").map((pile) => [pile.dataset.pile, cards(pile)]),
    lent: all("[data-pile=hand] :disabled").flatMap(cards),
    picked: all(".kept [aria-pressed=true], .tray.picked").map(cards)[0],
    opened: pressed(".when ")[0]?.id.slice(7),
    threw: pressed("[id^=threw]")[0]?.id.slice(6),
    callers: pressed("[id^=caller]").map((one) => [one.lastChild.textContent, one.id.slice(7)]),
    turn: all("[id^=caller]").findIndex((one) => one.textContent.includes("their turn")),
    facts: pressed("[id^=fact]").map((one) => one.textContent),
    says: document.querySelector("#verdict").textContent,
    headline: document.querySelector(".headline")?.textContent,
    reasons: all(".fault-text").map((one) => one.firstChild.textContent.trim()),
  };
}"""
# The walk taps by script, since a real tap waits for each frame.
_TAP = """([selector, pick]) => {
  const found = [...document.querySelectorAll(selector)].filter((one) => one.offsetParent);
  found[Math.floor(pick * found.length)]?.click();
}"""
# One call a step: answer a question about suits or make the next tap, then read the verdict.
_STEP = f"""async ([answers, selector, pick]) => {{
  ({_TAP})([answers && document.querySelector(".suits") ? ".suits button" : selector, pick]);
  const deadline = performance.now() + 20000;
  do {{
    if (performance.now() > deadline) throw new Error("No verdict came.");
    await new Promise((done) => setTimeout(done, 4));
  }} while (document.querySelector(".looking"));
  return ({_SHOWN})();
}}"""


def request_for(shown):
    """What an onlooker would ask the API, from the screen alone."""
    piles = dict(shown["piles"])
    hand = piles.pop("hand", [])
    table = [cards for id, cards in piles.items() if id[0] in "tm" and cards]
    rest = list(hand)
    for card in shown["lent"]:
        rest.remove(card)
    play = {"card": piles.get("card"), "opened": shown["opened"]}

    turn = PLAYERS[shown["turn"]]
    callers = [PLAYERS[int(place)] for _, place in sorted(shown["callers"])]

    def named_in(words):
        return [fact.split()[0] for fact in shown["facts"] if words in fact]

    return {
        "meld": lambda: {"cards": piles["meld"]},
        "opening": lambda: {"melds": list(piles.values()), "leftover": rest if hand else None},
        "down": lambda: {"hand": hand},
        "layoff": lambda: play | {"meld": shown["picked"]},
        "swap": lambda: play | {"meld": shown["picked"]},
        "out": lambda: {"hand": hand, "table": table, "opened": shown["opened"]},
        "discard": lambda: play | {"table": table},
        "score": lambda: {"cards": hand},
        "buy": lambda: {
            "turn": turn,
            "callers": callers,
            "discarder": dict(zip("0123", PLAYERS, strict=True)).get(shown["threw"]),
            "last_buyer": next(iter(named_in("card before")), None),
            "turn_takes": turn in callers and not named_in("still draws"),
            "stock_empty": bool(named_in("stock")),
        },
    }[shown["question"]]()


def next_tap(random):
    weights = {
        f'[data-rank="{random.choice(RANKS)}"]': 40,
        f"#pad [data-suit={random.choice('HHS')}]": 9,
        ".tray .title": 6,
        ".add-meld": 1,
        ".tray .pile button, #erase": 6,
        ".kept button, .when button, [id^=threw], [id^=fact]": 12,
        "[id^=caller], #auto-plan, .suits button, .readings button, .face-down button": 16,
        "[data-play], [data-build], [data-buyer], [data-go-down] button, #who button": 8,
        "#whose button, .same-hand button, #toast button": 3,
    }
    return random.choices(list(weights), list(weights.values()))[0]


@pytest.mark.parametrize("seed", range(1, sample(1) + 1))
def test_every_verdict_is_the_apis_for_the_cards_shown(phone, server, seed):
    random, page, checked, round = Random(seed), phone.page, set(), 1
    match = server.new_match(PLAYERS, "progressive" if seed % 2 else "contract")
    server.record(match, "open", player="Ann", melds=["9s 9c jk", "7d 7c 7s"])
    Referee(phone).open("meld", match)
    for step in range(1, STEPS + 1):
        if step % EACH == 0:
            page.evaluate(_TAP, ["#leave", 0])
            page.locator("#arrival").wait_for()
            page.locator(
                f"#questions [data-question={QUESTIONS[step // EACH % 9]}]"
            ).dispatch_event("click")
            for first in FIRST_TAPS:
                page.evaluate(_TAP, [first, random.random()])
        if step % (STEPS // 3 + 1) == 0:
            server.score(match, round, Ann=0, Bob=5, Cy=10, Di=20)
            round += 1
            server.record(
                match, "open", player="Bob", melds=["ks kd kc", "5h 6h jk=7h 8h"], overrule=True
            )
            page.locator("#round-number", has_text=f"Round {round}").wait_for(state="attached")
        shown = page.evaluate(_STEP, [random.random() < 0.8, next_tap(random), random.random()])
        assert "went wrong" not in shown["says"], (step, shown)
        if not shown["headline"]:
            continue
        assert shown["round"] == round
        body = request_for(shown) | {"match": match, "ranks_alone": True, "explain": False}
        status, answer = server.request(f"/api/v1/rulings/{shown['question']}", body)
        answer = json.loads(answer)
        assert (status, answer.get("headline")) == (200, shown["headline"]), (step, shown)
        assert [reason["message"] for reason in answer["reasons"]] == shown["reasons"], (
            step,
            shown,
        )
        checked.add(shown["question"])
    assert len(checked) >= 6, "the walk must reach a verdict on most questions"

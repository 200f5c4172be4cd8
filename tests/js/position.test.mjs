import assert from "node:assert/strict";
import { test } from "node:test";
import { buyCard, factsToAsk, fieldsOf, openedOf, throwCard } from "../../static/js/core/asking.js";
import * as cards from "../../static/js/core/position.js";

const slot = (kind, size) => ({ kind, size });
const roundWith = (more) => ({
  where: { match: "m", round: 2 },
  slots: [slot("set", 3), slot("run", 4)],
  exact: true,
  smallest: 3,
  wilds: ["JK"],
  players: ["a", "b", "c"].map((id) => ({ id, name: id })),
  first: "b",
  table: [],
  matters: {},
  ...more,
});

/** Tap the pad's keys: a suit's letter, a rank, or < to erase. */
function tapped(question, keys, round = roundWith(), position = cards.newPosition(round)) {
  for (const key of keys.split(" ")) {
    if (key === "<") cards.erase(position, question, round);
    else if ("CDHS".includes(key)) cards.tapSuit(position, question, round, key);
    else cards.addCard(position, question, round, key === "JK" ? key : key + position.suit);
  }
  return position;
}

test("a suit may come before its cards or after them", () => {
  for (const keys of ["H 5 6 7", "5 6 7 H", "5 H 6 H 7 H"]) {
    assert.deepEqual(tapped("meld", keys).meld, ["5H", "6H", "7H"]);
  }
  assert.deepEqual(tapped("down", "5 H 9 S K C").hand, ["5H", "9S", "KC"]);
  assert.deepEqual(tapped("meld", "H 7 H 7 JK").meld, ["7H", "7", "JK"]);
});

test("the builder fills meld after meld, and a suit does not carry over", () => {
  const round = roundWith({ slots: [slot("run", 4), slot("set", 3)] });
  for (const keys of ["H 5 6 7 8 9 9 9", "5 6 7 8 H 9 9 9"]) {
    assert.equal(String(tapped("opening", keys, round).slots), "5H,6H,7H,8H,9,9,9");
  }
  assert.deepEqual(tapped("opening", "9 9 9 <").slots, [["9", "9"]]);
});

test("where melds may be longer, the builder moves on at a card that starts another", () => {
  const { slots } = tapped("opening", "9 9 JK 9 H 4 5 6 7 8", roundWith({ exact: false }));
  assert.deepEqual(slots.map(String), ["9,9,JK,9", "4H,5H,6H,7H,8H"]);
});

test("no question takes a card out of the hand", () => {
  const [round, hand] = [roundWith(), ["9H", "9H", "3C"]];
  const position = { ...cards.newPosition(round), hand: [...hand] };
  for (const question of ["layoff", "swap", "discard", "opening"]) {
    cards.lend(position, question, round, "9H");
    assert.deepEqual(cards.lentPlaces(position, question), [false, true, false]);
    tapped(question, "< < <", round, position);
    cards.leaveQuestion(position, { shared: false });
    assert.deepEqual(position.hand, hand);
  }
});

test("a recorded play moves cards, and is undone only for the same player", () => {
  const position = { ...cards.newPosition(roundWith(), "a"), hand: ["7S", "9H"] };
  const reverse = cards.playFromHand(position, ["7"], "JK");
  assert.deepEqual(position.hand, ["9H", "JK"]);
  const mine = structuredClone(position);
  cards.choosePlayer(position, "b");
  assert.deepEqual([reverse(position), position.hand], [false, []]);
  assert.deepEqual([reverse(mine), mine.hand], [true, ["9H", "7S"]]);
});

test("the match says who is down, and what a player said gives way to it", () => {
  const position = { ...cards.newPosition(roundWith(), "b"), opened: "no" };
  const down = (id) =>
    roundWith({ players: roundWith().players.map((p) => ({ ...p, down: p.id === id })) });
  assert.equal(openedOf(position, "out", down("b")), "earlier");
  assert.equal(openedOf({ ...position, opened: null }, "layoff", down("a")), "no");
});

test("a buy asks only what can change it, and uses only what is on show", () => {
  const round = roundWith({ matters: { last: true } });
  const position = cards.newPosition(round);
  throwCard(position, round, "c");
  position.call.callers = ["b"];
  assert.deepEqual(factsToAsk(position, round), [["last:b", "b bought the card before"]]);
  buyCard(position, "b");
  position.call.callers = ["b"];
  position.call.facts.push("stock");
  const { turn, last_buyer, discarder, stock_empty } = fieldsOf(position, "buy", round);
  assert.deepEqual([turn, last_buyer, discarder, stock_empty], ["a", "b", null, false]);
  throwCard(position, round, "");
  assert.deepEqual(position.call, { threw: "", turn: "b", callers: [], facts: [] });
});

test("a suit changes only the ranks just tapped, and never one of a set", () => {
  assert.equal(String(tapped("down", "9 9 9 H 5 6 S K").hand), "9,9,9,5H,6H,KS");
  assert.equal(String(tapped("down", "5 6 JK 8 H K S").hand), "5H,6H,JK,8H,KS");
});

test("the builder takes the melds in any order", () => {
  assert.deepEqual(tapped("opening", "H 5 6 7 8 9 9 9").slots.map(String), [
    "9,9,9",
    "5H,6H,7H,8H",
  ]);
  assert.deepEqual(tapped("opening", "9 9 8").slots.map(String), ["9,9,8"]);
  const runFirst = roundWith({ slots: [slot("run", 4), slot("set", 3)] });
  assert.deepEqual(tapped("opening", "9 9", runFirst).slots.map(String), ["", "9,9"]);
});

test("a rank alone takes a card of any suit, but one suit never takes another", () => {
  assert.deepEqual(cards.without(["9H", "9S", "KD"], ["9", "9H"]), ["KD"]);
  assert.deepEqual(cards.without(["9", "KD"], ["9S"]), ["KD"]);
  assert.deepEqual(cards.without(["9H", "KD"], ["9S"]), ["9H", "KD"]);
});

test("a second dispute is tapped in as the first was", () => {
  const [round, position] = [roundWith(), tapped("layoff", "7 7 7 7")];
  cards.leaveQuestion(position, { shared: false });
  const { meld, card } = fieldsOf(tapped("layoff", "K K K K", round, position), "layoff", round);
  assert.deepEqual([meld, card], [["K", "K", "K"], ["K"]]);
});

test("when a player went down is what was said, until they say otherwise", () => {
  const [round, position] = [roundWith(), tapped("out", "H 7")];
  assert.equal(fieldsOf(position, "out", round).opened, "no");
  position.opened = "this_turn";
  cards.leaveQuestion(position, { shared: false });
  assert.equal(fieldsOf(position, "out", round).opened, "this_turn");
});

test("nobody who is down or barred is told that they can go down", () => {
  const position = { ...tapped("down", "7 7 7"), player: "a" };
  const asked = (facts) =>
    fieldsOf(position, "down", roundWith({ players: [{ id: "a", name: "Ann", ...facts }] }));
  assert.match(asked({ down: true }), /Ann is already down/);
  assert.equal(asked({ barred: "Ann may not meld." }), "Ann may not meld.");
});

test("the player on turn takes the discard, unless they choose to buy it", () => {
  const round = roundWith({ matters: { buys: true, last: true } });
  const position = cards.newPosition(round);
  throwCard(position, round, "a");
  position.call.callers = ["b", "c"];
  assert.equal(factsToAsk(position, round).length, 1);
  assert.equal(fieldsOf(position, "buy", round).turn_takes, true);
  position.call.facts = ["buys"];
  assert.equal(fieldsOf(position, "buy", round).turn_takes, false);
});

test("a wild that may never be discarded needs no meld", () => {
  const round = roundWith({ matters: { wild: true } });
  assert.deepEqual(fieldsOf(tapped("discard", "JK"), "discard", round).card, ["JK"]);
});

import assert from "node:assert/strict";
import test from "node:test";
import { ownHand } from "../../static/js/core/own-hand.js";
import { scores, stateOf } from "./table.mjs";

const closedByAnn = scores(1, { Ann: 0, Bob: 35, Cy: 8 }, { device: "ann", at: 100 });

/** The round that Bob's hand is for, and whether he is offered "I went out". */
function offered(recorded, current, phone) {
  const { rounds } = stateOf(...recorded);
  const bob = { me: "Bob", device: "bob", now: 105, ...phone };
  const { round, mayGoOut } = ownHand(rounds, rounds[current - 1], bob);
  return [round.number, mayGoOut];
}

test("a hand stays for a while with a round that someone else has just closed", () => {
  assert.deepEqual(offered([closedByAnn], 2), [1, false]);
  assert.deepEqual(offered([closedByAnn], 2, { now: 400 }), [2, true]);
  assert.deepEqual(offered([closedByAnn], 2, { left: [1] }), [2, true]);
});

test("it moves on once the next round has a score, or if its player entered it", () => {
  assert.deepEqual(offered([closedByAnn, scores(2, { Cy: 5 })], 2), [2, true]);
  assert.deepEqual(offered([scores(1, { Bob: 35 }, { device: "bob" }), closedByAnn], 2), [2, true]);
});

test("a late correction does not draw a hand back to its round", () => {
  const correction = scores(1, { Cy: 9 }, { device: "ann", at: 399 });
  assert.deepEqual(offered([closedByAnn, correction], 2, { now: 400 }), [2, true]);
});

test("nobody is offered going out once it is said who did, or that nobody did", () => {
  assert.deepEqual(offered([], 1), [1, true]);
  assert.deepEqual(offered([scores(1, {}, { out: "Ann" })], 1), [1, false]);
  assert.deepEqual(offered([scores(1, { Ann: 5 }, { nobody_out: true })], 1), [1, false]);
});

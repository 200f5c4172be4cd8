import assert from "node:assert/strict";
import test from "node:test";
import { answered, inDispute } from "../../static/js/core/conflicts.js";
import { hands, scores } from "./table.mjs";

/** An item that was refused because another phone has `theirs`, by seat. */
function disputed(mine, theirs, more) {
  const conflicts = Object.entries(theirs).map(([seat, points]) => ({
    seat,
    player: seat,
    theirs: points,
  }));
  return { ...scores(1, mine, { seen: 0, ...more }), refusal: { conflicts, version: 7 } };
}

test("using this phone's hand sends the entry again, as having seen the other", () => {
  const item = disputed({ Bob: 53, Cy: 8 }, { Bob: 35 }, { out: "Ann" });
  const { body, refusal } = answered(item, true);
  assert.deepEqual([body, refusal], [{ ...item.body, seen: 7 }, undefined]);
});

test("keeping the other phone's hand sends the rest, if there is any", () => {
  const { body, label } = answered(disputed({ Bob: 53, Cy: 8 }, { Bob: 35 }), false);
  assert.deepEqual([body.hands, label], [hands({ Cy: 8 }), "; kept Bob's 35"]);
  assert.equal(answered(disputed({ Bob: 53 }, { Bob: 35 }), false), null);
});

test("each hand is its own question, and nothing is sent until the last", () => {
  const first = answered(disputed({ Bob: 53, Cy: 8 }, { Bob: 35, Cy: 9 }), false);
  assert.equal(inDispute(first)[0].seat, "Cy");
  const { body, refusal } = answered(first, true);
  assert.deepEqual([body.hands, refusal], [hands({ Cy: 8 }), undefined]);
});

test("who went out is asked first, and settles both zeros", () => {
  const item = disputed({ Bob: 53, Cy: 8 }, { Ann: 20, Bob: 35, Cy: 0 }, { out: "Ann" });
  const seats = (one) => inDispute(one).map(({ seat }) => seat);
  assert.deepEqual(seats(item), ["Cy", "Ann"]);
  const theirs = answered(item, false);
  assert.deepEqual([theirs.body.out, theirs.body.hands], [undefined, hands({ Bob: 53 })]);
  assert.deepEqual(seats(theirs), ["Bob"]);
  assert.equal(answered(item, true).body.out, "Ann");
});

test("two who each say only that they went out are asked which", () => {
  const item = disputed({}, { Cy: 0 }, { out: "Ann" });
  assert.equal(answered(item, true).body.out, "Ann");
  assert.equal(answered(item, false), null);
});

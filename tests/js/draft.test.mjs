import assert from "node:assert/strict";
import test from "node:test";
import { Draft, NOBODY } from "../../static/js/core/draft.js";
import { hands, SEATS, scores, stateOf } from "./table.mjs";

const nameOf = (seat) => SEATS.find((name) => name === seat);

/** A draft of round 1, in a match that has recorded the items in this list. */
const draftOf = (recorded, kept) =>
  new Draft(() => stateOf(...recorded).rounds[0], recorded.length, kept);

/** The hands that Next visits, from the first until it saves. */
function visits(draft) {
  const seats = [];
  for (draft.active = draft.firstHand; draft.active; draft.active = draft.following) {
    seats.push(draft.active);
  }
  return seats;
}

test("Next passes over who went out, and a hand that is already in", () => {
  assert.deepEqual(visits(draftOf([], { out: "Ann" })), ["Bob", "Cy"]);
  assert.deepEqual(visits(draftOf([scores(1, { Bob: 10 })], { out: "Ann" })), ["Cy"]);
  assert.deepEqual(visits(draftOf([scores(1, { Cy: 10 })], { out: "Ann" })), ["Bob"]);
});

test("a hand that arrives while the panel is open keeps its turn", () => {
  const recorded = [];
  const draft = draftOf(recorded, { out: NOBODY });
  recorded.push(scores(1, { Bob: 10 }));
  assert.deepEqual(visits(draft), ["Ann", "Bob", "Cy"]);
  assert.equal(draft.seen, 0);
});

test("a draft put aside does not resume in a hand that has come in since", () => {
  const kept = { out: "Ann", edits: hands({ Bob: "1" }), active: "Bob", typing: true };
  const draft = draftOf([scores(1, { Bob: 10 })], kept);
  assert.deepEqual([draft.edits, draft.active, draft.typing], [{}, null, false]);
  assert.deepEqual(visits(draft), ["Cy"]);
});

test("a draft put aside gives way on who went out", () => {
  assert.equal(draftOf([scores(1, {}, { out: "Cy" })], { out: "Ann" }).wentOut, "Cy");
});

test("the entry has only what was changed, and no blanks", () => {
  const draft = draftOf([scores(1, { Cy: 8 })]);
  assert.equal(draft.entry(nameOf), null);
  Object.assign(draft, { out: NOBODY, edits: hands({ Ann: "", Bob: "10+15" }) });
  assert.deepEqual(draft.entry(nameOf), [
    { type: "scores", round: 1, seen: 1, nobody_out: true, hands: hands({ Bob: "10+15" }) },
    "Round 1: nobody went out, Bob 25",
  ]);
});

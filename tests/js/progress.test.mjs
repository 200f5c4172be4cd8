import assert from "node:assert/strict";
import test from "node:test";
import { overlay } from "../../static/js/core/overlay.js";
import { progress } from "../../static/js/core/progress.js";
import { item, scores, stateOf, undo } from "./table.mjs";

const NONE = undefined;
const whole = (round) => scores(round, { Ann: 0, Bob: 10, Cy: 20 });

/** The numbers of the first unfinished round, the current one, and the one to go on to. */
function numbers(state, waiting, phone, refused) {
  const rounds = overlay(state, waiting, refused);
  const { first, current, next } = progress(state, rounds, waiting, phone);
  return [first, current, next].map((round) => round?.number);
}

test("a player may go on once their own hand is in", () => {
  const mine = [scores(1, { Bob: 35 })];
  assert.deepEqual(numbers(stateOf(), [], { me: "Bob" }), [1, 1, NONE]);
  assert.deepEqual(numbers(stateOf(), mine, { me: "Bob" }), [1, 1, 2]);
  assert.deepEqual(numbers(stateOf(), mine, { me: "Bob", left: [1] }), [1, 2, NONE]);
});

test("a phone that keeps score for all never goes on", () => {
  assert.deepEqual(numbers(stateOf(), [scores(1, { Bob: 35 })], { left: [1] }), [1, 1, NONE]);
});

test("undoing my hand goes back to its round", () => {
  const mine = scores(1, { Bob: 35 });
  assert.deepEqual(numbers(stateOf(), [mine, undo(mine)], { me: "Bob", left: [1] }), [1, 1, NONE]);
});

test("a player who sits out may go on at once", () => {
  const state = stateOf();
  state.rounds[0].playing = ["Ann", "Cy"];
  assert.deepEqual(numbers(state, [], { me: "Bob" }), [1, 1, 2]);
  assert.deepEqual(numbers(state, [], { me: "Bob", left: [1] }), [1, 2, NONE]);
});

test("the match ends only once a round left behind is in", () => {
  const state = stateOf(scores(1, { Bob: 35 }), whole(2), whole(3));
  const phone = { me: "Bob", left: [1] };
  assert.deepEqual(numbers(state, [], phone), [1, 1, NONE]);
  assert.deepEqual(numbers(state, [whole(1)], phone), [NONE, NONE, NONE]);
});

test("a waiting undo reopens a round, or a match that was ended", () => {
  const [first, end] = [whole(1), item({ type: "end" })];
  assert.deepEqual(numbers(stateOf(first), [undo(first)]), [1, 1, NONE]);
  const ended = { ...stateOf(first), ends: [end.body.key] };
  assert.deepEqual(numbers(ended, []), [NONE, NONE, NONE]);
  assert.deepEqual(numbers(ended, [undo(end)]), [2, 2, NONE]);
});

test("a refused round keeps its place", () => {
  assert.deepEqual(numbers(stateOf(), [], {}, [whole(1)]), [2, 2, NONE]);
});

test("a match known only by its totals has no round to score", () => {
  assert.deepEqual(numbers({ ...stateOf(), hasRounds: false }, []), [NONE, NONE, NONE]);
});

// What test_overlay.py doesn't compare with the server: the marks that only a phone has.
import assert from "node:assert/strict";
import test from "node:test";
import { overlay, standings } from "../../static/js/core/overlay.js";
import { changeTheSheet, undoTarget } from "../../static/js/core/undos.js";
import { item, scores, stateOf, undo } from "./table.mjs";

test("only the cells that a waiting entry touches are marked", () => {
  const correction = scores(1, { Bob: 40 });
  const state = stateOf(scores(1, { Ann: 0, Bob: 35, Cy: 8 }), correction);
  assert.deepEqual(overlay(state, [])[0].changed, []);
  assert.deepEqual(overlay(state, [scores(1, { Cy: 8 })])[0].changed, ["Cy"]);
  assert.deepEqual(overlay(state, [undo(correction)])[0].changed, ["Bob"]);
});

test("a refused entry holds the blanks that it would fill, and no others", () => {
  const refused = scores(1, { Bob: 37, Cy: 10 }, { out: "Ann" });
  const [round] = overlay(stateOf(scores(1, { Cy: 60 })), [], [refused]);
  assert.deepEqual(round.refused, { Ann: refused, Bob: refused });
  assert.deepEqual(Object.keys(round.hands), ["Cy"]);
});

test("a player whose joining was taken back has no hand, and did not go out", () => {
  const [round] = overlay(stateOf(scores(1, { Bob: 5 }, { out: "Di" })), [scores(1, { Ann: 0 })]);
  assert.deepEqual([Object.keys(round.hands), round.out], [["Bob", "Ann"], "Ann"]);
});

test("an entry for a round that the match no longer has is passed over", () => {
  assert.deepEqual(overlay(stateOf(), [scores(9, { Ann: 0 })]), overlay(stateOf(), []));
});

test("an entry and its undo leave the sheet as it is", () => {
  const entry = scores(1, { Ann: 0 });
  const takenBack = undo(entry);
  assert.equal(changeTheSheet([entry, takenBack]), false);
  assert.equal(changeTheSheet([takenBack]), true);
  assert.equal(changeTheSheet([entry, takenBack, undo(takenBack)]), true);
});

test("Undo reaches waiting entries, then the server's latest, but not past a refused one", () => {
  const [recorded, waiting, refused] = [1, 2, 3].map((round) => scores(round, { Ann: 0 }));
  const latest = { key: recorded.body.key };
  assert.equal(undoTarget(latest, [waiting], [refused]).key, waiting.body.key);
  assert.equal(undoTarget(latest, [waiting, undo(waiting)], []), latest);
  assert.equal(undoTarget(latest, [undo(recorded)], []), null);
  assert.equal(undoTarget(latest, [], [refused]), null);
});

test("an entry that the server holds counts once, though its answer is still to come", () => {
  const bonus = item({ type: "adjust", round: 1, seat: "Bob", player: "Bob", points: -20 });
  const { Bob } = standings(overlay(stateOf(bonus), [bonus]));
  assert.deepEqual(Bob, { total: -20, behind: 0, provisional: false });
});

test("a missed round at the worst hand leaves out that hand's penalty", () => {
  const state = stateOf();
  state.rounds[0].absent = { Cy: "worst_hand" };
  const penalty = item({ type: "adjust", round: 1, player: "Bob", points: 100 });
  const { Cy } = standings(overlay(state, [scores(1, { Ann: 0, Bob: 20 }), penalty]));
  assert.deepEqual(Cy, { total: 20, behind: 20, provisional: true });
});

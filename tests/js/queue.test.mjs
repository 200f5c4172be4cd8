import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { openQueue } from "../../static/js/core/queue.js";
import { hands, scores, undo } from "./table.mjs";

const REFUSAL = { code: "impossible_total" };
const PATIENCE = 60_000;

/** A phone that is cut off from a server which refuses any hand of 37. */
function cutOff(refusal = REFUSAL) {
  const kept = new Map();
  const storage = {
    remember: (name, value) => kept.set(name, JSON.stringify(value)),
    recall: (name) => JSON.parse(kept.get(name)),
    forget: (name) => kept.delete(name),
    names: () => [...kept.keys()].sort(),
  };
  const recorded = [];
  let connected = false;
  const queue = openQueue(storage, async ({ body }) => {
    if (!connected) return {};
    if (Object.values(body.hands ?? {}).some(({ points }) => points === 37)) return { refusal };
    return { data: { version: recorded.push(body) } };
  });
  return {
    ...queue,
    recorded,
    send: ({ match, body }, label = "") => queue.add(match, body, label),
    async connect() {
      await settled();
      connected = true;
      await queue.deliver();
    },
  };
}

const keysOf = (bodies) => bodies.map(({ key }) => key);

test("entries wait, then arrive once and in order", async () => {
  const phone = cutOff();
  const bodies = Array.from({ length: 12 }, () => phone.send(scores(1, { Bob: 5 })).body);
  assert.equal(phone.items().length, 12);
  await phone.connect();
  await phone.deliver();
  assert.deepEqual([phone.recorded, phone.items()], [bodies, []]);
});

test("a refused entry stays, and does not hold up another round or match", async () => {
  const phone = cutOff();
  const refused = phone.send(scores(1, { Bob: 37 }));
  phone.send(scores(2, { Bob: 5 }));
  phone.send({ ...scores(1, { Bob: 5 }), match: "other" });
  await phone.connect();
  assert.deepEqual(phone.items(), [{ ...refused, refusal: REFUSAL }]);
  assert.equal(phone.recorded.length, 2);
});

test("a typo corrected while cut off is delivered as corrected", async () => {
  const phone = cutOff();
  phone.send(scores(1, { Bob: 35, Cy: 37 }, { out: "Ann", seen: 2 }));
  phone.send(scores(1, { Bob: 55 }, { seen: 3 }));
  phone.send(scores(1, { Cy: 10 }, { seen: 4 }));
  await phone.connect();
  const [body, ...more] = phone.recorded;
  assert.deepEqual([body.hands, body.out, body.seen], [hands({ Bob: 55, Cy: 10 }), "Ann", 2]);
  assert.deepEqual([more, phone.items()], [[], []]);
});

test("a correction of who went out replaces what the refused entry said", async () => {
  const phone = cutOff();
  phone.send(scores(1, { Bob: 37, Cy: 10 }, { out: "Ann" }));
  phone.send(scores(1, { Ann: 20 }, { out: "Bob" }));
  await phone.connect();
  const [{ hands: sent, out }] = phone.recorded;
  assert.deepEqual([sent, out], [hands({ Ann: 20, Cy: 10 }), "Bob"]);
});

test("a correction that was undone does not mend a refused entry", async () => {
  const phone = cutOff();
  const refused = phone.send(scores(1, { Bob: 37, Cy: 10 }, { out: "Ann" }));
  const correction = phone.send(scores(1, { Bob: 85 }));
  const takenBack = phone.send(undo(correction));
  await phone.connect();
  assert.deepEqual(phone.items(), [{ ...refused, refusal: REFUSAL }]);
  assert.deepEqual(keysOf(phone.recorded), keysOf([correction.body, takenBack.body]));
});

test("a refused entry that was already undone goes quietly, with its undo", async () => {
  const phone = cutOff();
  phone.send(undo(phone.send(scores(1, { Bob: 37 }))));
  await phone.connect();
  assert.deepEqual([phone.recorded, phone.items()], [[], []]);
});

test("a later hand joins a refused entry only if it corrects it", async () => {
  const phone = cutOff();
  await phone.connect();
  for (const points of [{ Ann: 0, Bob: 37 }, { Cy: 10 }, { Bob: 35 }]) {
    phone.send(scores(1, points));
    await settled();
  }
  const sent = phone.recorded.map((body) => body.hands);
  assert.deepEqual(sent, [hands({ Cy: 10 }), hands({ Ann: 0, Bob: 35 })]);
  assert.deepEqual(phone.items(), []);
});

test("an open form is handed its refusal, unless that is a conflict", async () => {
  for (const [refusal, handed, left] of [
    [REFUSAL, REFUSAL, 0],
    [{ code: "conflict" }, undefined, 1],
  ]) {
    const phone = cutOff(refusal);
    await phone.connect();
    const item = phone.send(scores(1, { Bob: 37 }));
    assert.equal(await phone.promptRefusal(item, PATIENCE), handed);
    assert.equal(phone.items().length, left);
  }
});

test("a form stops waiting when there is no answer, and its entry stays", async () => {
  const phone = cutOff();
  const item = phone.send(scores(1, { Bob: 37 }));
  assert.equal(
    await Promise.race([phone.promptRefusal(item, PATIENCE), settled("open")]),
    undefined,
  );
  assert.deepEqual(phone.items(), [item]);
});

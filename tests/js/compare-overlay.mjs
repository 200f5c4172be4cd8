// For test_overlay.py. Reads matches as `{ entries, states }`, where `states[n]` is the server's
// after n entries. Lays every stretch of entries over the state before it, and prints where the
// result differs from the state after it.
import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { overlay } from "../../static/js/core/overlay.js";
import { progress } from "../../static/js/core/progress.js";
import { undoTarget } from "../../static/js/core/undos.js";

const adjustmentsOf = (round) => round.adjustments.map(({ seat, key }) => [seat, key]);
const cellOf = (round, seat) => [
  round.hands[seat]?.points,
  round.out === seat,
  adjustmentsOf(round).filter(([holder]) => holder === seat),
];

function differences(before, recorded, entries, after) {
  const undoes = (type) =>
    recorded.some((old) => old.type === type && entries.some(({ target }) => target === old.key));
  // The state has neither the entries that are taken back nor the keys of buys.
  if (undoes("undo")) return null;
  const fields = ["hands", "out", "nobodyOut", ...(undoes("buy") ? [] : ["buys", "buysLeft"])];

  const waiting = entries.map((body) => ({ body }));
  const rounds = overlay(before, waiting);
  const found = [];
  const compare = (what, page, server) =>
    isDeepStrictEqual(page, server) || found.push({ what, page, server });
  rounds.forEach((round, index) => {
    const [old, truth] = [before.rounds[index], after.rounds[index]];
    for (const field of fields) compare(field, round[field], truth[field]);
    compare("adjustments", adjustmentsOf(round), adjustmentsOf(truth));
    for (const seat of round.playing.filter((seat) => !round.changed.includes(seat))) {
      compare("a cell not marked as waiting", cellOf(old, seat), cellOf(truth, seat));
    }
  });
  compare("current round", progress(before, rounds, waiting).current?.number, after.current);
  const target = undoTarget(before.undo, waiting, []);
  if (target) compare("next to undo", target.key, after.undo?.key);
  return found;
}

const report = { compared: 0, differing: [] };
for (const { entries, states } of await json(process.stdin)) {
  for (let end = 1; end <= entries.length; end++) {
    for (let cut = end; cut >= 0; cut--) {
      const [recorded, waiting] = [entries.slice(0, cut), entries.slice(cut, end)];
      const found = differences(states[cut], recorded, waiting, states[end]);
      if (found) report.compared++;
      if (found?.length) report.differing.push({ found, recorded, waiting });
    }
  }
}
console.log(JSON.stringify(report));

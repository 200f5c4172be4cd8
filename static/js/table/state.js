// The last sheet that the server sent, with this phone's waiting entries laid over it.
// Only the server adds up: this is just enough to go on scoring without it.
import { split } from "../cards.js";
import { mySeat } from "../device.js";
import { $ } from "../dom.js";
import { seatsOf } from "../merge-scores.js";
import { items, outbox } from "../outbox.js";
import { recall, remember } from "../storage.js";

export let state = JSON.parse($("#live").dataset.state);
// Entries that the server has taken, but that the sheet on this page doesn't show yet.
let arriving = [];

export function setState(next) {
  if (next.version < state.version) arriving = []; // a backup has been restored
  state = next;
  arriving = arriving.filter(({ version }) => version > state.version);
}

outbox.addEventListener("delivered", ({ detail }) => {
  if (detail.item.match === state.id && detail.version > state.version) arriving.push(detail);
});

export const nameOf = (seat) => state.players.find((player) => player.id === seat)?.name;
export const unsent = () => items().filter((item) => item.match === state.id && !item.refusal);
export const refusals = () => items().filter((item) => item.match === state.id && item.refusal);
const pending = () => [...arriving.map(({ item }) => item), ...unsent()];
export const isTakenBack = (key) =>
  pending().some(
    ({ body }) => body.type === "undo" && body.target === key && !isTakenBack(body.key),
  );
export const waiting = () => pending().filter(({ body }) => !isTakenBack(body.key));
/** Will what waits change the sheet? An undo of something else that waits only cancels it. */
export const sheetIsBehind = () =>
  waiting().some(({ body }) => !pending().some((item) => item.body.key === body.target));

export const cardValue = (round, code) => round.values[code] ?? round.values[split(code)[0]];

/** The points of a hand as an entry carries it. */
export function pointsOf(round, { cards, points }) {
  const parts =
    points === undefined ? cards.map((code) => cardValue(round, code)) : String(points).split("+");
  return parts.reduce((total, part) => total + Number(part), 0);
}

function layScores(round, entry) {
  if (entry.out || entry.nobody_out) {
    if (round.out && round.out !== entry.out) round.blanked.push(round.out);
    delete round.hands[round.out];
    Object.assign(round, { out: entry.out ?? null, nobodyOut: !entry.out });
  }
  const hands = { ...entry.hands, ...(entry.out && { [entry.out]: { points: 0 } }) };
  for (const [seat, hand] of Object.entries(hands)) {
    const points = pointsOf(round, hand);
    round.hands[seat] = { points, cards: hand.cards ?? [], sum: "", waiting: true };
    if (points && round.out === seat) round.out = null;
    if (!points && !round.out && !round.nobodyOut) round.out = seat;
  }
}

/** If a recorded entry is waiting to be taken back, its round is what the others make it. */
function layAgainIfUndone(round) {
  const kept = round.scores.filter(({ key }) => !isTakenBack(key));
  if (kept.length === round.scores.length) return;
  Object.assign(round, {
    blanked: Object.keys(round.hands),
    hands: {},
    out: null,
    nobodyOut: false,
  });
  for (const entry of kept) layScores(round, entry);
}

/** Every round as this phone believes it stands. `refused` has the entry that a blank awaits. */
export function rounds() {
  const all = structuredClone(state.rounds).map((round) => ({
    ...round,
    blanked: [],
    refused: {},
  }));
  for (const round of all) layAgainIfUndone(round);
  for (const { body, label } of waiting()) {
    const round = all[body.round - 1];
    if (!round) continue;
    if (body.type === "scores") layScores(round, body);
    if (body.type === "adjust") {
      round.adjustments.push({ seat: body.player, key: body.key, label, waiting: true });
    }
    if (body.type === "buy") {
      round.buys[body.player] = (round.buys[body.player] ?? 0) + 1;
      if (round.buysLeft[body.player]) round.buysLeft[body.player]--;
    }
  }
  for (const item of refusals()) {
    const round = all[item.body.round - 1];
    if (!round || item.body.type !== "scores") continue;
    for (const seat of seatsOf(item.body)) if (!round.hands[seat]) round.refused[seat] = item;
  }
  return all;
}

export const counting = (round) => round.playing.filter((seat) => !round.hands[seat]);
export const untyped = (round) => counting(round).filter((seat) => !round.refused[seat]);

/** Has anyone said who went out, if only in an entry that was refused? */
export const outIsSaid = ({ out, nobodyOut, refused }) =>
  Boolean(out || nobodyOut) ||
  Object.values(refused).some(({ body }) => body.out || body.nobody_out);

/** A refused round keeps its place, or the next one would be entered over it. */
export const unfinished = (all) =>
  state.hasRounds && state.ends.every(isTakenBack)
    ? all.filter((round) => untyped(round).length)
    : [];

// While any phone is cut off a round can't close, so a player whose hand is in may leave it.
const leftBehind = () => recall(`left:${state.id}`) ?? [];
export const leave = ({ number }) => remember(`left:${state.id}`, [...leftBehind(), number]);

function mayLeave(round) {
  const me = mySeat(state.id);
  return nameOf(me) && !untyped(round).includes(me);
}

function stillAhead(all) {
  const left = leftBehind();
  return unfinished(all).filter((round) => !(left.includes(round.number) && mayLeave(round)));
}

export const currentRound = (all = rounds()) => stillAhead(all)[0] ?? unfinished(all)[0];

/** The round that this phone may go on to, though the current one is not all in. */
export function roundToGoOnTo(all) {
  const [current, next] = stillAhead(all);
  return next && mayLeave(current) ? next : undefined;
}

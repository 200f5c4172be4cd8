// Entries wait here until the server has them. Each has its own place in storage, so that two
// tabs can't overwrite each other's, and its own key, so that sending it twice is harmless.
import { ask } from "./connection.js";
import { device, mySeat, newKey } from "./device.js";
import { forget, names, recall, remember } from "./storage.js";

export const outbox = new EventTarget();
const announce = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));
const listeners = new Map();
let sending = false;

/** Everything not yet delivered, oldest first. An item with a `refusal` awaits a decision. */
export const items = () => names("outbox:").map(recall).filter(Boolean);

export const isRefused = ({ id }) => Boolean(recall(id)?.refusal);

export function keep(item) {
  remember(item.id, item);
  announce("change");
  deliver();
}

export function drop(item) {
  forget(item.id);
  announce("change");
}

/** Queue an entry; `label` says what it is to a player. */
export function send(match, entry, label) {
  const order = Math.max(Date.now(), (items().at(-1)?.order ?? 0) + 1);
  const body = { key: newKey(), device, by: mySeat(match), ...entry };
  const item = { id: `outbox:${order}:${body.key}`, order, match, body, label };
  if (body.type === "scores") noteCorrection(item);
  keep(item);
  return item;
}

/**
 * An earlier entry for the same round must not come back later with the scores that this one
 * corrects. If it is refused, or already has been, it is tried again as corrected.
 */
function noteCorrection({ match, body }) {
  for (const earlier of items()) {
    const { type, round } = earlier.body;
    if (earlier.match !== match || type !== "scores" || round !== body.round) continue;
    const corrected = structuredClone(earlier.corrected ?? earlier.body);
    const seats = Object.keys(body.hands);
    if (body.out || body.nobody_out || seats.includes(corrected.out)) {
      Object.assign(corrected, { out: body.out, nobody_out: body.nobody_out });
    }
    for (const seat of seats) if (seat in corrected.hands) corrected.hands[seat] = body.hands[seat];
    delete corrected.hands[body.out];
    if (JSON.stringify(corrected) === JSON.stringify(earlier.body)) continue;
    remember(earlier.id, { ...earlier, corrected, refusal: undefined });
  }
}

/** Queue the undo of an entry, given as an item or as just its match, key and label. */
export const takeBack = ({ match, body, label }) =>
  send(match, { type: "undo", target: body.key }, `Undo of “${label}”`);

/** Queue an entry from an open form. A prompt refusal is handed back for the form to show. */
export function sendFromForm(match, entry, label) {
  const item = send(match, entry, label);
  return new Promise((resolve) => {
    const settle = (refusal) => {
      listeners.delete(item.id);
      resolve({ item, refusal });
    };
    listeners.set(item.id, settle);
    setTimeout(settle, 1200);
  });
}

export async function deliver() {
  if (sending) return;
  sending = true;
  for (let item = next(); item; item = next()) {
    const { data, refusal, trouble } = await ask(
      `/api/v1/matches/${item.match}/entries`,
      item.body,
    );
    outbox.trouble = trouble;
    if (data) {
      forget(item.id);
      announce("delivered", { item, version: data.version });
    } else if (refusal) {
      refuse(item, refusal);
    }
    for (const settle of data || refusal ? [listeners.get(item.id)] : listeners.values())
      settle?.();
    announce("change");
    if (!data && !refusal) break;
  }
  sending = false;
}

const next = () => items().find((item) => !item.refusal);

function refuse(item, refusal) {
  const { corrected } = recall(item.id) ?? {};
  if (corrected) {
    const label = `Round ${corrected.round}, as corrected`;
    const empty = !Object.keys(corrected.hands).length && !corrected.out && !corrected.nobody_out;
    return empty
      ? forget(item.id)
      : remember(item.id, { ...item, body: corrected, corrected: null, label });
  }
  const undo = items().find(({ body }) => body.type === "undo" && body.target === item.body.key);
  const form = refusal.code !== "conflict" && listeners.get(item.id);
  if (undo) forget(undo.id); // its player has already taken it back
  if (undo || form) forget(item.id);
  else remember(item.id, { ...item, refusal });
  if (form) form(refusal);
}

setInterval(deliver, 1000);
addEventListener("storage", () => announce("change"));
deliver();

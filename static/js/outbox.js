// Entries wait here until the server has them. Each has its own place in storage, so that two
// tabs can't overwrite each other's, and its own key, so that sending it twice is harmless.
import { ask } from "./connection.js";
import { device, mySeat, newKey } from "./device.js";
import { corrects, merged, sameRound } from "./merge-scores.js";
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
  const refused = items().filter(
    (old) => old.refusal && sameRound(old, item) && corrects(item, old),
  );
  remember(
    item.id,
    refused.reduceRight((later, earlier) => merged(earlier, later), item),
  );
  for (const { id } of refused) forget(id);
  announce("change");
  deliver();
  return item;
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

/** The waiting undo that takes this item back, if there is one. */
const undoOf = (item) =>
  items().find(
    (other) => other.body.target === item.body.key && other.body.type === "undo" && !undoOf(other),
  );

function refuse(item, refusal) {
  const undo = undoOf(item);
  const later = items().find(
    (other) =>
      other.order > item.order && !other.refusal && sameRound(item, other) && !undoOf(other),
  );
  // A form can show only its own hands, and can't ask which of two phones is right.
  const form = !item.merged && refusal.code !== "conflict" && listeners.get(item.id);
  if (undo)
    forget(undo.id); // its player has already taken it back
  else if (form) form(refusal);
  else if (later) remember(later.id, merged(item, later));
  else return remember(item.id, { ...item, refusal });
  forget(item.id);
}

setInterval(deliver, 1000);
addEventListener("storage", () => announce("change"));
deliver();

// Entries wait here until the server has them. Each has its own place in storage, so that two
// tabs can't overwrite each other's, and its own key, so that sending it twice is harmless.
import { corrects, merged, sameRound } from "./merge-scores.js";
import { inForce } from "./undos.js";

/**
 * A queue kept in `storage`, which is like storage.js. `post(item)` answers like `ask` in
 * connection.js. Its `events` are "change" and "delivered".
 */
export function openQueue({ forget, names, recall, remember }, post) {
  const events = new EventTarget();
  const announce = (type, detail) =>
    events.dispatchEvent(Object.assign(new Event(type), { detail }));
  const forms = new Map(); // by item, the open form that waits for its answer
  let sending = false;

  /** Everything not yet delivered, oldest first. An item with a `refusal` awaits a decision. */
  const items = () => names("outbox:").map(recall).filter(Boolean);
  const next = () => items().find((item) => !item.refusal);

  function keep(item) {
    remember(item.id, item);
    announce("change");
    deliver();
  }

  function drop(item) {
    forget(item.id);
    announce("change");
  }

  /** Queue an entry, together with any refused scores that it corrects. */
  function add(match, body, label) {
    const order = Math.max(Date.now(), (items().at(-1)?.order ?? 0) + 1);
    const item = { id: `outbox:${order}:${body.key}`, order, match, body, label };
    const refused = items().filter(
      (old) => old.refusal && sameRound(old, item) && corrects(item, old),
    );
    for (const { id } of refused) forget(id);
    keep(refused.reduceRight((later, earlier) => merged(earlier, later), item));
    return item;
  }

  /** Wait briefly for an item's answer. A refusal is then handed back, and leaves the queue. */
  const promptRefusal = (item, patience) =>
    new Promise((resolve) => {
      const timer = setTimeout(settle, patience);
      forms.set(item.id, settle);
      function settle(refusal) {
        clearTimeout(timer);
        forms.delete(item.id);
        resolve(refusal);
      }
    });

  /** Send the items in order, until one gets no answer. */
  async function deliver() {
    if (sending) return;
    sending = true;
    for (let item = next(); item; item = next()) {
      const { data, refusal, trouble } = await post(item);
      events.trouble = trouble;
      if (data) {
        forget(item.id);
        announce("delivered", { item, version: data.version });
      } else if (refusal) {
        refuse(item, refusal);
      }
      for (const settle of data || refusal ? [forms.get(item.id)] : forms.values()) settle?.();
      announce("change");
      if (!data && !refusal) break;
    }
    sending = false;
  }

  function refuse(item, refusal) {
    const standing = inForce(items());
    const undo = standing.find(({ body }) => body.type === "undo" && body.target === item.body.key);
    const later = standing.find(
      (other) => other.order > item.order && !other.refusal && sameRound(item, other),
    );
    // A form can show only its own hands, and can't ask which of two phones is right.
    const question = ["conflict", "repeated"].includes(refusal.code);
    const form = !item.merged && !question && forms.get(item.id);
    if (undo)
      forget(undo.id); // its player has already taken it back
    else if (form) form(refusal);
    else if (later) remember(later.id, merged(item, later));
    else return remember(item.id, { ...item, refusal });
    forget(item.id);
  }

  return { events, items, keep, drop, add, promptRefusal, deliver };
}

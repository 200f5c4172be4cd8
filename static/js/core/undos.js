// What the undos among a phone's waiting items take back. An item's `body` is its entry.

/** The keys of the entries taken back. Taking back an undo restores what it took back. */
export function takenBack(items) {
  const keys = new Set();
  for (const { body } of [...items].reverse()) {
    if (body.type === "undo" && !keys.has(body.key)) keys.add(body.target);
  }
  return keys;
}

/** The items that are not taken back. */
export function inForce(items) {
  const undone = takenBack(items);
  return items.filter(({ body }) => !undone.has(body.key));
}

/** Will these items change the sheet? An undo of another of them only cancels it. */
export const changeTheSheet = (items) =>
  inForce(items).some(({ body }) => !items.some((item) => item.body.key === body.target));

/** What Undo would take back: the last waiting entry, or else the server's `latest`.
 * It doesn't reach past a refused entry, which may be the one that the player means. */
export function undoTarget(latest, waiting, refused) {
  const item = inForce(waiting).findLast(({ body }) => body.type !== "undo");
  if (item) return { key: item.body.key, label: item.label, device: item.body.device };
  return latest && !takenBack(waiting).has(latest.key) && !refused.length ? latest : null;
}

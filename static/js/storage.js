// What this phone remembers. If the browser refuses to store, it lasts only as long as the page.
const unsaved = new Map();

export function recall(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(name);
  } catch {}
}

export function names(prefix) {
  const all = new Set(unsaved.keys());
  try {
    for (const name of Object.keys(localStorage)) all.add(name);
  } catch {}
  return [...all].filter((name) => name.startsWith(prefix)).sort();
}

addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((name) => name.startsWith("outbox:"))) event.preventDefault();
});

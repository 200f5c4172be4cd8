// The path that the app is served under: empty, or a prefix such as "/rummy".
// This file is at ROOT/static/VERSION/js/root.js.
export const ROOT = new URL("../../..", import.meta.url).pathname.slice(0, -1);

import { recall, remember } from "./storage.js";

// Not crypto.randomUUID, which plain HTTP on a home network doesn't have.
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

export const device = recall("device") ?? newKey();
remember("device", device);

/** The seat that this phone speaks for in a match, if its owner has said. */
export const mySeat = (match) => recall(`seat:${match}`) || undefined;
export const setMySeat = (match, seat) => remember(`seat:${match}`, seat);

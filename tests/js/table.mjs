// Small states and items for the tests.
import { overlay } from "../../static/js/core/overlay.js";

export const SEATS = ["Ann", "Bob", "Cy"];
let keys = 0;

export const item = (body) => ({ match: "m", body: { key: `key-${++keys}`, ...body }, label: "" });
export const undo = ({ body }) => item({ type: "undo", target: body.key });

export const hands = (points) =>
  Object.fromEntries(Object.entries(points).map(([seat, value]) => [seat, { points: value }]));

export const scores = (round, points, more) =>
  item({ type: "scores", round, hands: hands(points), ...more });

/** The server's state of a three-round match in which these items of scores are recorded. */
export function stateOf(...recorded) {
  const schedule = { playing: SEATS, absent: {}, buyLimits: {}, bonuses: [] };
  const rounds = [1, 2, 3].map((number) => ({ number, ...schedule }));
  const entries = recorded.map(({ body }) => body);
  const players = SEATS.map((id) => ({ id }));
  const state = { hasRounds: true, ends: [], players, rounds, entries };
  return { ...state, rounds: overlay(state, []) };
}

// The server's rounds with a phone's waiting entries laid over them. Only the server adds up:
// this is just enough to go on scoring without it.
import { replay } from "./hands.js";
import { seatsOf } from "./merge-scores.js";
import { inForce, takenBack } from "./undos.js";

/**
 * Every round as it will stand once the `waiting` items arrive. Each also has `changed`, the seats
 * whose cells are out of date, and `refused`, by seat, the refused item that would fill a blank.
 */
export function overlay(state, waiting, refused = []) {
  const undone = takenBack(waiting);
  const standing = inForce(waiting);
  const seats = state.players.map(({ id }) => id);
  const stands = ({ key }) => !undone.has(key);
  return state.rounds.map((recorded) => {
    const here = (items, type) =>
      items.filter(({ body }) => body.type === type && body.round === recorded.number);
    const scores = here(standing, "scores").map(({ body }) => body);
    const adjustments = here(standing, "adjust").map(waitingAdjustment);
    const round = {
      ...recorded,
      ...replay(recorded, [...recorded.scores.filter(stands), ...scores], seats),
      ...afterBuys(recorded, here(standing, "buy")),
      adjustments: [...recorded.adjustments.filter(stands), ...adjustments],
    };
    const changed = new Set([
      ...scores.flatMap(seatsOf),
      ...adjustments.map(({ seat }) => seat),
      ...seats.filter((seat) => cell(round, seat) !== cell(recorded, seat)),
    ]);
    return { ...round, changed: [...changed], refused: byBlank(round, here(refused, "scores")) };
  });
}

const waitingAdjustment = ({ body, label }) => ({
  seat: body.player,
  key: body.key,
  label,
  waiting: true,
});

function afterBuys(round, items) {
  const [buys, buysLeft] = [{ ...round.buys }, { ...round.buysLeft }];
  for (const { body } of items) {
    buys[body.player] = (buys[body.player] ?? 0) + 1;
    if (buysLeft[body.player]) buysLeft[body.player]--;
  }
  return { buys, buysLeft };
}

/** What a seat's cell on the sheet is made from, as text to compare. */
const cell = ({ hands, out, adjustments }, seat) =>
  String([hands[seat]?.points, out === seat, adjustments.filter((a) => a.seat === seat).length]);

function byBlank({ hands }, items) {
  const pairs = items.flatMap((item) => seatsOf(item.body).map((seat) => [seat, item]));
  return Object.fromEntries(pairs.filter(([seat]) => !hands[seat]));
}

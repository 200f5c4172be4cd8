// What a phone offers its own player. The rounds are those that overlay.js gives.
import { seatsOf } from "./merge-scores.js";
import { outIsSaid } from "./progress.js";

const STILL_COUNTING = 60; // seconds, which is less than any round takes to play

/**
 * The `round` that "My hand" is for, and whether the player `mayGoOut` in it.
 *
 * Someone else may close a round while its player is still counting. For a little while the hand
 * then stays with that round, which is `closed`, unless the player has `left` it or the next one
 * has scores. `now` is the server's time in seconds.
 */
export function ownHand(rounds, current, { me, device, left = [], now }) {
  const last = rounds.findLast(({ number, hands }) => number < current.number && hands[me]);
  const mine = (entry) => entry.device === device && seatsOf(entry).includes(me);
  const closed =
    Boolean(last) &&
    now - last.scores.find(completes(last))?.at < STILL_COUNTING &&
    !(last.scores.some(mine) || left.includes(last.number) || current.scores.length);
  const round = closed ? last : current;
  return { round, closed, mayGoOut: !round.hands[me] && !outIsSaid(round) };
}

/** A test for the entry that brought in a round's last hand. Later ones are corrections. */
function completes({ playing }) {
  const missing = new Set(playing);
  return (entry) => {
    for (const seat of seatsOf(entry)) missing.delete(seat);
    return !missing.size;
  };
}

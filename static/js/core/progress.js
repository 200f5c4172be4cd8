// Which round a phone is on. The rounds are those that overlay.js gives.
import { takenBack } from "./undos.js";

/** The seats with no hand in the round. */
export const counting = (round) => round.playing.filter((seat) => !round.hands[seat]);

/** The seats with no hand, not even a refused one. */
export const untyped = (round) => counting(round).filter((seat) => !round.refused[seat]);

/** Has anyone said who went out, if only in an entry that was refused? */
export const outIsSaid = ({ out, nobodyOut, refused }) =>
  Boolean(out || nobodyOut) ||
  Object.values(refused).some(({ body }) => body.out || body.nobody_out);

/**
 * The `first` unfinished round, the `current` one for this phone, and the `next` that it may go
 * on to. A refused round counts as finished, or the following one would be entered over it.
 *
 * While any phone is cut off a round can't close, so a player whose hand is in may leave it.
 * `me` is the phone's seat, and `left` has the numbers of the rounds that it has left.
 */
export function progress(state, rounds, waiting, { me, left = [] } = {}) {
  const undone = takenBack(waiting);
  const open = state.hasRounds && state.ends.every((key) => undone.has(key));
  const unfinished = open ? rounds.filter((round) => untyped(round).length) : [];
  const seated = state.players.some(({ id }) => id === me);
  const mayLeave = (round) => seated && !untyped(round).includes(me);
  const ahead = unfinished.filter((round) => !(left.includes(round.number) && mayLeave(round)));
  return {
    first: unfinished[0],
    current: ahead[0] ?? unfinished[0],
    next: ahead[1] && mayLeave(ahead[0]) ? ahead[1] : undefined,
  };
}

// What a round's entries of scores make of its hands. This follows `Hands` in the Python, which
// is the truth: tests/js/test_overlay.py compares the two.

export const cardValue = ({ values }, code) => values[code] ?? values[code.replace(/[SHDC]$/, "")];

/** The points of a hand as an entry carries it: a number, a sum or cards. */
export function pointsOf(round, { cards, points }) {
  const parts =
    points === undefined ? cards.map((code) => cardValue(round, code)) : String(points).split("+");
  return parts.reduce((total, part) => total + Number(part), 0);
}

function valued(round, hand) {
  const sum = hand.sum ?? (String(hand.points).includes("+") ? hand.points : "");
  return { points: pointsOf(round, hand), cards: hand.cards ?? [], sum };
}

/** Who went out: as declared, or else whoever has the only zero. */
function wentOut({ hands, declared, nobodyOut }) {
  if (declared || nobodyOut) return declared;
  const zeros = Object.keys(hands).filter((seat) => hands[seat].points === 0);
  return zeros.length === 1 ? zeros[0] : null;
}

function apply(round, scored, { hands = {}, out = null, nobody_out = false }) {
  if (out || nobody_out) {
    delete scored.hands[wentOut(scored)];
    Object.assign(scored, { declared: out, nobodyOut: nobody_out });
  }
  for (const [seat, hand] of Object.entries(hands)) {
    scored.hands[seat] = valued(round, hand);
    if (!nobody_out && !hand.cards && !scored.hands[seat].points) scored.nobodyOut = false;
  }
  if (out) scored.hands[out] = valued(round, { points: 0 });
  if (scored.hands[scored.declared]?.points) scored.declared = null;
}

/** The round's `hands`, `out` and `nobodyOut` after these entries, for the seats in the match. */
export function replay(round, entries, seats) {
  const scored = { hands: {}, declared: null, nobodyOut: false };
  for (const entry of entries) apply(round, scored, entry);
  // A player whose joining was taken back has no hand.
  for (const seat of Object.keys(scored.hands))
    if (!seats.includes(seat)) delete scored.hands[seat];
  if (!seats.includes(scored.declared)) scored.declared = null;
  return { hands: scored.hands, out: wentOut(scored), nobodyOut: scored.nobodyOut };
}

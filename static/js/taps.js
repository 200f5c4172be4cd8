// A double tap must not count twice, or land on whatever the first tap put under the finger.
let last;
let until = 0;

/** Ignore another tap on the same spot for a moment. A tap elsewhere ends that at once. */
export function absorbDoubleTap() {
  if (last) until = last.timeStamp + 500;
}

/** A click made by a key has no spot, only its button. */
const repeats = (event) =>
  event.detail
    ? Math.hypot(event.x - last.x, event.y - last.y) < 20
    : !last.detail && event.target.id === last.target.id;

function absorb(event) {
  if (event.timeStamp < until && repeats(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    last = event;
    until = 0;
  }
}

addEventListener("mousedown", absorb, true);
addEventListener("click", absorb, true);

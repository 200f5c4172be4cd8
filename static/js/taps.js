// A double tap must not count twice, or land on whatever the first tap put under the finger.
let last;
let until = 0;

/** Ignore another tap on the same spot for a moment. A tap elsewhere ends that at once. */
export function absorbDoubleTap() {
  if (last) until = last.timeStamp + 500;
}

function absorb(event) {
  const near = last && Math.hypot(event.x - last.x, event.y - last.y) < 20;
  if (event.detail && near && event.timeStamp < until) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    last = event.detail ? event : undefined; // a key press has no spot
    until = 0;
  }
}

addEventListener("mousedown", absorb, true);
addEventListener("click", absorb, true);

// A double tap must not count twice, or land on whatever the first tap put under the finger,
// even if that is another page.
const MOMENT = 500;
let last;
let until = 0;

/** Ignore another tap on the same spot for a moment. A tap elsewhere ends that at once. */
export function absorbDoubleTap() {
  if (last) until = last.at + MOMENT;
}

const nameOf = (target) => target.id || target.textContent.slice(0, 40);

/** A click made by a key has no spot, only its button. */
const repeats = ({ detail, x, y, target }) =>
  detail ? Math.hypot(x - last.x, y - last.y) < 20 : !last.detail && nameOf(target) === last.name;

function absorb(event) {
  const { detail, x, y, target, timeStamp } = event;
  const at = Date.now() - performance.now() + timeStamp;
  if (at < until && repeats(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    last = { detail, x, y, at, name: nameOf(target) };
    until = 0;
  }
}

function handOn() {
  try {
    sessionStorage.tap = JSON.stringify(last);
  } catch {}
}

addEventListener("mousedown", absorb, true);
addEventListener("click", absorb, true);
addEventListener("click", ({ target }) => target.closest("a[href]") && handOn());
addEventListener("submit", handOn);
try {
  last = JSON.parse(sessionStorage.tap);
  if (last.at <= Date.now()) absorbDoubleTap(); // unless the clock has been put back
} catch {}

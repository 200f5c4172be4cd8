// Entries that the server refused. Each stays on show until a player decides what becomes of it.
import { answered, inDispute, isAboutOut } from "./core/conflicts.js";
import { $, button, el } from "./dom.js";
import { drop, items, keep, outbox } from "./outbox.js";
import { ROOT } from "./root.js";
import { absorbDoubleTap } from "./taps.js";

let shown = "";
let fixer = () => null;

/** A page that can edit some entries gives a function from an item to its handler, or null. */
export function offerToFix(handlerFor) {
  fixer = handlerFor;
  shown = "";
  draw();
}

const resend = (item, changes) =>
  keep({ ...item, refusal: undefined, body: { ...item.body, ...changes } });

function choose(item, mine) {
  const rest = answered(item, mine);
  if (rest) keep(rest);
  else drop(item);
}

function conflict(item) {
  const [question] = inDispute(item);
  const { player, theirs, yours, by } = question;
  const other = by ? `${by}'s phone` : "Another phone";
  const [keepTheirs, useMine] = [() => choose(item, false), () => choose(item, true)];
  if (isAboutOut(item, question)) {
    const mine = `${item.refusal.out ?? "Nobody"} went out`;
    return [
      `Who went out in round ${item.body.round}?`,
      `${other} says ${player}. This one has “${item.label}”.`,
      button(`${player} went out`, keepTheirs),
      button(mine, useMine),
    ];
  }
  return [
    `Which is right for ${player} in round ${item.body.round}?`,
    `${other} has ${theirs}. This one has ${yours}.`,
    button(`Keep ${theirs}`, keepTheirs),
    button(`Use ${yours}`, useMine),
  ];
}

function refused(item) {
  const fix = fixer(item);
  return [
    `Not recorded: ${item.label}`,
    item.refusal.message,
    fix && button("Fix it", fix, "primary"),
    item.refusal.can_overrule
      ? button("Record anyway", () => resend(item, { overrule: true }))
      : button("Try again", () => resend(item)),
    button("Discard", () => drop(item), "danger"),
  ];
}

function notice(item) {
  const [title, text, ...actions] = item.refusal.conflicts ? conflict(item) : refused(item);
  const choices = el("div", { className: "row wrap" }, ...actions);
  const href = `${ROOT}/matches/${item.match}`;
  const link = el("a", { href }, "a match that isn't open here");
  const where = location.href.includes(item.match) ? [] : [" This is about ", link, "."];
  const says = el("p", {}, text, ...where);
  return el("div", { className: "note bad stack" }, el("b", {}, title), says, choices);
}

function draw() {
  const waiting = items().filter((item) => item.refusal);
  if (shown === JSON.stringify(waiting)) return;
  shown = JSON.stringify(waiting);
  if (waiting.length) $("#toast").replaceChildren();
  $("#notices").replaceChildren(...waiting.map(notice));
}

$("#notices").addEventListener("click", absorbDoubleTap);
outbox.addEventListener("change", draw);
draw();

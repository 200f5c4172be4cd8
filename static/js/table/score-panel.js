// Scoring a round and correcting a score: the same panel does both.
import { $, onClick } from "../dom.js";
import { drop, items, sendFromForm, takeBack } from "../outbox.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";
import { Draft, NOBODY } from "./draft.js";
import { drawRows, fillRows, inputOf, SUM, showProblem } from "./hand-rows.js";
import { byCards, drawRanks, showPad } from "./keypad.js";
import { showPanel } from "./panel.js";
import { counting, nameOf, state } from "./state.js";

const dialog = $("#score-panel");
let draft;
let saving = false;

/** Open a round. `only` saves after the active hand; `changes` go into its draft. */
export function openRound(number, changes = {}) {
  draft = Object.assign(new Draft(number), { open: true }, changes);
  $("#score-title").textContent = `Round ${number}: ${draft.round.contract}`;
  drawRanks(draft.round);
  showPad();
  showPanel(dialog);
  redraw();
}

/** Open a refused entry to be put right. It leaves the outbox only when the new one is sent. */
export function openRefused({ id, body }) {
  const out = body.out ?? (body.nobody_out ? NOBODY : null);
  openRound(body.round, { edits: body.hands, out, only: true, replaces: id });
}

function redraw() {
  drawRows(draft);
  const { seats, wanted, active } = draft;
  const first = wanted.find((seat) => draft.isBlank(seat)) ?? wanted[0] ?? seats[0];
  activate(seats.includes(active) ? active : first);
}

function activate(seat) {
  Object.assign(draft, { active: seat, typing: draft.typing && seat === draft.active });
  refresh();
  inputOf(seat).focus({ preventScroll: true });
  if (!draft.typing) inputOf(seat).select();
}

/** The hand that Next goes to; none if it is time to save. */
function following() {
  const { seats, wanted, active, only } = draft;
  const later = seats.slice(seats.indexOf(active) + 1);
  return only ? undefined : later.find((seat) => wanted.includes(seat) && inputOf(seat));
}

function refresh() {
  draft.keep();
  fillRows(draft, removeAdjustment);
  $("#next").textContent = following() ? "Next" : "Save";
  inputOf(draft.active).closest("li").scrollIntoView({ block: "nearest" });
}

function removeAdjustment({ key, label }) {
  takeBack({ match: state.id, body: { key }, label });
  refresh();
}

function edit(hand) {
  draft.edits[draft.active] = hand;
  draft.typing = true;
  refresh();
}

function type(key) {
  const shown = inputOf(draft.active).value;
  const before = draft.typing || key === "+" ? shown : "";
  if (key !== "+" || /\d$/.test(before)) edit({ points: before + key });
}

function erase() {
  const { cards } = draft.hand(draft.active);
  if (cards && byCards()) edit({ cards: cards.slice(0, -1) });
  else edit({ points: inputOf(draft.active).value.slice(0, -1) });
}

/** Tidy a typed hand; if it is no score, say so beside it. */
function check(seat) {
  const hand = draft.edits[seat];
  if (!hand?.points) return true;
  hand.points = hand.points
    .replace(/\s*\+\s*/g, "+")
    .trim()
    .replace(/\+$/, "");
  if (SUM.test(hand.points)) return true;
  draft.typing = false;
  activate(seat);
  showProblem(seat, `“${hand.points}” is not a score. Use a whole number, or a sum like 10+15.`);
  return false;
}

function next() {
  absorbDoubleTap();
  if (!check(draft.active)) return;
  if (following()) activate(following());
  else save();
}

async function save(overrule) {
  if (saving || !draft.seats.every(check)) return;
  const [body, label] = draft.entry() ?? [];
  if (!body) return close();
  saving = true;
  const saved = draft;
  const answer = sendFromForm(state.id, { ...body, overrule }, label);
  saved.discard();
  items()
    .filter((item) => item.id === saved.replaces)
    .forEach(drop);
  const { item, refusal } = await answer;
  saving = false;
  if (refusal) {
    draft = Object.assign(saved, { open: true, only: true, typing: false });
    showPanel(dialog);
    draft.active = refusal.player ?? draft.active;
    redraw();
    showProblem(draft.active, refusal.message, refusal.can_overrule && (() => save(true)));
    return;
  }
  if (draft === saved) close();
  const missing = counting(saved.round).map(nameOf).join(", ");
  const undo = () => takeBack(item);
  toast(missing ? `Saved. Still counting: ${missing}` : `Round ${saved.number} saved.`, undo);
}

function close() {
  draft.discard();
  draft = undefined;
  dialog.close();
}

// Hands typed for a round in play are kept for later; an unsaved correction is not.
dialog.addEventListener("close", () => {
  if (!draft || dialog.open || saving) return;
  Object.assign(draft, { open: false, out: null, active: null, only: false, typing: false });
  if (counting(draft.round).length && !draft.replaces) draft.keep();
  else draft.discard();
});

// The pads must not take the focus from the hand being typed.
dialog.addEventListener(
  "mousedown",
  (event) => event.target.closest("button") && event.preventDefault(),
);
onClick("[data-key]", (key) => saving || type(key.dataset.key), dialog);
onClick("[data-erase]", () => saving || erase(), dialog);
onClick(
  "[data-rank]",
  (key) => saving || edit({ cards: [...(draft.hand(draft.active).cards ?? []), key.dataset.rank] }),
  dialog,
);
onClick("#pad-switch", () => showPad(!byCards()), dialog);
onClick("#next", next, dialog);

$("#went-out").addEventListener("change", ({ target }) => {
  Object.assign(draft, {
    out: target.value || null,
    active: null,
    only: draft.only && !draft.recordedOut,
  });
  drawRows(draft);
  const { wanted, seats } = draft;
  draft.active = wanted.find((seat) => draft.isBlank(seat)) ?? seats[0];
  draft.typing = false;
  refresh();
});
$("#hands").addEventListener("focusin", ({ target: { dataset } }) => {
  if (dataset.seat && dataset.seat !== draft.active) activate(dataset.seat);
});
$("#hands").addEventListener("input", ({ target }) => edit({ points: target.value }));
$("#hands").addEventListener("keydown", (event) => {
  if (!event.target.dataset.seat) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const neighbour = step && draft.seats[draft.seats.indexOf(draft.active) + step];
  if (event.key === "Enter" || step) event.preventDefault();
  if (event.key === "Enter") next();
  if (neighbour) activate(neighbour);
});

if (Draft.leftOpen()) openRound(Draft.leftOpen());

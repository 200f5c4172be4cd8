// Entering cards: by the pad, whose suit stays selected, or as text that the server reads.
import { split, spoken } from "../cards.js";
import { ask } from "../connection.js";
import { $, $$, onClick, say } from "../dom.js";
import { ROOT } from "../root.js";
import { activeTray, change, desk, round, trays } from "./desk.js";

const pad = $("#pad");
const text = $("#text");
let suit;
let timer;
let mirrored = "";

function chooseSuit(chosen) {
  suit = chosen;
  for (const key of $$("[data-suit]")) key.setAttribute("aria-pressed", key.dataset.suit === suit);
  for (const key of $$("[data-rank]"))
    key.setAttribute("aria-label", `${key.dataset.rank}, ${spoken(key.dataset.rank + suit)}`);
  $("#pad-keys").classList.toggle("red", suit === "H" || suit === "D");
}

const showActive = () =>
  document.getElementById(activeTray().id).scrollIntoView({ block: "nearest" });

const emptySlot = () => trays().find((slot) => slot.size && !slot.cards.length);

/** Where melds may be longer, a full slot keeps the pad until another rank or suit is tapped. */
function startsAnother({ size, kind, cards }, code) {
  if (round().exact || !size || cards.length < size || code === "JK") return false;
  const part = kind === "set" ? 0 : 1;
  return !cards.some((card) => split(card)[part] === split(code)[part]);
}

function add(code) {
  const tray = (startsAnother(activeTray(), code) && emptySlot()) || activeTray();
  change(() => {
    desk.piles[tray.id] = [...(tray.single ? [] : tray.cards), code];
    const full = round().exact && desk.piles[tray.id].length === tray.size;
    desk.active = ((full && emptySlot()) || tray).id;
  });
  showActive();
}

function erase() {
  const all = trays();
  const upTo = all.slice(0, all.findIndex(({ id }) => id === activeTray().id) + 1);
  // Just after a full slot has passed the pad on, the last card is in the slot before.
  const tray = activeTray().size ? upTo.findLast(({ cards }) => cards.length) : activeTray();
  if (!tray) return;
  change(() => {
    desk.piles[tray.id] = tray.cards.slice(0, -1);
    desk.active = tray.id;
  });
}

/** Have the text read into its tray; true if it could be. */
async function readText() {
  clearTimeout(timer);
  const [typed, { id }] = [text.value, activeTray()];
  const body = { text: typed, suits_needed: desk.question !== "score" };
  const { data, refusal } = await ask(`${ROOT}/referee/cards`, body);
  if (typed !== text.value || id !== activeTray()?.id) return false;
  say($("#text-error"), data ? "" : (refusal?.message ?? "The referee needs the connection."));
  $("#verdict").classList.toggle("stale", !data);
  if (!data || JSON.stringify([id, data.cards]) === mirrored) return Boolean(data);
  mirrored = JSON.stringify([id, data.cards]);
  change(() => {
    desk.piles[id] = data.cards;
  });
  return true;
}

/** Keep the text field showing the active tray, unless that is what was just typed. */
export function mirrorText() {
  const tray = activeTray();
  if (!tray || mirrored === JSON.stringify([tray.id, tray.cards])) return;
  mirrored = JSON.stringify([tray.id, tray.cards]);
  text.value = tray.cards.map((code) => `${code} `).join("");
  say($("#text-error"), "");
}

export function startTyping() {
  pad.classList.add("typing");
  if (/\S$/.test(text.value) && $("#text-error").hidden) text.value += " ";
  text.focus();
  text.setSelectionRange(text.value.length, text.value.length);
}

text.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(readText, 300);
});
text.addEventListener("blur", readText);
text.addEventListener("keydown", async ({ key }) => {
  if (!["Enter", "ArrowUp", "ArrowDown"].includes(key) || !(await readText())) return;
  const open = trays().filter((tray) => !tray.kept);
  const next = key === "Enter" && open[open.findIndex(({ id }) => id === activeTray().id) + 1];
  if (next) change(() => Object.assign(desk, { active: next.id }));
  else if (key !== "Enter") $(`#${activeTray().id}-title`).focus();
});
onClick("[data-suit]", (key) => chooseSuit(key.dataset.suit));
onClick("[data-rank]", (key) => add(key.dataset.rank + suit));
onClick("[data-card]", (key) => add(key.dataset.card));
onClick("#erase", erase);
onClick("#show-text", startTyping);
onClick("#show-keys", () => pad.classList.remove("typing"));

new ResizeObserver(() =>
  document.documentElement.style.setProperty("--pad-height", `${pad.offsetHeight}px`),
).observe(pad);
chooseSuit("S");

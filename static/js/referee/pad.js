// Entering cards: on the pad, or as text that the server reads.
import { spoken } from "../cards.js";
import { ask } from "../connection.js";
import {
  activate,
  activePile,
  addCard,
  erase,
  pilesOf,
  setCards,
  tapSuit,
} from "../core/position.js";
import { $, $$, onClick, say } from "../dom.js";
import { ROOT } from "../root.js";
import { change, position, question, undo } from "./state.js";

const pad = $("#pad");
const text = $("#text");
let reading = Promise.resolve();

export function drawPad() {
  const { suit } = position;
  pad.hidden = !$(".tray");
  for (const key of $$("[data-suit]", pad))
    key.setAttribute("aria-pressed", key.dataset.suit === suit);
  for (const key of $$("[data-rank]:not(.joker)")) {
    key.setAttribute("aria-label", `${key.dataset.rank}, ${spoken(key.dataset.rank + suit)}`);
  }
  $("#pad-keys").classList.toggle("red", suit === "H" || suit === "D");
}

function press(action, ...given) {
  change((...now) => action(...now, ...given));
  // Once the card is in, the next tap is on its meld.
  const next = $(".tray.active[data-pile=card]:has(.card) + .kept") ?? $(".tray.active");
  next?.scrollIntoView({ block: "nearest" });
}

/** A typed line is one pile's cards, so the pad then passes to the next that is empty. */
function addLine(position, question, round, codes) {
  const piles = pilesOf(position, question, round);
  const pile = activePile(position, piles);
  if (pile.id === "hand" || pile.size === 1) {
    for (const code of codes) addCard(position, question, round, code);
    return;
  }
  setCards(position, pile.id, [...pile.cards, ...codes]);
  const next = piles.find(({ id, size, cards }) => size && !cards.length && id !== pile.id);
  if (next && pile.cards.length + codes.length >= (pile.size ?? 1)) activate(position, next.id);
}

async function addTyped(typed, owner) {
  const { data, refusal } = await ask(`${ROOT}/referee/cards`, {
    text: typed,
    suits_needed: false,
  });
  if (owner !== ownerNow()) return;
  say($("#text-error"), data ? "" : (refusal?.message ?? "The referee needs the connection."));
  if (data) press(addLine, data.cards);
  else text.value = `${typed} ${text.value}`.trim();
}

const ownerNow = () => String([position.where, position.player, question]);

function startTyping() {
  pad.classList.add("typing");
  text.focus();
}

$("#pad-text").addEventListener("submit", (event) => {
  event.preventDefault();
  const [typed, owner] = [text.value, ownerNow()];
  text.value = "";
  // Lines are read in the order typed, however slow the connection.
  if (typed.trim()) reading = reading.then(() => addTyped(typed, owner));
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const busy = target.matches("input") && (target !== text || text.value);
  if (!pad.offsetParent || $("dialog[open]") || event.altKey || busy) return;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z") return;
    event.preventDefault();
    undo();
  } else if (key === "Backspace" && !event.repeat) press(erase);
  else if (/^\S$/u.test(key)) startTyping();
});

onClick("[data-suit]", (key) => press(tapSuit, key.dataset.suit), pad);
onClick("[data-rank]", ({ dataset: { rank } }) =>
  press(addCard, rank === "JK" ? rank : rank + position.suit),
);
onClick("#erase", () => press(erase));
onClick("#show-text", startTyping);
onClick("#show-keys", () => pad.classList.remove("typing"));

// The panel's two pads: digits, and the ranks that add themselves up.
import { label, RANKS, SUITS, spoken } from "../cards.js";
import { cardValue } from "../core/hands.js";
import { $, $$, el } from "../dom.js";
import { recall, remember } from "../storage.js";

export const byCards = () => Boolean(recall("score-by-cards"));

export function showPad(cards = byCards()) {
  remember("score-by-cards", cards);
  $("#digits").hidden = cards;
  $("#ranks").hidden = !cards;
  $("#pad-switch").textContent = cards ? "Numbers" : "Tap cards";
}

/** A key for each rank; where a suit changes the value, one for each suit. */
export function drawRanks(round) {
  const codes = [...RANKS, "JK"].flatMap((rank) => {
    const suited = Object.keys(SUITS).map((suit) => rank + suit);
    return suited.some((code) => code in round.values) ? suited : rank;
  });
  for (const key of $$("[data-rank]")) key.remove();
  $("#ranks").prepend(
    ...codes.map((code) => {
      const points = cardValue(round, code);
      const key = el(
        "button",
        {},
        code === "JK" ? "Jkr" : label(code),
        el("small", {}, `${points} pts`),
      );
      key.dataset.rank = code;
      key.setAttribute("aria-label", `${spoken(code)}, ${points} points`);
      return key;
    }),
  );
}

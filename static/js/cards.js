// Cards drawn as in templates/parts/cards.html, from codes such as 10H, K, JK and JK=8H.
import { el } from "./dom.js";

export const SUITS = {
  S: ["♠", "spades"],
  H: ["♥", "hearts"],
  D: ["♦", "diamonds"],
  C: ["♣", "clubs"],
};
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JK: "joker" };

export const split = (code) => code.match(/^(JK|10|\w)(\w?)/).slice(1);
const symbol = (suit) => (suit ? `${SUITS[suit][0]}\ufe0e` : "");

export function label(code) {
  const [rank, suit] = split(code);
  return rank === "JK" ? "Joker" : rank + symbol(suit);
}

export function spoken(code) {
  const name = (face) => {
    const [rank, suit] = split(face);
    return (NAMES[rank] ?? rank) + (suit ? ` of ${SUITS[suit][1]}` : "");
  };
  return code.split("=").map(name).join(" as ");
}

export function drawCard(code) {
  const [rank, suit] = split(code);
  const face = code.split("=")[1];
  const joker = rank === "JK";
  const colour = joker ? "joker" : suit === "H" || suit === "D" ? "red" : "";
  const card = el(
    "span",
    { className: `card ${colour}` },
    joker ? "Jkr" : rank,
    el("i", {}, joker ? "★" : symbol(suit)),
    face && el("small", {}, label(face)),
  );
  card.classList.toggle("wild", joker || Boolean(face));
  card.dataset.card = code;
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", spoken(code));
  return card;
}

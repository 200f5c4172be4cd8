// Small pieces that the questions are drawn from.
import { drawCard } from "../cards.js";
import { bare } from "../core/position.js";
import { button, el } from "../dom.js";
import { round } from "./state.js";

/** Make a card look wild if it is in this round. */
export function markWild(card) {
  if (round.wilds.includes(bare(card.dataset.card))) card.classList.add("wild");
  return card;
}

export const card = (code) => markWild(drawCard(code));

/** A button that is on or off. Its id lets it keep the focus through a redraw. */
export function toggle(id, on, onclick, ...content) {
  const node = Object.assign(button("", onclick), { id });
  node.append(...content.filter(Boolean));
  node.setAttribute("aria-pressed", Boolean(on));
  return node;
}

export function group(label, className, ...controls) {
  const node = el("div", { className }, ...controls);
  node.setAttribute("role", "group");
  node.setAttribute("aria-label", label);
  return node;
}

/** A player's initial in their colour. A game with no match has none. */
export function initial(player) {
  if (!player?.initial) return null;
  const node = el("span", { className: "initial" });
  Object.assign(node.dataset, { initial: player.initial, colour: player.colour });
  node.setAttribute("aria-hidden", "true");
  return node;
}

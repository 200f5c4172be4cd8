// Drawing the trays, and selecting, moving and removing the cards in them.
import { drawCard } from "../cards.js";
import { $, button, el } from "../dom.js";
import {
  activeTray,
  announce,
  bare,
  cardsIn,
  change,
  desk,
  pickedMeld,
  settle,
  trays,
} from "./desk.js";

const root = $("#trays");
const selected = new Set(); // the ids of card buttons
const cardId = (tray, place) => `${tray}-card${place}`;
let drawnCards = "";

function takeSelected() {
  const taken = [];
  for (const { id, cards } of trays().filter((tray) => !tray.kept)) {
    taken.push(...cards.filter((_, place) => selected.has(cardId(id, place))));
    desk.piles[id] = cards.filter((_, place) => !selected.has(cardId(id, place)));
  }
  selected.clear();
  return taken;
}

/** Remove the selected cards, or else the one with this button id. */
export function remove(id) {
  if (!selected.size) selected.add(id);
  change(takeSelected);
}

function choose(tray) {
  // The first tap on a filled meld chooses it; a second is to change its cards.
  const choosing = tray.choosable && tray.cards.length && pickedMeld()?.id !== tray.id;
  if (tray.choosable) desk.picked = tray.id;
  if (choosing) desk.active = "card";
  else if (!tray.kept) desk.active = tray.id;
  if (!takesSelected(tray)) return settle();
  change(() => {
    const moved = takeSelected().map(bare);
    desk.piles[tray.id] = [...cardsIn(tray.id), ...moved];
  });
}

const holdsSelected = (tray) => tray.cards.some((_, place) => selected.has(cardId(tray.id, place)));
const takesSelected = (tray) =>
  selected.size &&
  !tray.kept &&
  !holdsSelected(tray) &&
  !(tray.single && tray.cards.length + selected.size > 1);

function cardButton(tray, code, place) {
  const id = cardId(tray.id, place);
  const toggle = () => {
    if (!selected.delete(id)) selected.add(id);
    announce();
  };
  const card = Object.assign(button(drawCard(code), toggle), { id });
  card.setAttribute("aria-pressed", selected.has(id));
  return card;
}

function hint(tray, active) {
  if (takesSelected(tray)) return "Move them here";
  if (tray.choosable && trays().filter((other) => other.choosable).length > 1) {
    return pickedMeld()?.id === tray.id ? "✓ This one" : "Tap to choose";
  }
  if (tray.cards.length) return "";
  return [tray.optional && "optional", !active && "tap to fill"].filter(Boolean).join(", ");
}

function action(tray) {
  if (tray.kept || !tray.cards.length) return null;
  if (holdsSelected(tray)) return button("Remove", () => remove(), "quiet");
  return button("Clear", () => change(() => delete desk.piles[tray.id]), "quiet");
}

function drawTray(tray) {
  const active = activeTray().id === tray.id;
  const title = button(tray.title, () => choose(tray), "quiet title");
  title.id = `${tray.id}-title`;
  title.append(el("small", {}, ` ${hint(tray, active)}`));
  if (active) title.setAttribute("aria-current", "true");
  const cards = tray.cards.map((code, place) =>
    tray.kept ? drawCard(code) : cardButton(tray, code, place),
  );
  const node = el(
    "div",
    { id: tray.id, className: "tray" },
    el("div", { className: "row" }, title, action(tray)),
    el("div", { className: "pile" }, ...cards),
  );
  node.classList.toggle("active", active);
  node.classList.toggle("picked", Boolean(tray.kept) && pickedMeld()?.id === tray.id);
  node.onclick = ({ target }) => target.closest("button") || choose(tray);
  return node;
}

export function drawTrays() {
  // A selection is a set of places, so it ends when the cards in them change.
  const cards = JSON.stringify(trays());
  if (cards !== drawnCards) selected.clear();
  drawnCards = cards;
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const tray = focused?.closest(".tray").id;
  root.replaceChildren(...trays().map(drawTray));
  if (focused)
    (document.getElementById(focused.id) ?? $(`#${tray}-title`))?.focus({ preventScroll: true });
}

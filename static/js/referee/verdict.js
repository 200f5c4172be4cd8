// Asking the server for the verdict on the desk as it stands, and showing it.
import { drawCard } from "../cards.js";
import { ask } from "../connection.js";
import { $, $$, button, el, onClick } from "../dom.js";
import { ROOT } from "../root.js";
import { buyRequest } from "./buy.js";
import {
  bare,
  cardsIn,
  change,
  desk,
  opened as hasOpened,
  pickedMeld,
  round,
  slotTrays,
  trays,
} from "./desk.js";

const root = $("#verdict");
let asked = "";

export function where() {
  const { match, number } = round();
  if (match) return { match, round: number };
  return {
    profile: desk.profile,
    round: number,
    player_count: Number($("#player-count").value) || null,
  };
}

/** The question's fields, or a sentence that says what is still needed. */
function fields() {
  const [cards, hand, card, left] = ["cards", "hand", "card", "left"].map(cardsIn);
  const onTable = trays().filter(({ id, kept }) => kept || id.startsWith("table"));
  const table = onTable.map((tray) => tray.cards).filter((meld) => meld.length);
  const melds = slotTrays()
    .map(({ id }) => cardsIn(id))
    .filter((meld) => meld.length);
  const opened = hasOpened();
  const meld = pickedMeld()?.cards;
  const play = (more) => {
    if (!meld) return "Choose the meld.";
    if (!meld.length) return "Enter the meld as it lies on the table.";
    return card.length ? { meld, card, opened, ...more } : "When the meld is in, enter the card.";
  };
  return {
    meld: () =>
      cards.length ? { cards } : "Tap a suit, then the cards. The verdict follows as you go.",
    opening: () =>
      melds.length
        ? { melds, leftover: hand.length ? hand : null }
        : "Fill each meld, or enter your hand and tap Auto plan.",
    plan: () => (hand.length ? { hand } : "Enter your whole hand. Nobody else sees it."),
    layoff: () => play(hand.length && { hand }),
    swap: play,
    out: () =>
      hand.length ? { hand, table, opened } : "Enter your hand and the melds on the table.",
    discard: () =>
      card.length && table.length
        ? { card, table, opened }
        : "Enter the discard and the melds on the table.",
    score: () => (left.length ? { cards: left } : "Enter the cards."),
    buy: buyRequest,
  }[desk.question]();
}

/** A wild on the table that could mean several things: offer each meaning. */
function meanings({ readings }) {
  const sameCards = (cards) => cards.map(bare).sort().join();
  const choice = (text) => {
    const cards = text.split(" ");
    const fits = (tray) => !tray.kept && sameCards(tray.cards) === sameCards(cards);
    const undeclared = trays()
      .filter(fits)
      .find((tray) => !readings.includes(tray.cards.join(" ")));
    const declare = () => change(() => Object.assign(desk.piles, { [undeclared?.id]: cards }));
    return button(el("span", { className: "pile" }, ...cards.map(drawCard)), declare);
  };
  return [
    el("h2", { className: "note warn" }, "How does this meld lie on the table?"),
    ...readings.map(choice),
  ];
}

const note = (message, className) => el("p", { className }, message);

function show({ data, refusal, trouble }) {
  const open = $$("details[open][id]", root).map(({ id }) => id);
  const focused = root.contains(document.activeElement) && document.activeElement.id;
  if (data) root.innerHTML = data.html;
  else if (refusal?.readings) root.replaceChildren(...meanings(refusal));
  else {
    const message =
      refusal?.message ?? trouble ?? "The referee needs the connection, which is down.";
    root.replaceChildren(note(message, "note warn"));
  }
  // Cards still going in are no fault yet, so they don't get a red verdict.
  const short = ({ id, size, cards }) => cards.length < (id === "cards" ? 3 : size);
  root.classList.toggle("unfinished", trays().some(short));
  root.dispatchEvent(new Event("shown"));
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  $("#spoken").textContent = $$(":scope > :is(h2, p), .fault-text", root)
    .map((part) => part.textContent)
    .join(". ");
}

// The headline stays in sight above the pad; tapping it brings up the rest.
onClick(".headline", () => $(".answer").scrollIntoView({ block: "center" }));

/** Do something once the verdict on the desk as it stands is on the page. */
export function afterVerdict(action) {
  if (root.classList.contains("busy")) root.addEventListener("shown", action, { once: true });
  else action();
}

/** One request at a time; if the desk changed meanwhile, only the newest answer is shown. */
export async function judge() {
  const question = () =>
    JSON.stringify([desk.question, fields(), where(), $("#live")?.dataset.revision]);
  if (root.classList.contains("busy") || asked === question()) return;
  const [now, given] = [question(), fields()];
  let answer;
  if (typeof given !== "string") {
    root.classList.add("busy");
    const url = `${ROOT}/referee/verdict/${desk.question}`;
    answer = await ask(url, { ...where(), ...given }, 20000);
    root.classList.remove("busy");
    if (now !== question()) {
      asked = "";
      return judge();
    }
  }
  const answered = !answer || answer.data || answer.refusal;
  asked = answered ? now : "";
  root.classList.remove("stale");
  if (answer) show(answer);
  else root.replaceChildren(note(given, "muted"));
  if (!answered) setTimeout(judge, 2000);
}

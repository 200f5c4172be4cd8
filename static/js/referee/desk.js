// What lies before the referee: the question, and the cards in each tray. It lives in this
// page's history entry only, so a hand survives a reload but is gone for the next person.
import { mySeat } from "../device.js";
import { $ } from "../dom.js";

export const changes = new EventTarget();
export const announce = () => changes.dispatchEvent(new Event("change"));

const games = JSON.parse($("#profile")?.dataset.games ?? "null");
const undoStack = [];
let matchRounds = JSON.parse($("#live")?.dataset.state ?? "null");

export const desk = {
  question: "meld",
  piles: {}, // card codes by tray id
  typedMelds: 0, // how many melds of the table are typed here, rather than kept by the match
  active: null,
  picked: null, // the meld that a lay-off or a swap is about
  profile: $("#profile")?.value,
  round: matchRounds?.length ?? 1,
  player: matchRounds ? (mySeat(matchRounds[0].match) ?? "") : "",
  opened: null, // as told; otherwise it is taken from the match
  ...history.state?.desk,
};

/** The round being asked about: its number and slots, and in a match its players and table. */
export const round = () => roundsOfGame()[desk.round - 1] ?? roundsOfGame().at(-1);
export const roundsOfGame = () => matchRounds ?? games[desk.profile] ?? Object.values(games)[0];
export const player = () => round().players?.find(({ id }) => id === desk.player);
export const cardsIn = (id) => desk.piles[id] ?? [];
export const bare = (code) => code.split("=")[0];

/** A table that marks who has opened need not tell the referee again. */
export function opened() {
  const marked = player() && round().players.some((other) => other.opened);
  return desk.opened ?? (marked && !player().opened ? "no" : "earlier");
}

/** Follow the match into its next round, unless a question about this one is on the desk. */
export function setMatchRounds(next) {
  const idle = desk.round === matchRounds.length && !Object.values(desk.piles).flat().length;
  if (idle && next.length !== desk.round) Object.assign(desk, { round: next.length, opened: null });
  matchRounds = next;
  settle();
}

/** Change the desk in a way that Ctrl+Z can take back; `onUndo` is whatever else that takes. */
export function change(action, onUndo) {
  undoStack.push([structuredClone(desk), onUndo]);
  action();
  settle();
}

export function undo() {
  const [before, onUndo] = undoStack.pop() ?? [];
  Object.assign(desk, before);
  onUndo?.();
  settle();
}

/** Take back an entry, and with it the change that it made to the desk if none has followed. */
export const undoWith = (onUndo) => (undoStack.at(-1)?.[1] === onUndo ? undo() : onUndo());

export function settle() {
  try {
    history.replaceState({ desk }, "");
  } catch {} // Safari refuses after a burst of changes; the next one is kept
  announce();
}

/** The melds on the table: the match's own, then those typed here. */
export function tableTrays() {
  const kept = (round().table ?? []).map((meld) => ({
    ...meld,
    title: `${meld.player}'s meld`,
    kept: true,
  }));
  const typed = Array.from(
    { length: Math.max(desk.typedMelds, kept.length ? 0 : 1) },
    (_, place) => ({
      id: `table${place}`,
      title: "A meld on the table",
    }),
  );
  return [...kept, ...typed];
}

export const slotTrays = () =>
  round().slots.map(([title, kind, size], place) => ({ id: `slot${place}`, title, kind, size }));

/** The trays of the question being asked, each with its cards. */
export function trays() {
  const hand = { id: "hand", title: "Your hand" };
  const card = (title) => ({ id: "card", title, single: true });
  // The first tray is the one to fill: the card, if the match already has the melds.
  const play = (title) => {
    const melds = tableTrays().map((tray) => ({ ...tray, choosable: true }));
    return melds[0].kept ? [card(title), ...melds] : [...melds, card(title)];
  };
  const byQuestion = {
    meld: () => [{ id: "cards", title: "The meld" }],
    opening: () => [...slotTrays(), { ...hand, title: "The rest of your hand", optional: true }],
    plan: () => [hand],
    layoff: () => [...play("The card to add"), { ...hand, optional: true }],
    swap: () => play("The card you would put in"),
    out: () => [{ ...hand, title: "Your hand, after drawing" }, ...tableTrays()],
    discard: () => [card("The discard"), ...tableTrays()],
    score: () => [{ id: "left", title: "The cards left in hand" }],
    buy: () => [],
  };
  return byQuestion[desk.question]().map((tray) => ({ cards: cardsIn(tray.id), ...tray }));
}

/** The tray that the pad fills. */
export function activeTray() {
  const open = trays().filter((tray) => !tray.kept);
  return open.find((tray) => tray.id === desk.active) ?? open[0];
}

export function pickedMeld() {
  const melds = trays().filter((tray) => tray.choosable);
  return (
    melds.find((tray) => tray.id === desk.picked) ?? (melds.length === 1 ? melds[0] : undefined)
  );
}

/** Put melds in the builder's slots; whatever else it and the hand held stays in the hand. */
export function fillSlots(melds, held = heldCards()) {
  slotTrays().forEach(({ id }, place) => {
    desk.piles[id] = melds[place] ?? [];
  });
  desk.piles.hand = without(held, melds.flat());
}

export const heldCards = () =>
  [...slotTrays().flatMap(({ id }) => cardsIn(id)), ...cardsIn("hand")].map(bare);

export function without(cards, taken) {
  const left = [...cards];
  for (const code of taken) {
    if (left.includes(bare(code))) left.splice(left.indexOf(bare(code)), 1);
  }
  return left;
}

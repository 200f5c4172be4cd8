// Making a play that has been ruled on: going down, a lay-off, a swap or a buy.
import { ask } from "../connection.js";
import { buyCard, openedOf, playerOf } from "../core/asking.js";
import { bare, pickedMeld, playFromHand, setCards } from "../core/position.js";
import { $, onClick } from "../dom.js";
import { ROOT } from "../root.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";
import { askWho, record } from "./record.js";
import { change, commit, goTo, position, question, round } from "./state.js";
import { withRound } from "./verdict.js";

/** With no match to keep it, a play changes only the position. */
function playHere(label, play) {
  absorbDoubleTap();
  const table = structuredClone(position.table);
  const reverse = commit(play);
  const where = position.where;
  toast(
    label,
    () => position.where === where && commit(() => reverse(Object.assign(position, { table }))),
  );
}

onClick("#auto-plan", async () => {
  // With no hand entered, the cards in the melds are the hand.
  const hand = position.hand.length ? position.hand : position.slots.flat().map(bare);
  if (!hand.length) {
    return change(() =>
      Object.assign(position, { active: "hand", note: "Enter your hand first." }),
    );
  }
  const before = JSON.stringify(position);
  const { data, refusal } = await ask(`${ROOT}/referee/auto-plan`, withRound({ hand }), 20000);
  if (before !== JSON.stringify(position)) return;
  const note = data?.message ?? refusal?.message ?? "The referee needs the connection.";
  change(() => Object.assign(position, { note }, data && { hand, slots: data.melds }));
});

onClick("[data-build]", ({ dataset }) => {
  absorbDoubleTap();
  change(() => Object.assign(position, { slots: JSON.parse(dataset.build) }));
  goTo("opening");
});

$("#verdict").addEventListener("submit", async (event) => {
  if (!("goDown" in event.target.dataset)) return;
  event.preventDefault();
  const melds = [...new FormData(event.target).values()].map((text) => JSON.parse(text));
  const goDown = () => {
    const { slots, opened } = position;
    const giveBack = playFromHand(position, melds.flat());
    position.opened = "this_turn";
    if (!round.where.match)
      position.table = [...position.table.filter(({ length }) => length), ...melds];
    return (later) => giveBack(later) && Object.assign(later, { slots, opened });
  };
  if (!round.where.match) return playHere("It is on the table for your next questions.", goDown);
  const who = await askWho(event.submitter, ({ down, barred }) => !down && !barred);
  record(event.submitter, { type: "open", player: who.id, melds }, `${who.name} went down`, goDown);
});

onClick("[data-wrong-opening]", async (button) => {
  const who = await askWho(button);
  const entry = { type: "adjust", player: who.id, rule: "wrong_opening" };
  record(button, entry, `${who.name} went down wrongly`);
});

onClick("[data-play]", (button) => {
  const [meld, { card }] = [pickedMeld(position, round), position];
  const result = JSON.parse(button.dataset.result);
  const play = () => {
    if (!meld.kept) setCards(position, meld.id, result);
    return playFromHand(position, card, button.dataset.freed);
  };
  if (!meld.kept) return playHere("The card is on the meld.", play);
  const who = playerOf(position, round);
  const opened = openedOf(position, question, round);
  const entry = { type: question, player: who?.id, meld: meld.id, card, result, opened };
  record(button, entry, `${who?.name ?? "Someone"} played on a meld`, play);
});

onClick("[data-buyer]", (button) => {
  const { id, name } = round.players.find((one) => one.id === button.dataset.buyer);
  const entry = { type: "buy", player: id, penalty: true, seen: round.version };
  record(button, entry, `${name} bought a card`, () => {
    const { call, where } = position;
    buyCard(position, id);
    return (later) => later.where === where && Object.assign(later, { call });
  });
});

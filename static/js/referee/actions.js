// What can be done with a verdict: build on it, put it on the table, save it, overrule it.
import { ask } from "../connection.js";
import { $, onClick, say } from "../dom.js";
import { keep, send, sendFromForm, takeBack } from "../outbox.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";
import { bought } from "./buy.js";
import {
  cardsIn,
  change,
  desk,
  fillSlots,
  heldCards,
  pickedMeld,
  round,
  slotTrays,
  without,
} from "./desk.js";
import { where } from "./verdict.js";

const player = () => round().players?.find(({ id }) => id === $("#player").value);
const savedRulings = new Map();

/** Record an entry in the match. If it is refused at once, a notice says why and this is false. */
async function record(button, entry, label) {
  absorbDoubleTap();
  button.disabled = true;
  const { match } = round();
  const { item, refusal } = await sendFromForm(match, entry, label);
  button.disabled = false;
  if (refusal) keep({ ...item, refusal });
  else {
    toast(label, () => {
      takeBack(item);
      savedRulings.clear();
    });
  }
  return !refusal && item;
}

onClick("#auto-plan", async () => {
  const hand = heldCards();
  const answer = hand.length && (await ask("/referee/auto-plan", { ...where(), hand }, 20000));
  const { data, refusal } = answer || { refusal: { message: "Enter your hand first." } };
  say($("#plan-note"), data?.message ?? refusal?.message ?? "The referee needs the connection.");
  change(() => (data ? fillSlots(data.melds, hand) : Object.assign(desk, { active: "hand" })));
});

onClick("[data-build]", ({ dataset }) => {
  absorbDoubleTap();
  change(() => {
    fillSlots(JSON.parse(dataset.build), cardsIn("hand"));
    desk.question = "opening";
  });
  scrollTo(0, 0);
});

$("#verdict").addEventListener("change", ({ target }) => {
  const filled = slotTrays().filter(({ id }) => cardsIn(id).length);
  const melds = JSON.parse(target.value);
  change(() =>
    Object.assign(desk.piles, Object.fromEntries(filled.map(({ id }, i) => [id, melds[i]]))),
  );
});

onClick("[data-confirm]", async (button) => {
  const melds = JSON.parse(button.dataset.confirm);
  if (round().match) {
    if (!player()) {
      toast("Say whose opening it is.");
      return $("#player").focus();
    }
    const entry = { type: "open", round: round().number, player: player().id, melds };
    if (!(await record(button, entry, `${player().name} opened`))) return;
  } else toast("It is on the table for your next questions.");
  change(() => {
    if (!round().match) {
      const typed = Object.keys(desk.piles).filter((id) => id.startsWith("table"));
      const table = [...typed.map(cardsIn).filter((cards) => cards.length), ...melds];
      for (const id of typed) delete desk.piles[id];
      Object.assign(desk.piles, Object.fromEntries(table.map((cards, i) => [`table${i}`, cards])));
      desk.typedMelds = table.length;
    }
    fillSlots([], cardsIn("hand"));
    desk.active = null;
  });
});

onClick("[data-play]", async (button) => {
  const [meld, card, result] = [pickedMeld(), cardsIn("card"), JSON.parse(button.dataset.result)];
  if (meld.kept) {
    const who = { round: round().number, player: player()?.id };
    if (player() && !player().opened && $("#opened").value !== "no") {
      send(round().match, { type: "open", ...who }, `${player().name} opened`);
    }
    const entry = { type: button.dataset.play, ...who, meld: meld.id, card, result };
    if (!(await record(button, entry, `Played on ${meld.title}`))) return;
  }
  change(() => {
    if (!meld.kept) desk.piles[meld.id] = result;
    Object.assign(desk.piles, { card: [], hand: without(cardsIn("hand"), card) });
  });
});

onClick("[data-buyer]", async (button) => {
  const { buyer } = button.dataset;
  const { id } = round().players.find(({ name }) => name === buyer);
  const entry = { type: "buy", round: round().number, player: id };
  if (await record(button, entry, `${buyer} bought a card`)) bought(buyer);
});

onClick("[data-rule]", async (button) => {
  if (!(await record(button, JSON.parse(button.dataset.rule), button.textContent))) return;
  $("#differently")?.removeAttribute("open");
  $("#keep").hidden = false;
  $("#keep").scrollIntoView({ block: "nearest" });
});

/** The key of the entry that saves the verdict on show, saving it first if need be. */
async function saveRuling(button) {
  const ruling = button.closest("[data-record]").dataset.record;
  if (savedRulings.has(ruling)) toast("This ruling is already saved.");
  else {
    const item = await record(button, JSON.parse(ruling), "Ruling saved to the match");
    if (item) savedRulings.set(ruling, item.body.key);
  }
  return savedRulings.get(ruling);
}

onClick("[data-save]", saveRuling);
onClick("[data-overrule]", async (button) => {
  const target = await saveRuling(button);
  if (target) record(button, { type: "overrule", target }, "Saved as overruled by the table");
});

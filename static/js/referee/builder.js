// The contract builder: Auto plan, what each wild stands for, and confirming the opening.
import { ask } from "../connection.js";
import { $, onClick, say } from "../dom.js";
import { ROOT } from "../root.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";
import { cardsIn, change, desk, fillSlots, heldCards, round, slotTrays } from "./desk.js";
import { neededPlayer, record } from "./record.js";
import { afterVerdict, where } from "./verdict.js";

onClick("#auto-plan", async () => {
  const hand = heldCards();
  const answer =
    hand.length && (await ask(`${ROOT}/referee/auto-plan`, { ...where(), hand }, 20000));
  const { data, refusal } = answer || { refusal: { message: "Enter your hand first." } };
  say($("#plan-note"), data?.message ?? refusal?.message ?? "The referee needs the connection.");
  change(() => (data ? fillSlots(data.melds, hand) : Object.assign(desk, { active: "hand" })));
  if (data) afterVerdict(() => $(".answer > [data-confirm]")?.scrollIntoView({ block: "nearest" }));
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

/** Without a match, the table is the melds typed on this page. */
function addToTypedTable(melds) {
  const typed = Object.keys(desk.piles).filter((id) => id.startsWith("table"));
  const table = [...typed.map(cardsIn).filter((cards) => cards.length), ...melds];
  for (const id of typed) delete desk.piles[id];
  Object.assign(desk.piles, Object.fromEntries(table.map((cards, i) => [`table${i}`, cards])));
  desk.typedMelds = table.length;
}

onClick("[data-confirm]", async (button) => {
  const melds = JSON.parse(button.dataset.confirm);
  let recorded;
  if (round().match) {
    const who = neededPlayer(button);
    recorded =
      who && (await record(button, { type: "open", player: who.id, melds }, `${who.name} opened`));
    if (!recorded) return;
  } else toast("It is on the table for your next questions.");
  change(() => {
    if (!recorded) addToTypedTable(melds);
    fillSlots([], cardsIn("hand"));
    Object.assign(desk, { active: null, opened: "this_turn" });
  }, recorded?.undo);
  $("#question").focus();
});

onClick("[data-wrong-opening]", (button) => {
  const who = neededPlayer(button);
  const entry = { type: "adjust", player: who?.id, rule: "wrong_opening" };
  if (who) record(button, entry, `${who.name} made a wrong opening`);
});

// Making a play that has been ruled on: a lay-off, a swap or a buy.
import { onClick } from "../dom.js";
import { bought, callAsItStands } from "./buy.js";
import { cardsIn, change, desk, opened, pickedMeld, player, round, without } from "./desk.js";
import { record, recordToo } from "./record.js";

onClick("[data-play]", async (button) => {
  const { play, freed } = button.dataset;
  const [meld, card, result] = [pickedMeld(), cardsIn("card"), JSON.parse(button.dataset.result)];
  let recorded;
  if (meld.kept) {
    const who = player();
    if (who && !who.opened && opened() !== "no") {
      recordToo({ type: "open", player: who.id }, `${who.name} opened`);
    }
    const entry = { type: play, player: who?.id, meld: meld.id, card, result };
    recorded = await record(button, entry, `Played on ${meld.title}`);
    if (!recorded) return;
  }
  change(() => {
    if (!meld.kept) desk.piles[meld.id] = result;
    const hand = [...without(cardsIn("hand"), card), ...(freed ? [freed] : [])];
    Object.assign(desk.piles, { card: [], hand });
  }, recorded?.undo);
});

onClick("[data-buyer]", async (button) => {
  const { id, name } = round().players.find((one) => one.name === button.dataset.buyer);
  const entry = { type: "buy", player: id, penalty: true };
  const recorded = await record(button, entry, `${name} bought a card`, callAsItStands());
  if (recorded) change(() => bought(name), recorded.undo);
});

// "I'm Bob": the phone then leads with Bob's hand and buys, and signs its entries.
import { mySeat, setMySeat } from "../device.js";
import { $ } from "../dom.js";
import { recall, remember } from "../storage.js";
import { absorbDoubleTap } from "../taps.js";
import { drawChoices, initial } from "./choices.js";
import { paint } from "./paint.js";
import { showPanel } from "./panel.js";
import { nameOf, state } from "./state.js";

export function askWhosePhone() {
  const dialog = $("#who");
  const players = state.players.map(({ id, name }) => [id, initial(id), `I'm ${name}`]);
  const choices = [...players, ["", "I keep score for all"]];
  drawChoices($(".tiles", dialog), choices, mySeat(state.id), (seat) => {
    absorbDoubleTap();
    setMySeat(state.id, seat);
    remember("me", nameOf(seat) ?? "");
    dialog.close();
    paint();
    $(seat ? "#my-hand" : "#me")?.focus();
  });
  showPanel(dialog);
}

// Whoever this phone was in its last match, it is in the next.
const again = state.players.find(({ name }) => name === recall("me"));
if (again && state.playing && !mySeat(state.id)) setMySeat(state.id, again.id);

// An invitation's link ends in ?who=1.
if (new URLSearchParams(location.search).has("who")) {
  history.replaceState(null, "", location.pathname);
  if (state.playing && !mySeat(state.id)) askWhosePhone();
}

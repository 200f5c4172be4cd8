// "I'm Bob": the phone then leads with Bob's hand and buys, and signs its entries.
import { mySeat, setMySeat } from "../device.js";
import { $, button } from "../dom.js";
import { recall, remember } from "../storage.js";
import { paint } from "./paint.js";
import { nameOf, state } from "./state.js";

export function askWhosePhone() {
  const choice = (text, seat) =>
    button(
      text,
      () => {
        setMySeat(state.id, seat);
        remember("me", nameOf(seat) ?? "");
        $("#who").hidden = true;
        paint();
        $(seat ? "#my-hand" : "#me")?.focus();
      },
      "chip",
    );
  const players = state.players.map(({ id, name }) => choice(`I'm ${name}`, id));
  $("#who .chips").replaceChildren(...players, choice("I keep score for all", ""));
  $("#who").hidden = false;
  players[0].focus();
}

// Whoever this phone was in its last match, it is in the next.
const again = state.players.find(({ name }) => name === recall("me"));
if (again && state.playing && !mySeat(state.id)) setMySeat(state.id, again.id);

// An invitation's link ends in ?who=1.
if (new URLSearchParams(location.search).has("who")) {
  history.replaceState(null, "", location.pathname);
  if (state.playing && !mySeat(state.id)) askWhosePhone();
}

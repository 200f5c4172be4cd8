// "I'm Bob": the phone then leads with Bob's hand and buys, and signs its entries.
import { mySeat, setMySeat } from "../device.js";
import { $, button } from "../dom.js";
import { paint } from "./paint.js";
import { state } from "./state.js";

export function askWhosePhone() {
  const choice = (text, seat) =>
    button(
      text,
      () => {
        setMySeat(state.id, seat);
        $("#who").hidden = true;
        paint();
        $(seat ? "#my-hand" : "#me")?.focus();
      },
      "chip",
    );
  const players = state.players.map(({ id, name }) => choice(`I'm ${name}`, id));
  $("#who .chips").replaceChildren(...players, choice("I keep score for all", null));
  $("#who").hidden = false;
  players[0].focus();
}

// An invitation's link ends in ?who=1.
if (new URLSearchParams(location.search).has("who")) {
  history.replaceState(null, "", location.pathname);
  if (state.playing && !mySeat(state.id)) askWhosePhone();
}

// The Referee screen: redraws whatever depends on the desk, and asks again.
import { mySeat } from "../device.js";
import { $, $$, onClick } from "../dom.js";
import { outbox } from "../outbox.js";
import "./actions.js";
import { drawBuy } from "./buy.js";
import {
  announce,
  change,
  changes,
  desk,
  round,
  roundsOfGame,
  setMatchState,
  tableTrays,
} from "./desk.js";
import "./keyboard.js";
import { mirrorText } from "./pad.js";
import { drawTrays } from "./trays.js";
import { judge } from "./verdict.js";

function drawGame() {
  $("#profile").value = desk.profile;
  const rounds = roundsOfGame().map(
    ({ number, contract }) => new Option(`Round ${number}: ${contract}`, number),
  );
  if ($("#round").dataset.game !== desk.profile) $("#round").replaceChildren(...rounds);
  $("#round").dataset.game = desk.profile;
  $("#round").value = round().number;
}

function drawPlayers() {
  const { players, match } = round();
  const chosen = $("#player").value || mySeat(match);
  const options = players.map(({ id, name }) => new Option(name, id, false, id === chosen));
  $("#player").replaceChildren(new Option("Choose…", ""), ...options);
}

/** Where the table marks who has opened, the referee need not be told again. */
function guessOpened() {
  const { players } = round();
  const player = players.find(({ id }) => id === $("#player").value);
  if (player && players.some(({ opened }) => opened))
    $("#opened").value = player.opened ? "earlier" : "no";
}

function draw() {
  $("#question").value = desk.question;
  for (const part of $$("[data-for]"))
    part.hidden = !part.dataset.for.split(" ").includes(desk.question);
  if (!round().match) drawGame();
  drawTrays();
  drawBuy();
  mirrorText();
  judge();
}

const set = (values) => change(() => Object.assign(desk, values));
$("#question").onchange = ({ target }) => set({ question: target.value, active: null });
$("#opened").onchange = announce;
onClick("#add-meld", () => {
  const place = tableTrays().filter(({ kept }) => !kept).length;
  set({ typedMelds: place + 1, active: `table${place}`, picked: `table${place}` });
});
changes.addEventListener("change", draw);

if (round().match) {
  drawPlayers();
  guessOpened();
  $("#player").onchange = () => {
    guessOpened();
    announce();
  };
  import("../live.js").then(({ follow, poll }) => {
    outbox.addEventListener("delivered", poll);
    follow((state) => {
      if (!state) return;
      const seats = JSON.stringify(round().players);
      setMatchState(state);
      if (seats !== JSON.stringify(state.players)) drawPlayers();
    });
  });
} else {
  $("#profile").onchange = ({ target }) => set({ profile: target.value });
  $("#round").onchange = ({ target }) => set({ round: Number(target.value) });
  $("#player-count").onchange = announce;
}
draw();

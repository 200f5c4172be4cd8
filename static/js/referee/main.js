// The Referee screen: redraws whatever depends on the desk, and asks again.
import { $, $$, fillSelect, onClick, say } from "../dom.js";
import { outbox } from "../outbox.js";
import "./builder.js";
import { drawBuy } from "./buy.js";
import {
  announce,
  change,
  changes,
  desk,
  fillSlots,
  opened,
  player,
  round,
  roundsOfGame,
  setMatchRounds,
  tableTrays,
} from "./desk.js";
import "./keyboard.js";
import { mirrorText } from "./pad.js";
import "./plays.js";
import "./remember.js";
import { drawTrays } from "./trays.js";
import { judge } from "./verdict.js";

function drawChoices() {
  const { number, players } = round();
  const rounds = roundsOfGame().map((one) => [`Round ${one.number}: ${one.contract}`, one.number]);
  fillSelect($("#round"), rounds, number);
  if (players) {
    const names = players.map(({ id, name }) => [name, id]);
    fillSelect($("#player"), [["Which player?", ""], ...names], desk.player);
    say($("#barred"), player()?.barred ?? "");
  } else $("#profile").value = desk.profile;
  $("#question").value = desk.question;
  $("#opened").value = opened();
}

function draw() {
  for (const part of $$("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").includes(desk.question);
  }
  drawChoices();
  drawTrays();
  drawBuy();
  mirrorText();
  judge();
}

const set = (values) => change(() => Object.assign(desk, values));
$("#question").onchange = ({ target: { value } }) =>
  change(() => {
    // Cards in the builder's slots are still part of the hand.
    if (value === "plan" || value === "out") fillSlots([]);
    Object.assign(desk, { question: value, active: null });
  });
$("#round").onchange = ({ target }) => set({ round: Number(target.value) });
$("#opened").onchange = ({ target }) => set({ opened: target.value });
onClick("#add-meld", () => {
  const place = tableTrays().filter(({ kept }) => !kept).length;
  set({ typedMelds: place + 1, active: `table${place}`, picked: `table${place}` });
});
changes.addEventListener("change", draw);

if (round().match) {
  // What was said about opening was about the player named then, if anyone was.
  $("#player").onchange = ({ target }) =>
    set({ player: target.value, opened: desk.player ? null : desk.opened });
  import("../live.js").then(({ follow, poll }) => {
    outbox.addEventListener("delivered", poll);
    follow((rounds) => rounds && setMatchRounds(rounds));
  });
} else {
  $("#profile").onchange = ({ target }) => set({ profile: target.value });
  $("#player-count").onchange = announce;
}
draw();

// "Who gets the discard?": who threw it, who wants it, and whatever else could change the answer.
import { factsToAsk, throwCard } from "../core/asking.js";
import { $, el } from "../dom.js";
import { group, initial, toggle } from "./parts.js";
import { change, position, round } from "./state.js";

const flipped = (list, item) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

const flip = (list, item) => () =>
  change(({ call }) => Object.assign(call, { [list]: flipped(call[list], item) }));

const named = (player) =>
  el("span", { className: "row" }, initial(player), el("bdi", {}, player.name));

function asked(title, className, controls) {
  return el(
    "div",
    { className: "field" },
    el("h2", {}, title),
    group(title, className, ...controls),
  );
}

export function drawCall() {
  const { threw, turn, callers, facts } = position.call;
  const thrower = (id, label, place) =>
    toggle(
      `threw-${place}`,
      threw === id,
      () => {
        change(() => throwCard(position, round, id));
        $("#parts .field + .field").scrollIntoView({ block: "nearest" });
      },
      label,
    );
  const throwers = round.players.map((player, place) => thrower(player.id, named(player), place));
  const caller = (player, place) => {
    const order = callers.indexOf(player.id) + 1;
    const note = [order && `call ${order}`, player.id === turn && "their turn"].filter(Boolean);
    const small = note.length > 0 && el("small", {}, note.join(", "));
    return toggle(`caller-${place}`, order, flip("callers", player.id), named(player), small);
  };
  const others = factsToAsk(position, round).map(([id, label], place) =>
    Object.assign(toggle(`fact-${place}`, facts.includes(id), flip("facts", id), label), {
      className: "chip",
    }),
  );
  const wants = turn && threw === null ? "Who wants the card beneath?" : "Who wants it?";
  return [
    asked("Who threw it?", "tiles people", [...throwers, thrower("", "Nobody yet", "first")]),
    turn && asked(`${wants} Tap in calling order`, "tiles people", round.players.map(caller)),
    others.length > 0 && asked("Tap any that are so", "chips", others),
  ];
}

// "Who gets the discard?": the players, who called, and what has happened so far.
import { $, $$, button, el, fillSelect } from "../dom.js";
import { announce, round } from "./desk.js";

let callers = [];
let listed = "";

const names = () =>
  round().players?.map(({ name }) => name) ??
  [
    ...new Set(
      $("#names")
        .value.split(",")
        .map((name) => name.trim()),
    ),
  ].filter(Boolean);

/** Without a match, the referee must be told each player's buys and whether they have opened. */
function soFar(name) {
  const buys = el("input", { type: "number", min: 0, max: 99, value: 0, name });
  const opened = el("label", {}, el("input", { type: "checkbox", name }), `${name} has opened`);
  return el(
    "div",
    { className: "choices" },
    el(
      "label",
      { className: "row" },
      el("span", { className: "grow" }, `${name}'s buys this round`),
      buys,
    ),
    opened,
  );
}

function callerChip(name) {
  const toggle = () => {
    callers = callers.includes(name)
      ? callers.filter((other) => other !== name)
      : [...callers, name];
    announce();
  };
  return button(name, toggle, "chip");
}

export function drawBuy() {
  if (listed !== JSON.stringify(names())) {
    listed = JSON.stringify(names());
    const options = names().map((name) => [name, name]);
    callers = callers.filter((name) => names().includes(name));
    fillSelect($("#turn"), options);
    fillSelect($("#discarder"), [["None of the callers", ""], ...options]);
    fillSelect($("#last-buyer"), [["Nobody", ""], ...options]);
    $("#callers").replaceChildren(...names().map(callerChip));
    if (!round().match) $("#so-far").replaceChildren(...names().map(soFar));
    if (round().first) $("#turn").value = round().first;
  }
  for (const chip of $$("#callers button")) {
    const order = callers.indexOf(chip.textContent);
    chip.setAttribute("aria-pressed", order >= 0);
    if (order >= 0) chip.dataset.order = order + 1;
    else delete chip.dataset.order;
  }
}

/** The question's fields, or what is still needed before it can be asked. */
export function buyRequest() {
  if (names().length < 2) return "Type the players' names.";
  if (!callers.length) return "Tap everyone who asked for the discard.";
  const counts = $$("#so-far [type=number]").map(({ name, value }) => [name, Number(value)]);
  return {
    callers,
    turn: $("#turn").value,
    turn_takes: $("#turn-takes").checked,
    stock_empty: $("#stock-empty").checked,
    discarder: $("#discarder").value || null,
    last_buyer: $("#last-buyer").value || null,
    ...(!round().match && {
      players: names(),
      buys_used: Object.fromEntries(counts),
      opened_players: $$("#so-far :checked").map(({ name }) => name),
    }),
  };
}

function setCall(call) {
  [callers, $("#last-buyer").value, $("#discarder").value] = call;
  announce();
}

/** After a buy, the discard beneath is on offer. */
export const bought = (name) => setCall([[], name, ""]);

/** A function that brings back the call as it stands now. */
export function callAsItStands() {
  const call = [callers, $("#last-buyer").value, $("#discarder").value];
  return () => setCall(call);
}

$("#turn").addEventListener("change", () => {
  $("#last-buyer").value = "";
});
$("#buy").addEventListener("change", announce);
$("#names")?.addEventListener("input", announce);

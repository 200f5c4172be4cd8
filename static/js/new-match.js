import { ask } from "./connection.js";
import { $, $$, onClick, say } from "./dom.js";
import { seats, seatsChanged } from "./seats.js";
import { absorbDoubleTap } from "./taps.js";

const form = $("#new-match");
const input = $("#name");
const same = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
const rowOf = (name) =>
  [...seats.children].find((row) => same($("input", row).value) === same(name));
let asked = 0;

// The server checks all this again; saying it here saves a round trip.
function objection(name) {
  const { most, longest } = form.dataset;
  if (rowOf(name)) return `“${name}” is at the table already. Add an initial to tell them apart.`;
  if (seats.children.length >= most) return `A match has ${most} players at most.`;
  const letters = [...name.replace(/[\p{M}\p{Cf}]/gu, "")].length;
  return letters > longest ? `A name has ${longest} letters at most.` : "";
}

function seat(name) {
  say($("#name-error"), objection(name));
  if (objection(name)) return false;
  const row = $("#seat").content.firstElementChild.cloneNode(true);
  for (const field of $$("input", row)) field.value = name;
  $("bdi", row).textContent = name;
  for (const control of $$("[aria-label]", row)) {
    control.setAttribute(
      "aria-label",
      control.getAttribute("aria-label").replace("{name}", () => name),
    );
  }
  seats.append(row);
  return true;
}

/** Seat whoever is typed in the field; false if that can't be done. */
function seatTyped() {
  const name = input.value.trim().replace(/\s+/g, " ");
  if (name && !seat(name)) return false;
  input.value = "";
  seatsChanged();
  return true;
}

async function refresh() {
  const game = $("#profile").selectedOptions[0].dataset;
  $("#description").textContent = game.description;
  for (const select of $$("[data-option]")) {
    const chosen = select.value && select.selectedOptions[0].text;
    $(`#${select.id}-says`).textContent = chosen || JSON.parse(game.usual)[select.name];
  }
  for (const chip of $$("[data-regular]")) {
    chip.setAttribute("aria-pressed", Boolean(rowOf(chip.dataset.regular)));
  }
  const mine = ++asked;
  const { data } = await ask(`${form.dataset.pack}?${new URLSearchParams(new FormData(form))}`);
  if (data && mine === asked) $("#pack").textContent = `You will need ${data.pack}.`;
}

input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  seatTyped();
});
onClick("#add", () => {
  seatTyped();
  input.focus();
});
onClick("[data-regular]", (chip) => {
  absorbDoubleTap();
  const row = rowOf(chip.dataset.regular);
  if (row) row.remove();
  else seat(chip.dataset.regular);
  seatsChanged();
});
form.addEventListener("submit", (event) => seatTyped() || event.preventDefault());
form.addEventListener("change", refresh);
$("#error")?.scrollIntoView({ block: "center" });
refresh();

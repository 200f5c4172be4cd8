// Adding, removing and reordering rounds in the house-rules editor.
import { $, $$, onClick, say } from "../dom.js";
import { setDrawer } from "../forms.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";

const KINDS = { S: "set", R: "run" };
const rounds = $("#rounds");
const template = $("#new-round").content;
const field = (round, name) => $(`[name$=".${name}"]:is(:checked, :not([type=radio]))`, round);
const keyOf = (round) => $("[name=rounds]", round).value;
const tileOf = (round) => $("[data-drawer]", round);
const changed = () => rounds.dispatchEvent(new Event("input", { bubbles: true }));

/** A copy of the template's round, or of a part of it, for the round with this key. */
function copy(selector, key) {
  const part = $(selector, template).cloneNode(true);
  for (const node of $$("*", part)) {
    for (const attribute of node.attributes) attribute.value = attribute.value.replace("KEY", key);
  }
  return part;
}

const meldRow = (kind, key) => copy(`.meld-row[data-kind=${kind}]`, key);

/** Lay out the rounds and the rows of melds that these answers need, still to be filled in. */
export function layOutRounds(answers) {
  rounds.replaceChildren(
    ...answers.getAll("rounds").map((key) => {
      const round = copy("li", key);
      const rows = answers.getAll(`round.${key}.meld`).map((kind) => meldRow(kind, key));
      $(".melds", round).replaceChildren(...rows);
      return round;
    }),
  );
}

function contract(round) {
  const melds = $$(".meld-row", round).flatMap((row) => {
    const count = Number(field(row, "count").value);
    const [kind, size] = [KINDS[row.dataset.kind], field(row, "size").value];
    const [noun, of] = kind === "set" && size === "2" ? ["pair", ""] : [kind, ` of ${size}`];
    return count ? `${count} ${noun}${count === 1 ? "" : "s"}${of}` : [];
  });
  return melds.join(" + ") || "No melds yet";
}

/** Only text is changed: a tap is lost if the element under the finger is replaced. */
export function describeRounds() {
  const all = [...rounds.children];
  all.forEach((round, place) => {
    say($(".round-number", round), String(place + 1));
    say($("[data-contract]", round), contract(round));
    say($("[data-deal]", round), `deal ${field(round, "deal").value}`);
    $('[data-move="up"]', round).disabled = place === 0;
    $('[data-move="down"]', round).disabled = place === all.length - 1;
    $("[data-remove]", round).disabled = all.length === 1;
    const full = $$(".meld-row", round).length >= rounds.dataset.mostMelds;
    for (const button of $$("[data-add-meld]", round)) button.hidden = full;
  });
  $("#add-round").disabled = all.length >= rounds.dataset.most;
  for (const note of $$("[data-own-rounds]")) {
    const own = all.flatMap((round, place) =>
      field(round, note.dataset.ownRounds)?.value ? place + 1 : [],
    );
    const which = own.length === 1 ? `Round ${own} has its` : `Rounds ${own.join(", ")} have their`;
    say(note, own.length ? `${which} own answer, under Rounds.` : "");
  }
}

$("#add-round").onclick = () => {
  const round = copy("li", `new-${Math.random().toString(36).slice(2)}`);
  const last = rounds.lastElementChild;
  if (last) field(round, "deal").value = field(last, "deal").value;
  for (const other of rounds.children) setDrawer(tileOf(other), false);
  setDrawer(tileOf(round), true);
  rounds.append(round);
  changed();
  tileOf(round).focus();
  round.scrollIntoView({ block: "nearest" });
  absorbDoubleTap();
};

onClick("[data-add-meld]", (button) => {
  const round = button.closest("li");
  const row = meldRow(button.dataset.addMeld, keyOf(round));
  field(row, "count").value = 1;
  $(".melds", round).append(row);
  changed();
  $$("button", row).at(-1).focus();
  absorbDoubleTap();
});

onClick("[data-move]", (button) => {
  const round = button.closest("li");
  const top = button.getBoundingClientRect().top;
  // The neighbour moves instead, and the page follows, so the button stays under the finger.
  if (button.dataset.move === "up") round.after(round.previousElementSibling);
  else round.before(round.nextElementSibling);
  changed();
  scrollBy(0, button.getBoundingClientRect().top - top);
  if (button.disabled) tileOf(round).focus({ preventScroll: true });
});

onClick("[data-remove]", (button) => {
  const round = button.closest("li");
  const place = [...rounds.children].indexOf(round);
  round.remove();
  changed();
  tileOf(rounds.children[place] ?? rounds.lastElementChild).focus();
  absorbDoubleTap();
  toast(`Round ${place + 1} was removed.`, () => {
    rounds.insertBefore(round, rounds.children[place] ?? null);
    changed();
  });
});

// Adding, removing and reordering rounds in the house-rules editor.
import { $, $$, el, onClick, say } from "./dom.js";
import { absorbDoubleTap } from "./taps.js";
import { toast } from "./toast.js";

const KINDS = { S: "set", R: "run" };
const form = $("#editor");
const rounds = $("#rounds");
const field = (round, name) => $(`[name$=".${name}"]`, round);

function contract(round) {
  const melds = $$(".meld-row", round).flatMap((row) => {
    const count = Number(field(row, "count").value);
    const code = field(row, "meld").value; // such as S3 or R4
    const [kind, size] = code === "S2" ? ["pair", ""] : [KINDS[code[0]], ` of ${code.slice(1)}`];
    return count ? `${count} ${kind}${count === 1 ? "" : "s"}${size}` : [];
  });
  return melds.join(" + ") || "No melds yet";
}

function redraw() {
  const all = [...rounds.children];
  all.forEach((round, place) => {
    $("[data-title]", round).replaceChildren(
      el("span", { className: "unseen" }, "Round "),
      el("span", { className: "round-number" }, place + 1),
      ` ${contract(round)} `,
      el("small", { className: "muted" }, `deal ${field(round, "deal").value}`),
    );
    $('[data-move="up"]', round).disabled = place === 0;
    $('[data-move="down"]', round).disabled = place === all.length - 1;
    $("[data-remove]", round).disabled = all.length === 1;
    $("[data-add-meld]", round).hidden = $$(".meld-row", round).length >= rounds.dataset.mostMelds;
  });
  $("#add-round").disabled = all.length >= rounds.dataset.most;
  for (const note of $$("[data-own-rounds]")) {
    const own = all.flatMap((round, place) =>
      field(round, note.dataset.ownRounds).value ? place + 1 : [],
    );
    const which = own.length === 1 ? `Round ${own} has its` : `Rounds ${own.join(", ")} have their`;
    say(note, own.length ? `${which} own answer, under Rounds.` : "");
  }
}

$("#add-round").onclick = () => {
  const key = `new-${Math.random().toString(36).slice(2)}`;
  const round = $("#new-round").content.firstElementChild.cloneNode(true);
  $("[name=rounds]", round).value = key;
  for (const input of $$("select", round)) input.name = input.name.replace("KEY", key);
  const last = rounds.lastElementChild;
  if (last) field(round, "deal").value = field(last, "deal").value;
  $("details", round).open = true;
  rounds.append(round);
  redraw();
  $("summary", round).focus();
  round.scrollIntoView({ block: "nearest" });
  absorbDoubleTap();
};

onClick("[data-add-meld]", (button) => {
  const row = button.previousElementSibling.cloneNode(true);
  field(row, "count").value = 1;
  button.before(row);
  redraw();
  field(row, "meld").focus();
  absorbDoubleTap();
});

onClick("[data-move]", (button) => {
  const round = button.closest("li");
  const top = button.getBoundingClientRect().top;
  // The neighbour moves instead, and the page follows, so the button stays under the finger.
  if (button.dataset.move === "up") round.after(round.previousElementSibling);
  else round.before(round.nextElementSibling);
  redraw();
  scrollBy(0, button.getBoundingClientRect().top - top);
  if (button.disabled) $("summary", round).focus({ preventScroll: true });
});

onClick("[data-remove]", (button) => {
  const round = button.closest("li");
  const place = [...rounds.children].indexOf(round);
  round.remove();
  redraw();
  $("summary", rounds.children[place] ?? rounds.lastElementChild).focus();
  absorbDoubleTap();
  toast(`Round ${place + 1} was removed.`, () => {
    rounds.insertBefore(round, rounds.children[place] ?? null);
    redraw();
  });
});

form.addEventListener("change", redraw);
form.addEventListener("focusin", ({ target }) => target.matches(".points") && target.select());
// A phone keyboard's Go key finishes the field; only Save saves.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  event.target.blur();
});
addEventListener("pageshow", redraw);
redraw();

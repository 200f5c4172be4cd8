// Offers the known players beside a name field, and narrows them down as a name is typed.
import { $, $$ } from "./dom.js";
import { absorbDoubleTap } from "./taps.js";

const plain = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[\s-]+/g, " ")
    .trim();

/** `onPick` is given the name that was tapped. Returns what to call after setting the field. */
export function suggest(input, onPick) {
  const list = $(".regulars");
  const everyone = $("[data-everyone]");

  function narrow() {
    const typed = plain(input.value);
    for (const chip of $$("[data-regular]")) {
      chip.hidden = typed
        ? !` ${plain(chip.dataset.regular)}`.includes(` ${typed}`)
        : "rare" in chip.dataset;
    }
    if (everyone) everyone.hidden = Boolean(typed) || !$("[data-rare]");
  }

  input.addEventListener("input", () => {
    narrow();
    if (input.value) list?.scrollIntoView({ block: "nearest" }); // from under a phone's keyboard
  });
  list?.addEventListener("click", ({ target }) => {
    const chip = target.closest("button");
    if (!chip) return;
    absorbDoubleTap();
    const shown = chip === everyone ? $$("[data-rare]") : [];
    for (const rare of shown) delete rare.dataset.rare;
    if (chip !== everyone) onPick(chip.dataset.regular);
    narrow();
    shown[0]?.focus();
  });
  return narrow;
}

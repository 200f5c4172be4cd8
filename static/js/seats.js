// Moving and removing the rows of a list of seats.
import { $, onClick } from "./dom.js";
import { absorbDoubleTap } from "./taps.js";

export const seats = $(".seats");

/** Tell the form, after making sure that somebody deals. */
export function seatsChanged() {
  if (seats.children.length && !$(":checked", seats)) $("[type=radio]", seats).checked = true;
  seats.dispatchEvent(new Event("change", { bubbles: true }));
}

onClick("[data-seat-up]", (button) => {
  const row = button.closest("li");
  row.after(row.previousElementSibling);
  if (!row.previousElementSibling) $("[type=radio]", row).focus();
  seatsChanged();
});
onClick("[data-seat-remove]", (button) => {
  absorbDoubleTap();
  button.closest("li").remove();
  seatsChanged();
});

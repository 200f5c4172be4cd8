// The buttons beside a number: one more, one fewer, or a word in its place.
import { $, $$, onClick } from "../dom.js";

const inputBeside = (button) => $("input", button.parentElement);

function set(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

export function markChosenWords() {
  for (const button of $$("[data-set]")) {
    button.setAttribute("aria-pressed", inputBeside(button).value === button.dataset.set);
  }
}

onClick("[data-step]", (button) => {
  const input = inputBeside(button);
  const { low, high } = button.parentElement.dataset;
  const next = (Number(input.value) || 0) + Number(button.dataset.step);
  set(input, Math.min(Math.max(Math.round(next), low), high));
});
onClick("[data-set]", (button) => set(inputBeside(button), button.dataset.set));

// Stops a form from sending a file of more than its input's `data-most-bytes`.
import { $$ } from "./dom.js";

for (const input of $$("input[data-most-bytes]")) {
  const { mostBytes, tooLarge } = input.dataset;
  const check = () => {
    const isTooLarge = [...input.files].some(({ size }) => size > Number(mostBytes));
    input.setCustomValidity(isTooLarge ? tooLarge : "");
  };
  input.addEventListener("change", () => {
    check();
    if (input.validity.customError) input.reportValidity();
  });
  check(); // a file may have been chosen before this script ran
}

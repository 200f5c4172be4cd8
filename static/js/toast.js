import { $, button, el } from "./dom.js";

let timer;

/** A passing message, with an Undo button if it is given something to do. */
export function toast(message, undo) {
  const clear = () => $("#toast").replaceChildren();
  const action = undo && button("Undo", undo, "quiet");
  action?.addEventListener("click", clear, true);
  const text = el("span", { className: "grow" }, message);
  $("#toast").replaceChildren(el("div", { className: "note row" }, text, action));
  clearTimeout(timer);
  timer = setTimeout(clear, 4000);
}

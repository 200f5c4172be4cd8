// The keys that templates/referee/_keys.html lists.
import { $, $$, onClick } from "../dom.js";
import { activeTray, desk, settle, trays, undo } from "./desk.js";
import { startTyping } from "./pad.js";
import { remove } from "./trays.js";

const help = $("#help");
const stopsIn = (tray) => $$(".title, .pile button", tray);

function move(key) {
  const all = $$(".tray");
  const here = document.activeElement.closest(".tray");
  if (!here) return $(`#${activeTray().id}-title`).focus();
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const across = key === "ArrowLeft" || key === "ArrowRight";
  const stops = across ? all.flatMap(stopsIn) : all.map((tray) => $(".title", tray));
  stops[stops.indexOf(across ? document.activeElement : $(".title", here)) + step]?.focus();
}

/** Typing goes into the tray that has the focus, if one does. */
function type() {
  const here = trays().find(({ id }) => id === document.activeElement.closest(".tray")?.id);
  if (here && !here.kept) desk.active = here.id;
  settle();
  startTyping();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (help.open || event.altKey || target.matches("#names")) return;
  const inField = target.matches("input");
  const onSelect = target.matches("select");
  let action;
  if (event.ctrlKey || event.metaKey) action = key.toLowerCase() === "z" && undo;
  else if (key === "?") action = () => help.showModal();
  else if (inField || !activeTray()) return;
  else if (key.startsWith("Arrow") && !onSelect && !target.closest("#verdict"))
    action = () => move(key);
  else if (key === "Delete" || key === "Backspace") {
    action = target.matches("#trays .pile button") && (() => remove(target.id));
  } else if (/^\S$/u.test(key)) type();
  if (!action) return;
  event.preventDefault();
  action();
});
onClick("#show-help", () => help.showModal());

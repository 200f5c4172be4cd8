// The score sheet's frame. Where players don't all fit, it slides by whole columns, so that no
// number is shown in part.
import { $, $$, onClick } from "./dom.js";

let fitted;

/** Call this whenever the sheet may have changed. */
export function fitSheet() {
  const frame = $("#sheet");
  const now = frame && [frame.clientWidth, frame.textContent, document.body.className].join();
  if (!frame || (frame.dataset.fit && now === fitted)) return;
  fitted = now;
  $("#running").setAttribute("aria-pressed", document.body.classList.contains("show-running"));
  const slid = frame.scrollLeft;
  frame.dataset.fit = "measuring";
  const [heading, ...columns] = $$("thead th", frame).map((th) => th.getBoundingClientRect().width);
  const room = frame.getBoundingClientRect().width - 2 * frame.clientLeft - heading;
  const whole = columns.reduce((sum, width) => sum + width) <= room;
  const across = Math.max(1, Math.floor(room / Math.max(...columns)));
  frame.style.setProperty("--heading", `${heading}px`);
  frame.style.setProperty("--column", `${room / across}px`);
  frame.style.setProperty("--players", columns.length);
  frame.dataset.fit = whole ? "whole" : "sliding";
  $("#slide").hidden = whole;
  frame.scrollLeft = slid;
}

onClick("[data-running]", () => {
  document.body.classList.toggle("show-running");
  fitSheet();
});
addEventListener("resize", fitSheet);
fitSheet();

// What the match keeps of a dispute: the ruling, the table's overruling it, or a changed rule.
import { $, $$, onClick } from "../dom.js";
import { player } from "./desk.js";
import { record } from "./record.js";

const saved = new Map(); // the entry's key, by ruling
const overruled = new Set();

/** The entry for the verdict on show, as text. */
function ruling() {
  const named = !$(".situation").hidden && player();
  return JSON.stringify({ ...JSON.parse($(".remember").dataset.record), player: named?.id });
}

function paint() {
  if (!$(".remember")) return;
  const [isSaved, isOverruled] = [saved.has(ruling()), overruled.has(ruling())];
  $("[data-save]").textContent = isSaved ? "Saved" : "Save this ruling";
  $("[data-save]").disabled = isSaved;
  $("[data-overrule]").hidden = isOverruled;
  for (const part of $$("[data-after-overrule]")) part.hidden = !isOverruled;
}

async function save(button, entry) {
  const forget = () => saved.delete(entry) && paint();
  const done =
    saved.has(entry) || (await record(button, JSON.parse(entry), "Ruling saved", forget));
  if (done?.key) saved.set(entry, done.key);
  paint();
  return saved.get(entry);
}

onClick("[data-save]", (button) => save(button, ruling()));
onClick("[data-overrule]", async (button) => {
  const entry = ruling();
  const target = await save(button, entry);
  const forget = () => overruled.delete(entry) && paint();
  const label = "The table overruled the referee";
  if (target && (await record(button, { type: "overrule", target }, label, forget)))
    overruled.add(entry);
  paint();
  $("div[data-after-overrule]")?.scrollIntoView({ block: "nearest" });
});

onClick("[data-rule]", async (button) => {
  const forget = () => Object.assign($("#keep"), { hidden: true });
  if (!(await record(button, JSON.parse(button.dataset.rule), button.textContent, forget))) return;
  $("#differently")?.removeAttribute("open");
  $("#keep").hidden = false;
  $("#keep").scrollIntoView({ block: "nearest" });
});

$("#verdict").addEventListener("shown", paint);

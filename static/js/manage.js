// The plain forms that record an entry.
import { device, mySeat } from "./device.js";
import { $, $$ } from "./dom.js";
import "./seats.js";

const match = location.pathname.split("/")[2];
addEventListener("submit", ({ target: { elements } }) => {
  if (!elements.device) return;
  elements.device.value = device;
  elements.by.value = mySeat(match) ?? "";
});
if ($("#live")) import("./live.js").then(({ follow }) => follow());

// Typing a number of points chooses that option.
for (const field of $$("[data-checks]")) {
  field.oninput = () => $(`[value=${field.dataset.checks}]`, field.form).click();
}
$("#error")?.scrollIntoView({ block: "center" });

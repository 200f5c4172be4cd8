// The plain forms that record an entry.
import { device, mySeat } from "./device.js";
import { $, $$ } from "./dom.js";
import "./seats.js";

const match = location.pathname.split("/")[2];
for (const field of $$("[name=device]")) field.value = device;
for (const field of $$("[name=by]")) field.value = mySeat(match) ?? "";

// Typing a number of points chooses that option.
for (const field of $$("[data-checks]")) {
  field.oninput = () => $(`[value=${field.dataset.checks}]`, field.form).click();
}
$("#error")?.scrollIntoView({ block: "center" });

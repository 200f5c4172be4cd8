// The plain forms that record an entry.
import { device, mySeat } from "./device.js";
import { $, onClick } from "./dom.js";
import "./forms.js";
import { items } from "./outbox.js";
import { ROOT } from "./root.js";
import "./seats.js";
import { suggest } from "./suggestions.js";
import { toast } from "./toast.js";

// These go by the server's current round, which a refused round holds back.
const FROM_THIS_ROUND = ["join", "sit_out", "leave", "seats", "skip"];

const match = location.pathname.slice(ROOT.length).split("/")[2]; // /matches/ID/more
addEventListener("submit", (event) => {
  const { elements } = event.target;
  if (!elements.device) return;
  const refused = items().find(
    (item) => item.refusal && item.match === match && item.body.type === "scores",
  );
  if (refused && FROM_THIS_ROUND.includes(elements.type.value)) {
    event.preventDefault();
    toast(`First settle round ${refused.body.round}, which was not recorded.`);
  }
  elements.device.value = device;
  elements.by.value = mySeat(match) ?? "";
});
if ($("#live")) import("./live.js").then(({ follow }) => follow());

onClick("[name=cost][value=points]", ({ form }, { detail }) => detail && form.points.focus());
const newcomer = $("#name");
if (newcomer) {
  suggest(newcomer, (name) => {
    newcomer.value = name;
  });
}

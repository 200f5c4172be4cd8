// What the panels share: Back closes them instead of leaving the table.
import { $, onClick } from "../dom.js";
import { absorbDoubleTap } from "../taps.js";

export function showPanel(dialog) {
  absorbDoubleTap();
  if (!history.state?.panel) history.pushState({ panel: true }, "");
  if (!dialog.open) dialog.showModal();
}

onClick("dialog [data-close]", (button) => {
  absorbDoubleTap();
  button.closest("dialog").close();
});

// A panel closed by a button leaves its history entry behind, so Back must step over that.
addEventListener("popstate", (event) => {
  const open = $("dialog[open]");
  if (open) open.close();
  else if (!event.state?.panel) history.back();
});

// A page that only shows a match: a guest's, or the big screen.
import { $, say } from "./dom.js";
import { follow, gone, stopFollowing, trouble } from "./live.js";
import { fitSheet } from "./sheet.js";

follow(() => {
  const note = $("#connection");
  say(note, trouble && !gone ? `${trouble} These scores may be out of date.` : trouble);
  fitSheet();
  if (!gone) return;
  stopFollowing();
  note.classList.add("alone");
  $("main").replaceChildren($("#notices"), note, $("#toast"));
  document.title = trouble;
});

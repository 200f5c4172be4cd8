// Follows an import, and moves on to its preview or its result.
import { $, say } from "../dom.js";

const bar = $("progress");

async function follow() {
  try {
    const response = await fetch(bar.dataset.url, { headers: { Accept: "application/json" } });
    const { busy, doing, done, of } = await response.json();
    if (!busy) return location.replace($("#onward").href);
    say($("#doing"), `${doing}…`);
    say($("#count"), of ? `${done.toLocaleString()} of ${of.toLocaleString()}` : "");
    if (of) bar.value = done / of;
    else bar.removeAttribute("value");
  } catch {
    say($("#doing"), "Waiting for the connection…");
  }
  setTimeout(follow, 700);
}

follow();

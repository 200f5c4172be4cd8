// Sending an entry from the Referee screen.
import { $ } from "../dom.js";
import { keep, send, sendFromForm, takeBack } from "../outbox.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";
import { player, round, undoWith } from "./desk.js";

const ROUNDLESS = ["rule", "overrule"];

/** The match, entry and label to send, with the round that the question is about. */
function inRound(entry, label) {
  const { match, number } = round();
  if (ROUNDLESS.includes(entry.type)) return [match, entry, label];
  const body = { round: number, ...entry };
  return [match, body, `Round ${body.round}: ${label}`];
}

/** Send an entry that goes with another, unannounced. */
export const recordToo = (entry, label) => send(...inRound(entry, label));

/**
 * Record an entry, and give its key and a function that takes it back. If it is refused at once,
 * a notice says why and this gives null. A button marked `data-anyway` overrules the rules.
 */
export async function record(button, entry, label, onUndo) {
  absorbDoubleTap();
  const body = { ...entry, overrule: "anyway" in button.dataset };
  button.disabled = true;
  const { item, refusal } = await sendFromForm(...inRound(body, label));
  button.disabled = false;
  if (refusal) {
    keep({ ...item, refusal });
    return null;
  }
  let standing = true;
  const undo = () => {
    if (!standing) return;
    standing = false;
    takeBack(item);
    onUndo?.();
  };
  toast(label, () => undoWith(undo));
  return { key: item.body.key, undo };
}

/** The player that the question is about; if none is chosen, ask, then return to the button. */
export function neededPlayer(button) {
  const select = $("#player");
  if (!player()) {
    select.setCustomValidity("Choose the player first.");
    select.reportValidity();
    const resume = () => {
      select.setCustomValidity("");
      button.scrollIntoView({ block: "nearest" });
    };
    select.addEventListener("change", resume, { once: true });
  }
  return player();
}

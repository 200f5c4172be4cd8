// Recording a bonus or a penalty.
import { mySeat } from "../device.js";
import { $, fillSelect, say, signed } from "../dom.js";
import { sendFromForm } from "../outbox.js";
import { absorbDoubleTap } from "../taps.js";
import { toast } from "../toast.js";
import { showPanel } from "./panel.js";
import { currentRound, nameOf, rounds, state } from "./state.js";

const dialog = $("#adjust-panel");
const form = $("form", dialog);
const { player, round, rule, free, points, note, overrule } = form.elements;
const OWN = { "+": "A penalty of our own", "-": "A bonus of our own" };
let saving = false;
let roundChosen = false;

export function openAdjust() {
  form.reset();
  const played = state.rounds.filter(({ playing }) => playing.length);
  fillSelect(
    player,
    state.players.map(({ id, name }) => [name, id]),
    mySeat(state.id),
  );
  fillSelect(
    round,
    played.map(({ number, contract }) => [`${number}: ${contract}`, number]),
  );
  roundChosen = false;
  round.value = roundInPlay();
  offerRules();
  suggest();
  showPanel(dialog);
}

const roundInPlay = () =>
  (currentRound() ?? state.rounds.findLast(({ playing }) => playing.length)).number;

/** A bonus for going out is about the round just scored; the rest, about the one just dealt. */
function suggest() {
  if (!roundChosen) round.value = roundInPlay();
  const chosen = state.rounds[round.value - 1].bonuses.find((one) => one.rule === rule.value);
  const last = rounds().findLast(({ out, number }) => out && number <= round.value);
  if (chosen?.forOut && last) [round.value, player.value] = [last.number, last.out];
}

function offerRules() {
  const rules = state.rounds[round.value - 1].bonuses.map((one) => [
    one.points ? `${one.label} (${signed(one.points)})` : one.label,
    one.rule,
  ]);
  fillSelect(rule, [...rules, ...Object.entries(OWN).map(([sign, text]) => [text, sign])]);
  free.hidden = free.disabled = !(rule.value in OWN);
  showRefusal();
}

function showRefusal(refusal) {
  say($("[role=alert]", form), refusal?.message);
  overrule.hidden = !refusal?.can_overrule;
}

round.onchange = () => {
  roundChosen = true;
  offerRules();
};
rule.onchange = () => {
  suggest();
  offerRules();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  if (saving) return;
  absorbDoubleTap();
  const own = { points: Number(rule.value + points.value), note: note.value };
  const what = free.disabled ? rule.selectedOptions[0].text : `${own.note} (${signed(own.points)})`;
  const label = `Round ${round.value}, ${nameOf(player.value)}: ${what}`;
  const entry = {
    type: "adjust",
    round: Number(round.value),
    player: player.value,
    overrule: event.submitter === overrule,
    ...(free.disabled ? { rule: rule.value } : own),
  };
  saving = true;
  const { refusal } = await sendFromForm(state.id, entry, label);
  saving = false;
  showRefusal(refusal);
  if (refusal) return showPanel(dialog);
  dialog.close();
  toast(label);
};

// Plain HTTP has no clipboard API, so the text is selected and copied the old way.
import { $ } from "../dom.js";
import { toast } from "../toast.js";

const text = $("#result-text");

$("#copy-result").onclick = () => {
  text.focus();
  text.setSelectionRange(0, text.value.length);
  const copied = document.execCommand("copy");
  toast(copied ? "Copied. Paste it into your chat." : "The text is selected. Now choose Copy.");
};

// The panels' tiles, and a player's initial as templates/parts/names.html draws it.
import { button, el } from "../dom.js";
import { playerOf } from "./state.js";

export function initial(seat) {
  const mark = el("span", { className: "initial", ariaHidden: "true" });
  const { colour, initial } = playerOf(seat);
  Object.assign(mark.dataset, { colour, initial });
  return mark;
}

export const playerChoice = (seat) => [seat, initial(seat), el("bdi", {}, playerOf(seat).name)];

/** Fill a box with a button for each `[value, ...content]`. The focus stays where it was. */
export function drawChoices(box, choices, chosen, onChoose) {
  const focused = [...box.children].indexOf(document.activeElement);
  const tiles = choices.map(([value, ...content]) => {
    const tile = button("", () => onChoose(value));
    tile.append(...content);
    tile.setAttribute("aria-pressed", value === chosen);
    return Object.assign(tile, { value });
  });
  box.replaceChildren(...tiles);
  tiles[focused]?.focus();
}

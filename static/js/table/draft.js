// A round being scored or corrected. It is kept on this phone as it is typed, so a reload loses
// nothing, and holds only what was changed, so it never overwrites another phone's hand unasked.
import { forget, recall, remember } from "../storage.js";
import { counting, nameOf, pointsOf, rounds, state } from "./state.js";

export const NOBODY = "nobody";
const place = (number) => `draft:${state.id}:${number}`;

export class Draft {
  /**
   * The round's kept draft, or a new one. `edits` holds `{ points }` or `{ cards }` by seat.
   * Until `typing` has begun in the `active` hand, the first digit replaces its value.
   */
  constructor(number) {
    const fresh = { number, seen: state.version, edits: {}, out: null, active: null, open: false };
    Object.assign(this, fresh, recall(place(number)));
    if (!Object.keys(this.edits).length) this.seen = state.version;
  }

  static leftOpen() {
    return state.rounds.find(({ number }) => recall(place(number))?.open)?.number;
  }

  keep() {
    remember(place(this.number), this);
  }

  discard() {
    forget(place(this.number));
  }

  get round() {
    return rounds()[this.number - 1];
  }

  /** Who the sheet says went out, which `out` may be about to change. */
  get recordedOut() {
    const { out, nobodyOut } = this.round;
    return out ?? (nobodyOut ? NOBODY : "");
  }

  get wentOut() {
    return this.out ?? this.recordedOut;
  }

  get seats() {
    const { wentOut } = this;
    return this.round.playing.filter((seat) => seat !== wentOut);
  }

  /** A seat's hand as typed here, or else as recorded; a player no longer out has none. */
  hand(seat) {
    const { hands, out } = this.round;
    const recorded = seat === out ? null : hands[seat];
    if (this.edits[seat] || !recorded) return this.edits[seat] ?? { points: "" };
    const { cards, sum, points } = recorded;
    return cards.length ? { cards } : { points: sum || String(points) };
  }

  isBlank(seat) {
    const { cards, points } = this.hand(seat);
    return !(cards ?? points).length;
  }

  /** The hands that Next visits: those the sheet lacks. */
  get wanted() {
    const { round } = this;
    return this.seats.filter((seat) => counting(round).includes(seat) || seat === round.out);
  }

  /** The entry to send and its label, or null if nothing has changed. */
  entry() {
    const { round, wentOut } = this;
    const typed = this.seats.filter((seat) => this.edits[seat] && !this.isBlank(seat));
    const hands = Object.fromEntries(typed.map((seat) => [seat, this.edits[seat]]));
    const body = { type: "scores", round: this.number, seen: this.seen, hands };
    const parts = typed.map((seat) => `${nameOf(seat)} ${pointsOf(round, hands[seat])}`);
    if (wentOut && wentOut !== this.recordedOut) {
      Object.assign(body, wentOut === NOBODY ? { nobody_out: true } : { out: wentOut });
      parts.unshift(`${nameOf(wentOut) ?? "nobody"} went out`);
    }
    return parts.length ? [body, `Round ${this.number}: ${parts.join(", ")}`] : null;
  }
}

// A recorded race to play and scrub through, in the workshop and on feedback pages.

/** @import { Cell, Changes } from "./messages.js" */
import { button, element } from "./dom.js";
import { Field } from "./field.js";
import { Room } from "./room.js";
import { colourOf } from "./sprites.js";
import { coloured, toned } from "./tables.js";

const NARROWEST_REPLAY_CELL = 6;

/**
 * For a replay in which a student looks for their pilot's mistake.
 * @typedef {object} Study
 * @property {number} round the one to open at
 * @property {Cell[]} rings cells to draw attention to
 * @property {(round: number) => void} onShow
 */

export class Replay {
  #frames;
  #room = new Room();
  #shown = -1;
  #timer = 0;
  #field;
  #study;
  #scrubber = element("input", "");
  #words = element("p", "words");
  #order = element("ol", "order");
  #toggle = button("Play", () => this.#setPlaying(!this.#timer));

  /**
   * @param {HTMLElement} box is filled with the viewer
   * @param {Changes[]} frames one for each round
   * @param {Study} [study]
   */
  constructor(box, frames, study) {
    this.#study = study;
    this.#frames = frames;
    this.#scrubber.type = "range";
    this.#scrubber.max = String(frames.length - 1);
    this.#scrubber.setAttribute("aria-label", "Round");
    this.#scrubber.addEventListener("input", () => this.#jump(this.#scrubber.valueAsNumber));

    const catches = frames.flatMap(({ events }, nth) => (events?.some(isCatch) ? [nth] : []));
    const nextCatch = button("Next catch", () => this.#jump(catches.find((nth) => nth > this.#shown) ?? catches[0]));
    nextCatch.hidden = catches.length === 0;
    const back = button("Back", () => this.#jump(this.#shown - 1));
    const forward = button("Step", () => this.#jump(this.#shown + 1));

    const canvas = element("canvas", "");
    const { lines = [], cols = 1 } = frames[0].board ?? {};
    if (study) canvas.style.aspectRatio = `${cols} / ${lines.length}`;
    const buttons = element("div", "buttons", this.#toggle, back, forward, nextCatch, this.#scrubber);
    for (const part of [buttons, this.#words]) part.hidden = frames.length === 1;
    box.replaceChildren(element("div", study ? "replay study" : "replay", canvas, this.#order, this.#words, buttons));
    this.#field = new Field(canvas, NARROWEST_REPLAY_CELL);
    this.#field.rings = study?.rings;
    this.#show(study?.round ?? 0);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#toggle.textContent = isPlaying ? "Pause" : "Play";
    if (!isPlaying) return;
    if (this.#isAtEnd()) this.#show(0);
    this.#timer = setInterval(() => {
      this.#show(this.#shown + 1);
      if (this.#isAtEnd()) this.#setPlaying(false);
    }, this.#room.parts.stage.tick_ms);
  }

  #isAtEnd() {
    return this.#shown === this.#frames.length - 1;
  }

  /** @param {number} frame */
  #jump(frame) {
    this.#setPlaying(false);
    this.#show(frame);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const frame = Math.min(Math.max(wanted, 0), this.#frames.length - 1);
    // Frames hold only changes, so going back means going forward from the start.
    if (frame < this.#shown) {
      this.#room = new Room();
      this.#shown = -1;
    }
    while (this.#shown < frame) this.#room.apply(this.#frames[++this.#shown]);

    const { facts, notes, verdict } = this.#room.parts;
    const events = (this.#frames[frame].events ?? []).map((event) => event.words);
    const round = element("span", "round", `round ${frame}`);
    this.#words.replaceChildren(round, ...[...(this.#study ? [] : facts), ...events, ...notes].map(toned));
    if (this.#room.parts.strip) this.#showOrder(verdict);
    this.#scrubber.valueAsNumber = frame;
    this.#field.room = this.#room;
    this.#study?.onShow(frame);
  }

  /**
   * For a race that is seen from no seat.
   * @param {string | null | undefined} verdict
   */
  #showOrder(verdict) {
    const lines = [...this.#room.parts.strip].sort((one, other) => (one.place ?? 999) - (other.place ?? 999));
    const items = lines.map(({ id, place, note }) => {
      const card = this.#room.card(id);
      const name = card ? coloured(card.name, colourOf(card)) : "";
      return element("li", "", element("span", "", String(place ?? "")), name, toned(note));
    });
    this.#order.replaceChildren(...items);
    if (verdict) this.#words.replaceChildren(element("strong", "", verdict));
  }
}

/** @param {{ kind: string }} event */
const isCatch = ({ kind }) => kind === "caught" || kind === "out";

// A room as the page knows it, kept up to date from the server's changes.

/** @import { Cell, Changes, Look, Moves, ToPage } from "./messages.js" */

/**
 * @typedef {Required<Omit<Changes, "moves" | "round" | "ack" | "events">>} Parts
 * @typedef {{ look: Look, at: Cell, from: Cell, step: number }} Figure
 */

/** Rows and columns for each step of a move: none, N, E, S, W. */
export const STEPS = [
  [0, 0],
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

const HIDE = STEPS.length;
const PUT = STEPS.length + 1;
const CHANGES = STEPS.length + 2;
const ZERO = "#".charCodeAt(0);
const SURROGATES = { first: 0xd800, count: 0x800 };

const MAX_COLUMNS = 512;

/** @param {Moves} moves */
const numbersOf = (moves) =>
  Array.from(moves, (character) => {
    const code = character.codePointAt(0) ?? ZERO;
    return code - ZERO - (code < SURROGATES.first ? 0 : SURROGATES.count);
  });

/**
 * Gives a round, which comes in a short form, the shape of any other message.
 * @param {ToPage} message
 * @returns {Extract<ToPage, { type: string }>}
 */
export function spelledOut(message) {
  if (typeof message === "string") return { type: "room", moves: message };
  return Array.isArray(message) ? { type: "room", moves: message[0], ...message[1] } : message;
}

/** @param {number} row @param {number} col */
export const cellNumber = (row, col) => row * MAX_COLUMNS + col;

export class Room {
  /** Whole from the first changes on, since those hold every part. */
  parts = /** @type {Parts} */ ({});
  /**
   * The players in the order of their cards, and then whatever else moves.
   * @type {(Figure | undefined)[]}
   */
  figures = [];
  /** The latest that the server has played. */
  round = 0;
  /** When the figures last moved, by `performance.now()`. */
  movedAt = 0;
  /**
   * In fog, the cells that can be seen now.
   * @type {Set<number>}
   */
  lit = new Set();
  /**
   * In fog, the cells that have been seen in this race.
   * @type {Set<number>}
   */
  seen = new Set();

  get isRacing() {
    return this.parts.phase === "countdown" || this.parts.phase === "race";
  }

  /** The viewer's place among the figures; -1 for a watcher. */
  get ownSlot() {
    return this.parts.players.findIndex((card) => card.id === this.parts.me?.id);
  }

  /** @param {Changes} changes */
  apply(changes) {
    Object.assign(this.parts, changes);
    if (changes.sight !== undefined) this.#light(changes.sight ?? []);
    if (changes.board || this.parts.phase === "countdown") this.seen = new Set(this.lit);
    if (changes.moves !== undefined) {
      this.round = changes.round ?? this.round + 1;
      this.#move(changes.moves);
    }
  }

  /** @param {number} id */
  card(id) {
    return this.parts.players.find((card) => card.id === id);
  }

  /** @param {[number, number, number][]} runs */
  #light(runs) {
    this.lit.clear();
    for (const [row, col, length] of runs) {
      for (let nth = 0; nth < length; nth++) {
        this.lit.add(cellNumber(row, col + nth));
        this.seen.add(cellNumber(row, col + nth));
      }
    }
  }

  /**
   * The other half of `Figures::moves` in crates/pages/src/room/figures.rs.
   * @param {Moves} moves
   */
  #move(moves) {
    for (const figure of this.figures) {
      if (figure) figure.from = figure.at;
    }
    const placed = new Set();
    let slot = -1;
    const numbers = numbersOf(moves);
    let read = 0;
    const next = () => numbers[read++];
    while (read < numbers.length) {
      const number = next();
      const change = number % CHANGES;
      slot += 1 + Math.floor(number / CHANGES);
      if (change === HIDE) {
        this.figures[slot] = undefined;
      } else if (change === PUT) {
        const look = this.parts.looks[next()];
        const at = /** @type {Cell} */ ([next(), next()]);
        this.figures[slot] = { look, at, from: this.figures[slot]?.at ?? at, step: 0 };
        placed.add(slot);
      } else {
        /** @type {Figure} */ (this.figures[slot]).step = change;
      }
    }
    this.figures.forEach((figure, nth) => {
      if (!figure || placed.has(nth)) return;
      const [down, right] = STEPS[figure.step];
      figure.at = [figure.at[0] + down, figure.at[1] + right];
    });
    this.movedAt = performance.now();
  }
}

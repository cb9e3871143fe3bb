// Where the player's own figure is drawn, and which round each of their keys is for. It is
// `Steering` of crates/steering again, and tests/steering.rs holds the two to the same answers.

/** @import { Ack, Board, Cell, Command } from "./messages.js" */
/** @import { Room } from "./room.js" */
import { Clock, MAX_LEAD, steers } from "./clock.js";
import { STEPS } from "./room.js";

/**
 * @typedef {{ at: Cell, step: number }} OwnFigure `step` is the one that brought it there
 * @typedef {{ command: Command, serial: number, named: number, round: number, isKept: boolean }} Turn
 * @typedef {object} Sighting
 * @property {Board} board
 * @property {number} round
 * @property {number} tick
 * @property {boolean} ticking
 * @property {OwnFigure} [figure]
 * @property {boolean} stunned
 * @property {boolean} goalIsOpen
 */

const MAX_QUEUED = 3;
/** In the order of a move's steps. */
const STEP_WORDS = ["stop", "N", "E", "S", "W"];
/** Of a cell. The figure is never drawn nearer to another than to the one where a key would act. */
const FURTHEST_GLIDE = 0.48;

/** @param {Command} command */
export const stepOf = (command) => STEP_WORDS.indexOf(command);
/** @param {number} step */
const reverse = (step) => ((step + 1) % 4) + 1;
/** @type {(at: Cell, step: number, share?: number) => Cell} */
const moved = ([row, col], step, share = 1) => [row + STEPS[step][0] * share, col + STEPS[step][1] * share];
/** @param {Cell} one @param {Cell} other */
const distance = (one, other) => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);

/** @param {Board} board @param {Cell} at @param {number} step */
function isOpen({ lines }, at, step) {
  const [row, col] = moved(at, step);
  return ([...(lines[row] ?? "")][col] ?? "#") !== "#";
}

/**
 * `Figure::step_through` of crates/base. A figure that cannot go on, or must not, has step 0.
 * @param {Pick<Sighting, "board" | "stunned" | "goalIsOpen">} told
 * @param {Cell} at
 * @param {number} wanted
 * @returns {OwnFigure}
 */
export function stepped({ board, stunned, goalIsOpen }, at, wanted) {
  const mayMove = wanted > 0 && !stunned && !(goalIsOpen && distance(at, board.goal) <= 1);
  const step = mayMove && [wanted, reverse(wanted)].find((way) => isOpen(board, at, way));
  if (!step) return { at, step: 0 };
  const next = moved(at, step);
  for (const [one, other] of board.portals) {
    if (distance(next, one) === 0) return { at: other, step };
    if (distance(next, other) === 0) return { at: one, step };
  }
  return { at: next, step };
}

/** @param {Room} room @returns {Sighting} */
function sight(room) {
  const { board, stage, ticking, heading, goal } = room.parts;
  const own = room.isRacing ? room.figures[room.ownSlot] : undefined;
  return {
    board,
    round: room.round,
    tick: stage.tick_ms,
    ticking,
    figure: own && own.look !== "caught" ? { at: own.at, step: heading } : undefined,
    stunned: own?.look === "stunned",
    goalIsOpen: goal === "goal",
  };
}

export class Steering {
  clock = new Clock();
  /** @type {Sighting | undefined} */
  #told;
  #shown = 0;
  /** @type {Turn[]} */
  #turns = [];

  /**
   * @param {Room} room
   * @param {Ack | undefined} ack
   * @param {number} now
   */
  see(room, ack, now) {
    const told = sight(room);
    this.clock.hear(told, ack, now);
    if (!told.figure || told.round < (this.#told?.round ?? 0)) this.#turns = [];
    if (ack) this.#turns = this.#turns.filter(({ serial }) => ((serial - ack[0]) << 24) >> 24 > 0);
    this.#turns = this.#turns.filter(({ named }) => told.round - named < MAX_LEAD);
    let last = told.round;
    for (const turn of this.#turns) {
      turn.round = Math.max(turn.round, last + 1);
      last = turn.round;
    }
    this.#told = told;
    this.advance(now);
  }

  reset() {
    this.clock.reset();
    this.#turns = [];
  }

  /** @param {number} now */
  advance(now) {
    const round = this.clock.roundAt(now);
    this.#shown = this.clock.isRunning ? Math.max(this.#shown, round) : round;
  }

  /** Where the next key will act; undefined while the player is off the board. */
  get figure() {
    return this.#figureAfter(this.#shown);
  }

  /** Whether a turn has missed its round and is still on its way, so that the figure has jumped. */
  get isHeldUp() {
    return this.#turns.some(({ named }) => named <= (this.#told?.round ?? 0));
  }

  /** The step that the player has last asked for, or is taking. */
  get heading() {
    const last = this.#lastTurn();
    return last ? stepOf(last.command) : (this.figure?.step ?? 0);
  }

  /**
   * Where the figure is between two cells. It comes from half way to its own, and goes on half way
   * to the next.
   * @param {number} now
   */
  glide(now) {
    const { figure } = this;
    if (!figure || !this.clock.isRunning) return figure?.at;
    const share = Math.min(Math.max(this.clock.reading(now) - this.#shown - 0.5, -FURTHEST_GLIDE), FURTHEST_GLIDE);
    const step = share < 0 ? figure.step : this.#figureAfter(this.#shown + 1)?.step;
    return moved(figure.at, step ?? 0, share);
  }

  /** The latest turn that is yet to be drawn. */
  #lastTurn() {
    return this.#turns.filter((turn) => turn.round > this.#shown).pop();
  }

  /** @param {number} round */
  #figureAfter(round) {
    const told = this.#told;
    if (!told?.figure) return undefined;
    let { figure } = told;
    for (let next = told.round + 1; next <= round; next++) {
      const turn = this.#turns.find((each) => each.round === next);
      figure = stepped(told, figure.at, turn ? stepOf(turn.command) : figure.step);
    }
    return figure;
  }

  /**
   * What to send for a key, if anything.
   * @param {Command} command
   * @param {number} now
   */
  press(command, now) {
    const told = this.#told;
    if (!told?.figure) return null;
    const next = this.#shown + 1;
    if (!steers(command)) return this.clock.stamp(command, next, now);
    const slot = told.ticking ? this.#roundFor(told, command) : { round: next, isKept: false };
    if (!slot) return null;
    const press = this.clock.stamp(command, slot.round, now);
    this.#turns = this.#turns.filter((turn) => turn.round < slot.round);
    this.#turns.push({ command, serial: press.serial, named: slot.round, ...slot });
    return press;
  }

  /** @param {Sighting} told @param {Command} command */
  #roundFor(told, command) {
    const step = stepOf(command);
    const furthest = this.#shown + MAX_QUEUED;
    const last = this.#lastTurn();
    if (last ? last.command === command : !told.stunned && step === this.figure?.step) return null;
    let round = this.#shown + 1;
    if (last) round = last.isKept && last.round > round ? last.round - 1 : Math.min(last.round + 1, furthest);

    const { at, step: going } = /** @type {OwnFigure} */ (this.#figureAfter(round - 1));
    const isEarly = step > 0 && !isOpen(told.board, at, step) && isOpen(told.board, stepped(told, at, going).at, step);
    const isKept = round < furthest && isEarly;
    return { round: round + Number(isKept), isKept };
  }
}

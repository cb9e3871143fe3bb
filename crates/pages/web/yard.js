// The yard, in which a student tries the keys while they wait. The server hears nothing of it.

/** @import { Command, Yard as Layout } from "./messages.js" */
import { Room } from "./room.js";
import { stepOf, stepped } from "./steering.js";

export class Yard {
  /** A room of one, for a `Field` to draw. */
  room = new Room();
  #layout;
  #timer = 0;
  #say;

  /**
   * @param {Room} real the room that the student is waiting in
   * @param {Layout} layout
   * @param {(words: string) => void} say
   */
  constructor(real, layout, say) {
    const { me, stage } = real.parts;
    const players = real.parts.players.filter((card) => card.id === me?.id);
    const bare = { marks: [], spent: [], sight: null, countdown: null, focus: null };
    this.room.apply({ ...bare, me, stage, players, board: layout.board, goal: "goal", phase: "race" });
    this.#layout = layout;
    this.#say = say;
    this.#begin(layout.words[0]);
  }

  /** @param {Command} command */
  press(command) {
    if (stepOf(command) < 0) return;
    /** @type {import("./room.js").Figure} */ (this.room.figures[0]).step = stepOf(command);
    this.#timer ||= setInterval(() => this.#step(), this.#layout.tick_ms);
  }

  close() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {string} words */
  #begin(words) {
    const at = this.#layout.board.start;
    this.room.figures = [{ look: "player", at, from: at, step: 0 }];
    this.close();
    this.#say(words);
  }

  #step() {
    const { board, words } = this.#layout;
    const figure = /** @type {import("./room.js").Figure} */ (this.room.figures[0]);
    Object.assign(
      figure,
      { from: figure.at },
      stepped({ board, stunned: false, goalIsOpen: false }, figure.at, figure.step),
    );
    this.room.movedAt = performance.now();
    if (Math.abs(figure.at[0] - board.goal[0]) + Math.abs(figure.at[1] - board.goal[1]) <= 1) this.#begin(words[1]);
  }
}

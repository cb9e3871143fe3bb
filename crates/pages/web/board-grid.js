// The grid on which a board is drawn, by mouse, touch or keys.

/** @import { Cell, Checked } from "./messages.js" */
/** @import { Kind, Point } from "./sprites.js" */
import { STEPS } from "./room.js";
import { drawShape, drawSprite, freshPen, ink, write } from "./sprites.js";

const NARROWEST_CELL = 16;
const WIDEST_CELL = 34;

/** @type {Record<string, Kind | undefined>} */
const LOOKS = { X: "goal", Y: "start", Z: "spawn", $: "key" };
const ARROWS = ["", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/**
 * @typedef {object} Hands what the grid's owner does with the student's input
 * @property {() => void} beginStroke
 * @property {(at: Cell, mark?: string) => void} draw with the chosen tool, unless a mark was typed
 */

export class BoardGrid {
  /** @type {string[][]} */
  #cells = [[]];
  #portals = "";
  /** @type {Checked | undefined} */
  #checked;
  /** @type {Cell} */
  #cursor = [1, 1];
  #size = NARROWEST_CELL;
  #canvas;
  #hands;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Hands} hands
   */
  constructor(canvas, hands) {
    this.#canvas = canvas;
    this.#hands = hands;
    canvas.addEventListener("pointerdown", (event) => {
      hands.beginStroke();
      this.#cursor = this.#cellAt(event);
      hands.draw(this.#cursor);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons) this.#dragTo(this.#cellAt(event));
    });
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
    for (const change of ["focus", "blur"]) canvas.addEventListener(change, () => this.paint());
    addEventListener("resize", () => this.paint());
  }

  /**
   * @param {string[][]} cells
   * @param {string} portals the digits that are portals, and not just written on the floor
   * @param {Checked | undefined} checked what the checker said of these very cells
   */
  show(cells, portals, checked) {
    this.#portals = portals;
    this.#cells = cells;
    this.#checked = checked;
    this.#cursor = this.#within(this.#cursor);
    this.paint();
  }

  /** @param {Cell} at */
  pointAt(at) {
    this.#cursor = this.#within(at);
    this.#canvas.focus({ preventScroll: true });
    this.paint();
    const paper = this.#canvas.parentElement;
    if (!paper) return;
    const [row, col] = this.#cursor;
    paper.scrollTo((col + 0.5) * this.#size - paper.clientWidth / 2, (row + 0.5) * this.#size - paper.clientHeight / 2);
    paper.scrollIntoView({ block: "nearest" });
  }

  paint() {
    const cols = this.#cells[0].length;
    const space = this.#canvas.parentElement?.clientWidth ?? 0;
    const size = Math.floor(Math.min(Math.max(space / cols, NARROWEST_CELL), WIDEST_CELL));
    this.#size = size;
    this.#canvas.style.width = `${cols * size}px`;
    const pen = freshPen(this.#canvas, cols * size, this.#cells.length * size);
    /** @param {number[]} cell */
    const middle = ([row, col]) => ({ x: (col + 0.5) * size, y: (row + 0.5) * size });

    for (const [row, line] of this.#cells.entries()) {
      for (const [col, mark] of line.entries()) {
        pen.fillStyle = ink(mark === "#" ? "wall" : "panel");
        pen.fillRect(col * size, row * size, size - 1, size - 1);
      }
    }
    for (const at of this.#checked?.route ?? []) drawShape(pen, "disc", middle(at), size * 0.13, ink("goal"));
    for (const [row, line] of this.#cells.entries()) {
      for (const [col, mark] of line.entries()) this.#drawMark(pen, mark, middle([row, col]));
    }
    for (const { at, is_fatal } of this.#checked?.faults ?? []) {
      if (at) drawShape(pen, "ring", middle(at), size * 0.85, ink(is_fatal ? "killer" : "star"));
    }
    if (document.activeElement === this.#canvas) {
      pen.strokeStyle = ink("accent");
      pen.lineWidth = 2;
      pen.strokeRect(this.#cursor[1] * size, this.#cursor[0] * size, size - 1, size - 1);
    }
  }

  /**
   * @param {number[]} cell
   * @returns {Cell}
   */
  #within([row, col]) {
    return [Math.min(Math.max(row, 0), this.#cells.length - 1), Math.min(Math.max(col, 0), this.#cells[0].length - 1)];
  }

  /** @param {PointerEvent} event */
  #cellAt({ offsetX, offsetY }) {
    return this.#within([Math.floor(offsetY / this.#size), Math.floor(offsetX / this.#size)]);
  }

  /**
   * A quick hand skips cells, which would leave holes in a wall.
   * @param {Cell} target
   */
  #dragTo(target) {
    for (;;) {
      const [row, col] = this.#cursor;
      const down = target[0] - row;
      const right = target[1] - col;
      if (down === 0 && right === 0) return;
      this.#cursor = Math.abs(down) > Math.abs(right) ? [row + Math.sign(down), col] : [row, col + Math.sign(right)];
      this.#hands.draw(this.#cursor);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey) return;
    const step = ARROWS.indexOf(event.key);
    const erases = event.key === "Backspace" || event.key === "Delete";
    const isMark = /^[#xyz$\d]$/i.test(event.key);
    if (step > 0) {
      const [down, right] = STEPS[step];
      this.#cursor = this.#within([this.#cursor[0] + down, this.#cursor[1] + right]);
      if (event.shiftKey) this.#stroke(undefined);
    } else if (event.key === " " || event.key === "Enter") {
      this.#stroke(undefined);
    } else if (erases || isMark) {
      this.#stroke(erases ? " " : event.key.toUpperCase());
    } else {
      return;
    }
    event.preventDefault();
    this.paint();
  }

  /** @param {string | undefined} mark */
  #stroke(mark) {
    this.#hands.beginStroke();
    this.#hands.draw(this.#cursor, mark);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {string} mark
   * @param {Point} middle
   */
  #drawMark(pen, mark, middle) {
    const size = this.#size;
    const look = LOOKS[mark];
    if (this.#portals.includes(mark)) drawSprite(pen, "portal", middle, size * 0.7, { label: mark });
    else if (look) drawSprite(pen, look, middle, size * 0.65);
    else if (mark !== "#" && mark !== " ") write(pen, mark, middle, ink("dim"), size * 0.7);
  }
}

// A room's board on a canvas. Figures glide from cell to cell over the length of a round.

/** @import { Card, Cell } from "./messages.js" */
/** @import { Figure, Room } from "./room.js" */
/** @import { Point } from "./sprites.js" */
import { Labels } from "./labels.js";
import { STEPS, cellNumber } from "./room.js";
import { colourOf, drawShape, drawSprite, freshPen, ink, penOf, write } from "./sprites.js";

/** Boards are drawn for terminals, whose cells are taller than they are wide. */
const TALLEST_CELL = 1.6;
const WIDEST_CELL = 48;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Field {
  /** @type {Room | undefined} */
  room;
  /** The step that was last asked for, until the server confirms it. */
  wish = 0;
  #canvas;
  #pen;
  #narrowestCell;
  #labels = new Labels();
  /** @type {number[] | undefined} */
  #focus;
  /** The canvas's size, a cell's size, and the board's top left corner, in CSS pixels. */
  #view = { across: 1, down: 1, width: 1, height: 1, left: 0, top: 0 };

  /**
   * Paints for as long as the canvas is on the page.
   * @param {HTMLCanvasElement} canvas
   * @param {number} narrowestCell in pixels; a board that needs narrower ones scrolls
   */
  constructor(canvas, narrowestCell) {
    this.#canvas = canvas;
    this.#pen = penOf(canvas);
    this.#narrowestCell = narrowestCell;
    const paint = () => {
      if (this.room && canvas.clientHeight > 0) this.#draw(this.room);
      if (canvas.isConnected) requestAnimationFrame(paint);
    };
    requestAnimationFrame(paint);
  }

  /** @param {Room} room */
  #draw(room) {
    const { players, me, countdown } = room.parts;
    const mine = players.findIndex((card) => card.id === me?.id);
    const followed = room.figures[mine] ?? room.figures.slice(0, players.length).find(Boolean);
    if (followed) this.#focus = glide(room, followed);
    this.#frame(room);
    this.#drawGround(room);
    this.#drawMarks(room);
    this.#drawGoal(room);

    room.figures.forEach((figure, slot) => {
      if (!figure || slot === mine) return;
      const middle = this.#place(glide(room, figure));
      if (slot < players.length) this.#drawRival(figure, players[slot], middle, mine >= 0);
      else drawSprite(this.#pen, figure.look, middle, this.#view.width);
    });
    const own = room.figures[mine];
    if (own) this.#drawOwn(room, own);
    else if (!me?.steers) this.#drawNames(room);

    if (countdown !== null) {
      const { across, down } = this.#view;
      write(this.#pen, String(countdown), { x: across / 2, y: down / 4 }, `${ink("you")}b0`, down / 3);
    }
  }

  /**
   * Sizes the canvas and its cells, and scrolls to the focus if the board does not fit.
   * @param {Room} room
   */
  #frame({ parts: { board } }) {
    const across = this.#canvas.clientWidth;
    const down = this.#canvas.clientHeight;
    freshPen(this.#canvas, across, down);

    const rows = board.lines.length;
    const fitting = Math.min(across / board.cols, down / rows, WIDEST_CELL);
    const width = Math.floor(Math.max(this.#narrowestCell, fitting));
    const height = Math.floor(Math.max(width, Math.min(down / rows, width * TALLEST_CELL)));
    const [row, col] = this.#focus ?? board.start;
    const left = edge(across, board.cols * width, col * width);
    const top = edge(down, rows * height, row * height);
    this.#view = { across, down, width, height, left, top };
  }

  /**
   * The middle of a cell.
   * @param {number[]} cell
   * @returns {Point}
   */
  #place([row, col]) {
    const { width, height, left, top } = this.#view;
    return { x: left + (col + 0.5) * width, y: top + (row + 0.5) * height };
  }

  /** @param {Room} room */
  #drawGround(room) {
    const { across, down, width, height, left, top } = this.#view;
    const { lines } = room.parts.board;
    const wall = ink("wall");
    const litFloor = ink("panel");
    const firstRow = Math.max(0, Math.floor(-top / height));
    const firstCol = Math.max(0, Math.floor(-left / width));

    for (let row = firstRow; row < lines.length && top + row * height < down; row++) {
      const cells = [...lines[row]];
      for (let col = firstCol; col < cells.length && left + col * width < across; col++) {
        const cell = cells[col];
        if (!isKnown(room, [row, col])) continue;
        if (cell === "#" || room.lit.has(cellNumber(row, col))) {
          this.#pen.fillStyle = cell === "#" ? wall : litFloor;
          this.#pen.fillRect(left + col * width, top + row * height, width + 0.5, height + 0.5);
        }
        if (cell !== "#" && cell !== " ") write(this.#pen, cell, this.#place([row, col]), wall, width);
      }
    }
  }

  /** @param {Room} room */
  #drawMarks(room) {
    const { marks, spent } = room.parts;
    for (const [index, { look, cells, label }] of marks.entries()) {
      this.#pen.globalAlpha = spent.includes(index) ? 0.25 : 1;
      // Keys show through the fog, as the X does.
      const shown = look === "key" ? cells : cells.filter((at) => isKnown(room, at));
      for (const at of shown) drawSprite(this.#pen, look, this.#place(at), this.#view.width, { label });
    }
    this.#pen.globalAlpha = 1;
  }

  /**
   * An X that is off the screen becomes an arrow at the edge.
   * @param {Room} room
   */
  #drawGoal({ parts: { board, goal } }) {
    const { across, down, width } = this.#view;
    const pen = this.#pen;
    const middle = this.#place(board.goal);
    if (middle.x > 0 && middle.x < across && middle.y > 0 && middle.y < down) {
      drawSprite(pen, goal, middle, width);
      return;
    }
    const margin = 18;
    const x = Math.min(Math.max(middle.x, margin), across - margin);
    const y = Math.min(Math.max(middle.y, margin), down - margin);
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(middle.y - y, middle.x - x));
    pen.strokeStyle = ink(goal === "goal" ? "goal" : "dim");
    pen.lineWidth = 4;
    pen.stroke(new Path2D("M -14 0 H 12 M 2 -10 L 12 0 L 2 10"));
    pen.restore();
  }

  /**
   * @param {Figure} figure
   * @param {Card} card
   * @param {Point} middle
   * @param {boolean} faint whether the viewer has a figure that must stand out
   */
  #drawRival({ look }, card, middle, faint) {
    const size = this.#view.width;
    if (look === "caught") {
      this.#pen.globalAlpha = 0.4;
      drawSprite(this.#pen, look, middle, size);
    } else {
      this.#pen.globalAlpha = faint ? 0.7 : 1;
      drawSprite(this.#pen, look, middle, faint ? size * 0.85 : size, { colour: colourOf(card), label: card.initial });
    }
    this.#pen.globalAlpha = 1;
  }

  /** @param {Room} room @param {Figure} figure */
  #drawOwn(room, figure) {
    const size = this.#view.width;
    const middle = this.#place(glide(room, figure));
    const you = ink("you");
    if (figure.look === "caught") {
      drawSprite(this.#pen, "caught", middle, size * 1.5);
      return;
    }
    const look = figure.look === "player" ? "you" : figure.look;
    drawSprite(this.#pen, look, middle, size * 1.15, { colour: you, label: "P" });
    if (room.parts.phase === "countdown") drawShape(this.#pen, "ring", middle, size * 2, you);

    const step = this.wish || figure.step;
    if (step === 0) return;
    const [down, right] = STEPS[step];
    const ahead = { x: middle.x + right * size * 1.1, y: middle.y + down * size * 1.1 };
    drawShape(this.#pen, "disc", ahead, size * 0.2, you);
  }

  /** @param {Room} room */
  #drawNames(room) {
    const { across, down, width } = this.#view;
    const labels = room.parts.players.flatMap((card, slot) => {
      const figure = room.figures[slot];
      if (!figure || figure.look === "caught") return [];
      return [{ id: card.id, name: card.name, colour: colourOf(card), at: this.#place(glide(room, figure)) }];
    });
    this.#labels.draw(this.#pen, labels, Math.max(13, Math.min(width, down / 20)), { x: across, y: down });
  }
}

/** @param {Room} room @param {Cell} cell */
const isKnown = (room, [row, col]) => !room.parts.sight || room.seen.has(cellNumber(row, col));

/**
 * Where a figure is at this moment, between two cells.
 * @param {Room} room
 * @param {Figure} figure
 */
function glide(room, { from, at }) {
  const share = (performance.now() - room.movedAt) / room.parts.stage.tick_ms;
  const jumped = Math.abs(at[0] - from[0]) + Math.abs(at[1] - from[1]) > 1;
  if (jumped || share >= 1 || stillness.matches) return at;
  return [from[0] + (at[0] - from[0]) * share, from[1] + (at[1] - from[1]) * share];
}

/**
 * Where a board begins along one side of the canvas: centred if it fits, else around the focus.
 * @param {number} space
 * @param {number} length
 * @param {number} focus
 */
function edge(space, length, focus) {
  if (length <= space) return Math.round((space - length) / 2);
  return Math.round(Math.min(0, Math.max(space - length, space / 2 - focus)));
}

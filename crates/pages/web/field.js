// A room's board on a canvas. Figures glide from cell to cell over the length of a round.

/** @import { Card, Cell, RaceMap } from "./messages.js" */
/** @import { Figure, Room } from "./room.js" */
/** @import { Point } from "./sprites.js" */
/** @import { Steering } from "./steering.js" */
import { Labels } from "./labels.js";
import { STEPS, cellNumber } from "./room.js";
import { colourOf, drawShape, drawSprite, freshPen, ink, penOf, write } from "./sprites.js";

/** Boards are drawn for terminals, whose cells are taller than they are wide. */
const TALLEST_CELL = 1.6;
const WIDEST_CELL = 48;
const SMALLEST_NAME = 16;
/** More would be louder than the hunters. */
const BOLD_CHECKPOINTS = 4;
/** Longer than this between two frames is a hiccup, and not the screen's pace. */
const SLOWEST_FRAME_MS = 60;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Field {
  /** @type {Room | undefined} */
  room;
  /**
   * On a page that steers, where the player's own figure is.
   * @type {Steering | undefined}
   */
  steering;
  /**
   * For a pilot's author, cells to put rings on. The rows and columns are then numbered too.
   * @type {Cell[] | undefined}
   */
  rings;
  #canvas;
  #pen;
  #narrowestCell;
  #labels = new Labels();
  /** The usual time between two frames, and when the last was. */
  #frames = { gap: 16, last: 0 };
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
    const { players, me, countdown, focus, map } = room.parts;
    const mine = room.ownSlot;
    const own = room.figures[mine];
    const ahead = this.#steer() ?? (this.steering && own?.at);
    const followed = own ?? room.figures[players.findIndex((card) => card.id === focus)];
    if (followed) this.#focus = ahead ?? this.#glide(room, followed);
    this.#frame(room);
    this.#drawGround(room);
    this.#drawMarks(room);
    this.#drawGoal(room);
    if (this.rings) this.#drawStudy(room, this.rings);
    if (map) {
      this.#drawMap(map);
      return;
    }

    room.figures.forEach((figure, slot) => {
      if (!figure || slot === mine) return;
      const middle = this.#place(this.#glide(room, figure));
      if (slot < players.length) this.#drawRival(figure, players[slot], middle, mine >= 0);
      else drawSprite(this.#pen, figure.look, middle, this.#view.width);
    });
    if (own) this.#drawOwn(room, own, ahead ?? this.#glide(room, own));
    else if (!me?.steers) this.#drawNames(room);

    if (countdown !== null) {
      const { across, down } = this.#view;
      write(this.#pen, String(countdown), { x: across / 2, y: down / 4 }, `${ink("you")}b0`, down / 3);
    }
  }

  /** Moves the player's own figure on, and gives its place. */
  #steer() {
    const now = performance.now();
    const { gap, last } = this.#frames;
    this.#frames = { gap: gap + (Math.min(now - last, SLOWEST_FRAME_MS) - gap) / 10, last: now };
    // Keys act on this frame until the next is drawn, and the last of them must still be in time.
    const frameEnds = Math.floor(now + gap);
    this.steering?.advance(frameEnds);
    return stillness.matches ? this.steering?.figure?.at : this.steering?.glide(frameEnds);
  }

  /**
   * Where a figure is at this moment, on its way to the cell that the server last gave. For a player
   * it gets most of the way at once, since they dodge by what they see.
   * @param {Room} room
   * @param {Figure} figure
   */
  #glide(room, { from, at }) {
    const time = (performance.now() - room.movedAt) / room.parts.stage.tick_ms;
    const jumped = Math.abs(at[0] - from[0]) + Math.abs(at[1] - from[1]) > 1;
    if (jumped || time >= 1 || stillness.matches) return at;
    const share = this.steering ? 1 - (1 - time) ** 4 : time;
    return [from[0] + (at[0] - from[0]) * share, from[1] + (at[1] - from[1]) * share];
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
    const { marks, spent, map } = room.parts;
    const isCrowded = marks.filter(({ look }) => look === "checkpoint").length > BOLD_CHECKPOINTS;
    for (const [index, { look, cells, label }] of marks.entries()) {
      if (look === "checkpoint" && map) continue;
      this.#pen.globalAlpha = spent.includes(index) || (look === "checkpoint" && isCrowded) ? 0.25 : 1;
      // Keys show through the fog, as the X does.
      const shown = look === "key" ? cells : cells.filter((at) => isKnown(room, at));
      for (const at of shown) drawSprite(this.#pen, look, this.#place(at), this.#view.width, { label });
    }
    this.#pen.globalAlpha = 1;
  }

  /** @param {Room} room @param {Cell[]} rings */
  #drawStudy({ parts: { board } }, rings) {
    const { width } = this.#view;
    const size = Math.min(Math.max(width * 0.55, 10), 16);
    const every = width < 2 * size - 6 ? 5 : 1;
    for (let col = 0; col < board.cols; col += every)
      write(this.#pen, String(col), this.#place([0, col]), ink("text"), size);
    for (let row = every; row < board.lines.length; row += every)
      write(this.#pen, String(row), this.#place([row, 0]), ink("text"), size);
    for (const at of rings) drawShape(this.#pen, "ring", this.#place(at), width * 0.45, ink("gunner"));
  }

  /**
   * A route, and a disc wherever players were caught, which is larger for more of them.
   * @param {RaceMap} map
   */
  #drawMap({ route, catches }) {
    const pen = this.#pen;
    const { width } = this.#view;
    for (const [at, count] of catches) {
      drawShape(pen, "disc", this.#place(at), width * (0.4 + 0.3 * Math.sqrt(count)), `${ink("killer")}90`);
    }
    pen.beginPath();
    route.forEach((at, nth) => {
      const { x, y } = this.#place(at);
      const [row, col] = route[nth - 1] ?? at;
      // A portal or a catch breaks the line.
      if (Math.abs(at[0] - row) + Math.abs(at[1] - col) === 1) pen.lineTo(x, y);
      else pen.moveTo(x, y);
    });
    Object.assign(pen, { strokeStyle: ink("goal"), lineWidth: Math.max(2, width / 3), lineJoin: "round" });
    pen.stroke();
  }

  /**
   * An X that is off the screen becomes an arrow at the edge.
   * @param {Room} room
   */
  #drawGoal({ parts: { board, goal } }) {
    if (!goal) return;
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

  /** @param {Room} room @param {Figure} figure @param {number[]} at */
  #drawOwn(room, figure, at) {
    const size = this.#view.width;
    const middle = this.#place(at);
    const you = ink("you");
    if (figure.look === "caught") {
      drawSprite(this.#pen, "caught", middle, size * 1.5);
      return;
    }
    const look = figure.look === "player" ? "you" : figure.look;
    drawSprite(this.#pen, look, middle, size * 1.15, { colour: you, label: "P" });
    if (room.parts.phase === "countdown") drawShape(this.#pen, "ring", middle, size * 2, you);

    const step = this.steering?.heading ?? figure.step;
    if (step === 0 || this.rings) return;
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
      return [{ id: card.id, name: card.name, colour: colourOf(card), at: this.#place(this.#glide(room, figure)) }];
    });
    this.#labels.draw(this.#pen, labels, Math.max(SMALLEST_NAME, Math.min(width, down / 20)), { x: across, y: down });
  }
}

/** @param {Room} room @param {Cell} cell */
const isKnown = (room, [row, col]) => !room.parts.sight || room.seen.has(cellNumber(row, col));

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

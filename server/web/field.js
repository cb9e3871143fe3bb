// The board on a canvas. Figures glide from cell to cell over the length of a round.

/** @import { Board, Cell, Player, Room } from "./link.js" */
import { colourOf } from "./lists.js";

const INK = { back: "#12141c", wall: "#3d4668", dim: "#5d6580", goal: "#50fa7b", star: "#ffd84a", killer: "#ff5560" };
/** @type {Record<string, Cell>} */
const STEPS = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] };
/** Boards are drawn for terminals, whose cells are taller than they are wide. */
const TALLEST = 1.6;
const NAMES_SHOWN = 12;
/** Each thing's colour, radius, corners and label. @type {Record<string, [string, number, number, string]>} */
const THINGS = {
  bolt: ["#ffffff", 0.22, 8, ""],
  shell: ["#ff5560", 0.28, 8, ""],
  large_rock: ["#b09a80", 0.8, 7, ""],
  medium_rock: ["#b09a80", 0.58, 6, ""],
  small_rock: ["#b09a80", 0.38, 5, ""],
  large_gunner: ["#ff8a3d", 0.85, 3, "&"],
  small_gunner: ["#ff8a3d", 0.65, 3, "!"],
  shield: ["#a8f0c0", 0.5, 24, "="],
  repair: ["#a8f0c0", 0.5, 24, "+"],
  rapid: ["#a8f0c0", 0.5, 24, "/"],
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Field {
  /** @type {string[][]} */
  #cells = [];
  /** @type {Cell} */
  #goal = [0, 0];
  /** @type {Cell} */
  #focus = [0, 0];
  /** @type {Room | undefined} */
  #room;
  /** Where each figure was a round ago. @type {Map<string, Cell | null | undefined>} */
  #before = new Map();
  #since = 0;
  /** In fog, the round in which each cell was last seen, by `row * 512 + col`. @type {Map<number, number>} */
  #seen = new Map();
  /** A cell's size, and the board's top left corner, in pixels. */
  #view = { width: 1, height: 1, left: 0, top: 0 };
  /** The seat to draw as P. @type {number | undefined} */
  me;
  /** A turn that the server has yet to confirm. @type {string | undefined} */
  wish;

  /** @param {HTMLElement} canvas @param {number} smallest the narrowest cell before the board scrolls */
  constructor(canvas, smallest) {
    this.canvas = /** @type {HTMLCanvasElement} */ (canvas);
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.smallest = smallest;
    const paint = () => {
      if (this.#room && canvas.clientHeight > 0) this.#draw(this.#room);
      requestAnimationFrame(paint);
    };
    paint();
  }

  /** @param {Board} board */
  setBoard({ lines, start, goal }) {
    this.#seen.clear();
    [this.#cells, this.#focus, this.#goal] = [lines.map((line) => [...line]), start, goal];
  }

  /** @param {Room} room */
  setRoom(room) {
    const old = this.#room;
    if (old && old.round !== room.round) {
      this.#before = new Map(old.players.map((player) => [`p${player.id}`, player.at]));
      old.hunters.forEach(([, at], nth) => this.#before.set(`h${nth}`, at));
      this.#since = performance.now();
    }
    if (!room.lit || room.round === 0) this.#seen.clear();
    for (const [[row, col], length] of room.lit ?? []) {
      for (let nth = 0; nth < length; nth++) this.#seen.set(row * 512 + col + nth, room.round);
    }
    this.#room = room;
  }

  /** @param {string} key @param {Cell} at @returns {Cell} */
  #glide(key, at) {
    const from = this.#before.get(key) ?? at;
    const share = (performance.now() - this.#since) / (this.#room?.stage.tick_ms ?? 1);
    const jumped = Math.abs(at[0] - from[0]) + Math.abs(at[1] - from[1]) > 1;
    if (jumped || share >= 1 || stillness.matches) return at;
    return [from[0] + (at[0] - from[0]) * share, from[1] + (at[1] - from[1]) * share];
  }

  /** The middle of a cell, in pixels. @param {Cell} at */
  #place([row, col]) {
    const { width, height, left, top } = this.#view;
    return [left + (col + 0.5) * width, top + (row + 0.5) * height];
  }

  /** Sizes the canvas and its cells, and scrolls to the focus if the board does not fit. */
  #frame() {
    const { clientWidth: across, clientHeight: down } = this.canvas;
    const [rows, cols] = [this.#cells.length, this.#cells[0]?.length ?? 1];
    const pixels = [across, down].map((length) => Math.round(length * devicePixelRatio));
    if (this.canvas.width !== pixels[0] || this.canvas.height !== pixels[1]) [this.canvas.width, this.canvas.height] = pixels;
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, across, down);

    const width = Math.floor(Math.max(this.smallest, Math.min(across / cols, down / rows, 48)));
    const height = Math.floor(Math.max(width, Math.min(down / rows, width * TALLEST)));
    /** @type {(space: number, length: number, focus: number) => number} */
    const edge = (space, length, focus) =>
      Math.round(length <= space ? (space - length) / 2 : Math.min(0, Math.max(space - length, space / 2 - focus)));
    const [row, col] = this.#focus;
    this.#view = { width, height, left: edge(across, cols * width, col * width), top: edge(down, rows * height, row * height) };
  }

  /** @param {string} text @param {number[]} place @param {string} colour @param {number} size */
  #write(text, [x, y], colour, size) {
    Object.assign(this.pen, { font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
    this.pen.fillText(text, x, y + size * 0.06);
  }

  /** A shape of `points` corners; every other one is pulled in to `dent`. */
  #shape(/** @type {number[]} */ [x, y], /** @type {string} */ colour, /** @type {number} */ radius, points = 24, dent = 1) {
    this.pen.beginPath();
    for (let nth = 0; nth < points; nth++) {
      const [angle, reach] = [(2 * Math.PI * nth) / points, radius * (nth % 2 ? dent : 1)];
      this.pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  /** @param {Room} room */
  #draw(room) {
    const onBoard = room.players.filter(({ at, status }) => at && ["shielded", "racing", "caught"].includes(status));
    const me = onBoard.find(({ id }) => id === this.me);
    const followed = me ?? onBoard[0];
    if (followed?.at) this.#focus = this.#glide(`p${followed.id}`, followed.at);
    this.#frame();
    this.#ground(room);

    const size = this.#view.width;
    for (const at of room.portals.flat().filter(([row, col]) => !room.lit || this.#seen.has(row * 512 + col))) {
      this.#shape(this.#place(at), "#c79bff", size * 0.7, 16, 0.75);
      this.#write(this.#cells[at[0]][at[1]], this.#place(at), INK.back, size * 0.8);
    }
    for (const [kind, at] of room.things.filter(([kind]) => kind in THINGS)) {
      const [colour, radius, corners, label] = THINGS[kind];
      this.#shape(this.#place(at), colour, size * radius, corners);
      this.#write(label, this.#place(at), INK.back, size * 0.7);
    }
    onBoard.toReversed().forEach((player) => player !== me && this.#player(player, size));
    room.hunters.forEach(([kind, at], nth) => {
      if (!at) return;
      const place = this.#place(this.#glide(`h${nth}`, at));
      if (kind === "star") return this.#shape(place, INK.star, size * 0.62, 10, 0.45);
      this.#shape(place, INK.killer, size * 0.75, 4);
      this.#write("K", place, INK.back, size * 0.7);
    });
    if (me) this.#player(me, size);
    else this.#names(onBoard, size);
    if (room.phase === "countdown") {
      const [across, down] = [this.canvas.clientWidth, this.canvas.clientHeight];
      this.#write(String(room.seconds), [across / 2, down / 4], "#ffffffb0", down / 3);
    }
  }

  /** @param {Room} room */
  #ground(room) {
    const { width, height, left, top } = this.#view;
    const [across, down] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const [firstRow, firstCol] = [Math.max(0, Math.floor(-top / height)), Math.max(0, Math.floor(-left / width))];
    for (let row = firstRow; row < this.#cells.length && top + row * height < down; row++) {
      for (let col = firstCol; col < this.#cells[row].length && left + col * width < across; col++) {
        const cell = this.#cells[row][col];
        const seen = room.lit ? this.#seen.get(row * 512 + col) : room.round;
        if (seen === undefined) continue;
        this.pen.fillStyle = "#1d2130";
        if (room.lit && seen === room.round) this.pen.fillRect(left + col * width, top + row * height, width, height);
        this.pen.fillStyle = INK.wall;
        if (cell === "#") this.pen.fillRect(left + col * width, top + row * height, width + 0.5, height + 0.5);
        else if (!" XYZ".includes(cell)) this.#write(cell, this.#place([row, col]), INK.dim, width);
      }
    }
    // Off screen, the X stays at the nearest edge to point the way.
    const [x, y] = this.#place(this.#goal);
    const place = [Math.min(Math.max(x, width), across - width), Math.min(Math.max(y, height / 2), down - height / 2)];
    const inView = x > 0 && x < across && y > 0 && y < down;
    this.#shape(place, room.stage.goal_counts ? `${INK.goal}${inView ? "" : "70"}` : INK.dim, width * 0.85);
    this.#write("X", place, INK.back, width * 1.2);
  }

  /** @param {Player} player @param {number} size */
  #player(player, size) {
    if (!player.at) return;
    const [isMe, at] = [player.id === this.me, this.#glide(`p${player.id}`, player.at)];
    const place = this.#place(at);
    if (player.status === "caught") return this.#shape(place, isMe ? INK.killer : `${INK.killer}50`, size * 0.7, 16, 0.3);
    if (player.status === "shielded") this.#shape(place, isMe ? "#6cc8ff70" : "#6cc8ff18", size * 0.95);
    this.#shape(place, isMe ? "#fff" : colourOf(player), size * (isMe ? 0.66 : 0.55));
    this.#write(player.gunnery?.stunned ? "?" : isMe ? "P" : player.glyph, place, INK.back, size * 0.8);
    const step = isMe && STEPS[this.wish ?? player.heading ?? ""];
    if (step) this.#shape([place[0] + step[1] * size, place[1] + step[0] * size], "#fff", size * 0.2);
  }

  /** Names the leaders, as far as their labels do not cover each other. @param {Player[]} players @param {number} size */
  #names(players, size) {
    /** @type {number[][]} */
    const labels = [];
    const text = Math.max(13, size * 0.95);
    for (const player of players) {
      if (!player.at || player.status === "caught" || labels.length === NAMES_SHOWN) continue;
      const [x, y] = this.#place(this.#glide(`p${player.id}`, player.at));
      const reach = player.name.length * text * 0.33;
      if (labels.some(([x2, y2, reach2]) => Math.abs(x - x2) < reach + reach2 && Math.abs(y - y2) < text * 1.1)) continue;
      labels.push([x, y, reach]);
      Object.assign(this.pen, { shadowColor: INK.back, shadowBlur: 6 });
      this.#write(player.name, [x, y - size * 1.15], colourOf(player), text);
      this.pen.shadowBlur = 0;
    }
  }
}

// How each thing is drawn. Every kind has a shape of its own, so nothing rests on colour alone.

/** @import { Card, Look } from "./messages.js" */

/**
 * @typedef {Look | "start" | "spawn"} Kind what a room shows, and what only the board editor does
 * @typedef {{ x: number, y: number }} Point
 * @typedef {object} Sprite
 * @property {"disc" | "ring" | "square" | "diamond" | "star" | "burst" | "wedge" | "rock" | "key"} shape
 * @property {string} ink the name of a colour in theme.css
 * @property {number} radius in cell widths
 * @property {string} [label]
 */

/** @type {Record<Kind, Sprite>} */
const SPRITES = {
  you: { shape: "disc", ink: "you", radius: 0.66, label: "P" },
  player: { shape: "disc", ink: "rival-0", radius: 0.6 },
  shielded: { shape: "disc", ink: "rival-0", radius: 0.6 },
  stunned: { shape: "disc", ink: "rival-0", radius: 0.6, label: "?" },
  caught: { shape: "burst", ink: "killer", radius: 0.7 },
  decoy: { shape: "ring", ink: "you", radius: 0.5, label: "?" },
  rival_decoy: { shape: "ring", ink: "wall", radius: 0.35 },
  star: { shape: "star", ink: "star", radius: 0.62 },
  killer: { shape: "diamond", ink: "killer", radius: 0.75, label: "K" },
  goal: { shape: "disc", ink: "goal", radius: 0.85, label: "X" },
  closed_goal: { shape: "ring", ink: "dim", radius: 0.8, label: "X" },
  portal: { shape: "ring", ink: "portal", radius: 0.6 },
  key: { shape: "key", ink: "goal", radius: 0.7 },
  checkpoint: { shape: "square", ink: "accent", radius: 0.14 },
  start: { shape: "disc", ink: "you", radius: 0.66, label: "Y" },
  spawn: { shape: "ring", ink: "killer", radius: 0.6, label: "Z" },
  pin: { shape: "ring", ink: "accent", radius: 0.35 },
  bolt: { shape: "disc", ink: "you", radius: 0.22 },
  shell: { shape: "disc", ink: "killer", radius: 0.28 },
  large_rock: { shape: "rock", ink: "rock", radius: 0.8 },
  medium_rock: { shape: "rock", ink: "rock", radius: 0.58 },
  small_rock: { shape: "rock", ink: "rock", radius: 0.38 },
  large_gunner: { shape: "wedge", ink: "gunner", radius: 0.85, label: "&" },
  small_gunner: { shape: "wedge", ink: "gunner", radius: 0.65, label: "!" },
  boss: { shape: "diamond", ink: "gunner", radius: 1.1, label: "B" },
  shield: { shape: "square", ink: "goal", radius: 0.48, label: "=" },
  repair: { shape: "square", ink: "goal", radius: 0.48, label: "+" },
  rapid: { shape: "square", ink: "goal", radius: 0.48, label: "/" },
};

/** The corners of each polygon, and how far every other one is pulled in. */
const POLYGONS = {
  diamond: { corners: 4, dent: 1 },
  star: { corners: 10, dent: 0.45 },
  burst: { corners: 16, dent: 0.3 },
  wedge: { corners: 3, dent: 1 },
  rock: { corners: 8, dent: 0.85 },
};

const RIVAL_INKS = 5;

/** @type {Map<string, string>} */
const inks = new Map();

/**
 * A colour of the present theme.
 * @param {string} name
 */
export function ink(name) {
  const root = document.documentElement;
  const key = `${root.className} ${name}`;
  const colour = inks.get(key) ?? getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  inks.set(key, colour);
  return colour;
}

/** @param {Card} card */
export const colourOf = (card) => card.team_colour ?? ink(`rival-${card.badge % RIVAL_INKS}`);

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Gives a canvas one pixel for each of the screen's, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} across in CSS pixels
 * @param {number} down
 */
export function freshPen(canvas, across, down) {
  const width = Math.round(across * devicePixelRatio);
  const height = Math.round(down * devicePixelRatio);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const pen = penOf(canvas);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, across, down);
  return pen;
}

/** @param {CanvasRenderingContext2D} pen @param {number} size */
export function setFont(pen, size) {
  pen.font = `700 ${Math.round(size)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Point} middle
 * @param {string} colour
 * @param {number} size
 */
export function write(pen, text, { x, y }, colour, size) {
  setFont(pen, size);
  pen.fillStyle = colour;
  pen.fillText(text, x, y + size * 0.06);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sprite["shape"]} shape
 * @param {Point} middle
 * @param {number} radius
 * @param {string} colour
 */
export function drawShape(pen, shape, { x, y }, radius, colour) {
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
  pen.lineWidth = Math.max(1.5, radius * 0.28);
  pen.beginPath();
  if (shape === "disc" || shape === "ring") {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else if (shape === "square") {
    pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  } else if (shape === "key") {
    pen.arc(x - radius * 0.5, y, radius * 0.42, 0, 2 * Math.PI);
    pen.lineTo(x + radius * 0.9, y);
    pen.lineTo(x + radius * 0.9, y + radius * 0.55);
    pen.moveTo(x + radius * 0.4, y);
    pen.lineTo(x + radius * 0.4, y + radius * 0.45);
  } else {
    const { corners, dent } = POLYGONS[shape];
    for (let nth = 0; nth < corners; nth++) {
      const angle = (2 * Math.PI * nth) / corners;
      const reach = radius * (nth % 2 ? dent : 1);
      pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
  }
  if (isOutline(shape)) pen.stroke();
  else pen.fill();
}

/** @param {Sprite["shape"]} shape */
const isOutline = (shape) => shape === "ring" || shape === "key";

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Kind} look
 * @param {Point} middle
 * @param {number} size the width of a cell
 * @param {{ colour?: string, label?: string }} [own] what this one has in place of its kind's
 */
export function drawSprite(pen, look, middle, size, own = {}) {
  const sprite = SPRITES[look];
  const colour = own.colour ?? ink(sprite.ink);
  const radius = sprite.radius * size;
  if (look === "shielded") drawShape(pen, "ring", middle, radius * 1.4, `${ink("accent")}80`);
  drawShape(pen, sprite.shape, middle, radius, colour);

  const label = sprite.label ?? own.label;
  if (!label) return;
  const cramped = sprite.shape === "diamond" || sprite.shape === "wedge";
  const labelColour = isOutline(sprite.shape) ? colour : ink("back");
  write(pen, label, middle, labelColour, radius * (cramped ? 0.95 : 1.45));
}

/**
 * A sprite on a small canvas of its own, to stand in a line of text.
 * @param {Look} look
 */
export function icon(look) {
  const side = 32;
  const canvas = document.createElement("canvas");
  canvas.className = "icon";
  drawSprite(freshPen(canvas, side, side), look, { x: side / 2, y: side / 2 }, side * 0.52);
  return canvas;
}

// A board as a small picture.

/** @import { Kind } from "../sprites.js" */
/** @import { Picture } from "./views.js" */
import { drawSprite, freshPen, ink, write } from "../sprites.js";
import { make } from "./parts.js";

/** @type {Record<string, Kind | undefined>} Any other mark is a portal. */
const LOOKS = { X: "goal", Y: "start", Z: "spawn", $: "key", P: "player", K: "killer", "*": "star", "=": "checkpoint" };
const SMALLEST_SPRITE = 6;
const SMALLEST_LETTER = 8;

/**
 * @param {Picture} picture
 * @param {number} across in CSS pixels
 * @param {number} down
 */
export function picture({ lines, marks }, across, down) {
  const canvas = make("canvas", "picture");
  canvas.style.width = `${across}px`;
  const pen = freshPen(canvas, across, down);
  const rows = lines.map((line) => [...line]);
  // Boards are drawn for terminals, whose cells are taller than they are wide.
  const width = Math.min(across / rows[0].length, down / rows.length);
  const height = Math.min(down / rows.length, width * 1.8);
  const left = (across - width * rows[0].length) / 2;
  const top = (down - height * rows.length) / 2;
  const cells = rows.flatMap((line, row) =>
    line.map((cell, col) => ({ cell, x: left + col * width, y: top + row * height })),
  );

  pen.fillStyle = ink("wall");
  for (const { cell, x, y } of cells) if (cell === "#") pen.fillRect(x, y, width + 0.5, height + 0.5);
  for (const { cell, x, y } of cells.filter(({ cell }) => cell !== "#" && cell !== " ")) {
    const middle = { x: x + width / 2, y: y + height / 2 };
    if (marks.includes(cell)) drawSprite(pen, LOOKS[cell] ?? "portal", middle, Math.max(width, SMALLEST_SPRITE));
    else if (width >= SMALLEST_LETTER) write(pen, cell, middle, ink("dim"), width * 1.3);
  }
  return canvas;
}

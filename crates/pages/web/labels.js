// Names beside the figures, each in the nearest spot where it covers no other.

/** @import { Point } from "./sprites.js" */
import { ink, setFont } from "./sprites.js";

/**
 * @typedef {{ id: number, name: string, colour: string, at: Point }} Label
 * @typedef {{ down: number, right: number }} Spot
 * @typedef {{ x: number, y: number, reach: number }} Box
 */

/** Where a name may go, nearest first: so many lines down, and so many of its own lengths right. */
const SPOTS = [-1, 1, 0, -2, 2, -3, 3, -4, 4]
  .flatMap((down) => [0, 0.7, -0.7, 1.7, -1.7].map((right) => ({ down, right })))
  .sort((one, other) => Math.hypot(one.down, 2 * one.right) - Math.hypot(other.down, 2 * other.right));

export class Labels {
  /**
   * The spot that each name had last, which it keeps while it can so as not to flicker.
   * @type {Map<number, Spot>}
   */
  #spots = new Map();
  #settledAt = 0;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Label[]} labels
   * @param {number} size of the letters
   * @param {Point} corner the canvas's bottom right
   */
  draw(pen, labels, size, corner) {
    // Now and then every name tries to come closer again.
    if (performance.now() - this.#settledAt > 1000) {
      this.#spots.clear();
      this.#settledAt = performance.now();
    }
    setFont(pen, size);
    const line = size * 1.15;
    /** @type {Box[]} */
    const taken = labels.map(({ at }) => ({ ...at, reach: size * 0.4 }));

    for (const label of labels) {
      const reach = pen.measureText(label.name).width / 2 + 2;
      /** @param {Spot} spot */
      const boxAt = ({ down, right }) => ({ x: label.at.x + right * 2 * reach, y: label.at.y + down * line, reach });
      /** @param {Spot} spot */
      const isFree = (spot) => {
        const { x, y } = boxAt(spot);
        const isInside = x > reach && x < corner.x - reach && y > size / 2 && y < corner.y - size / 2;
        return (
          isInside && taken.every((box) => Math.abs(box.x - x) >= box.reach + reach || Math.abs(box.y - y) >= size)
        );
      };
      const spot = [this.#spots.get(label.id) ?? SPOTS[0], ...SPOTS].find(isFree);
      if (!spot) continue;
      const box = boxAt(spot);
      this.#spots.set(label.id, spot);
      taken.push(box);
      drawLabel(pen, label, box, size);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Label} label
 * @param {Box} box
 * @param {number} size
 */
function drawLabel(pen, { name, colour, at }, box, size) {
  const nearestX = Math.min(Math.max(at.x, box.x - box.reach), box.x + box.reach);
  const nearestY = Math.min(Math.max(at.y, box.y - size / 2), box.y + size / 2);
  const angle = Math.atan2(nearestY - at.y, nearestX - at.x);
  pen.lineWidth = 1.5;
  pen.strokeStyle = `${colour}90`;
  pen.beginPath();
  pen.moveTo(at.x + (Math.cos(angle) * size) / 2, at.y + (Math.sin(angle) * size) / 2);
  pen.lineTo(nearestX, nearestY);
  pen.stroke();

  pen.lineWidth = size / 4;
  pen.lineJoin = "round";
  pen.strokeStyle = ink("back");
  pen.strokeText(name, box.x, box.y);
  pen.fillStyle = colour;
  pen.fillText(name, box.x, box.y);
}

// A projector cannot be scrolled, so its lists shrink until they can only just be read from the back
// of the room, and then show less.

import { element } from "./dom.js";

const SHRINK = 0.93;

/** In pixels. It is `--least` of projector.css. */
export const leastLetters = () => Math.max(16, innerHeight / 48);

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Gives a box the largest letters, up to its style's own, at which nothing in it is cut off. Call it
 * once for each painting of the box.
 * @param {HTMLElement} box
 * @param {Element[]} spare what it can do without, the least needed last
 */
export function fit(box, spare = []) {
  box.style.fontSize = "";
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (overflows(box) && size > leastLetters()) {
    size = Math.max(size * SHRINK, leastLetters());
    box.style.fontSize = `${size}px`;
  }
  const more = element("p", "more");
  for (let left = spare.length; left > 0 && overflows(box); left--) {
    spare[left - 1].remove();
    more.textContent = `and ${spare.length - left + 1} more`;
    box.append(more);
  }
}

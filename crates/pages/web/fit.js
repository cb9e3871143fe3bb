// A projector cannot be scrolled, so its lists shrink until they show everyone.

const SMALLEST_PIXELS = 9;
const SHRINK = 0.93;

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Gives a box the largest letters, up to its style's own, at which nothing in it is cut off.
 * @param {HTMLElement} box
 */
export function fit(box) {
  box.style.fontSize = "";
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (overflows(box) && size > SMALLEST_PIXELS) {
    size *= SHRINK;
    box.style.fontSize = `${size}px`;
  }
}

/**
 * Lays a list out in columns that read downwards.
 * @param {HTMLElement} list
 * @param {number} columns
 */
export function inColumns(list, columns) {
  const rows = Math.max(1, Math.ceil(list.children.length / columns));
  list.style.gridTemplate = `repeat(${rows}, auto) / repeat(${columns}, minmax(0, 1fr))`;
}

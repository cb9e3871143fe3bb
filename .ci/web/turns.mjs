// The page's part of `bench/run.sh turns`: node turns.mjs URL LAPS
// It runs laps as bench/src/turns/laps.rs does, by what the canvas is told to draw, and prints its keys.

import { LAPTOP, launchChromium } from "./classroom.mjs";

/**
 * Runs inside the page.
 * @param {{ square: number[][], turns: number, moments: number[] }} laps moments are thousandths of a round
 */
function runLaps({ square: [first, last], turns, moments }) {
  const ROUND_MS = 150;
  const SIDES = [
    { dir: "E", code: "ArrowRight", axis: 1, sign: 1, end: last[1] },
    { dir: "S", code: "ArrowDown", axis: 0, sign: 1, end: last[0] },
    { dir: "W", code: "ArrowLeft", axis: 1, sign: -1, end: first[1] },
    { dir: "N", code: "ArrowUp", axis: 0, sign: -1, end: first[0] },
  ];
  /** @type {{ dir: string, corner: number[], counts: boolean }[]} */
  const attempts = [];
  /** @type {{ corner: number[], came: number, timer: number } | undefined} */
  let waiting;
  /** @type {(value: typeof attempts) => void} */
  let finish;

  /** @param {number[]} corner @param {boolean} counts */
  function press(corner, counts) {
    const { dir, code } = SIDES[attempts.length % SIDES.length];
    clearTimeout(waiting?.timer);
    waiting = undefined;
    attempts.push({ dir, corner, counts });
    dispatchEvent(new KeyboardEvent("keydown", { code, key: code }));
    if (attempts.filter((attempt) => attempt.counts).length === turns) finish([...attempts]);
  }

  /** @param {number[]} at the cell that the figure is drawn nearest to */
  function see(at) {
    if (attempts.length === 0) return press(at, false);
    const { axis, sign, end } = SIDES[(attempts.length - 1) % SIDES.length];
    if (!waiting && sign * at[axis] >= sign * end) {
      const corner = at.map((value, nth) => (nth === axis ? end : value));
      const timer = window.setTimeout(() => press(corner, true), (moments[attempts.length] * ROUND_MS) / 1000);
      waiting = { corner, came: performance.now(), timer };
    }
    if (waiting && String(at) !== String(waiting.corner)) {
      press(waiting.corner, performance.now() - waiting.came < ROUND_MS / 2);
    }
  }

  // A frame's first rectangle is the top left wall, and the figure is the disc under the P.
  const pen = /** @type {CanvasRenderingContext2D} */ (
    /** @type {HTMLCanvasElement} */ (document.getElementById("field")).getContext("2d")
  );
  const { fillRect, arc, fillText } = CanvasRenderingContext2D.prototype;
  /** @type {number[] | undefined} */
  let wall;
  let disc = [0, 0];
  pen.fillRect = (...rectangle) => {
    wall ??= rectangle;
    fillRect.apply(pen, rectangle);
  };
  pen.arc = (...circle) => {
    disc = [circle[0], circle[1]];
    arc.apply(pen, circle);
  };
  pen.fillText = (...words) => {
    fillText.apply(pen, words);
    if (words[0] !== "P" || !wall) return;
    const [left, top, width, height] = wall;
    const at = [(disc[1] - top) / Math.floor(height), (disc[0] - left) / Math.floor(width)].map(Math.floor);
    wall = undefined;
    queueMicrotask(() => see(at));
  };
  return new Promise((resolve) => (finish = resolve));
}

const browser = await launchChromium();
const page = await browser.newPage(LAPTOP);
await page.goto(process.argv[2]);
await page.fill("#name", "ada");
await page.keyboard.press("Enter");
await page.waitForSelector(".racing #race");
const attempts = await page.evaluate(runLaps, JSON.parse(process.argv[3]));
// For the last key to be played.
await page.waitForTimeout(2000);
await browser.close();
console.log(JSON.stringify(attempts));

// Steering by keys, by the pad and by swipes. Each gives one of the words that the server takes.

/** @import { Action } from "./messages.js" */
import { byId, element } from "./dom.js";

/**
 * By where a key is, so that the same four keys steer on every layout.
 * @type {Record<string, string | undefined>}
 */
const WORDS = {
  KeyW: "N",
  KeyA: "W",
  KeyS: "S",
  KeyD: "E",
  ArrowUp: "N",
  ArrowLeft: "W",
  ArrowDown: "S",
  ArrowRight: "E",
  KeyR: "stop",
  KeyE: "warp",
  Space: "fire",
};
const SWIPE_PIXELS = 24;

/** @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * @param {HTMLElement} field takes the swipes
 * @param {() => boolean} isSteering
 * @param {(word: string) => void} say
 */
export function wireSteering(field, isSteering, say) {
  addEventListener("keydown", (event) => {
    const word = WORDS[event.code];
    if (!word || isShortcut(event) || !isSteering()) return;
    event.preventDefault();
    say(word);
  });

  // Steering cannot wait for the finger to lift.
  for (const id of ["pad", "actions"]) {
    byId(id).addEventListener("pointerdown", (event) => {
      const word = /** @type {HTMLElement} */ (event.target).closest("button")?.dataset.say;
      if (word) say(word);
    });
  }

  let from = { x: 0, y: 0 };
  field.addEventListener("pointerdown", ({ x, y }) => {
    from = { x, y };
  });
  field.addEventListener("pointermove", ({ x, y, buttons }) => {
    const right = x - from.x;
    const down = y - from.y;
    if (!buttons || Math.hypot(right, down) < SWIPE_PIXELS) return;
    from = { x, y };
    if (Math.abs(right) > Math.abs(down)) say(right > 0 ? "E" : "W");
    else say(down > 0 ? "S" : "N");
  });
}

/** @param {Action} action */
export function actionButton({ word, label, key, ready }) {
  const made = element("button", ready ? "" : "waiting", label, element("kbd", "", key));
  made.dataset.say = word;
  made.tabIndex = -1;
  return made;
}

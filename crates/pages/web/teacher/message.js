// The one line that says what came of the last action. It follows the teacher into a dialog.

import { byId, button, element } from "../dom.js";
import { Lost, Refusal } from "./api.js";

const PLAIN_LASTS_MS = 10_000;

const bar = byId("message");
let timer = 0;

/** @param {string} words */
export const sentence = (words) =>
  words.replace(/^warning: /, "").replace(/^[a-z](?=[a-z]* )/, (it) => it.toUpperCase());

/** Whatever is outside a dialog cannot be reached. */
export function placeMessage() {
  const dialog = [...document.querySelectorAll("dialog[open]")].pop();
  const place = dialog ?? byId("bottom");
  if (bar.parentElement !== place) place.append(bar);
}

export function clearMessage() {
  clearTimeout(timer);
  bar.className = "";
  bar.replaceChildren();
}

export function clearError() {
  if (bar.className === "error") clearMessage();
}

/**
 * @param {string} words
 * @param {HTMLElement[]} actions with any, it stays until the next
 */
export function say(words, ...actions) {
  clearMessage();
  placeMessage();
  bar.append(element("span", "", words), ...actions, button("Dismiss", clearMessage));
  if (actions.length === 0) timer = setTimeout(clearMessage, PLAIN_LASTS_MS);
}

/**
 * Runs what the teacher asked for, and tells them if it could not be done.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  clearError();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Lost)) throw error;
    say(`Not done: ${error.message}`);
    clearTimeout(timer);
    bar.className = "error";
  }
}

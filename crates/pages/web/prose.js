// An exercise's text, and a pilot's code in colour.

/** @import { Block } from "./messages.js" */
import { element } from "./dom.js";

const KEYWORDS = "let|const|if|else|for|in|while|loop|break|continue|return|fn|switch|true|false";
/** A group for each of `COLOURS`. */
const TOKENS = new RegExp(
  String.raw`(//.*|/\*[^]*?\*/)|("(?:\\.|[^"\\\n])*"?)|\b(\d+)\b|\b(${KEYWORDS})\b|\b(view|memory)\b`,
  "g",
);
const COLOURS = ["comment", "text", "number", "keyword", "given"];

/** @param {string} code */
export function inColour(code) {
  /** @type {(string | Node)[]} */
  const parts = [];
  let done = 0;
  for (const match of code.matchAll(TOKENS)) {
    const colour = COLOURS[match.slice(1).findIndex(Boolean)];
    parts.push(code.slice(done, match.index), element("span", `rhai-${colour}`, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, code.slice(done)];
}

/** @param {string} code */
export const codeBlock = (code) => element("pre", "code", ...inColour(code));

/** @param {string} text which has any code between backticks */
export const withCode = (text) => text.split("`").map((part, nth) => (nth % 2 ? element("code", "", part) : part));

/** @param {Block[]} blocks */
export const prose = (blocks) =>
  blocks.map(({ is_code, text }) => (is_code ? codeBlock(text) : element("p", "", ...withCode(text))));

// A text area that indents, colours, numbers its lines and undoes. Its own text is clear, and a
// coloured copy lies under it.

import { byId, element, inputById } from "./dom.js";
import { inColour } from "./prose.js";

const INDENT = "    ";
const UNDO_STEPS = 200;
/** Typing after a longer pause is a new step of undo. */
const PAUSE_MS = 1000;

/** @typedef {{ text: string, caret: number }} Version */

export class CodeEditor {
  #area = /** @type {HTMLTextAreaElement} */ (byId("source"));
  /** @type {Version} */
  #now = { text: "", caret: 0 };
  /** A browser's own undo has no button on a phone, and is lost when a script changes the text. */
  #history = { past: /** @type {Version[]} */ ([]), future: /** @type {Version[]} */ ([]) };
  #typed = { at: 0, kind: "" };
  /** @type {Map<number, string>} A class for each line that is marked. */
  #marks = new Map();
  /** Whether Tab indents. Escape switches that off, so that the keyboard is never trapped. */
  #tabIndents = true;
  #changed;

  /** @param {(before: string, isReplacement: boolean) => void} changed */
  constructor(changed) {
    this.#changed = changed;
    const area = this.#area;
    area.addEventListener("input", (event) => this.#onInput(/** @type {InputEvent} */ (event)));
    area.addEventListener("keydown", (event) => this.#onKey(event));
    area.addEventListener("scroll", () => this.#scrollAlong());
    area.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      this.#travel(event.inputType === "historyUndo");
    });
    byId("undo-code").addEventListener("click", () => this.#travel(true));
    byId("redo-code").addEventListener("click", () => this.#travel(false));
    for (const key of byId("signs").querySelectorAll("button")) {
      // Taking the focus would put a phone's keyboard away.
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => this.#type(key.dataset.types ?? key.textContent ?? ""));
    }
  }

  get text() {
    return this.#area.value;
  }

  /** @param {string} text which is no change of the student's, and so cannot be undone */
  show(text) {
    this.#history = { past: [], future: [] };
    this.#put({ text, caret: 0 });
  }

  /** @param {string} text */
  replace(text) {
    this.#area.value = text;
    this.#area.setSelectionRange(0, 0);
    this.#record("", true);
  }

  /** @param {Map<number, string>} marks a class for each line, from 1 */
  mark(marks) {
    this.#marks = marks;
    this.#paint();
    const first = byId("gutter").querySelector(".faulty, .doubtful");
    if (first instanceof HTMLElement) this.#area.scrollTop = first.offsetTop - this.#area.clientHeight / 2;
  }

  /** @param {InputEvent} event */
  #onInput({ inputType, data, isComposing }) {
    const { selectionStart, value } = this.#area;
    const isOneMore = value.length === this.#now.text.length + 1;
    // A phone's keyboard seldom says which key it was.
    const last = isOneMore || inputType === "insertLineBreak" || data?.length === 1 ? value[selectionStart - 1] : "";
    if (!isComposing && inputType?.startsWith("insert")) this.#indentAfter(last);
    this.#record(last === "\n" || inputType === "insertFromPaste" ? "" : inputType, false);
  }

  /** @param {string} typed */
  #indentAfter(typed) {
    const area = this.#area;
    const caret = area.selectionStart;
    const line =
      area.value
        .slice(0, caret - 1)
        .split("\n")
        .pop() ?? "";
    if (typed === "\n") {
      const indent = /^ */.exec(line)?.[0] ?? "";
      const opens = /[{[(]\s*(\/\/.*)?$/.test(line);
      area.setRangeText(opens ? indent + INDENT : indent, caret, caret, "end");
      const middle = area.selectionStart;
      if (opens && area.value[middle] === "}") area.setRangeText(`\n${indent}`, middle, middle, "start");
    } else if (typed === "}" && /^ +$/.test(line)) {
      area.setRangeText(`${this.#indentOfBlock(caret - 1)}}`, caret - 1 - line.length, caret, "end");
    }
  }

  /** @param {number} place within the block */
  #indentOfBlock(place) {
    const open = [];
    for (const line of this.text.slice(0, place).split("\n")) {
      for (const [brace] of line.replace(/".*?"|\/\/.*/g, "").matchAll(/[{}]/g)) {
        if (brace === "{") open.push(/^ */.exec(line)?.[0]);
        else open.pop();
      }
    }
    return open.pop() ?? "";
  }

  /** @param {string} text */
  #type(text) {
    const area = this.#area;
    area.focus();
    area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
    this.#indentAfter(text);
    this.#record("insertText", false);
  }

  /** @param {boolean} isInward */
  #shiftLines(isInward) {
    const { selectionStart, selectionEnd, value } = this.#area;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = /^.*/.exec(value.slice(selectionEnd))?.[0].length ?? 0;
    const lines = value.slice(start, selectionEnd + end).split("\n");
    const shifted = lines.map((line) => (isInward ? INDENT + line : line.replace(/^ {1,4}/, "")));
    this.#area.setRangeText(shifted.join("\n"), start, selectionEnd + end, lines.length > 1 ? "select" : "end");
    this.#record("", false);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const isCommand = ctrlKey || metaKey;
    const tabIndents = this.#tabIndents;
    this.#tabIndents = key !== "Escape" && (tabIndents || key !== "Shift");
    if (key === "Tab" && tabIndents) {
      const { selectionStart, selectionEnd } = this.#area;
      if (shiftKey || selectionStart !== selectionEnd) this.#shiftLines(!shiftKey);
      else this.#type(INDENT);
    } else if (isCommand && key === "Enter") {
      inputById("run").click();
    } else if (isCommand && /^[zy]$/i.test(key)) {
      this.#travel(key.toLowerCase() === "z" && !shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {string} kind changes of one kind that follow each other are one step of undo
   * @param {boolean} isReplacement
   */
  #record(kind, isReplacement) {
    const before = this.#now;
    if (before.text === this.text) return;
    const goesOn = kind !== "" && kind === this.#typed.kind && performance.now() - this.#typed.at < PAUSE_MS;
    if (!goesOn) this.#history.past = [...this.#history.past, before].slice(-UNDO_STEPS);
    this.#history.future = [];
    this.#typed = { at: performance.now(), kind };
    this.#now = { text: this.text, caret: this.#area.selectionStart };
    this.#marks = new Map();
    this.#paint();
    this.#changed(before.text, isReplacement);
  }

  /** @param {boolean} isBack */
  #travel(isBack) {
    const { past, future } = this.#history;
    const version = (isBack ? past : future).pop();
    if (!version) return;
    const before = this.#now;
    (isBack ? future : past).push(before);
    this.#put(version);
    this.#changed(before.text, false);
  }

  /** @param {Version} version */
  #put({ text, caret }) {
    if (text !== this.text) {
      this.#area.value = text;
      this.#area.setSelectionRange(caret, caret);
    }
    this.#now = { text: this.text, caret };
    this.#typed.kind = "";
    this.#marks = new Map();
    this.#paint();
  }

  #paint() {
    const numbers = this.text
      .split("\n")
      .map((_, nth) => element("div", this.#marks.get(nth + 1) ?? "", String(nth + 1)));
    byId("gutter").replaceChildren(...numbers);
    byId("colours").replaceChildren(...inColour(this.text));
    inputById("undo-code").disabled = this.#history.past.length === 0;
    inputById("redo-code").disabled = this.#history.future.length === 0;
    this.#scrollAlong();
  }

  #scrollAlong() {
    const { scrollLeft, scrollTop } = this.#area;
    byId("colours").style.transform = `translate(${-scrollLeft}px, ${-scrollTop}px)`;
    byId("gutter").style.transform = `translateY(${-scrollTop}px)`;
  }
}

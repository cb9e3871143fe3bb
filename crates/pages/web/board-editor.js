// The workshop's board editor. It holds the drawing; the server says what it is worth.

/** @import { Cell, Checked, Request, Drawing } from "./messages.js" */
import { BoardGrid } from "./board-grid.js";
import { byId, canvasById, element, inputById } from "./dom.js";
import { save, wireOpening } from "./files.js";

const CHECK_AFTER_MS = 250;
const UNDO_STEPS = 200;
const NEW_ROWS = 15;
const NEW_COLS = 31;
/** What a smaller board may lose, besides walls. */
const MARKS = { X: "its X", Y: "its start", Z: "a spot for hunters", $: "a key", "0-9": "a portal" };

export class BoardEditor {
  #sketch = newSketch();
  /** @type {Drawing[]} */
  #past = [];
  /** @type {Drawing[]} */
  #future = [];
  /** Whether the next change begins a step of undo. */
  #isNewStroke = true;
  /** Counts the changes, so that an answer about an older drawing is known for one. */
  #version = 0;
  /** @type {Checked | undefined} */
  #checked;
  #checkTimer = 0;
  #ask;
  #keep;
  #grid = new BoardGrid(canvasById("grid"), {
    beginStroke: () => (this.#isNewStroke = true),
    draw: (at, mark) => this.#draw(at, mark ?? chosenTool()),
  });

  /**
   * @param {(request: Request) => void} ask
   * @param {(sketch: Drawing, isReplacement: boolean) => void} keep stores the draft
   */
  constructor(ask, keep) {
    this.#ask = ask;
    this.#keep = keep;
    wireOpening("open-board", (text) => ask({ type: "open", text }));
    byId("undo").addEventListener("click", () => this.#travel(this.#past, this.#future));
    byId("redo").addEventListener("click", () => this.#travel(this.#future, this.#past));
    byId("new-board").addEventListener("click", () => this.replace(newSketch()));
    byId("save-board").addEventListener("click", () => save("board.txt", this.text));
    byId("tools").addEventListener("change", () => byId("grid").classList.toggle("scrolls", chosenTool() === ""));
    for (const id of ["rows", "cols", "keys"]) byId(id).addEventListener("change", () => this.#applyNumbers());
    addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (isUndo && !byId("board").hidden && !byId("board").hasAttribute("inert"))
        byId(event.shiftKey ? "redo" : "undo").click();
    });
  }

  /** The board as a file, once it has been checked. */
  get text() {
    return this.#checked?.text ?? "";
  }

  /** @param {Drawing} draft which is no change of the student's */
  show(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.#sketch)) return;
    this.#past = [];
    this.#future = [];
    this.#set(draft);
  }

  /**
   * Changes the whole board, in one step of undo.
   * @param {Drawing} sketch
   */
  replace(sketch) {
    this.#isNewStroke = true;
    this.#change(sketch, true);
  }

  check() {
    this.#ask({ type: "check", version: this.#version, sketch: this.#sketch });
  }

  /** @param {Checked} checked */
  showCheck(checked) {
    if (checked.version !== this.#version) return;
    this.#checked = checked;
    byId("difficulty").textContent = "";
    this.paint();
  }

  paint() {
    const { lines, portals, keys } = this.#sketch;
    const cells = lines.map((line) => [...line]);
    const checked = this.#checked;
    this.#grid.show(cells, portals, checked);
    inputById("rows").valueAsNumber = cells.length;
    inputById("cols").valueAsNumber = cells[0].length;
    inputById("keys").valueAsNumber = keys;
    inputById("undo").disabled = this.#past.length === 0;
    inputById("redo").disabled = this.#future.length === 0;
    inputById("save-board").disabled = !checked;
    const isPlayable = checked?.faults.every((fault) => !fault.is_fatal);
    for (const id of ["try", "rate", "hand-in-board"]) inputById(id).disabled = !isPlayable;
    if (!checked) return;

    byId("board-summary").textContent = checked.summary;
    const items = checked.faults.map(({ at, message, is_fatal }) => {
      const item = element("li", is_fatal ? "bad" : "notable", message);
      if (at) item.addEventListener("click", () => this.#grid.pointAt(at));
      return item;
    });
    byId("board-faults").replaceChildren(...items);
  }

  /**
   * @param {Cell} at
   * @param {string} tool
   */
  #draw([row, col], tool) {
    let { lines, portals, keys } = this.#sketch;
    const isPortal = tool === "portal";
    if (tool === "" || (isPortal && !this.#isNewStroke)) return;
    const mark = isPortal ? nextPortal(lines) : tool;
    if (!mark || [...lines[row]][col] === mark) return;
    // A board has one start and one goal, so placing either moves it.
    if (mark === "X" || mark === "Y") lines = lines.map((line) => line.replaceAll(mark, " "));
    if (/\d/.test(mark) && !portals.includes(mark)) portals += mark;
    if (mark === "$") keys ||= 1;
    const cells = [...lines[row]];
    cells[col] = mark;
    this.#change({ lines: lines.map((line, nth) => (nth === row ? cells.join("") : line)), portals, keys });
  }

  #applyNumbers() {
    const inputs = ["rows", "cols", "keys"].map(inputById);
    if (!inputs.every((input) => input.reportValidity())) return;
    const [rows, cols, keys] = inputs.map((input) => input.valueAsNumber);
    const lines = resized(this.#sketch.lines, rows, cols);
    const lost = Object.entries(MARKS).filter(([marks]) => countOf(marks, lines) < countOf(marks, this.#sketch.lines));
    const question = `At that size the board loses ${lost.map(([, words]) => words).join(" and ")}. Make it smaller anyway?`;
    if (lost.length === 0 || confirm(question)) this.replace({ ...this.#sketch, lines, keys });
    else this.paint();
  }

  /** @param {Drawing} sketch */
  #change(sketch, isReplacement = false) {
    if (this.#isNewStroke) this.#past = [...this.#past, this.#sketch].slice(-UNDO_STEPS);
    this.#isNewStroke = false;
    this.#future = [];
    this.#set(sketch);
    this.#keep(sketch, isReplacement);
  }

  /** @param {Drawing[]} from @param {Drawing[]} to */
  #travel(from, to) {
    const sketch = from.pop();
    if (!sketch) return;
    to.push(this.#sketch);
    this.#set(sketch);
    this.#keep(sketch, false);
  }

  /** @param {Drawing} sketch */
  #set(sketch) {
    this.#sketch = sketch;
    this.#version += 1;
    this.#checked = undefined;
    this.paint();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.check(), CHECK_AFTER_MS);
  }
}

/** @param {string} marks @param {string[]} lines */
const countOf = (marks, lines) => lines.join("").split(new RegExp(`[${marks}]`)).length - 1;

const chosenTool = () => /** @type {HTMLInputElement} */ (byId("tools").querySelector(":checked")).value;

/**
 * The digit that lacks its second end, or else one that is unused.
 * @param {string[]} lines
 */
function nextPortal(lines) {
  const text = lines.join("");
  /** @param {number} ends */
  const having = (ends) => [..."1234567890"].find((digit) => text.split(digit).length - 1 === ends);
  return having(1) ?? having(0);
}

/**
 * The drawing at another size, with its last row and column still the last.
 * @param {string[]} lines
 * @param {number} rows
 * @param {number} cols
 */
function resized(lines, rows, cols) {
  /** @type {<Item>(items: Item[], length: number, filler: Item) => Item[]} */
  const stretched = (items, length, filler) => {
    const kept = items.slice(0, -1).slice(0, length - 1);
    return [...kept, ...Array(length - 1 - kept.length).fill(filler), items[items.length - 1]];
  };
  const edges = [0, lines.length - 1];
  const wider = lines.map((line, row) => stretched([...line], cols, edges.includes(row) ? "#" : " ").join(""));
  return stretched(wider, rows, `#${" ".repeat(cols - 2)}#`);
}

/** @returns {Drawing} */
function newSketch() {
  const lines = resized(["###", "###"], NEW_ROWS, NEW_COLS);
  const gap = " ".repeat((NEW_COLS - 7) / 2);
  lines[(NEW_ROWS - 1) / 2] = `# Y${gap}Z${gap}X #`;
  return { lines, portals: "", keys: 0 };
}

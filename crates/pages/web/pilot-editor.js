// The workshop's pilot editor, and the results of running a pilot.

/** @import { Attempt, LevelResult, Request } from "./messages.js" */
import { announce, button, byId, element, inputById } from "./dom.js";
import { save, wireOpening } from "./files.js";

const INDENT = "    ";
const SLIP_LETTERS = 40;

export class PilotEditor {
  #source = /** @type {HTMLTextAreaElement} */ (byId("source"));
  #starter = "";
  /** @type {number | undefined} */
  #faultyLine;
  /** Whether Tab indents. Escape switches that off, so that the keyboard is never trapped. */
  #tabIndents = true;
  /** As it was last shown or kept. */
  #before = "";
  #isReplacing = false;
  #ask;
  #keep;

  /**
   * @param {(request: Request) => void} ask
   * @param {(source: string, isReplacement: boolean) => void} keep stores the draft
   */
  constructor(ask, keep) {
    this.#ask = ask;
    this.#keep = keep;
    this.#source.addEventListener("input", () => this.#edited());
    this.#source.addEventListener("scroll", () => (byId("gutter").scrollTop = this.#source.scrollTop));
    this.#source.addEventListener("keydown", (event) => this.#onKey(event));
    wireOpening("open-pilot", (text) => this.replace(text));
    byId("save-pilot").addEventListener("click", () => save("pilot.rhai", this.text));
    byId("starter").addEventListener("click", () => this.replace(this.#starter));
  }

  get text() {
    return this.#source.value;
  }

  /** @param {string} starter which a student with no draft begins with */
  begin(starter) {
    if (!this.#starter) this.show(starter);
    this.#starter = starter;
  }

  /** @param {string} draft which is no change of the student's */
  show(draft) {
    if (draft !== this.text) this.#source.value = draft;
    this.#before = draft;
    this.#numberLines();
  }

  /** @param {Attempt} attempt */
  showAttempt({ fault, levels, verdict, printed }) {
    this.#faultyLine = fault?.line;
    this.#numberLines();
    announce("pilot-fault", fault && `Line ${fault.line}: ${fault.message}`);
    announce("attempt-verdict", verdict);
    announce("printed", printed.join("\n"));
    byId("levels").hidden = levels.length === 0;
    byId("level-rows").replaceChildren(...levels.map((level, nth) => this.#levelRow(level, nth)));
    byId("replay").replaceChildren();
    const number = byId("gutter").querySelector(".faulty");
    if (number instanceof HTMLElement) this.#source.scrollTop = number.offsetTop - this.#source.clientHeight / 2;
  }

  /**
   * @param {LevelResult} result
   * @param {number} level
   */
  #levelRow({ name, mark, caught, change }, level) {
    const cells = [name, String(mark), String(caught)].map((text) => element("td", "", text));
    const watch = button("Replay", () => this.#ask({ type: "replay", level }));
    return element("tr", "", ...cells, element("td", change[1], change[0]), element("td", "", watch));
  }

  /**
   * Typed as if by the student, so that Ctrl-Z brings their own work back.
   * @param {string} text
   */
  replace(text) {
    this.#source.focus();
    this.#source.select();
    this.#isReplacing = true;
    document.execCommand("insertText", false, text);
    this.#isReplacing = false;
    this.#edited(true);
  }

  #edited(isReplacement = false) {
    // A browser reports a replacement line by line, and each would push out an earlier version.
    if (this.#isReplacing) return;
    this.#faultyLine = undefined;
    this.#numberLines();
    // Deleting most of it may be a slip too.
    const hasLostMost = this.#before.length - this.text.length > Math.max(this.text.length, SLIP_LETTERS);
    this.#before = this.text;
    this.#keep(this.text, isReplacement || hasLostMost);
  }

  #numberLines() {
    const numbers = this.text.split("\n").map((_, nth) => {
      return element("div", nth + 1 === this.#faultyLine ? "faulty" : "", String(nth + 1));
    });
    byId("gutter").replaceChildren(...numbers);
    byId("gutter").scrollTop = this.#source.scrollTop;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Tab" && this.#tabIndents && !event.shiftKey) {
      event.preventDefault();
      document.execCommand("insertText", false, INDENT);
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      inputById("run").click();
    }
    this.#tabIndents = event.key !== "Escape";
  }
}

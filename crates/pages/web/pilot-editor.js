// The workshop's pilot editor, and the results of running a pilot.

/** @import { Attempt, LevelResult, Request } from "./messages.js" */
import { announce, button, byId, element, inputById } from "./dom.js";
import { save, wireOpening } from "./files.js";

const INDENT = "    ";

export class PilotEditor {
  #source = /** @type {HTMLTextAreaElement} */ (byId("source"));
  #starter = "";
  /** @type {number | undefined} */
  #faultyLine;
  /** Whether Tab indents. Escape switches that off, so that the keyboard is never trapped. */
  #tabIndents = true;
  #ask;
  #keep;

  /**
   * @param {(request: Request) => void} ask
   * @param {(source: string) => void} keep stores the draft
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

  /**
   * @param {string | null} draft
   * @param {string} starter
   */
  begin(draft, starter) {
    this.#starter = starter;
    this.#source.value = draft ?? starter;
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
  #levelRow({ name, outcome, caught, change }, level) {
    const cells = [name, outcome, String(caught)].map((text) => element("td", "", text));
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
    document.execCommand("insertText", false, text);
  }

  #edited() {
    this.#faultyLine = undefined;
    this.#numberLines();
    this.#keep(this.text);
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

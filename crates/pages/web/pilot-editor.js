// The student's pilots, which are their own and one for each exercise, in the one editor.

/** @import { Draft, PilotFault } from "./messages.js" */
import { CodeEditor } from "./code-editor.js";
import { byId, element } from "./dom.js";
import { save, wireOpening } from "./files.js";
import { withCode } from "./prose.js";

const SLIP_LETTERS = 40;

/** @typedef {Exclude<Draft, { kind: "board" }>} Pilot */

/** @param {Pilot} pilot */
const exerciseOf = (pilot) => (pilot.kind === "exercise" ? pilot.name : "");

export class PilotEditor {
  #editor = new CodeEditor((before, isReplacement) => this.#edited(before, isReplacement));
  /** @type {Map<string, string>} By the exercise's name. The student's own pilot has none. */
  #sources = new Map();
  #exercise = "";
  #start = "";
  #keep;

  /** @param {(draft: Draft, isReplacement: boolean) => void} keep stores the draft */
  constructor(keep) {
    this.#keep = keep;
    wireOpening("open-pilot", (text) => this.#editor.replace(text));
    byId("save-pilot").addEventListener("click", () => save(`${this.#exercise || "pilot"}.rhai`, this.text));
    byId("starter").addEventListener("click", () => this.#editor.replace(this.#start));
  }

  get text() {
    return this.#editor.text;
  }

  /**
   * What the student has written for an exercise, if anything.
   * @param {string} exercise
   */
  sourceOf(exercise) {
    return this.#sources.get(exercise);
  }

  /**
   * @param {string} exercise empty for the student's own pilot
   * @param {string} start what it is until they change it
   */
  turnTo(exercise, start) {
    const source = this.#sources.get(exercise) ?? start;
    this.#start = start;
    if (exercise === this.#exercise && source === this.text) return;
    this.#exercise = exercise;
    this.#editor.show(source);
    this.showFaults(null, []);
  }

  /** @param {Pilot} pilot which is no change of the student's */
  show(pilot) {
    this.#sources.set(exerciseOf(pilot), pilot.source);
    this.turnTo(this.#exercise, this.#start);
  }

  /** @param {Pilot} pilot which is dropped if the student has turned to another since they asked for it */
  replace(pilot) {
    if (exerciseOf(pilot) === this.#exercise) this.#editor.replace(pilot.source);
  }

  /**
   * @param {PilotFault | null} fault
   * @param {PilotFault[]} warnings
   */
  showFaults(fault, warnings) {
    /** @param {PilotFault} one @param {string} tone */
    const line = ({ line, message }, tone) => element("p", tone, `Line ${line}: `, ...withCode(message), ".");
    // A warning is often the cause of the fault.
    const lines = [...warnings.map((warning) => line(warning, "notable")), ...(fault ? [line(fault, "bad")] : [])];
    byId("pilot-fault").replaceChildren(...lines);
    byId("pilot").classList.remove("stale");
    const marks = new Map(warnings.map((warning) => [warning.line, "doubtful"]));
    this.#editor.mark(fault ? marks.set(fault.line, "faulty") : marks);
  }

  /** @param {string} before @param {boolean} isReplacement */
  #edited(before, isReplacement) {
    const source = this.text;
    this.#sources.set(this.#exercise, source);
    // What was said of the last run stays to be read, but faded, until the next.
    if (isReplacement) this.showFaults(null, []);
    byId("pilot").classList.add("stale");
    // Deleting most of it may be a slip too.
    const hasLostMost = before.length - source.length > Math.max(source.length, SLIP_LETTERS);
    const name = this.#exercise;
    this.#keep(name ? { kind: "exercise", name, source } : { kind: "pilot", source }, isReplacement || hasLostMost);
  }
}

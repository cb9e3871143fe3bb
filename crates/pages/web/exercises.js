// The exercises: choosing one, its text and hints, and what came of running it.

/** @import { Checking, Task } from "./messages.js" */
import { announce, byId, element, inputById } from "./dom.js";
import { showPlayback, verdictOf } from "./playback.js";
import { prose } from "./prose.js";
import { Replay } from "./replay.js";
import { browserStore } from "./storage.js";

/**
 * @typedef {object} Desk what the exercises need of the editor
 * @property {() => void} turned another has been chosen
 * @property {(name: string) => string | undefined} sourceOf
 * @property {(name: string, source: string) => void} replace
 */

export class Exercises {
  /** @type {Task[]} */
  #tasks = [];
  #chosen = "";
  /** @type {Set<string>} */
  #passed = new Set();
  /** Where the browser keeps those, in a class with no roster. */
  #key = "";
  /** @type {Map<string, number>} */
  #hintsShown = new Map();
  /** @type {Map<string, Checking>} */
  #results = new Map();
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    byId("exercise").addEventListener("change", () => this.#choose(inputById("exercise").value));
    byId("next-exercise").addEventListener("click", () => this.#choose(this.#next()?.name ?? this.#chosen));
    byId("hint").addEventListener("click", () => {
      this.#hintsShown.set(this.#chosen, 1 + (this.#hintsShown.get(this.#chosen) ?? 0));
      this.#paintHints();
      byId("hints").lastElementChild?.scrollIntoView({ block: "nearest" });
    });
    byId("build-on").addEventListener("click", () =>
      desk.replace(this.#chosen, desk.sourceOf(this.task.builds_on ?? "") ?? ""),
    );
  }

  get task() {
    return this.#tasks.find(({ name }) => name === this.#chosen) ?? this.#tasks[0];
  }

  /**
   * @param {Task[]} tasks
   * @param {string[]} passed as the server has them
   * @param {string | undefined} keptFor the name under which this browser keeps the student's work
   * @param {string} chosen the one to begin at, or else the first that is not passed
   */
  open(tasks, passed, keptFor, chosen) {
    this.#tasks = tasks;
    this.#key = keptFor ? `exercises passed by ${keptFor}` : "";
    this.#addPassed(passed);
    const unpassed = tasks.find(({ name }) => !this.#passed.has(name));
    this.#chosen ||= chosen || (unpassed?.name ?? "");
    this.#chosen = this.task.name;
  }

  /** @param {string[]} names */
  #addPassed(names) {
    // Another tab may have added some.
    const stored = this.#key ? browserStore.get(this.#key, /** @type {string[]} */ ([])) : [];
    this.#passed = new Set([...this.#passed, ...stored, ...names]);
    if (this.#key && names.length > 0) browserStore.set(this.#key, [...this.#passed]);
  }

  /** @param {string} name @param {Checking} checking */
  takeResult(name, checking) {
    this.#results.set(name, checking);
    if (checking.is_passed) this.#addPassed([name]);
    this.#paintList();
    if (name === this.#chosen) this.#paintResult();
  }

  paint() {
    const { text, goal, builds_on } = this.task;
    this.#paintList();
    byId("task-text").replaceChildren(...prose(text), element("p", "goal", element("b", "", "Goal: "), goal));
    const earlier = this.#tasks.find(({ name }) => name === builds_on && this.#desk.sourceOf(name));
    announce("build-on", earlier ? `Start from my “${earlier.title}”` : null);
    this.#paintHints();
    this.#paintResult();
  }

  /** @param {string} name */
  #choose(name) {
    this.#chosen = name;
    this.#desk.turned();
    byId("task").scrollIntoView({ block: "start" });
  }

  #next() {
    return this.#tasks[this.#tasks.indexOf(this.task) + 1];
  }

  #paintList() {
    const groups = [...new Set(this.#tasks.map(({ lesson }) => lesson))].map((number) => {
      const own = this.#tasks.filter(({ lesson }) => lesson === number);
      const options = own.map(({ name, title }) => new Option(`${this.#passed.has(name) ? "✓ " : ""}${title}`, name));
      return Object.assign(element("optgroup", "", ...options), { label: `Lesson ${number}` });
    });
    byId("exercise").replaceChildren(...groups);
    inputById("exercise").value = this.#chosen;
    const passed = this.#tasks.filter(({ name }) => this.#passed.has(name)).length;
    announce("progress", `Lesson ${this.task.lesson}. You have passed ${passed} of ${this.#tasks.length}.`);
  }

  #paintHints() {
    const { hints } = this.task;
    const shown = hints.slice(0, this.#hintsShown.get(this.#chosen) ?? 0);
    byId("hints").replaceChildren(...shown.map((hint) => element("li", "", ...prose(hint))));
    announce("hint", shown.length < hints.length ? `Show hint ${shown.length + 1} of ${hints.length}` : null);
  }

  #paintResult() {
    const result = this.#results.get(this.#chosen);
    const isDoubted = result && result.warnings.length > 0;
    const pointer = isDoubted ? [element("p", "notable", "First read the warning under your code.")] : [];
    const untried = [element("p", "", "This is the first case. Run tries your pilot on all of them.")];
    byId("exercise-verdict").replaceChildren(...(result ? verdictOf(result) : untried), ...pointer);
    const next = result?.is_passed && this.#next();
    announce("next-exercise", next ? `Next: ${next.title}` : null);
    if (result?.playback) showPlayback(byId("case"), result.playback);
    else new Replay(byId("case"), this.task.example, { round: 0, rings: [], onShow() {} });
  }
}

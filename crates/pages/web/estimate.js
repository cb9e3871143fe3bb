// The estimate of a pilot's mark, level by level.

/** @import { Estimate, LevelResult, Playback, Request, Standard } from "./messages.js" */
import { announce, button, byId, element } from "./dom.js";
import { showPlayback } from "./playback.js";
import { browserStore } from "./storage.js";

export class EstimatePanel {
  /** @type {Standard[]} The last attempt's results, which the server compares the next with. */
  standards = [];
  /** Where the browser keeps them, in a class with no roster. */
  #key = "";
  #ask;

  /** @param {(request: Request) => void} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {string} name under which this browser keeps the student's work */
  keepFor(name) {
    if (this.#key) return;
    this.#key = `estimate of ${name}`;
    this.standards = browserStore.get(this.#key, []);
  }

  /** @param {Estimate} estimate */
  show({ levels, verdict, printed, standards }) {
    announce("attempt-verdict", verdict);
    announce("printed", printed.join("\n"));
    byId("levels").hidden = levels.length === 0;
    byId("level-rows").replaceChildren(...levels.map((level, nth) => this.#levelRow(level, nth)));
    if (standards.length > 0) this.standards = standards;
    if (this.#key) browserStore.set(this.#key, this.standards);
  }

  /** @param {Playback} playback */
  showReplay(playback) {
    showPlayback(byId("replay"), playback);
    byId("replay").scrollIntoView({ block: "nearest" });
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
}

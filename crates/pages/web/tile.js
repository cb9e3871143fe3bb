// One race on the projector: its board, and a strip with everyone's progress.

/** @import { Changes, MatchInfo } from "./messages.js" */
import { element } from "./dom.js";
import { Field } from "./field.js";
import { inColumns } from "./fit.js";
import { Room } from "./room.js";
import { colourOf } from "./sprites.js";
import { teamScores } from "./tables.js";

const NARROWEST_CELL = 3;
/** A place, a name of 14 letters and a note, in letter heights. */
const RUNNER_WIDTH = 12;

/** @param {MatchInfo} stage */
export function titleOf({ title, mode, room }) {
  return room === "main" ? `${title} · ${mode}` : `${room} · ${title} · ${mode}`;
}

export class Tile {
  room = new Room();
  #title = element("b", "");
  #teams = element("span", "teams");
  #clock = element("span", "clock");
  #canvas = element("canvas", "field");
  #lesson = element("p", "lesson");
  #strip = element("ol", "strip");
  /** @type {Map<number, HTMLElement>} */
  #runners = new Map();
  root = element(
    "article",
    "tile",
    element("header", "", this.#title, this.#teams, this.#clock),
    this.#lesson,
    this.#canvas,
    this.#strip,
  );

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.root);
    new Field(this.#canvas, NARROWEST_CELL).room = this.room;
  }

  /** @param {Changes} changes */
  apply(changes) {
    this.room.apply(changes);
    const { stage, teams, clock } = this.room.parts;
    if (changes.stage) {
      this.#title.textContent = titleOf(stage);
      this.#lesson.replaceChildren(stage.aim, " ", element("span", "notable", stage.lesson));
    }
    if (changes.teams) this.#teams.replaceChildren(...teamScores(teams));
    if (changes.clock !== undefined) this.#clock.textContent = clock;
    if (changes.players) this.#listRunners();
    if (changes.players || changes.strip) this.#showProgress();
  }

  /** Call when the tile's size may have changed. */
  layOut() {
    const letter = parseFloat(getComputedStyle(this.#strip).fontSize);
    inColumns(this.#strip, Math.max(1, Math.floor(this.root.clientWidth / (RUNNER_WIDTH * letter))));
  }

  /** In the alphabet's order, so that a student's name stays where they found it. */
  #listRunners() {
    const cards = [...this.room.parts.players];
    cards.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
    this.#runners.clear();
    for (const card of cards) {
      const name = element("bdi", "name", card.name);
      const item = element("li", "", element("i", "bar"), element("span", "place"), name, element("span", "note"));
      item.style.setProperty("--own", colourOf(card));
      this.#runners.set(card.id, item);
    }
    this.#strip.classList.toggle("crowded", cards.length > 36);
    this.#strip.replaceChildren(...this.#runners.values());
    this.layOut();
  }

  #showProgress() {
    for (const { id, place, progress, note } of this.room.parts.strip) {
      const item = this.#runners.get(id);
      if (!item) continue;
      const [bar, number, , words] = /** @type {HTMLElement[]} */ ([...item.children]);
      item.dataset.place = String(place ?? "");
      bar.style.width = `${progress}%`;
      number.textContent = item.dataset.place;
      words.textContent = note[0];
      words.className = `note ${note[1]}`;
    }
  }
}

// One room on the projector: its board, and a strip with everyone's progress, or with as many of the
// leaders as can be read.

/** @import { Changes, StripLine } from "./messages.js" */
import { element } from "./dom.js";
import { Field } from "./field.js";
import { Room } from "./room.js";
import { colourOf, penOf } from "./sprites.js";
import { teamScores, toned } from "./tables.js";

const NARROWEST_CELL = 3;
/** In letter heights, beside a name: a place, and a note such as "123 to go". */
const [PLACE_WIDTH, NOTE_WIDTH, ROW_HEIGHT] = [2.7, 5.2, 1.65];
/** Of the tile's height. */
const STRIP_SHARE = 0.3;

export class Tile {
  room = new Room();
  #title = element("b", "");
  #teams = element("span", "teams");
  #clock = element("span", "clock");
  #canvas = element("canvas", "field");
  #lesson = element("p", "lesson");
  #news = element("p", "news");
  #strip = element("ol", "strip");
  #isAlone = true;
  /** How many runners the strip has room for, and in how many columns. */
  #space = { runners: 0, columns: 1, hasNotes: true };
  /** @type {Map<number, HTMLElement>} */
  #runners = new Map();

  root = element(
    "article",
    "tile",
    element("header", "", this.#title, this.#teams, this.#clock),
    this.#lesson,
    this.#canvas,
    this.#strip,
    this.#news,
  );

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.root);
    new Field(this.#canvas, NARROWEST_CELL).room = this.room;
  }

  /** @param {Changes} changes */
  apply(changes) {
    this.room.apply(changes);
    if (Object.keys(changes).some((part) => part !== "moves")) this.#showWords();
    if (changes.players) this.#listRunners();
    else if (changes.strip) this.#showProgress();
  }

  /**
   * Call when the tile's size may have changed.
   * @param {boolean} isAlone whether it has the whole screen
   */
  layOut(isAlone) {
    this.#isAlone = isAlone;
    this.#showWords();
    this.#listRunners();
  }

  #showWords() {
    const { stage, teams, clock, headline, verdict, sight } = this.room.parts;
    const isAlone = this.#isAlone;
    this.#title.textContent = isAlone ? `${stage.title} · ${stage.mode}` : `Room ${stage.room}`;
    this.#teams.replaceChildren(...teamScores(teams));
    this.#clock.textContent = this.room.isRacing ? clock : "";
    const lesson = element("span", "notable", stage.lesson);
    const brief = sight ? [lesson] : [];
    const words = isAlone ? [stage.aim, " ", lesson] : brief;
    this.#lesson.replaceChildren(...(verdict ? [element("b", "notable", verdict)] : words));
    this.#news.replaceChildren(...(headline ? [toned(headline)] : []));
  }

  #listRunners() {
    this.#runners.clear();
    const pen = penOf(this.#canvas);
    const style = getComputedStyle(this.#strip);
    const letter = parseFloat(style.fontSize);
    pen.font = `700 ${letter}px ${style.fontFamily}`;
    let widest = 0;
    for (const card of this.room.parts.players) {
      const name = element("bdi", "name", card.name);
      const item = element("li", "", element("i", "bar"), element("span", "place"), name, element("span", "note"));
      item.style.setProperty("--own", colourOf(card));
      this.#runners.set(card.id, item);
      widest = Math.max(widest, pen.measureText(card.name).width);
    }
    const rows = Math.max(1, Math.floor((this.root.clientHeight * STRIP_SHARE) / (ROW_HEIGHT * letter)));
    /** @param {number} beside */
    const across = (beside) => Math.max(1, Math.floor(this.root.clientWidth / (widest + beside * letter)));
    const hasNotes = rows * across(PLACE_WIDTH + NOTE_WIDTH) >= this.#runners.size && this.#isAlone;
    const columns = across(PLACE_WIDTH + (hasNotes ? NOTE_WIDTH : 0));
    this.#space = { runners: rows * columns, columns, hasNotes };
    this.#showProgress();
  }

  #showProgress() {
    const { runners, columns, hasNotes } = this.#space;
    const lines = this.room.parts.strip.filter(({ id }) => this.#runners.has(id));
    const shown = lines.slice(0, runners);
    /** @param {StripLine} line */
    const nameOf = ({ id }) => this.room.card(id)?.name ?? "";
    // While all are shown they go by the alphabet, so that a name stays where its student found it.
    if (shown.length === lines.length && this.room.isRacing) {
      shown.sort((one, other) => nameOf(one).localeCompare(nameOf(other), undefined, { numeric: true }));
    }
    const items = shown.map(({ id, place, progress, note }) => {
      const item = /** @type {HTMLElement} */ (this.#runners.get(id));
      const [bar, number, , words] = /** @type {HTMLElement[]} */ ([...item.children]);
      const isShared = lines.some((other) => other.place === place && other.id !== id);
      item.dataset.medal = isShared ? "" : String(place);
      bar.style.width = `${progress}%`;
      number.textContent = String(place ?? "");
      words.textContent = hasNotes ? note[0] : "";
      words.className = `note ${note[1]}`;
      return item;
    });
    const rows = Math.max(1, Math.ceil(items.length / columns));
    this.#strip.style.gridTemplate = `repeat(${rows}, auto) / repeat(${columns}, minmax(0, 1fr))`;
    const isSame =
      items.length === this.#strip.children.length && items.every((it, nth) => it === this.#strip.children[nth]);
    if (!isSame) this.#strip.replaceChildren(...items);
  }
}

// Buttons, fields and tables.

/** @import { Sheet } from "./views.js" */
import { element } from "../dom.js";
import { attempt } from "./message.js";
import { page, reveal, state } from "./state.js";

/** @typedef {string | Node | false | null | undefined} Child what is false is left out */

/** @param {Child[]} children */
export const present = (children) => children.flatMap((it) => (it ? [typeof it === "string" ? new Text(it) : it] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export const make = (tag, className, ...children) => element(tag, className, ...present(children));

/** @param {...Child} children */
export const text = (...children) => make("p", "", ...children);

/** @param {...Child} children */
export const hint = (...children) => make("p", "hint", ...children);

/** @param {...Child} children */
export const row = (...children) => make("div", "row", ...children);

/** @param {Child[]} lines */
export const list = (lines) => make("ul", "lines", ...lines.map((line) => make("li", "", line)));

/**
 * @template {HTMLElement} Made
 * @param {string | number} key by which a redrawing knows it
 * @param {Made} made
 */
export function keyed(key, made) {
  made.dataset.key = String(key);
  return made;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export const panel = (title, ...children) => keyed(title, make("section", "panel", make("h2", "", title), ...children));

/** @type {WeakSet<EventTarget>} A double click must not do a thing twice. */
const busy = new WeakSet();

/**
 * @param {Child} label
 * @param {() => unknown} work
 */
export function action(label, work, className = "quiet") {
  const made = make("button", className, label);
  made.type = "button";
  made.onclick = async ({ currentTarget }) => {
    if (!currentTarget || busy.has(currentTarget)) return;
    busy.add(currentTarget);
    await attempt(work).finally(() => busy.delete(currentTarget));
  };
  return made;
}

/**
 * The one that most teachers want next.
 * @param {string} label
 * @param {() => unknown} work
 */
export const mainAction = (label, work) => action(label, work, "");

/**
 * For a button that is one of many with the same words.
 * @param {string} whole what a screen reader says
 * @param {HTMLElement} made
 */
export function described(whole, made) {
  made.setAttribute("aria-label", whole);
  return made;
}

/**
 * @param {string} label
 * @param {string} href
 */
export function link(label, href, className = "") {
  const made = make("a", className, label);
  made.href = href;
  return made;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => make("label", "field", make("span", "", label), control);

export function input(value = "", isRequired = true) {
  return Object.assign(make("input", ""), { value, required: isRequired, autocomplete: "off" });
}

/**
 * @param {[value: string | number, label: string][]} choices
 * @param {string | number} [chosen]
 * @param {(value: string) => unknown} [changed]
 */
export function select(choices, chosen, changed) {
  const made = make("select", "", ...choices.map(([value, label]) => new Option(label, String(value))));
  if (chosen !== undefined) made.value = String(chosen);
  made.onchange = ({ target }) => attempt(() => changed?.(/** @type {HTMLSelectElement} */ (target).value));
  return made;
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [changed]
 * @param {string} [group] makes it a radio button
 */
export function box(checked, changed, group) {
  const made = Object.assign(make("input", ""), { type: group ? "radio" : "checkbox", checked });
  if (group) made.name = group;
  made.onchange = ({ target }) => attempt(() => changed?.(/** @type {HTMLInputElement} */ (target).checked));
  return made;
}

/**
 * @param {HTMLInputElement} control
 * @param {string} label
 */
export const option = (control, label) => make("label", "switch", control, label);

/**
 * @param {string} legend
 * @param {...Child} children
 */
export const group = (legend, ...children) => make("fieldset", "", make("legend", "", legend), ...children);

/**
 * @param {string} label
 * @param {(file: File) => unknown} chosen
 */
export function filePicker(label, chosen, className = "quiet") {
  const pick = () => {
    const picker = Object.assign(make("input", ""), { type: "file" });
    picker.onchange = () => attempt(() => picker.files?.[0] && chosen(picker.files[0]));
    picker.click();
  };
  return action(label, pick, className);
}

/**
 * @param {string[]} headings
 * @param {[key: string | number, cells: Child[]][]} rows
 * @param {number} [textColumns] how many come before the numbers
 */
export function table(headings, rows, textColumns = Infinity) {
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const line = (tag, cells) =>
    make("tr", "", ...cells.map((cell, nth) => make(cell ? tag : "td", nth < textColumns ? "" : "number", cell)));
  const body = rows.map(([key, cells]) => keyed(key, line("td", cells)));
  return make("table", "", make("thead", "", line("th", headings)), make("tbody", "", ...body));
}

/** @param {Sheet} sheet */
export const sheet = ({ headings, rows, text_columns }) => table(headings, [...rows.entries()], text_columns);

/**
 * @param {number} number
 * @param {string} one
 */
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/**
 * Shows what is private only once it has been asked for.
 * @param {string} what
 * @param {() => Child[]} build
 */
export function whenRevealed(what, build) {
  if (state.isRevealed) return build();
  const why = hint("Hidden, in case this screen is on the projector.");
  return [
    keyed(
      "veil",
      row(
        action(`Show ${what}`, () => reveal(true)),
        why,
      ),
    ),
  ];
}

/**
 * A section's heading, with the class that it is about.
 * @param {string} title
 * @param {boolean} offersNone whether lessons without a class can be looked at
 */
export function classHeading(title, offersNone) {
  /** @type {[string, string][]} */
  const choices = state.classes.map(({ name }) => [name, name]);
  if (offersNone) choices.push(["", "No class list"]);
  const picker = select(choices, state.roster ?? "", (name) => {
    state.roster = name || null;
    return page.reload();
  });
  return keyed(
    "heading",
    make("div", "heading", make("h1", "", title), state.classes.length > 0 && field("Class", picker)),
  );
}

// Dialogs. Escape closes each, and the focus goes back to what opened it.

/** @import { Child } from "./parts.js" */
/** @import { Question } from "./views.js" */
import { attempt, clearError, placeMessage } from "./message.js";
import { morph } from "./morph.js";
import { action, keyed, make, present, row, text } from "./parts.js";

/** @type {Set<Dialog>} */
const open = new Set();
let serial = 0;

export class Dialog {
  #element = make("dialog", "");
  #body = make("div", "body");
  #build;

  /**
   * @param {string} title
   * @param {(dialog: Dialog) => Child[]} build is asked again at every drawing
   * @param {() => void} [closed]
   */
  constructor(title, build, closed) {
    this.#build = build;
    const heading = Object.assign(make("h2", "", title), { id: `dialog-${++serial}` });
    this.#element.setAttribute("aria-labelledby", heading.id);
    this.#element.append(heading, this.#body);
    this.#element.onclose = () => this.close();
    this.closed = closed;
    // It may scroll, and hold nothing else that takes the focus.
    this.#body.tabIndex = 0;
    this.draw();
    document.body.append(this.#element);
    open.add(this);
    clearError();
    this.#element.showModal();
    /** @type {HTMLElement | null} */ (this.#body.querySelector("input, select, textarea, button, a"))?.focus({
      preventScroll: true,
    });
  }

  draw() {
    morph(this.#body, present(this.#build(this)));
  }

  wide() {
    this.#element.classList.add("wide");
    return this;
  }

  close() {
    if (!open.delete(this)) return;
    this.#element.close();
    clearError();
    placeMessage();
    this.#element.remove();
    this.closed?.();
  }

  /**
   * Its last row.
   * @param {...Child} actions
   */
  buttons(...actions) {
    const close = keyed(
      "close",
      action("Close", () => this.close()),
    );
    return keyed("buttons", make("div", "row buttons", ...actions, close));
  }

  /**
   * A button that closes it first.
   * @param {string} label
   * @param {() => unknown} work
   */
  leaving(label, work, className = "quiet") {
    return action(label, () => (this.close(), work()), className);
  }
}

export function drawDialogs() {
  for (const dialog of open) dialog.draw();
}

export function closeDialogs() {
  for (const dialog of [...open].reverse()) dialog.close();
}

/**
 * One that is drawn once, so what is typed or played in it stays.
 * @param {string} title
 * @param {(dialog: Dialog) => Child[]} build
 * @param {() => void} [closed]
 */
export function still(title, build, closed) {
  const dialog = new Dialog(title, build, closed);
  dialog.draw = () => {};
  return dialog;
}

/**
 * It stays open, with what was typed, if `submit` is refused or gives false.
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => unknown} submit
 */
export function form(title, fields, verb, submit) {
  const button = make("button", "", verb);
  const dialog = still(title, (dialog) => {
    const made = make(
      "form",
      "",
      ...fields,
      make(
        "div",
        "row buttons",
        button,
        action("Cancel", () => dialog.close()),
      ),
    );
    let isBusy = false;
    made.onsubmit = async (event) => {
      event.preventDefault();
      if (isBusy) return;
      isBusy = true;
      await attempt(async () => (await submit()) === false || dialog.close()).finally(() => (isBusy = false));
    };
    return [made];
  });
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  return dialog;
}

/**
 * The safe answer has the focus.
 * @param {Question} question
 * @returns {Promise<boolean>} whether the teacher gave the drastic one
 */
export function confirm({ title, text: words, safe, drastic }) {
  return new Promise((answer) => {
    /** @param {Dialog} dialog */
    const build = (dialog) => {
      const agree = action(drastic, () => (answer(true), dialog.close()), "danger");
      return [
        ...words.split("\n\n").map((it) => text(it)),
        row(
          action(safe, () => dialog.close()),
          agree,
        ),
      ];
    };
    still(title, build, () => answer(false));
  });
}

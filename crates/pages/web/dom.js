// Building the page's text. Everything goes in as text nodes, so a name is only ever text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = element("button", "quiet", label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => element("p", "", line));

/**
 * Sets an element's text, and hides it when there is nothing to say.
 * @param {string} id
 * @param {string | null} text
 */
export function announce(id, text) {
  const target = byId(id);
  target.hidden = !text;
  // A screen reader would read the same words again.
  if (target.textContent !== (text ?? "")) target.textContent = text;
}

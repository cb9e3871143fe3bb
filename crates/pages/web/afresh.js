// Starting a page again when its student has gone, so that nothing of theirs is left on it.

/** @typedef {{ message: string, is_end: boolean, name?: string }} Farewell */

const ASK_AGAIN_MS = 2000;

/**
 * Empties the page at once, and reloads it as soon as the server answers.
 * @param {Farewell} farewell what the fresh page is to say
 */
export async function startAfresh(farewell) {
  for (const part of document.querySelectorAll("main, section, .sheet")) {
    /** @type {HTMLElement} */ (part).hidden = true;
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.textContent = "";
    for (const box of part.querySelectorAll("textarea")) box.value = "";
  }
  history.replaceState(farewell, "");
  while (!(await serverAnswers())) await new Promise((wake) => setTimeout(wake, ASK_AGAIN_MS));
  location.reload();
}

/**
 * What the page before this one left to be said, once.
 * @returns {Farewell | null}
 */
export function takeFarewell() {
  const farewell = history.state;
  history.replaceState(null, "");
  return farewell;
}

function serverAnswers() {
  return fetch("/notices").then(
    (response) => response.ok,
    () => false,
  );
}

// Redrawing in place, so that focus, scrolling and a click under way all outlast it.

/**
 * Makes `parent` hold what `wanted` does, and keeps each element that has the same tag and `data-key`.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function morph(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = wanted.map((node) => {
    const place = spare.findIndex((old) => old.nodeName === node.nodeName && keyOf(old) === keyOf(node));
    return place < 0 ? node : update(spare.splice(place, 1)[0], node);
  });
  for (const old of spare) old.remove();
  for (const [place, node] of nodes.entries()) {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  }
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof HTMLElement ? node.dataset.key : undefined);

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // Copying from it takes its options away.
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  old.onclick = fresh.onclick;
  old.onchange = fresh.onchange;
  morph(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && old.value !== value) old.value = value;
  if (old instanceof HTMLInputElement) old.checked = checked;
  return old;
}

// What a pilot can use, beside the editor.

/** @import { Reference, ReferenceEntry } from "./messages.js" */
import { byId, element } from "./dom.js";
import { codeBlock, withCode } from "./prose.js";

/**
 * @param {Reference} reference
 * @param {string[]} lacks the helpers that are switched off
 */
export function showReference({ game, language }, lacks) {
  /** @param {ReferenceEntry} entry */
  const lines = ({ name, meaning, example, helper }) => {
    if (helper && lacks.includes(helper)) return [];
    return [element("dt", "", name), element("dd", "", ...withCode(meaning), codeBlock(example))];
  };
  byId("game-names").replaceChildren(...game.flatMap(lines));
  byId("language").replaceChildren(...language.flatMap(lines));
}

// A replay with what the pilot saw, worked out, remembered and printed in each round.

/** @import { Checking, Mind, Playback } from "./messages.js" */
import { element } from "./dom.js";
import { withCode } from "./prose.js";
import { Replay } from "./replay.js";

/**
 * @param {HTMLElement} box
 * @param {Playback} playback
 */
export function showPlayback(box, { frames, minds, round, rings }) {
  const [viewer, thoughts] = [element("div", ""), element("div", "mind")];
  box.replaceChildren(viewer, thoughts);
  /** @param {number} shown */
  const onShow = (shown) => thoughts.replaceChildren(...(minds[shown] ? mind(minds[shown]) : []));
  new Replay(viewer, frames, { round, rings, onShow });
}

/** @param {Mind} mind */
function mind({ saw, variables, memory, printed, command }) {
  /** @param {string} title @param {Node[]} lines */
  const part = (title, lines) => (lines.length > 0 ? [element("p", "part", title), ...lines] : []);
  /** @param {[string, string][]} pairs */
  const named = (pairs) => pairs.map(([name, value]) => element("p", "", element("b", "", name), ` ${value}`));
  return [
    ...named([["its move", command ? `"${command}"` : "none"]]),
    ...part(
      "It printed",
      printed.map((line) => element("p", "", line)),
    ),
    ...part("It saw", named(saw)),
    ...part("It remembered, for the next round", named(memory)),
    ...part("Its variables ended as", named(variables)),
  ];
}

/**
 * Whether an exercise is passed, and why not.
 * @param {Checking} checking
 */
export function verdictOf({ is_passed, tally, reason, case: number, fault }) {
  const which = number && !is_passed && !fault ? `Case ${number}. ` : "";
  return [
    element("p", is_passed ? "tally good" : "tally notable", tally),
    element("p", "", which, ...withCode(reason)),
  ];
}

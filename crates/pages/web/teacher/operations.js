// Carrying out an operation: the server's question first, and then what came of it.

/** @import { Answer, Done } from "./views.js" */
import { ask } from "./api.js";
import { confirm, still } from "./dialogs.js";
import { showSlips } from "./downloads.js";
import { clearMessage, say, sentence } from "./message.js";
import { action, list } from "./parts.js";
import { page, state } from "./state.js";

/**
 * @param {"control" | "change"} list
 * @param {object} op
 * @returns {Promise<Done | boolean>} false if the teacher thought better of it, and true for a marking
 */
async function carryOut(list, op) {
  /** @type {Answer} */
  let answer = await ask(list, { op, is_sure: false });
  if (answer.type === "question") {
    if (!(await confirm(answer))) return false;
    answer = await ask(list, { op, is_sure: true });
  }
  clearMessage();
  if (answer.type !== "done") return true;
  tell(answer, Reflect.get(op, "op") === "undo");
  return answer;
}

/**
 * Does something to the lesson under way.
 * @param {string} op of an `Op` in protocol/src/control
 * @param {object} [fields]
 */
export async function control(op, fields) {
  const done = await carryOut("control", { op, ...fields });
  if (op !== "quit") await page.reload();
  return done;
}

/**
 * Does something to the records.
 * @param {string} op of an `Operation` in crates/teaching
 * @param {object} [fields]
 */
export async function change(op, fields) {
  const done = await carryOut("change", { op, ...fields });
  await page.reload();
  return done;
}

/**
 * @param {Done} done
 * @param {boolean} isAnUndo
 */
function tell({ words, details, change: number, student }, isAnUndo) {
  const { roster } = state;
  const actions = [];
  if (student !== null && roster) actions.push(action("Print their slip", () => showSlips(roster, student)));
  if (details.length > 0) actions.push(moreAbout(details));
  if (number !== null) actions.push(action(isAnUndo ? "Redo" : "Undo", () => change("undo", { change: number })));
  say(words, ...actions);
}

/** @param {string[]} details they may have full names, so they wait to be asked for */
export const moreAbout = (details) =>
  action(`Details (${details.length})`, () =>
    still("Details", (dialog) => [list(details.map(sentence)), dialog.buttons()]),
  );

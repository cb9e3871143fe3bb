// The log of changes, from which any can be undone.

/** @import { Change } from "./views.js" */
import { view } from "./api.js";
import { Dialog } from "./dialogs.js";
import { change } from "./operations.js";
import { action, described, table, text } from "./parts.js";

export async function showChanges() {
  /** @type {Change[]} */
  let changes = await view("changes");
  new Dialog("Your changes, newest first", (dialog) => {
    /** @param {number} number */
    const undo = async (number) => {
      await change("undo", { change: number });
      changes = await view("changes");
      dialog.draw();
    };
    const lines = table(
      ["Number", "When", "What", ""],
      changes.map(({ number, made, words, is_undone, is_final }) => [
        number,
        [
          String(number),
          made,
          words,
          is_undone
            ? "undone"
            : !is_final &&
              described(
                `Undo change ${number}`,
                action("Undo", () => undo(number)),
              ),
        ],
      ]),
    );
    return [changes.length > 0 ? lines : text("Nothing has been changed yet."), dialog.buttons()];
  }).wide();
}

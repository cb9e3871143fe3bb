// Backups, and erasing a class.

/** @import { Section } from "./main.js" */
/** @import { Backup } from "./views.js" */
import { upload, view } from "./api.js";
import { form } from "./dialogs.js";
import { fetchFiles, save } from "./downloads.js";
import { change } from "./operations.js";
import { action, field, filePicker, hint, keyed, mainAction, make, panel, row, select, text } from "./parts.js";
import { lesson, state } from "./state.js";

/** @type {Section} */
export const dataSection = {
  title: "Data",
  async load() {
    /** @type {Backup[]} */
    const automatic = await view("backups");
    return () => [
      make("h1", "", "Data"),
      lesson().is_on &&
        keyed("on", make("p", "warning", "A lesson is on. End it before you restore a backup or erase its class.")),
      panel(
        "Back up",
        text(
          "A backup is one file with every class, result, mark and hand-in. Keep it somewhere other than this computer.",
        ),
        row(mainAction("Download a backup", backUp)),
      ),
      panel(
        "Restore",
        text("A backup takes the place of what is here, which is kept as an automatic backup."),
        row(
          filePicker("Choose a backup file", restore),
          automatic.length > 0 && action("Use an automatic backup", () => chooseAutomatic(automatic)),
        ),
        hint("You can also drop the file here. It can have up to 1,000 MB."),
      ),
      state.classes.length > 0 &&
        panel(
          "End of term",
          text("Erasing a class destroys its students, codes, work, marks and results. Download its gradebook first."),
          row(action("Erase a class", erase)),
        ),
    ];
  },
  dropped: restore,
};

async function backUp() {
  const made = await fetchFiles("backup");
  made.files[0].name = `${new Date().toLocaleDateString("sv")}-${made.files[0].name}`;
  save(made);
}

/** @param {File} file */
async function restore(file) {
  await change("restore", { file: await upload("backup", file) });
}

/** @param {Backup[]} backups */
function chooseAutomatic(backups) {
  const file = select(backups.map(({ name, path }) => [path, name]));
  const fields = [
    field("Backup", file),
    hint("One is made after each lesson and before each import. Feedback is kept wherever the mark is the same."),
  ];
  form("Use an automatic backup", fields, "Restore", () => change("restore", { file: file.value }));
}

function erase() {
  const roster = select(
    state.classes.map(({ name }) => [name, name]),
    state.roster ?? undefined,
  );
  form("Erase a class", [field("Class", roster)], "Go on", () => change("erase_roster", { roster: roster.value }));
}

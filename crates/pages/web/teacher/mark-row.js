// What can be done to one student's mark, or to an entry that is nobody's.

/** @import { MarkRow } from "./views.js" */
import { Refusal, upload } from "./api.js";
import { form, still } from "./dialogs.js";
import { showFeedback } from "./downloads.js";
import { change } from "./operations.js";
import { action, box, field, group, hint, input, make, option, text } from "./parts.js";
import { label, students } from "./state.js";

/**
 * @param {string} roster
 * @param {string} assignment
 * @param {MarkRow} entry
 * @param {MarkRow[]} rows
 */
export function showRow(roster, assignment, entry, rows) {
  const { key, student, name, file, mark, reason, status, note } = entry;
  still(name, (dialog) => [
    text(make("b", "", mark ? `${mark} out of 100` : "No mark"), ` (${status})`),
    file && text("File: ", make("code", "", file)),
    note && text(note),
    reason && text(`Your reason: ${reason}`),
    dialog.buttons(
      action("Read the feedback", () => showFeedback(roster, assignment, key)),
      student !== null && dialog.leaving("Mark again", () => markAgain(roster, assignment, entry)),
      student !== null && dialog.leaving("Set the mark", () => setMark(roster, assignment, entry)),
      file && dialog.leaving("Say whose it is", () => settle(roster, assignment, entry, rows)),
    ),
  ]);
}

/**
 * @param {string} roster
 * @param {string} assignment
 * @param {MarkRow} entry
 */
function markAgain(roster, assignment, { student, name }) {
  const picker = Object.assign(input("", false), { type: "file" });
  const fullAccess = box(false);
  const fields = [
    field("Their new file, or the class's download", picker),
    hint("With no file, their latest pilot from the workshop is marked. Nobody else's mark changes."),
    fullAccessOption(fullAccess),
  ];
  form(`Mark ${name} again`, fields, "Mark", async () => {
    const file = picker.files?.[0];
    const work = file ? await upload("work", file) : null;
    return change("mark", { roster, assignment, student, work, has_full_access: fullAccess.checked });
  });
}

/**
 * @param {string} roster
 * @param {string} assignment
 * @param {MarkRow} entry
 */
function setMark(roster, assignment, entry) {
  const mark = input(entry.mark, false);
  const reason = input(entry.reason ?? "", false);
  const fields = [
    field("Mark, from 0 to 100", mark),
    field("Your reason, which the student is not shown", reason),
    hint("Leave the mark empty to go back to what the bot earned."),
  ];
  form(`Set the mark of ${entry.name}`, fields, "Set it", () =>
    change("set_mark", { roster, assignment, student: entry.student, mark: mark.value, reason: reason.value }),
  );
}

/**
 * @param {string} roster
 * @param {string} assignment
 * @param {MarkRow} entry
 * @param {MarkRow[]} rows
 */
export function settle(roster, assignment, { key, file, note }, rows) {
  /** @param {number} id */
  const fileOf = (id) => rows.find((row) => row.student === id)?.file ?? "";
  const free = students().filter(({ id }) => ["", file].includes(fileOf(id)));
  const boxes = free.map(({ id }) => box(fileOf(id) === file));
  const nobody = box(false);
  const fields = [
    text("File: ", make("code", "", file)),
    note && text(note),
    group(
      "Tick its student, or all of a group",
      make(
        "div",
        "names",
        ...free.map((student, nth) => option(boxes[nth], label(student))),
        option(nobody, "Nobody in this class"),
      ),
    ),
    hint("Students who have another entry are not listed. To give this to one, first say that theirs is nobody's."),
  ];
  form("Whose entry is this?", fields, "Save", () => {
    const chosen = nobody.checked ? [] : free.filter((_, nth) => boxes[nth].checked).map(({ id }) => id);
    if (chosen.length === 0 && !nobody.checked) throw new Refusal("tick a student, or Nobody");
    return change("give_entry", { roster, assignment, row: key, students: chosen });
  }).wide();
}

/** @param {HTMLInputElement} isAllowed */
export const fullAccessOption = (isAllowed) =>
  make(
    "details",
    "",
    make("summary", "", "Python, C++ and Java on Windows or a Mac"),
    hint(
      "Pilots are safe anywhere. Programs can be shut off from your files only on Linux, so elsewhere they get no mark unless you allow this.",
    ),
    option(isAllowed, "Run programs with full access to this computer"),
  );

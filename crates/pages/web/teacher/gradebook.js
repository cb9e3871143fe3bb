// Downloading the gradebook.

import { form } from "./dialogs.js";
import { fetchFiles, save } from "./downloads.js";
import { box, group, hint, option } from "./parts.js";

/** @type {Record<string, string>} */
const ADVICE = {
  canvas: "In Canvas, open Grades and choose Import. The first time, choose “A new assignment” for each column.",
  moodle:
    "In Moodle, import it as a CSV file under Grades. The first time, map each grade to “New grade item”, and after that to the item that was made.",
};

/**
 * @param {string} roster
 * @param {boolean} hasHomework
 * @param {boolean} hasExercises
 */
export function downloadGradebook(roster, hasHomework, hasExercises) {
  const details = box(false);
  // Where decimals have a comma, Excel expects semicolons.
  const semicolons = box((1.5).toLocaleString().includes(","));
  const forSheet = group(
    `It has a column for each lesson and each homework${hasExercises ? ", and one for the exercises passed" : ""}`,
    option(details, "Add each lesson's attendance, races and finishes"),
    option(semicolons, "Use semicolons, if Excel puts everything in one column"),
  );
  const extras = { marks: box(hasHomework), exercises: box(false), league: box(false), lessons: box(false) };
  const forPlatform = group(
    "It has a grade for taking part, and also",
    hasHomework && option(extras.marks, "Each homework's marks"),
    hasExercises && option(extras.exercises, "Exercises passed, as a percentage of them all"),
    option(extras.league, "League points, as a percentage"),
    option(extras.lessons, "League points in each lesson"),
    hint("Import it as it is, without saving it from a spreadsheet."),
  );
  forPlatform.hidden = true;

  /** @type {string | null} */
  let platform = null;
  /** @param {string | null} own @param {string} label */
  const choice = (own, label) => {
    const choose = () => {
      platform = own;
      forSheet.hidden = own !== null;
      forPlatform.hidden = own === null;
    };
    return option(box(own === platform, choose, "platform"), label);
  };
  const formats = group("For", choice(null, "A spreadsheet"), choice("canvas", "Canvas"), choice("moodle", "Moodle"));
  const dialog = form(`The gradebook of ${roster}`, [formats, forSheet, forPlatform], "Download", async () => {
    const files = await fetchFiles("gradebook", {
      roster,
      platform,
      extras: Object.entries(extras).flatMap(([name, it]) => (it.checked ? [name] : [])),
      has_details: details.checked,
      separator: semicolons.checked && !platform ? "semicolon" : "comma",
    });
    dialog.close();
    save(files, ...(platform ? [ADVICE[platform]] : []));
  });
}

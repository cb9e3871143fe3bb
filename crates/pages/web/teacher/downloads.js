// Slips, feedback and other files, which the server makes and the browser shows or saves.

/** @import { FileLink, Files } from "./views.js" */
import { ask } from "./api.js";
import { still } from "./dialogs.js";
import { say, sentence } from "./message.js";
import { link, list, mainAction, make, text } from "./parts.js";

/**
 * @param {string} file of a `Download` in crates/host
 * @param {object} [fields]
 * @returns {Promise<Files>}
 */
export const fetchFiles = (file, fields) => ask("download", { what: { file, ...fields } });

/**
 * @param {FileLink} file
 * @param {string} label
 */
const saveLink = ({ name, url }, label) => Object.assign(link(label, url, "button quiet"), { download: name });

/**
 * One file is saved at once. Several get a link each, since a browser may refuse a second.
 * @param {Files} made
 * @param {string[]} advice what to do with them
 */
export function save({ files, notes }, ...advice) {
  const lines = [...notes.map(sentence), ...advice];
  if (files.length === 1) saveLink(files[0], "").click();
  const saved = `${files[0].name} is in your browser's downloads.`;
  if (files.length === 1 && lines.length < 2) return say([saved, ...lines].join(" "));
  const links = files.map((file) => saveLink(file, `Save ${file.name}`));
  still("Your files", (dialog) => [
    files.length === 1 && text(saved),
    list(lines),
    dialog.buttons(...(files.length > 1 ? links : [])),
  ]);
}

/**
 * @param {string} title
 * @param {FileLink} file
 */
const frame = (title, { url }) => Object.assign(make("iframe", ""), { title, src: url });

/**
 * @param {string} roster
 * @param {number | null} student null for the whole class
 */
export async function showSlips(roster, student) {
  const [file] = (await fetchFiles("slips", { roster, student })).files;
  const slips = frame("Slips", file);
  const print = mainAction("Print", () => slips.contentWindow?.print());
  still(student === null ? `Slips for ${roster}` : "Their slip", (dialog) => [
    slips,
    dialog.buttons(print, saveLink(file, "Save as a file")),
  ]).wide();
}

/**
 * @param {string} roster
 * @param {string} assignment
 * @param {string} row
 */
export async function showFeedback(roster, assignment, row) {
  const [file] = (await fetchFiles("feedback", { roster, assignment, row })).files;
  still("Feedback", (dialog) => [frame("Feedback", file), dialog.buttons(saveLink(file, "Save as a file"))]).wide();
}

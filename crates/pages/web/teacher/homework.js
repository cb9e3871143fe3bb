// Marking homework, and its marks.

/** @import { Child } from "./parts.js" */
/** @import { MarkRow, Marks, Work } from "./views.js" */
import { Refusal, ask, upload, view } from "./api.js";
import { form } from "./dialogs.js";
import { fetchFiles, save } from "./downloads.js";
import { fullAccessOption, settle, showRow } from "./mark-row.js";
import { sentence } from "./message.js";
import { change, moreAbout } from "./operations.js";
import {
  action,
  box,
  counted,
  described,
  field,
  group,
  hint,
  input,
  keyed,
  link,
  mainAction,
  make,
  option,
  panel,
  row,
  select,
  table,
  text,
  whenRevealed,
} from "./parts.js";
import { page, state } from "./state.js";

/** The assignment whose marks are shown. */
let shown = "";

/**
 * @param {string | null} roster
 * @param {Work} work
 * @returns {Promise<() => Child>}
 */
export async function loadHomework(roster, work) {
  if (!roster)
    return () =>
      panel("Homework", text("Marks belong to a class. Pick one above, or ", link("add your class", "#classes"), "."));
  const { assignments } = work;
  const assignment =
    assignments.find((it) => it.toLowerCase() === shown.toLowerCase()) ?? assignments[assignments.length - 1];
  /** @type {Marks | undefined} */
  const marks = assignment ? await view("marks", { roster, assignment }) : undefined;
  return () => {
    const isMarking = state.status.marking?.outcome === null;
    const start = action("Mark homework", () => mark(roster, work), assignment ? "quiet" : "");
    start.disabled = isMarking;
    const picker = select(
      assignments.map((it) => [it, it]),
      assignment,
      (name) => {
        shown = name;
        return page.reload();
      },
    );
    return panel(
      "Homework",
      keyed(
        "start",
        row(
          start,
          hint("Mark the pilots that were handed in, or drop a zip of bots from Canvas, Moodle or Blackboard here."),
        ),
      ),
      progress(roster),
      marks?.warning && keyed("unread", make("p", "warning", `${marks.warning}.`)),
      marks &&
        keyed(
          "assignment",
          make(
            "div",
            "heading",
            make("h3", "", `Marks for ${assignment}`),
            assignments.length > 1 && field("Homework", picker),
          ),
        ),
      ...(marks ? markSheet(roster, assignment, marks.rows) : []),
    );
  };
}

/** @param {File} file */
export async function markDropped(file) {
  const { roster } = state;
  if (!roster) throw new Refusal("marks belong to a class, so pick or add one first");
  mark(roster, await view("work", { roster }), file);
}

/**
 * @param {string} roster
 * @param {Work} work
 * @param {File} [dropped]
 */
function mark(roster, { assignments, hand_ins }, dropped) {
  let number = assignments.length + 1;
  while (assignments.some((it) => it.toLowerCase() === `maze${number}`)) number++;
  const name = input(`maze${number}`);
  const pilots = hand_ins.filter((it) => it.is_pilot).length;
  const fromWorkshop = box(pilots > 0 && !dropped, undefined, "source");
  const fromFile = box(!fromWorkshop.checked, undefined, "source");
  const picker = Object.assign(input("", false), { type: "file", onchange: () => (fromFile.checked = true) });
  const fullAccess = box(false);
  const fields = [
    field("Name of the homework, for the gradebook", name),
    assignments.length > 0 && hint(`To add late work to an earlier one, give its name: ${assignments.join(", ")}.`),
    dropped
      ? text("The file that you dropped will be marked.")
      : group(
          "What to mark",
          option(fromWorkshop, `Each student's latest pilot from the workshop (${pilots})`),
          option(fromFile, "A download from Canvas, Moodle or Blackboard, or any zip of bots"),
          field("The file, of up to 250 MB", picker),
        ),
    fullAccessOption(fullAccess),
  ];
  form("Mark homework", fields, "Mark", async () => {
    const file = dropped ?? (fromFile.checked ? picker.files?.[0] : null);
    if (file === undefined) throw new Refusal("choose the file to mark");
    shown = name.value.trim();
    const work = file && (await upload("work", file));
    return change("mark", { roster, assignment: name.value, work, student: null, has_full_access: fullAccess.checked });
  });
}

/** @param {string} roster */
function progress(roster) {
  const made = make("div", "progress", ...progressParts(roster));
  return keyed("progress", made);
}

/**
 * @param {string} roster
 * @returns {Child[]}
 */
function progressParts(roster) {
  const { marking } = state.status;
  if (!marking || (marking.outcome && marking.roster !== roster)) return [];
  const { assignment, done, total, outcome, has_failed } = marking;
  if (outcome) {
    const words = make(
      "p",
      has_failed ? "warning" : "good",
      has_failed ? `Not marked: ${outcome.words}` : sentence(outcome.words),
    );
    words.setAttribute("role", "status");
    return [keyed("outcome", row(words, outcome.details.length > 0 && moreAbout(outcome.details)))];
  }
  const bar = make("progress", "");
  if (total > 0) Object.assign(bar, { max: total, value: done });
  const words = total > 0 ? `Marking ${assignment}: ${done} of ${total}` : `Reading the work for ${assignment}`;
  return [
    keyed(
      "running",
      row(
        field(words, bar),
        action("Stop", () => ask("stop_marking")),
      ),
    ),
  ];
}

/**
 * @param {string} roster
 * @param {string} assignment
 * @param {MarkRow[]} rows
 */
function markSheet(roster, assignment, rows) {
  const students = rows.filter((it) => it.student !== null);
  const unmatched = rows.filter((it) => it.is_unmatched);
  const marked = students.filter((it) => it.mark !== "").length;
  const doubtful = students.filter((it) => it.needs_a_look).length;
  const summary = `${marked} of ${students.length} have a mark.${doubtful > 0 ? ` ${counted(doubtful, "needs", "need")} your eye.` : ""}`;
  const handBack = async () =>
    save(await fetchFiles("feedback", { roster, assignment, row: null }), "It has a page for each student.");
  const settleNext = () => settle(roster, assignment, unmatched[0], rows);
  /** @param {MarkRow} it */
  const cells = (it) => [
    it.student === null ? `${it.name} (nobody's)` : it.name,
    it.mark,
    it.status,
    make("span", it.needs_a_look ? "notable" : "quiet", it.note),
    described(
      `Open ${it.name}`,
      action("Open", () => showRow(roster, assignment, it, rows)),
    ),
  ];
  const sorted = [...rows].sort((one, other) => Number(other.is_unmatched) - Number(one.is_unmatched));
  return [
    keyed(
      "summary",
      row(
        text(summary),
        action("Download the feedback", handBack),
        link("Get the gradebook", "#results", "button quiet"),
      ),
    ),
    unmatched.length > 0 &&
      keyed(
        "unmatched",
        row(
          make("p", "warning", `${counted(unmatched.length, "entry", "entries")} matched nobody.`),
          mainAction("Settle an entry", settleNext),
          !state.isRevealed && hint("That shows full names."),
        ),
      ),
    ...whenRevealed("the marks", () => [
      table(
        ["Student", "Mark", "Status", "Note", ""],
        sorted.map((it) => [it.key, cells(it)]),
      ),
    ]),
  ];
}

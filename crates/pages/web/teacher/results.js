// A class's lessons, its league, and each student's term.

/** @import { Section } from "./main.js" */
/** @import { League, LessonLine, Results, Term } from "./views.js" */
import { view } from "./api.js";
import { showChanges } from "./changes.js";
import { form, still } from "./dialogs.js";
import { downloadGradebook } from "./gradebook.js";
import { change } from "./operations.js";
import {
  action,
  classHeading,
  field,
  hint,
  input,
  keyed,
  link,
  mainAction,
  make,
  panel,
  row,
  select,
  sheet,
  table,
  text,
  whenRevealed,
} from "./parts.js";
import { label, state, students } from "./state.js";
import { loadLesson } from "./stored-lesson.js";

/** @type {Section} */
export const resultsSection = {
  title: "Results",
  hasSecrets: true,
  async load(inner) {
    const { roster } = state;
    /** @type {Results} */
    const { lessons, league, has_homework, has_exercises } = await view("results", { roster });
    const opened = lessons.find((it) => String(it.id) === inner);
    if (opened) return loadLesson(roster, opened);
    return () => [
      classHeading("Results", true),
      keyed(
        "actions",
        row(
          roster && mainAction("Download the gradebook", () => downloadGradebook(roster, has_homework, has_exercises)),
          action("Undo a change", showChanges),
        ),
      ),
      panel(
        "Lessons",
        lessons.length > 0 ? lessonTable(lessons) : hint("A lesson appears here once a race in it has finished."),
      ),
      roster && panel("A student's term", ...whenRevealed("the students", () => [termPicker(roster)])),
      roster && league && panel("League", ...whenRevealed("the league", () => leagueTable(roster, league))),
    ];
  },
};

/** @param {LessonLine[]} lessons */
function lessonTable(lessons) {
  return table(
    ["Lesson", "Began", "Title", "Came", "Races that count"],
    lessons.map(({ id, name, began, title, came, races, is_void }) => [
      id,
      [link(name, `#results/${id}`), began, title, came, is_void ? "void" : String(races)],
    ]),
    3,
  );
}

/**
 * @param {string} roster
 * @param {League} league
 */
function leagueTable(roster, { rule, best, sheet: lines, most_improved }) {
  const choose = () => {
    const number = Object.assign(input(String(best ?? ""), false), { type: "number", min: "1", max: "1000" });
    const fields = [
      field("How many of each student's best lessons count", number),
      hint("Leave it empty for two in every three."),
    ];
    form("The league", fields, "Save", () => change("count_best", { roster, lessons: number.valueAsNumber || null }));
  };
  return [
    row(text(`Each lesson is worth up to 100 points. The league adds up ${rule}.`), action("Change how many", choose)),
    most_improved && text(`Most improved: ${most_improved}`),
    sheet(lines),
  ];
}

/** @type {string | undefined} */
let picked;

/** @param {string} roster */
function termPicker(roster) {
  const student = () => students().find((it) => String(it.id) === picked) ?? students()[0];
  if (!student()) return hint("This class has no students.");
  const picker = select(
    students().map((it) => [it.id, label(it)]),
    student().id,
    (id) => (picked = id),
  );
  const show = async () => {
    /** @type {Term} */
    const { summary, lessons, homework } = await view("term", { roster, student: student().id });
    const sheets = [lessons, homework].filter((it) => it.rows.length > 0).map(sheet);
    still(label(student()), (dialog) => [text(summary), ...sheets, dialog.buttons()]).wide();
  };
  return make("div", "row ends", field("Student", picker), action("Read their term", show));
}

// Classes, and what can be done to one student for the rest of the term.

/** @import { Section } from "./main.js" */
/** @import { Student } from "./views.js" */
import { showChanges } from "./changes.js";
import { form, still } from "./dialogs.js";
import { showSlips } from "./downloads.js";
import { importList, typeList } from "./importing.js";
import { change } from "./operations.js";
import {
  action,
  classHeading,
  counted,
  described,
  field,
  filePicker,
  hint,
  input,
  keyed,
  link,
  mainAction,
  make,
  panel,
  row,
  select,
  text,
} from "./parts.js";
import { nameOf, state, students } from "./state.js";

/** @type {Section} */
export const classesSection = {
  title: "Classes",
  hasSecrets: true,
  async load() {
    state.roster ??= state.classes[0]?.name ?? null;
    return () => [classHeading("Classes", false), ...(state.roster ? ofClass(state.roster) : []), adding()];
  },
  dropped: (file) => importList(file),
};

function adding() {
  const isFirst = state.classes.length === 0;
  const made = panel(
    isFirst ? "Add your class" : "Add another class",
    text("Drop your class list here: a spreadsheet, or an export from Canvas, Moodle or your register."),
    row(
      filePicker("Choose a file", importList, isFirst ? "" : "quiet"),
      action("Type or paste the names", () => typeList()),
    ),
    hint("It can be .xlsx, .ods, .csv or .txt, of up to 4 MB. You check what was found before anything is saved."),
  );
  made.classList.add("drop");
  return made;
}

/** @param {string} roster */
function ofClass(roster) {
  const removed = state.classes.find((it) => it.name === roster)?.removed ?? [];
  /** @param {Student[]} some @param {(student: Student) => unknown} show */
  const cards = (some, show) => {
    const card = (/** @type {Student} */ student) => {
      const face = make(
        "span",
        "",
        make("bdi", "", student.screen_name),
        state.isRevealed && " ",
        state.isRevealed && make("span", "", nameOf(student)),
      );
      return keyed(
        student.id,
        make(
          "li",
          "",
          described(
            nameOf(student),
            action(face, () => show(student), "quiet student"),
          ),
        ),
      );
    };
    const sorted = [...some].sort((one, other) => one.screen_name.localeCompare(other.screen_name));
    return make("ul", state.isRevealed ? "cards roomy" : "cards", ...sorted.map(card));
  };
  return [
    keyed(
      "actions",
      row(
        mainAction("Print slips", () => showSlips(roster, null)),
        action("Add a student", () => add(roster)),
        filePicker("Update from a newer list", (file) => importList(file, roster)),
        action("Undo a change", showChanges),
      ),
    ),
    keyed(
      "next",
      hint(
        "A slip has the code that a student joins with. Hand them out, and then ",
        Object.assign(link("start a lesson", "#lesson"), { onclick: () => void (state.picked = roster) }),
        ".",
      ),
    ),
    keyed(
      "students",
      make(
        "section",
        "students",
        make("h2", "", counted(students().length, "student")),
        cards(students(), (it) => showStudent(roster, it)),
      ),
    ),
    removed.length > 0 &&
      keyed(
        "removed",
        make(
          "section",
          "students",
          make("h2", "", "Removed"),
          cards(removed, (it) => showRemoved(roster, it)),
        ),
      ),
  ];
}

/** @param {string} roster */
function add(roster) {
  const [name, id] = [input(), input("", false)];
  const fields = [field("Full name", name), field("The school's id for them, if there is one", id)];
  form(`Add a student to ${roster}`, fields, "Add", () => change("add", { roster, name: name.value, id: id.value }));
}

/**
 * @param {string} roster
 * @param {Student} who
 */
function showStudent(roster, who) {
  const name = who.screen_name;
  /** @param {string} op @param {object} [fields] */
  const alter = (op, fields) => change(op, { roster, student: who.id, ...fields });
  const others = state.classes.filter((it) => it.name !== roster);

  const rename = () => {
    const to = input(name);
    form(`Rename ${name}`, [field("Name on screen, in every lesson", to)], "Rename", () =>
      alter("rename", { to: to.value }),
    );
  };
  const move = () => {
    const to = select(others.map((it) => [it.name, it.name]));
    const fields = [field("To the class", to), hint("Their code, results and work go with them.")];
    form(`Move ${name}`, fields, "Move", () => alter("move", { to: to.value }));
  };
  const merge = () => {
    const into = select(students().flatMap((it) => (it.id === who.id ? [] : [[it.id, nameOf(it)]])));
    const fields = [
      field("Is the same student as", into),
      hint("That one keeps their name and code, and gets the results of both."),
    ];
    form(`Merge ${name}`, fields, "Merge", () => alter("merge", { into: Number(into.value) }));
  };
  still(nameOf(who), (dialog) => [
    row(
      dialog.leaving("Show their code", () => showSlips(roster, who.id)),
      dialog.leaving("Replace their code", () => alter("replace_code")),
      dialog.leaving("Rename", rename),
      others.length > 0 && dialog.leaving("Move to another class", move),
      students().length > 1 && dialog.leaving("Merge with a duplicate", merge),
      dialog.leaving("Remove from the class", () => alter("remove")),
    ),
    hint("Each of these can be undone."),
    dialog.buttons(),
  ]);
}

/**
 * @param {string} roster
 * @param {Student} who
 */
function showRemoved(roster, who) {
  still(nameOf(who), (dialog) => [
    text("Their code does not work, and their results and work are kept."),
    dialog.buttons(
      dialog.leaving("Bring them back", () => change("bring_back", { roster, student: who.id })),
      dialog.leaving("Erase them for good", () => change("erase_student", { roster, student: who.id })),
    ),
  ]);
}

// A class list: what was found in it, the teacher's corrections, and then the import.

/** @import { Preview } from "./views.js" */
import { Refusal, upload, view } from "./api.js";
import { Dialog, form } from "./dialogs.js";
import { sentence } from "./message.js";
import { change } from "./operations.js";
import {
  action,
  box,
  counted,
  field,
  group,
  hint,
  input,
  keyed,
  list,
  mainAction,
  make,
  option,
  row,
  select,
  text,
} from "./parts.js";
import { label, page, state } from "./state.js";

/** @param {string} [into] the class, if it is not a new one */
export function typeList(into) {
  const names = Object.assign(make("textarea", ""), { rows: 10, required: true });
  const dialog = form("Type or paste the names", [field("One student on each line", names)], "Go on", async () => {
    await importList(new File([names.value], "My class.txt"), into);
    dialog.close();
  });
}

/**
 * @param {File} file
 * @param {string} [into] the class, if it is not a new one
 */
export async function importList(file, into) {
  const list = new ListImport(await upload("class_list", file), into ?? file.name.replace(/\.\w+$/, "").slice(0, 60));
  await list.look();
  list.dialog = new Dialog("Check the class list", (dialog) => list.draw(dialog)).wide();
}

class ListImport {
  /** @type {Dialog | undefined} */
  dialog;
  /** @type {Preview} */
  #preview = { error: null, headings: [], columns: [], students: [], notes: [], doubts: [] };
  #file;
  #roster;
  #firstName;
  #columns = { name: "", family: "", id: "" };
  #isFamilyFirst = false;
  /** @type {Set<number>} */
  #leftOut = new Set();
  /** @type {boolean[]} */
  #areSame = [];
  #isRevealed = state.isRevealed;

  /**
   * @param {string} file
   * @param {string} roster
   */
  constructor(file, roster) {
    this.#file = file;
    this.#roster = roster;
    this.#firstName = roster;
  }

  #fields() {
    const { name, family, id } = this.#columns;
    return {
      roster: this.#roster,
      file: this.#file,
      name_columns: name ? [name, family].filter(Boolean) : [],
      id_column: id || null,
      is_family_first: this.#isFamilyFirst,
      left_out: [...this.#leftOut],
      answers: this.#preview.doubts.map((doubt, nth) => ({ ...doubt, is_same: this.#areSame[nth] })),
    };
  }

  /** Reads the file again, with the corrections so far. */
  async look() {
    const asked = JSON.stringify(this.#fields());
    /** @type {Preview} */
    const preview = await view("preview", this.#fields());
    if (asked !== JSON.stringify(this.#fields())) return;
    const isSame = JSON.stringify(preview.doubts) === JSON.stringify(this.#preview.doubts);
    if (!isSame) this.#areSame = preview.doubts.map((doubt) => doubt.is_same);
    this.#preview = preview;
    this.dialog?.draw();
  }

  /** @param {Dialog} dialog */
  draw(dialog) {
    const { error, students, doubts } = this.#preview;
    const isUnseen = doubts.length > 0 && !this.#isRevealed;
    const count = counted(students.length - this.#leftOut.size, "student");
    const confirm = isUnseen
      ? mainAction(`Check ${counted(doubts.length, "doubtful name")}`, () => this.#reveal(true))
      : mainAction(this.#known() ? `Update ${this.#known()?.name}` : `Add ${count}`, () => this.#confirm());
    return [
      this.#naming(),
      this.#columnChoices(),
      error && keyed("error", make("p", "warning", `This file cannot be used as it is: ${error}.`)),
      students.length > 0 &&
        !students.some((it) => /\p{L}/u.test(it.name)) &&
        keyed("numbers", make("p", "warning", "These names are all numbers. Is that the right column?")),
      ...(this.#isRevealed ? this.#doubts() : []),
      !error && this.#students(),
      dialog.buttons(!error && confirm),
    ];
  }

  #known() {
    return state.classes.find(({ name }) => name.toLowerCase() === this.#roster.trim().toLowerCase());
  }

  #naming() {
    const name = input(this.#firstName);
    name.setAttribute("list", "class-names");
    name.oninput = () => {
      this.#roster = name.value;
      this.dialog?.draw();
    };
    name.onchange = () => this.look();
    const names = Object.assign(make("datalist", "", ...state.classes.map((it) => new Option(it.name))), {
      id: "class-names",
    });
    const words = this.#known()
      ? "You have this class already. New students are added, nobody is removed, and codes stay."
      : `This makes a new class.${state.classes.length > 0 ? " To update one, give its name." : ""}`;
    return keyed("naming", make("div", "row ends", field("Name of the class", name), names, hint(words)));
  }

  #columnChoices() {
    const { headings, columns } = this.#preview;
    /** @param {"name" | "family" | "id"} which @param {string} label @param {string} unchosen */
    const choice = (which, label, unchosen) => {
      /** @type {[string, string][]} */
      const choices = headings.map((heading) => [heading, heading]);
      const picker = select([["", unchosen], ...choices], this.#columns[which], (heading) => {
        this.#columns[which] = heading;
        this.#leftOut.clear();
        return this.look();
      });
      return keyed(which, field(label, picker));
    };
    const familyFirst = box(this.#isFamilyFirst, (isOn) => {
      this.#isFamilyFirst = isOn;
      return this.look();
    });
    const found = columns.map(([what, heading]) => `${what} from “${heading}”`).join(", ");
    return keyed(
      "columns",
      group(
        "Columns",
        !this.#preview.error && text(found ? `Found: ${found}.` : "Each line was taken as a name."),
        make(
          "div",
          "row ends",
          headings.length > 1 && choice("name", "Name column", "As found"),
          this.#columns.name && choice("family", "Last names, if they are apart", "In the same column"),
          headings.length > 1 && choice("id", "Id column", "As found"),
          option(familyFirst, "The family name is first"),
        ),
      ),
    );
  }

  #doubts() {
    return this.#preview.doubts.map(({ known, listed }, nth) => {
      /** @param {boolean} isSame @param {string} label */
      const answer = (isSame, label) =>
        option(
          box(this.#areSame[nth] === isSame, () => (this.#areSame[nth] = isSame), `doubt-${nth}`),
          label,
        );
      const answers = row(
        answer(true, "Yes, and they keep their code and results"),
        answer(false, "No, this is a new student"),
      );
      return keyed(`doubt-${nth}`, group(`Is ${listed} in the file the same student as ${known}?`, answers));
    });
  }

  #students() {
    const { students, notes } = this.#preview;
    const lines = students.map((student) => {
      const keep = box(!this.#leftOut.has(student.id), (isKept) => {
        if (isKept) this.#leftOut.delete(student.id);
        else this.#leftOut.add(student.id);
        return this.look();
      });
      return option(keep, this.#isRevealed ? label(student) : student.screen_name);
    });
    const shows =
      notes.length > 0 ? `Show full names, ids and ${counted(notes.length, "note")}` : "Show full names and ids";
    const toggle = action(this.#isRevealed ? "Hide full names" : shows, () => this.#reveal(!this.#isRevealed));
    return keyed(
      "students",
      group(
        `Found ${counted(students.length, "student")}`,
        row(toggle, hint("Untick anyone who is not a student.")),
        this.#isRevealed && notes.length > 0 && list(notes.map(sentence)),
        make("div", "names", ...lines),
      ),
    );
  }

  /** @param {boolean} isRevealed */
  #reveal(isRevealed) {
    this.#isRevealed = isRevealed;
    this.dialog?.draw();
  }

  async #confirm() {
    const doubts = JSON.stringify(this.#preview.doubts);
    // The class may have been named a moment ago.
    await this.look();
    if (JSON.stringify(this.#preview.doubts) !== doubts) throw new Refusal("check the doubtful names first");
    await change("import", this.#fields());
    // The reload after the change may have been overtaken, and have left the old classes.
    state.classes = (await view("classes")).classes;
    state.roster = this.#known()?.name ?? null;
    this.dialog?.close();
    location.hash = "classes";
    await page.reload();
  }
}

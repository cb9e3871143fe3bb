// What the whole page knows, and how its parts ask for it to be drawn again.

/** @import { Class, Lesson, Status, Student } from "./views.js" */

export const state = {
  /** @type {Status} */
  status: { question: null, lesson: null, marking: null },
  /** @type {Class[]} */
  classes: [],
  hasLessons: false,
  /** @type {string | null} The class that is being looked at. With null, it is lessons that had none. */
  roster: null,
  /** @type {string | null | undefined} The class for the next lesson, until Start is pressed. */
  picked: undefined,
  /** Whether full names and marks are shown. Going to another section hides them again. */
  isRevealed: false,
};

/** main.js fills these in. */
export const page = {
  /** From what is known. */
  draw() {},
  /** Asks the server for everything again. */
  async reload() {},
};

/** Sections are drawn only while there is one. */
export const lesson = () => /** @type {Lesson} */ (state.status.lesson);

/** @returns {Student[]} */
export const students = () => state.classes.find((it) => it.name === state.roster)?.students ?? [];

/** @param {Student} student */
export const label = ({ name, school_id }) => (school_id ? `${name} (${school_id})` : name);

/** @param {Student} student */
export const nameOf = (student) => (state.isRevealed ? label(student) : student.screen_name);

/** @param {boolean} isRevealed */
export function reveal(isRevealed) {
  state.isRevealed = isRevealed;
  page.draw();
}

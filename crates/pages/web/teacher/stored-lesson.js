// One lesson's results, and putting them right.

/** @import { Absence, LessonLine, Race, Seat, StoredLesson } from "./views.js" */
import { view } from "./api.js";
import { form, still } from "./dialogs.js";
import { change } from "./operations.js";
import {
  action,
  described,
  field,
  hint,
  input,
  keyed,
  link,
  list,
  make,
  panel,
  row,
  select,
  sheet,
  table,
  text,
  whenRevealed,
} from "./parts.js";
import { nameOf, page, state } from "./state.js";

/**
 * @param {string | null} roster
 * @param {LessonLine} line
 */
export async function loadLesson(roster, { id: lesson, name, began, title, came, is_void }) {
  /** @type {StoredLesson} */
  const { standings, races, tournaments, absent } = await view("stored_lesson", { lesson });
  const retitle = () => {
    const words = input(title, false);
    form("Give the lesson a title", [field("Title", words)], "Save", () =>
      change("title", { lesson, title: words.value }),
    );
  };
  return () => [
    keyed(
      "heading",
      make(
        "div",
        "heading",
        make("h1", "", [roster, name, title].filter(Boolean).join(" · ")),
        link("All lessons", "#results"),
      ),
    ),
    text(
      `It began on ${began}.`,
      came && ` ${came} came.`,
      is_void && make("b", "notable", " It is void, so it is in no total."),
    ),
    keyed(
      "actions",
      row(
        action(is_void ? "Count the lesson again" : "Void the lesson", () =>
          change(is_void ? "count" : "void", { lesson, race: null }),
        ),
        action("Give it a title", retitle),
        state.classes.length > 0 &&
          action(roster ? "It was another class's" : "Give it to a class", () => chooseClass(lesson)),
        is_void && action("Erase it for good", () => change("erase_lesson", { lesson })),
      ),
    ),
    races.length > 0 &&
      panel(
        "Races",
        table(
          ["Race", "What", ""],
          races.map((race) => [race.number, raceCells(lesson, race)]),
        ),
      ),
    absent.length > 0 &&
      panel(
        "Absent",
        hint("An excused absence is worth that student's average lesson."),
        row(...absent.map((it) => absence(lesson, it))),
      ),
    standings.rows.length > 0 && panel("Standings", ...whenRevealed("the standings", () => [sheet(standings)])),
    ...tournaments.map(({ podium, qualifying }, nth) =>
      panel(
        nth > 0 ? `Tournament ${nth + 1}` : "Tournament",
        list(podium),
        ...(qualifying ? whenRevealed("its table", () => [sheet(qualifying)]) : []),
      ),
    ),
  ];
}

/**
 * @param {number} lesson
 * @param {Race} race
 */
function raceCells(lesson, { number: race, words, why_uncounted, can_count, sheet: places }) {
  /** @param {string} verb @param {() => unknown} work */
  const item = (verb, work) =>
    keyed(verb === "Show" ? verb : "rule", described(`${verb} race ${race}`, action(verb, work)));
  return [
    String(race),
    make("span", "", words, why_uncounted && make("span", "notable", ` ${why_uncounted}`)),
    row(
      item("Show", () => still(`Race ${race}`, (dialog) => [sheet(places), dialog.buttons()]).wide()),
      !why_uncounted && item("Void", () => change("void", { lesson, race })),
      can_count && item("Count", () => change("count", { lesson, race })),
    ),
  ];
}

/**
 * @param {number} lesson
 * @param {Absence} absence
 */
function absence(lesson, { student, is_excused }) {
  if (is_excused) return keyed(student.id, text(`${nameOf(student)} is excused.`));
  return keyed(
    student.id,
    action(`Excuse ${nameOf(student)}`, () => change("excuse", { lesson, student: student.id })),
  );
}

/** @param {number} lesson */
function chooseClass(lesson) {
  const roster = select(state.classes.map(({ name }) => [name, name]));
  const dialog = form("Whose lesson was it?", [field("Class", roster)], "Go on", async () => {
    /** @type {Seat[]} */
    const seats = await view("seats", { lesson, roster: roster.value });
    dialog.close();
    assign(lesson, roster.value, seats);
  });
}

/**
 * @param {number} lesson
 * @param {string} roster
 * @param {Seat[]} seats
 */
function assign(lesson, roster, seats) {
  /** @type {[number, string][]} */
  const students = state.classes.find((it) => it.name === roster)?.students.map((it) => [it.id, nameOf(it)]) ?? [];
  const pickers = seats.map(({ student }) => select([["", "A guest"], ...students], student ?? ""));
  const fields = [
    text("Check who each player was."),
    make("div", "options", ...seats.map(({ name }, nth) => field(name, pickers[nth]))),
  ];
  form(`Give the lesson to ${roster}`, fields, "Give it", async () => {
    const matches = seats.map(({ number }, nth) => [`#${number}`, Number(pickers[nth].value) || null]);
    await change("assign", { lesson, roster, matches });
    state.roster = roster;
    await page.reload();
  }).wide();
}

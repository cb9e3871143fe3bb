// Students against exercises: who has passed what, who is stuck, and their latest attempts.

/** @import { Child } from "./parts.js" */
/** @import { Effort, ExerciseText, Heading, LatestAttempt, Progress, ProgressLine } from "./views.js" */
import { showPlayback, verdictOf } from "../playback.js";
import { codeBlock, prose, withCode } from "../prose.js";
import { view } from "./api.js";
import { still } from "./dialogs.js";
import {
  action,
  classHeading,
  counted,
  described,
  hint,
  keyed,
  link,
  list,
  make,
  panel,
  text,
  whenRevealed,
} from "./parts.js";
import { lesson } from "./state.js";

/**
 * @param {string | null} roster
 * @returns {Promise<() => Child[]>}
 */
export async function loadProgress(roster) {
  /** @type {Progress} */
  const progress = await view("progress", { roster });
  const { exercises, lines, folder, faults } = progress;
  /** @param {Heading} heading @param {number} nth */
  const name = (heading, nth) => action(`${numberOf(exercises, nth)} ${heading.title}`, () => showText(heading));
  return () => [
    classHeading("Exercises", true),
    keyed("back", text(link("Back to Work", "#work"))),
    ...faults.map((fault) => keyed(fault, make("p", "warning", `An exercise of yours was left out. ${fault}`))),
    panel(
      "Who has passed what",
      ...(lines.length > 0
        ? whenRevealed("the students", () => [...stuck(progress), grid(progress)])
        : [hint("Nobody has run an exercise yet.")]),
    ),
    panel(
      "Read an exercise",
      make("div", "row", ...exercises.map(name)),
      hint(`To add your own, put a folder for each in ${folder}. The manual's page on exercises has the format.`),
    ),
  ];
}

/**
 * As 3.2, for the second of lesson 3.
 * @param {Heading[]} exercises
 * @param {number} nth
 */
const numberOf = (exercises, nth) => {
  const { lesson } = exercises[nth];
  return `${lesson}.${1 + nth - exercises.findIndex((it) => it.lesson === lesson)}`;
};

/** @param {Progress} progress */
function stuck({ exercises, lines }) {
  const all = lines.flatMap((line) =>
    line.efforts.flatMap((effort, nth) => {
      if (!effort?.minutes_stuck) return [];
      const words = `${line.name}: ${exercises[nth].title}, ${effort.minutes_stuck} minutes`;
      return [
        keyed(
          line.name,
          action(words, () => showAttempt(line, exercises[nth], effort), "quiet mood-notable"),
        ),
      ];
    }),
  );
  const none = hint("Nobody has been failing one exercise for ten minutes.");
  return all.length > 0
    ? [make("h3", "", "Stuck for ten minutes or more"), keyed("stuck", make("div", "row", ...all))]
    : [none];
}

/** @param {Progress} progress */
function grid({ exercises, lines }) {
  /** @param {ProgressLine} line @param {Effort | null} effort @param {number} nth */
  const cell = (line, effort, nth) => {
    if (!effort) return make("td", "");
    const [sign, state] = effort.has_passed
      ? ["✓", "passed"]
      : [String(effort.runs), effort.minutes_stuck ? "stuck" : "failing"];
    const open = action(sign, () => showAttempt(line, exercises[nth], effort), `quiet ${state}`);
    return make(
      "td",
      "",
      described(`${line.name}, ${exercises[nth].title}: ${state}, ${counted(effort.runs, "run")}`, open),
    );
  };
  /** @param {ProgressLine} line @param {number} place */
  const row = (line, place) =>
    keyed(
      place,
      make(
        "tr",
        "",
        make("th", "", make("bdi", "", line.name)),
        make("td", "", String(line.passed)),
        ...line.efforts.map((effort, nth) => cell(line, effort, nth)),
      ),
    );
  const numbers = exercises.map(({ title }, nth) => Object.assign(make("th", "", numberOf(exercises, nth)), { title }));
  const head = make("thead", "", make("tr", "", make("th", "", "Student"), make("th", "", "Passed"), ...numbers));
  const key = hint(
    "A number is how often they have run an exercise without passing it. Press a cell to see their latest attempt.",
  );
  return keyed("grid", make("div", "progress", key, make("table", "", head, make("tbody", "", ...lines.map(row)))));
}

/**
 * @param {ProgressLine} line
 * @param {Heading} heading
 * @param {Effort} effort
 */
async function showAttempt({ name }, { title }, { key }) {
  /** @type {LatestAttempt} */
  const { source, checking } = await view("attempt", key);
  const warnings = checking.warnings.map(({ line, message }) =>
    make("p", "notable", `Line ${line}: `, ...withCode(message)),
  );
  const code = make(
    "ol",
    "numbered",
    ...source
      .trimEnd()
      .split("\n")
      .map((line) => make("li", "", codeBlock(line))),
  );
  const viewer = make("div", "");
  still(`${name}: ${title}`, (dialog) => [
    ...verdictOf(checking),
    ...warnings,
    make("div", "attempt", code, viewer),
    dialog.buttons(),
  ]).wide();
  if (checking.playback) showPlayback(viewer, checking.playback);
}

/** @param {Heading} heading */
async function showText({ name, title }) {
  /** @type {ExerciseText} */
  const { task, checking } = await view("exercise", { name });
  const hints = task.hints.map((blocks) => make("div", "", ...prose(blocks)));
  const viewer = make("div", "");
  still(title, (dialog) => [
    ...prose(task.text),
    text(`Goal: ${task.goal}`),
    make("h3", "", "Students start with"),
    make("div", "attempt", make("div", "", codeBlock(task.start), ...verdictOf(checking)), viewer),
    hints.length > 0 && make("details", "", make("summary", "", "Hints"), list(hints)),
    hint(`Its address is ${lesson().url}/workshop#exercises/${name}`),
    dialog.buttons(),
  ]).wide();
  if (checking.playback) showPlayback(viewer, checking.playback);
}

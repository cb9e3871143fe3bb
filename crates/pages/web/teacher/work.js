// The workshop, and the boards and pilots that students have handed in.

/** @import { Section } from "./main.js" */
/** @import { Exhibit, HandIn, Work } from "./views.js" */
import { Replay } from "../replay.js";
import { view } from "./api.js";
import { still } from "./dialogs.js";
import { loadProgress } from "./exercises.js";
import { loadHomework, markDropped } from "./homework.js";
import { control } from "./operations.js";
import { action, classHeading, described, hint, keyed, link, mainAction, make, panel, row, text } from "./parts.js";
import { picture } from "./picture.js";
import { lesson, state } from "./state.js";
import { beginTournament } from "./tournament.js";

/** @type {Section} */
export const workSection = {
  title: "Work",
  hasSecrets: true,
  async load(inner) {
    const { roster } = state;
    if (inner === "exercises") return loadProgress(roster);
    /** @type {Work} */
    const work = await view("work", { roster });
    const homework = await loadHomework(roster, work);
    return () => [classHeading("Work", true), workshop(roster, work), homework()];
  },
  dropped: markDropped,
};

/** @param {string | null} roster */
const isTheirLesson = (roster) => lesson().is_begun && lesson().roster === roster;

/**
 * @param {string | null} roster
 * @param {Work} work
 */
function workshop(roster, { hand_ins, pilots }) {
  const isOpen = lesson().workshop && lesson().roster === roster;
  const toggle = async () => {
    if (isOpen || isTheirLesson(roster) || (await control("begin", { roster })))
      await control("workshop", { on: !isOpen });
  };
  const opening = isTheirLesson(roster) ? "Open the workshop" : "Start a lesson, and open the workshop";
  const words = isOpen
    ? text("It is open. Students go to ", make("b", "address", `${lesson().url}/workshop`))
    : text("In the workshop, students draw boards, do exercises, and write pilots, which are bots that play for them.");
  /** @param {HandIn} work */
  const card = (work) => {
    const what = `${work.is_pilot ? "pilot" : "board"}, version ${work.version}`;
    const face = make("span", "", make("bdi", "", work.name), " ", make("span", "", what));
    return keyed(
      `${work.name} ${work.is_pilot}`,
      make(
        "li",
        "",
        action(face, () => (work.is_pilot ? showPilot(work) : showBoard(work)), "quiet student"),
      ),
    );
  };
  const raceAll =
    pilots &&
    isTheirLesson(roster) &&
    keyed(
      "race",
      action("Race every pilot in a tournament", () => beginTournament(pilots)),
    );
  return panel(
    "Workshop",
    words,
    row(
      action(isOpen ? "Close the workshop" : opening, toggle),
      link("Exercises: who has passed what", "#work/exercises", "button quiet"),
      raceAll,
    ),
    hand_ins.length === 0 ? hint("Nothing has been handed in yet.") : make("h3", "", "Handed in, newest first"),
    hand_ins.length > 0 && make("ul", "cards short", ...hand_ins.map(card)),
  );
}

/** @param {HandIn} work */
async function showBoard({ name, path }) {
  /** @type {Extract<Exhibit, { type: "board" }>} */
  const board = await view("board", { path });
  const drawing = described(`The board of ${name}`, picture(board.picture, 840, 400));
  drawing.setAttribute("role", "img");
  const race = async () => {
    await control("try", { board: path });
    location.hash = "lesson";
  };
  still(`${name}'s board`, (dialog) => [drawing, dialog.buttons(mainAction("Race it with the class", race))]).wide();
}

/** @param {HandIn} work */
async function showPilot({ name, path }) {
  /** @type {Extract<Exhibit, { type: "pilot" }>} */
  const { source } = await view("pilot", { path });
  const race = async () => {
    /** @type {Extract<Exhibit, { type: "race" }>} */
    const { words, frames } = await view("pilot_race", { path });
    const viewer = make("div", "");
    still(`${name}'s pilot in a race`, (dialog) => [text(words), viewer, dialog.buttons()]).wide();
    new Replay(viewer, frames);
    viewer.querySelector("button")?.click();
  };
  still(`${name}'s pilot`, (dialog) => [
    make("pre", "", source),
    dialog.buttons(mainAction("Watch it race", race)),
  ]).wide();
}

// The lesson: choosing the class, and then running it.

/** @import { Section } from "./main.js" */
import { cards } from "./cards.js";
import { chooseWhatToPlay } from "./catalogue.js";
import { importList } from "./importing.js";
import { freeze, hold, more, otherWaysIn } from "./lesson-menu.js";
import { control } from "./operations.js";
import { action, box, counted, group, hint, keyed, link, mainAction, make, option, row, text } from "./parts.js";
import { lesson, page, state } from "./state.js";
import { showTournament } from "./tournament.js";

/** @type {Section} */
export const lessonSection = {
  title: "Lesson",
  load: async () => () => (lesson().is_begun ? running() : state.classes.length > 0 ? choosing() : welcome()),
  dropped: (file) => importList(file),
};

function notices() {
  const made = make("div", "notices", ...lesson().notices.map((line) => make("p", "warning", line)));
  made.setAttribute("role", "status");
  return keyed("notices", made);
}

/**
 * @param {string} title
 * @param {string} line
 * @param {() => unknown} work
 */
const bigChoice = (title, line, work) => action(make("span", "", make("b", "", title), line), work, "quiet big");

function welcome() {
  return [
    make("h1", "", "Welcome"),
    keyed(
      "welcome",
      make(
        "div",
        "welcome",
        bigChoice("Just play", "Students join by typing a name. There is nothing to set up.", () => control("begin")),
        bigChoice("Add my class", "Each student gets a code, and you get a register, a league and a gradebook.", () => {
          location.hash = "classes";
        }),
      ),
    ),
    notices(),
    alreadyIn(),
    keyed("restore", hint("Moving from another computer? ", link("Restore a backup", "#data"), ".")),
  ];
}

function alreadyIn() {
  const count = lesson().students.filter((it) => it.presence === "seated").length;
  return count > 0 && keyed("already", text(`${counted(count, "student is", "students are")} in already.`));
}

function choosing() {
  const { rosters } = lesson();
  const roster = state.picked === null || rosters.includes(state.picked ?? "") ? state.picked : rosters[0];
  /** @param {string | null} name @param {string} label */
  const choice = (name, label) => {
    const pick = () => {
      state.picked = name;
      page.draw();
    };
    return keyed(name ?? "", option(box(name === roster, pick, "class"), label));
  };
  const start = async () => {
    if (await control("begin", { roster })) state.picked = undefined;
  };
  return [
    make("h1", "", "Start a lesson"),
    notices(),
    group(
      "Which class is this?",
      ...state.classes.map(({ name, students }) => choice(name, `${name}, ${counted(students.length, "student")}`)),
      choice(null, "No class list: students type a name"),
    ),
    keyed("start", row(mainAction("Start", start))),
    alreadyIn(),
  ];
}

function running() {
  const { roster, playing, doing, tournament, is_racing, races, hold: isHeld, frozen } = lesson();
  const isGathering = races === 0 && !is_racing;
  const start = action(isGathering ? "Start the race" : "Start the next race", () => control("start"), "");
  start.disabled = is_racing || (!lesson().students.some((it) => it.presence === "seated") && !tournament);
  const third =
    isGathering && isHeld ? keyed("choose", action("Choose what to play", chooseWhatToPlay)) : keyed("hold", hold());
  return [
    keyed(
      "heading",
      make(
        "div",
        "heading",
        make("h1", "", roster ? `Lesson with ${roster}` : "Lesson"),
        action("End the lesson", () => control("reset")),
      ),
    ),
    waysIn(),
    keyed("actions", row(start, freeze(), third, keyed("more", action("More", more)))),
    keyed(
      "doing",
      row(
        text(make("b", frozen ? "notable" : "", doing), ` Playing: ${playing}. `, switches()),
        tournament && action(tournament.is_over ? "The tournament's podium" : "The tournament's heats", showTournament),
      ),
    ),
    notices(),
    cards(),
  ];
}

function switches() {
  const { locked, aliases, workshop, for_bots } = lesson();
  const words = [
    locked && "Locked.",
    aliases && "Generated names.",
    workshop && "The workshop is open.",
    for_bots && "Bots earn points.",
  ];
  return make("span", "notable", words.filter(Boolean).join(" "));
}

function waysIn() {
  const { url, roster, code, projector } = lesson();
  const then = roster
    ? "and type the code on their slip."
    : code
      ? "and type a name and the join code."
      : "and type a name.";
  const onProjector =
    projector && Object.assign(link("Open the projector", projector, "button quiet"), { target: "_blank" });
  return keyed(
    "ways",
    make(
      "div",
      "panel ways",
      text("Students open ", make("b", "address", url ?? ""), " ", then),
      row(onProjector, action(code && !roster ? "Join code and other ways in" : "Other ways in", otherWaysIn)),
    ),
  );
}

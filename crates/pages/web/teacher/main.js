// The teacher's page: its sections, and keeping them up to date.

/** @import { Child } from "./parts.js" */
/** @import { Classes, Question, Status } from "./views.js" */
import { byId } from "../dom.js";
import { Lost, Refusal, ask, takeKey, view } from "./api.js";
import { classesSection } from "./classes.js";
import { dataSection } from "./data.js";
import { closeDialogs, drawDialogs } from "./dialogs.js";
import { lessonSection } from "./lesson.js";
import { attempt, clearError, clearMessage, sentence } from "./message.js";
import { morph } from "./morph.js";
import { control } from "./operations.js";
import { action, keyed, link, mainAction, make, present, row, text } from "./parts.js";
import { resultsSection } from "./results.js";
import { page, reveal, state } from "./state.js";
import { workSection } from "./work.js";

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {(inner: string) => Promise<() => Child[]>} load gives what draws it; `inner` is the rest of the address
 * @property {boolean} [hasSecrets] whether it has full names or marks
 * @property {(file: File) => unknown} [dropped]
 */

const POLL_MS = 500;
const PROGRESS_MS = 3000;

/** @type {Record<string, Section>} */
const SECTIONS = {
  lesson: lessonSection,
  classes: classesSection,
  work: workSection,
  results: resultsSection,
  data: dataSection,
};

/** @type {() => Child[]} */
let build = () => [];
/** Which section `build` draws. */
let loadedRoute = "";
/** Why nothing can be shown. */
let trouble = "";
/** Only the latest reload counts, however their answers overtake each other. */
let reloads = 0;
let seenNews = "";

function route() {
  const [name, inner = ""] = location.hash.slice(1).split("/");
  return Object.keys(SECTIONS).includes(name) ? { name, inner } : { name: "lesson", inner: "" };
}

function header() {
  const { name } = route();
  const { lesson } = state.status;
  const brand = make("b", "", "Escape!");
  const isNew = state.classes.length === 0 && !state.hasLessons && !lesson?.is_begun && name === "lesson";
  if (trouble || !lesson) return [brand];
  const links = Object.entries(SECTIONS).map(([own, { title }]) => {
    const made = link(title, `#${own}`);
    made.onclick = clearMessage;
    if (own === name) made.setAttribute("aria-current", "page");
    return made;
  });
  const words = state.isRevealed ? "Hide names and marks" : "Show names and marks";
  const toggle = action(words, () => reveal(!state.isRevealed), state.isRevealed ? "danger" : "quiet");
  const quit = keyed(
    "quit",
    action("Quit", () => control("quit")),
  );
  if (isNew) return [brand, row(quit)];
  return [brand, make("nav", "", ...links), row(SECTIONS[name].hasSecrets && toggle, quit)];
}

/** @param {Question} question */
function carryingOn({ title, text: words, safe, drastic }) {
  /** @param {boolean} goes_on */
  const answer = (goes_on) => () => ask("carry_on", { goes_on });
  const answers = row(mainAction(safe, answer(true)), action(drastic, answer(false)));
  return [make("h1", "", title), ...words.split("\n\n").map((it) => text(it)), answers];
}

function content() {
  const { question, lesson } = state.status;
  if (trouble) return [make("h1", "", "Escape! for the teacher"), text(trouble)];
  if (question) return carryingOn(question);
  return lesson ? build() : [make("h1", "", "Starting")];
}

page.draw = () => {
  const hadFocus = document.activeElement !== document.body;
  if (trouble) closeDialogs();
  morph(byId("top"), header());
  morph(byId("section"), [keyed(loadedRoute, make("div", "content", ...present(content())))]);
  if (state.status.lesson) drawDialogs();
  // What had it has gone, and Tab would otherwise begin again at the top.
  if (hadFocus && document.activeElement === document.body) byId("section").focus({ preventScroll: true });
};

page.reload = async () => {
  const own = ++reloads;
  const { name, inner } = route();
  try {
    /** @type {[Status, Classes]} */
    const [status, { classes, has_lessons }] = await Promise.all([ask("status"), view("classes")]);
    if (own !== reloads) return;
    follow(
      status,
      classes.map((it) => it.name),
    );
    Object.assign(state, { classes, hasLessons: has_lessons });
    const fresh = await SECTIONS[name].load(inner);
    if (own === reloads) build = fresh;
  } catch (error) {
    if (error instanceof Lost) trouble = error.message;
    else if (error instanceof Refusal) build = await unreadable(name, error);
    else throw error;
  }
  if (own !== reloads) return;
  loadedRoute = `${name}/${inner}`;
  page.draw();
};

/**
 * A lesson can go on, and a backup be restored, even while the records cannot be read.
 * @param {string} name
 * @param {Refusal} error
 */
async function unreadable(name, error) {
  const rest = ["lesson", "data"].includes(name)
    ? await SECTIONS[name].load("")
    : () => [make("h1", "", SECTIONS[name].title)];
  return () => [keyed("unreadable", make("p", "warning", sentence(error.message))), ...rest()];
}

/**
 * The class that is looked at follows the lesson's, and is never one that has gone.
 * @param {Status} status
 * @param {string[]} names of the classes
 */
function follow(status, names) {
  const roster = status.lesson?.roster ?? null;
  if (roster !== (state.status.lesson?.roster ?? null) && roster) state.roster = roster;
  const isChosen = state.roster === null ? state.classes.length > 0 : names.includes(state.roster);
  if (!isChosen) state.roster = roster && names.includes(roster) ? roster : (names[0] ?? null);
  state.status = status;
  seenNews = news(status);
}

/**
 * When this changes, the records have.
 * @param {Status} status
 */
const news = ({ lesson, marking }) =>
  JSON.stringify([lesson?.roster, lesson?.rosters, lesson?.races, lesson?.hand_ins, marking?.outcome, progressTick()]);

/** Runs and minutes pass without a word in the status, so the grid of exercises is read now and then. */
const progressTick = () => route().inner === "exercises" && Math.floor(Date.now() / PROGRESS_MS);

async function poll() {
  const began = reloads;
  try {
    /** @type {Status} */
    const status = await ask("status");
    const isStale = trouble !== "" || news(status) !== seenNews;
    trouble = "";
    if (isStale) await page.reload();
    else if (began === reloads) state.status = status;
  } catch (error) {
    if (error instanceof Lost) trouble = error.message;
    else if (!(error instanceof Refusal)) throw error;
  } finally {
    setTimeout(poll, POLL_MS);
  }
  page.draw();
}

let shownSection = "";

async function navigate() {
  takeKey();
  const { name } = route();
  closeDialogs();
  clearError();
  if (name !== shownSection) state.isRevealed = false;
  document.title = `${SECTIONS[name].title} · Escape! for the teacher`;
  await page.reload();
  if (shownSection) byId("section").focus();
  byId("section").scrollTop = 0;
  shownSection = name;
}

addEventListener("hashchange", navigate);
// Otherwise the browser would leave the page to show the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  closeDialogs();
  attempt(() => {
    const { dropped } = SECTIONS[route().name];
    if (!dropped) throw new Refusal("drop a class list under Classes, homework under Work, or a backup under Data");
    return dropped(file);
  });
});

navigate().then(poll);

// The workshop page: a board editor, the exercises, and a pilot of the student's own.

/** @import { Heard } from "./link.js" */
/** @import { Draft, Request, Tone } from "./messages.js" */
import { BoardEditor } from "./board-editor.js";
import { announce, byId, inputById } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Entrance } from "./entrance.js";
import { EstimatePanel } from "./estimate.js";
import { Exercises } from "./exercises.js";
import { Link } from "./link.js";
import { wireOptions } from "./options.js";
import { PilotEditor } from "./pilot-editor.js";
import { RaceScreen } from "./race.js";
import { showReference } from "./reference.js";
import { Room } from "./room.js";
import { toned } from "./tables.js";

const TIME_TO_KEEP_MS = 1500;
const TABS = /** @type {const} */ (["board", "exercises", "pilot"]);

/** @typedef {(typeof TABS)[number] | "try-out"} Part */
/** @typedef {Extract<Heard, { type: "welcome" }>} Welcome */

/** The address names the tab and the exercise, so that a reload or a teacher's link comes to them. */
const [askedTab, askedExercise = ""] = location.hash.slice(1).split("/");
/** @type {Part} */
let part = TABS.find((tab) => tab === askedTab) ?? "board";
/** @type {Welcome | undefined} */
let welcomed;
/** The pilot that was last run. Faults have lines only in that. */
let lastRun = "";
/** @type {Element | null} */
let focusBeforeFreeze = null;
let tryOut = new Room();
/** Until a try-out's first message, rounds of the last one may still come. */
let awaitsTryOut = false;

// Before the link, so that the last draft is sent before that closes with the page.
const drafts = new Drafts(send, faultOf, { show: showDraft, replace: replaceDraft });
const link = new Link("/ws/workshop", () => entrance.hello(), hear);
const entrance = new Entrance(() => link.open(), logOut);
const race = new RaceScreen((steer) => ask({ type: "steer", steer }));
const board = new BoardEditor(ask, (sketch, isReplacement) => keep({ kind: "board", sketch }, isReplacement));
const pilot = new PilotEditor(keep);
const estimate = new EstimatePanel(ask);
const exercises = new Exercises({
  turned: () => showPart("exercises"),
  sourceOf: (name) => pilot.sourceOf(name),
  replace: (name, source) => pilot.replace({ kind: "exercise", name, source }),
});

/** @param {Draft} draft @param {boolean} isReplacement */
function keep(draft, isReplacement) {
  // A receipt or a refusal was about the work as it used to be.
  byId("message").replaceChildren();
  drafts.keep(draft, isReplacement);
}

/** @param {Draft} draft */
function showDraft(draft) {
  if (draft.kind === "board") board.show(draft.sketch);
  else pilot.show(draft);
}

/** @param {Draft} draft */
function replaceDraft(draft) {
  if (draft.kind === "board") board.replace(draft.sketch);
  else pilot.replace(draft);
}

/**
 * @param {Request} request
 * @returns {boolean} whether it was sent
 */
function send(request) {
  return !faultOf(request) && link.say(JSON.stringify(request));
}

/**
 * @param {Request} request
 * @returns {string | undefined} why it cannot be sent, if it never can
 */
function faultOf(request) {
  const isTooLarge = welcomed && new Blob([JSON.stringify(request)]).size > welcomed.max_request_bytes;
  return isTooLarge ? welcomed?.too_large : undefined;
}

/** @param {Request} request */
function ask(request) {
  const fault = faultOf(request);
  if (fault) {
    tell(fault, "bad");
  } else if (!send(request) && request.type !== "check") {
    tell("The server cannot be reached. Try again when it is back.", "bad");
  }
}

/**
 * @param {string} text
 * @param {Tone} tone
 */
function tell(text, tone = "plain") {
  byId("message").replaceChildren(toned([text, tone]));
  inputById("run").disabled = false;
}

/** @param {Heard} message */
function hear(message) {
  switch (message.type) {
    case "login":
      entrance.admit(message);
      break;
    case "welcome":
      welcome(message);
      break;
    case "draft_kept":
      drafts.confirm(message);
      break;
    case "draft_refused":
      drafts.refuse(message);
      break;
    case "draft":
      replaceDraft(message.draft);
      break;
    case "newer_draft":
      drafts.takeNewer(message.draft, message.earlier);
      break;
    case "sketch":
      board.replace(message.sketch);
      break;
    case "checked":
      board.showCheck(message);
      break;
    case "rated":
      tell("");
      byId("difficulty").textContent = message.words;
      break;
    case "room":
      if (awaitsTryOut && message.board) {
        tryOut = new Room();
        awaitsTryOut = false;
      }
      tryOut.apply(message);
      race.hear(tryOut, message);
      race.show(tryOut, message);
      break;
    case "pong":
      race.hearPong();
      break;
    case "rough_estimate":
    case "estimate":
      tell("");
      estimate.show(message);
      if (part === "pilot") showFaults(message, byId("attempt-verdict"));
      break;
    case "solved":
      tell(message.unstored ?? "", "bad");
      exercises.takeResult(message.exercise, message.checking);
      if (part === "exercises" && exercises.task.name === message.exercise)
        showFaults(message.checking, byId("exercise-result"));
      break;
    case "replay":
      tell("");
      estimate.showReplay(message);
      break;
    case "crashes":
      if (part === "pilot") pilot.showFaults(message.fault, []);
      if (
        part === "pilot" &&
        confirm("This pilot crashes in its first round, so it would be marked 0. Hand it in anyway?")
      )
        handInPilot(true);
      else tell("The pilot was not handed in, since it crashes in its first round.", "bad");
      break;
    case "frozen":
      freeze(message.message);
      break;
    case "busy":
      byId("message").replaceChildren(toned([message.words, "quiet"]));
      break;
    case "said":
      tell(...message.words);
      break;
    case "refused":
      if (part === "try-out") showPart("board");
      freeze(null);
      byId("workshop").hidden = true;
      if (!message.retry) drafts.discard();
      entrance.refuse(message);
      break;
    case "lost":
      if (part === "try-out") showPart("board");
      if (byId("workshop").hidden) entrance.show(message.why ?? "The server does not answer. Trying again…");
      else announce("notice", message.why ?? "Reconnecting… You can go on working.");
      drafts.resend();
      entrance.coverWhenIdle(() => (byId("workshop").hidden = true));
      freeze(null);
      tell("");
      break;
  }
}

/**
 * @param {Pick<import("./messages.js").Checking, "fault" | "warnings">} run
 * @param {HTMLElement} result which a phone has below the editor
 */
function showFaults({ fault, warnings }, result) {
  if (pilot.text !== lastRun) return;
  pilot.showFaults(fault, warnings);
  (fault || warnings.length > 0 ? byId("pilot-fault") : result).scrollIntoView({ block: "nearest" });
  byId("results").scrollTop = 0;
}

/** @param {string | null} message the teacher's, or null to go on */
function freeze(message) {
  const isFrozen = message !== null;
  const wasFrozen = byId("workshop").classList.contains("frozen");
  if (!wasFrozen) focusBeforeFreeze = document.activeElement;
  announce("freeze", isFrozen ? message || "Wait for your teacher." : null);
  byId("workshop").classList.toggle("frozen", isFrozen);
  for (const id of ["board", "pilot", "try-out"]) byId(id).toggleAttribute("inert", isFrozen);
  // For a browser that does not know `inert`.
  inputById("source").readOnly = isFrozen;
  if (wasFrozen && !isFrozen && focusBeforeFreeze instanceof HTMLElement) focusBeforeFreeze.focus();
}

/** @param {Welcome} welcome */
function welcome(welcome) {
  const { name, keeper, draft_names, tasks, passed } = welcome;
  welcomed = welcome;
  entrance.hide();
  entrance.update(name);
  announce("notice", null);
  byId("workshop").hidden = false;
  byId("who").textContent = name;
  const keptFor = keeper === "browser" ? draft_names[0] : undefined;
  if (keptFor) estimate.keepFor(keptFor);
  exercises.open(tasks, passed, keptFor, askedExercise);
  drafts.open(welcome);
  showPart(part);
  board.check();
}

async function logOut() {
  drafts.flush();
  tell("Logging out…", "quiet");
  for (const deadline = Date.now() + TIME_TO_KEEP_MS; !drafts.areKept && Date.now() < deadline;) {
    await new Promise((wake) => setTimeout(wake, 20));
  }
  tell("");
  if (!drafts.areKept && !confirm("The server does not have your latest changes. Log out, and lose them?")) return;
  drafts.discard();
  send({ type: "log_out" });
  link.close();
  history.replaceState(null, "", location.pathname);
  entrance.logOut();
}

/** @param {Part} wanted */
function showPart(wanted) {
  if (part === "try-out") send({ type: "end_try" });
  part = wanted;
  const task = part === "exercises" ? exercises.task : undefined;
  for (const id of ["board", "try-out"]) byId(id).hidden = id !== part;
  byId("pilot").hidden = !task && part !== "pilot";
  for (const id of ["task", "exercise-result"]) byId(id).hidden = !task;
  for (const id of ["estimate", "hand-in-pilot"]) byId(id).hidden = Boolean(task);
  for (const tab of TABS) byId(`to-${tab}`).setAttribute("aria-pressed", String(tab === part));
  byId("message").replaceChildren();
  if (part !== "try-out") history.replaceState(null, "", `#${part}${task ? `/${task.name}` : ""}`);

  if (welcomed && !byId("pilot").hidden) {
    pilot.turnTo(task?.name ?? "", task?.start ?? welcomed.starter);
    drafts.follow(task?.name ?? "");
    showReference(welcomed.reference, task?.lacks ?? []);
  }
  if (task) exercises.paint();
  board.paint();
}

function tryBoard() {
  showPart("try-out");
  // A button with the focus would take the space bar.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  race.reset();
  awaitsTryOut = true;
  ask({ type: "try", text: board.text });
}

function run() {
  inputById("run").disabled = true;
  lastRun = pilot.text;
  byId("replay").replaceChildren();
  if (part === "exercises") ask({ type: "solve", exercise: exercises.task.name, source: lastRun });
  else ask({ type: "run", source: lastRun, last: estimate.standards });
}

/** @param {boolean} is_sure */
function handInPilot(is_sure) {
  ask({ type: "hand_in", kind: "pilot", text: pilot.text, is_sure });
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  "to-board": () => showPart("board"),
  "to-exercises": () => showPart("exercises"),
  "to-pilot": () => showPart("pilot"),
  "end-try": () => showPart("board"),
  "log-out": logOut,
  try: tryBoard,
  "try-again": tryBoard,
  rate: () => ask({ type: "rate", text: board.text }),
  run,
  "hand-in-board": () => ask({ type: "hand_in", kind: "board", text: board.text, is_sure: false }),
  "hand-in-pilot": () => handInPilot(false),
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
wireOptions(() => board.paint());
void entrance.begin();

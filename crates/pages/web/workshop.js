// The workshop page: a board editor and a pilot editor, each of which can hand its work in.

/** @import { Heard } from "./link.js" */
/** @import { Draft, Request, Standard, Tone } from "./messages.js" */
import { BoardEditor } from "./board-editor.js";
import { announce, byId, inputById } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Entrance } from "./entrance.js";
import { Link } from "./link.js";
import { wireOptions } from "./options.js";
import { PilotEditor } from "./pilot-editor.js";
import { RaceScreen } from "./race.js";
import { Replay } from "./replay.js";
import { Room } from "./room.js";
import { browserStore } from "./storage.js";
import { toned } from "./tables.js";

/** As the server's limit on a request, less what surrounds the text. */
const MAX_REQUEST_BYTES = 200_000;
const TIME_TO_KEEP_MS = 1500;

/** Where the browser keeps the last attempt, in a class with no roster. */
let attemptKey = "";
const tryOut = new Room();
/**
 * The last attempt's results, which the server compares the next with.
 * @type {Standard[]}
 */
let lastAttempt = [];

// Before the link, so that the last draft is sent before that closes with the page.
const drafts = new Drafts(send, { show: showDraft, replace: replaceDraft });
const link = new Link("/ws/workshop", () => entrance.hello(), hear);
const entrance = new Entrance(() => link.open(), logOut);
const race = new RaceScreen((steer) => ask({ type: "steer", steer }));
const board = new BoardEditor(ask, (sketch, isReplacement) => drafts.keep({ kind: "board", sketch }, isReplacement));
const pilot = new PilotEditor(ask, (source, isReplacement) => drafts.keep({ kind: "pilot", source }, isReplacement));

/** @param {Draft} draft */
function showDraft(draft) {
  if (draft.kind === "board") board.show(draft.sketch);
  else pilot.show(draft.source);
}

/** @param {Draft} draft */
function replaceDraft(draft) {
  if (draft.kind === "board") board.replace(draft.sketch);
  else pilot.replace(draft.source);
}

/**
 * @param {Request} request
 * @returns {boolean} whether it was sent
 */
function send(request) {
  return !isTooLarge(request) && link.say(JSON.stringify(request));
}

/** @param {Request} request */
const isTooLarge = (request) => new Blob([JSON.stringify(request)]).size > MAX_REQUEST_BYTES;

/** @param {Request} request */
function ask(request) {
  if (isTooLarge(request)) {
    tell("That is over the limit of 64 KiB. Make it smaller.", "bad");
  } else if (!send(request) && request.type !== "check") {
    tell("The server cannot be reached. Try again when it is back.", "bad");
  }
}

/**
 * @param {string} text
 * @param {Tone} tone
 */
function tell(text, tone) {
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
      tell("", "plain");
      byId("difficulty").textContent = message.words;
      break;
    case "room":
      tryOut.apply(message);
      race.hear(tryOut, message);
      race.show(tryOut, message);
      break;
    case "pong":
      race.hearPong();
      break;
    case "attempt":
      tell("", "plain");
      pilot.showAttempt(message);
      if (message.standards.length > 0) lastAttempt = message.standards;
      if (attemptKey) browserStore.set(attemptKey, lastAttempt);
      break;
    case "replay":
      new Replay(byId("replay"), message.frames);
      byId("replay").scrollIntoView({ block: "nearest" });
      break;
    case "busy":
      byId("message").replaceChildren(toned([message.words, "quiet"]));
      break;
    case "said":
      tell(...message.words);
      break;
    case "refused":
      if (!byId("try-out").hidden) showPart("board");
      byId("workshop").hidden = true;
      if (!message.retry) drafts.discard();
      entrance.refuse(message);
      break;
    case "lost":
      if (!byId("try-out").hidden) showPart("board");
      if (byId("workshop").hidden) entrance.show(message.why ?? "The server does not answer. Trying again…");
      else announce("notice", message.why ?? "Reconnecting… You can go on working.");
      drafts.resend();
      entrance.coverWhenIdle(() => (byId("workshop").hidden = true));
      inputById("run").disabled = false;
      break;
  }
}

/** @param {Extract<Heard, { type: "welcome" }>} welcome */
function welcome(welcome) {
  const { name, keeper, starter, draft_names } = welcome;
  entrance.hide();
  entrance.update(name);
  announce("notice", null);
  byId("workshop").hidden = false;
  byId("who").textContent = name;
  if (keeper === "browser" && !attemptKey) {
    attemptKey = `estimate of ${draft_names[0]}`;
    lastAttempt = browserStore.get(attemptKey, []);
  }
  pilot.begin(starter);
  drafts.open(welcome);
  board.paint();
  board.check();
}

async function logOut() {
  drafts.flush();
  if (!drafts.areKept) await new Promise((wake) => setTimeout(wake, TIME_TO_KEEP_MS));
  if (!drafts.areKept && !confirm("The server does not have your latest changes. Log out, and lose them?")) return;
  drafts.discard();
  send({ type: "log_out" });
  link.close();
  entrance.logOut();
}

/** @param {"board" | "pilot" | "try-out"} part */
function showPart(part) {
  if (!byId("try-out").hidden) send({ type: "end_try" });
  for (const id of ["board", "pilot", "try-out"]) byId(id).hidden = id !== part;
  for (const id of ["board", "pilot"]) byId(`to-${id}`).setAttribute("aria-pressed", String(id === part));
  byId("message").replaceChildren();
  board.paint();
}

function tryBoard() {
  showPart("try-out");
  // A button with the focus would take the space bar.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  race.reset();
  ask({ type: "try", text: board.text });
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  "to-board": () => showPart("board"),
  "to-pilot": () => showPart("pilot"),
  "end-try": () => showPart("board"),
  "log-out": logOut,
  try: tryBoard,
  "try-again": tryBoard,
  rate: () => ask({ type: "rate", text: board.text }),
  run: () => {
    inputById("run").disabled = true;
    ask({ type: "run", source: pilot.text, last: lastAttempt });
  },
  "hand-in-board": () => ask({ type: "hand_in", kind: "board", text: board.text }),
  "hand-in-pilot": () => ask({ type: "hand_in", kind: "pilot", text: pilot.text }),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
wireOptions(() => board.paint());
void entrance.begin();

// The workshop page: a board editor and a pilot editor, each of which can hand its work in.

/** @import { Heard } from "./link.js" */
/** @import { Request, Standard, Tone } from "./messages.js" */
import { BoardEditor } from "./board-editor.js";
import { announce, byId, inputById } from "./dom.js";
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

/** Whose drafts are open; machines are shared, so each student has their own. */
let author = "";
const tryOut = new Room();
/**
 * The last attempt's results, which the server compares the next with.
 * @type {Standard[]}
 */
let lastAttempt = [];

const link = new Link("/ws/workshop", () => ({ ...entrance.student, rejoin: author !== "" }), hear);
const entrance = new Entrance(() => link.open());
const race = new RaceScreen((steer) => ask({ type: "steer", steer }));
const board = new BoardEditor(ask, (sketch) => keep("board", sketch));
const pilot = new PilotEditor(ask, (source) => keep("pilot", source));

/** @param {Request} request */
function ask(request) {
  const text = JSON.stringify(request);
  if (new Blob([text]).size > MAX_REQUEST_BYTES) {
    tell("That is over the limit of 64 KiB. Make it smaller.", "bad");
  } else if (!link.say(text) && request.type !== "check") {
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

/**
 * @param {string} what
 * @param {unknown} draft
 */
function keep(what, draft) {
  byId("unkept").hidden = browserStore.set(`${what} of ${author}`, draft);
}

/** @param {Heard} message */
function hear(message) {
  switch (message.type) {
    case "welcome":
      welcome(message.name, message.starter);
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
      keep("attempt", lastAttempt);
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
      showPart("board");
      byId("workshop").hidden = true;
      entrance.refuse(message);
      break;
    case "lost":
      if (!byId("try-out").hidden) showPart("board");
      if (byId("workshop").hidden) entrance.show(message.why ?? "The server does not answer. Trying again…");
      else announce("notice", message.why ?? "Reconnecting… You can go on working.");
      inputById("run").disabled = false;
      break;
  }
}

/**
 * @param {string} name
 * @param {string} starter
 */
function welcome(name, starter) {
  entrance.hide();
  entrance.update({ name });
  announce("notice", null);
  byId("workshop").hidden = false;
  byId("who").textContent = name;
  if (name === author) {
    board.paint();
    board.check();
    return;
  }
  author = name;
  lastAttempt = browserStore.get(`attempt of ${author}`, []);
  board.begin(browserStore.get(`board of ${author}`, null));
  pilot.begin(browserStore.get(`pilot of ${author}`, null), starter);
}

/** @param {"board" | "pilot" | "try-out"} part */
function showPart(part) {
  if (!byId("try-out").hidden) link.say(JSON.stringify({ type: "end_try" }));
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

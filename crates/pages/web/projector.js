// The projector: every race that is running, and between races the honours or how to join.

/** @import { Heard } from "./link.js" */
/** @import { Changes, Class, Refusal } from "./messages.js" */
import { startAfresh } from "./afresh.js";
import { announce, byId, inputById } from "./dom.js";
import { Link } from "./link.js";
import { Login, deviceId } from "./login.js";
import { wireOptions } from "./options.js";
import { showInvitation, showResults, showTournament, showTournamentPodium } from "./projector-screens.js";
import { playSound } from "./sound.js";
import { tabStore } from "./storage.js";
import { Tile } from "./tile.js";

/** @type {Map<string, Tile>} */
const tiles = new Map();
/** @type {Class | undefined} */
let group;
/** What the screen was last painted from, so that it is left alone while that stays the same. */
let painted = "";

/** @type {string | null} */
let joinCode = tabStore.get("projector-code", null);
/**
 * It is sent once, and is kept nowhere.
 * @type {string | null}
 */
let personalCode = null;
let isPersonal = false;
const login = new Login();
const key = takeKey();
const link = new Link("/ws/projector", hello, hear);

function hello() {
  for (const name of tiles.keys()) dropTile(name);
  const room = new URLSearchParams(location.search).get("room");
  const code = personalCode ?? joinCode;
  personalCode = null;
  return { room, code, key, token: login.isPersonal ? login.token : null, device: deviceId() };
}

/** Takes the key out of the address bar, which the whole class can read. */
function takeKey() {
  const key = /^\/(\w+)\/projector/.exec(location.pathname)?.[1];
  const isKept = key && tabStore.set("projector-key", key);
  if (isKept) history.replaceState(null, "", `/projector${location.search}`);
  return key ?? tabStore.get("projector-key", null);
}

/** @param {Heard} message */
function hear(message) {
  switch (message.type) {
    case "login":
      login.begin(message.token, message.is_personal);
      byId("log-out").hidden = false;
      break;
    case "class":
      group = message;
      for (const name of tiles.keys()) {
        if (!group.rooms.includes(name)) dropTile(name);
      }
      break;
    case "watched":
      watch(message.room, message.changes);
      break;
    case "refused":
      refuse(message);
      return;
    case "lost":
      clear();
      announce("notice", message.why ?? "Reconnecting…");
      return;
  }
  if (group) show(group);
}

/** Without a server, nobody's name stays up. */
function clear() {
  for (const section of document.querySelectorAll("section")) section.hidden = true;
  for (const id of ["title", "next", "reminder"]) byId(id).textContent = "";
  painted = "";
}

/** @param {string} name */
function dropTile(name) {
  tiles.get(name)?.root.remove();
  tiles.delete(name);
  painted = "";
}

/**
 * @param {string} name
 * @param {Changes} changes
 */
function watch(name, changes) {
  // Only the first message of a watch says who the viewer is, and it holds the whole room.
  if (changes.me !== undefined) dropTile(name);
  const tile = tiles.get(name) ?? new Tile(byId("tiles"));
  tiles.set(name, tile);
  tile.apply(changes);

  if (changes.countdown) playSound("count");
  for (const { kind } of changes.events ?? []) {
    if (kind === "lead" || kind === "finish") playSound(kind);
  }
}

/** @param {Refusal} refusal */
function refuse({ message, ask, retry, is_end }) {
  const wasIn = group !== undefined || login.isPersonal;
  isPersonal = ask === "personal_code";
  if (ask) {
    joinCode = null;
    tabStore.set("projector-code", null);
  }
  byId("entrance").hidden = !ask || wasIn;
  byId("code-words").textContent = isPersonal ? "Your personal code" : "Join code";
  byId("refusal").textContent = message;
  announce("notice", byId("entrance").hidden ? message : null);
  clear();
  if (retry || !wasIn) return;
  group = undefined;
  login.end();
  void startAfresh({ message, is_end });
}

/** @param {Class} group */
function show(group) {
  const rooms = group.rooms.flatMap((name) => tiles.get(name)?.room ?? []);
  const { tournament } = group;
  const busy = rooms.filter(({ parts }) => parts.phase !== "lobby" || parts.podium.length > 0);
  const isRacing = rooms.some((room) => room.isRacing);
  const isBetweenHeats = tournament && !tournament.over;

  byId("entrance").hidden = true;
  byId("next").textContent = isRacing || isBetweenHeats ? "" : (rooms[0]?.parts.status[0] ?? "");
  announce("notice", rooms[0]?.parts.notice ?? null);
  announce("reminder", group.locked ? null : `Join at ${group.url}`);

  const hasTiles = isRacing || (busy.length > 1 && !tournament);
  const ended = busy.find(({ parts }) => parts.phase === "results");
  byId("heading").hidden = hasTiles;
  if (hasTiles) {
    present(
      "races",
      "",
      busy.map(({ parts }) => parts.stage.room),
      arrange,
    );
  } else if (isBetweenHeats) {
    present("tournament", "Tournament", tournament, showTournament);
  } else if (ended) {
    const { stage, verdict, review, results, standings, podium, map } = ended.parts;
    present("honours", stage.title, [verdict, review, results, standings, podium, map], () => showResults(ended));
  } else if (tournament) {
    present("honours", "Tournament", tournament, showTournamentPodium);
  } else if (busy.length > 0) {
    const { verdict, standings, podium } = busy[0].parts;
    present("honours", standings?.title ?? "", [verdict, standings, podium], () => showResults(busy[0]));
  } else {
    announce("reminder", null);
    present("invitation", `Escape! · ${group.present.length} in`, group, showInvitation);
  }
}

/**
 * Shows one screen, and paints it if anything that it rests on has changed.
 * @template Source
 * @param {string} screen
 * @param {string} title
 * @param {Source} source
 * @param {(source: Source) => void} paint
 */
function present(screen, title, source, paint) {
  const restsOn = JSON.stringify([screen, source, innerWidth, innerHeight, byId("notice").textContent]);
  if (restsOn === painted) return;
  painted = restsOn;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== screen;
  byId("title").textContent = title;
  paint(source);
}

/** @param {string[]} shown the rooms' names */
function arrange(shown) {
  const columns = Math.ceil(Math.sqrt(shown.length));
  const rows = Math.ceil(shown.length / columns);
  byId("tiles").style.gridTemplate = `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`;
  byId("tiles").dataset.columns = String(columns);
  for (const [name, { root }] of tiles) {
    root.hidden = !shown.includes(name);
    root.style.order = String(shown.indexOf(name));
  }
  for (const tile of tiles.values()) tile.layOut(shown.length === 1);
}

byId("entrance").addEventListener("submit", (event) => {
  event.preventDefault();
  if (isPersonal) personalCode = inputById("code").value;
  else joinCode = inputById("code").value;
  inputById("code").value = "";
  tabStore.set("projector-code", joinCode);
  link.open();
});
byId("log-out").addEventListener("click", () => {
  link.say("leave");
  link.close();
  refuse({ message: "You have logged out.", ask: null, retry: false, is_end: true });
});
wireOptions();
link.open();

// The projector: every race that is running, and between races the honours or how to join.

/** @import { Heard } from "./link.js" */
/** @import { Changes, Class, Refusal } from "./messages.js" */
import { announce, byId, inputById } from "./dom.js";
import { Link } from "./link.js";
import { wireOptions } from "./options.js";
import { showHonours, showInvitation, showTournament } from "./projector-screens.js";
import { playSound } from "./sound.js";
import { tabStore } from "./storage.js";
import { toned } from "./tables.js";
import { Tile } from "./tile.js";

const FEED_LINES = 6;
/** How long each room's results stay up, when several rooms have some. */
const TURN_MS = 8000;

/** @type {Map<string, Tile>} */
const tiles = new Map();
/** @type {Class | undefined} */
let group;
/** What the screen was last painted from, so that it is left alone while that stays the same. */
let painted = "";

/** @type {string | null} */
let code = tabStore.get("projector-code", null);
const key = takeKey();
const link = new Link("/ws/projector", hello, hear);

function hello() {
  for (const name of tiles.keys()) dropTile(name);
  painted = "";
  return { room: new URLSearchParams(location.search).get("room"), code, key };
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
      announce("notice", "Reconnecting…");
      return;
  }
  if (group) show(group);
}

/** @param {string} name */
function dropTile(name) {
  tiles.get(name)?.root.remove();
  tiles.delete(name);
}

/**
 * @param {string} name
 * @param {Changes} changes
 */
function watch(name, changes) {
  const tile = tiles.get(name) ?? new Tile(byId("tiles"));
  tiles.set(name, tile);
  tile.apply(changes);

  const feed = byId("feed");
  if (changes.phase === "countdown") feed.replaceChildren();
  if (changes.countdown) playSound("count");
  for (const { kind, words } of changes.events ?? []) {
    feed.prepend(toned(words));
    feed.children[FEED_LINES]?.remove();
    if (kind === "lead" || kind === "finish") playSound(kind);
  }
}

/** @param {Refusal} refusal */
function refuse({ message, ask }) {
  byId("entrance").hidden = !ask;
  byId("refusal").textContent = message;
  announce("notice", ask ? null : message);
}

/** @param {Class} group */
function show(group) {
  const rooms = group.rooms.flatMap((name) => tiles.get(name)?.room ?? []);
  const honoured = rooms.filter(({ parts }) => parts.phase === "results" || parts.podium.length > 0);
  const featured = honoured[Math.floor(Date.now() / TURN_MS) % honoured.length] ?? rooms[0];

  let screen = "invitation";
  if (rooms.some((room) => room.isRacing)) screen = "races";
  else if (group.tournament && !group.tournament.over) screen = "tournament";
  else if (honoured.length > 0) screen = "honours";

  byId("entrance").hidden = true;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== screen;
  byId("heading").hidden = screen === "races";
  byId("title").textContent = title(screen, featured?.parts);
  byId("call").textContent = screen === "invitation" ? `${group.present.length} in` : "";
  byId("next").textContent = screen === "races" ? "" : (featured?.parts.status[0] ?? "");
  announce("reminder", screen === "invitation" || group.locked ? null : `Join at ${group.url}`);
  announce("notice", featured?.parts.notice ?? null);
  paint(screen, group, featured);
}

/**
 * @param {string} screen
 * @param {Tile["room"]["parts"] | undefined} parts
 */
function title(screen, parts) {
  if (screen === "tournament") return "Tournament";
  if (screen !== "honours" || !parts) return "Escape!";
  if (parts.podium.length > 0) return parts.standings?.title ?? "";
  const where = parts.stage.room === "main" ? "" : ` · ${parts.stage.room}`;
  return `${parts.stage.title} · ${parts.stage.mode}${where}`;
}

/**
 * @param {string} screen
 * @param {Class} group
 * @param {Tile["room"] | undefined} room
 */
function paint(screen, group, room) {
  const shown = [...tiles.values()].filter((tile) => tile.room.parts.phase !== "lobby");
  const { verdict, results, standings, podium } = room?.parts ?? {};
  const sources = {
    races: shown.map((tile) => tile.room.parts.stage.room),
    tournament: [group.tournament, standings],
    honours: [group.tournament?.remark, verdict, results, standings, podium],
    invitation: group,
  }[screen];
  const source = JSON.stringify([screen, sources, innerWidth, innerHeight, byId("notice").textContent]);
  if (source === painted) return;
  painted = source;

  if (screen === "races") arrange(shown);
  else if (screen === "tournament") showTournament(room, group.tournament?.heats ?? []);
  else if (screen === "honours" && room) showHonours(room, group);
  else showInvitation(group);
}

/** @param {Tile[]} shown */
function arrange(shown) {
  const columns = Math.ceil(Math.sqrt(shown.length));
  const rows = Math.ceil(shown.length / columns);
  byId("tiles").style.gridTemplate = `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`;
  byId("tiles").dataset.columns = String(columns);
  for (const tile of tiles.values()) tile.root.hidden = !shown.includes(tile);
  for (const tile of shown) tile.layOut();
}

byId("entrance").addEventListener("submit", (event) => {
  event.preventDefault();
  code = inputById("code").value;
  tabStore.set("projector-code", code);
  link.open();
});
wireOptions();
link.open();

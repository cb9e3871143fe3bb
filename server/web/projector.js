// The projector: how to join between races, the race during one, and the podium or bracket after.

/** @import { Class, Message, Room, Tournament } from "./link.js" */
import { Field } from "./field.js";
import { Link } from "./link.js";
import { announce, byId, clock, coloured, element, isRacing, playerRow, showTeams } from "./lists.js";

const PODIUM_MS = 15000;
const STANDINGS_SHOWN = 30;
const QUIET_ZONE = 3;

/** @type {Room | undefined} */
let room;
/** @type {Class | undefined} */
let group;
let lastRacing = -Infinity;
const chosen = new URLSearchParams(location.search).get("room");
const field = new Field(byId("field"), 8);
const link = new Link("/ws/projector", () => ({ room: chosen, code: sessionStorage.getItem("code") }), hear);

/** @param {Message} message */
function hear(message) {
  if (message.type === "lost") return announce("notice", "Reconnecting…");
  byId("door").hidden = !(message.type === "refused" && message.ask);
  if (message.type === "refused") {
    byId("refusal").textContent = message.message;
    announce("notice", message.ask ? null : message.message);
    if (!message.ask) setTimeout(() => link.open(), 3000);
    return;
  }
  if (message.type === "board") field.setBoard(message);
  if (message.type === "room") field.setRoom((room = message));
  if (message.type === "class") group = message;
  if (room && group) show(room, group);
}

/** @param {Room} room @param {Class} group */
function show(room, group) {
  const { tournament } = group;
  if (isRacing(room)) lastRacing = performance.now();
  const justRaced = room.phase === "results" && room.stage.ranked && performance.now() - lastRacing < PODIUM_MS;
  let section;
  if (isRacing(room)) section = race(room);
  else if (tournament?.over && room.stage.bulletin.length > 0 && room.phase === "lobby") section = finale(tournament);
  else if (tournament && !tournament.over) section = bracket(tournament);
  else if (justRaced) section = podiumOf(room);
  else section = invitation(group);

  for (const other of document.querySelectorAll("section")) other.hidden = other.id !== section;
  const playing = section === "race" || justRaced;
  const where = room.stage.room === "main" ? "" : ` · ${room.stage.room}`;
  byId("title").textContent = playing ? `${room.stage.caption}: ${room.stage.title}${where}` : "Escape!";
  const waiting = room.seconds ? `Starting in ${room.seconds}` : `${group.present.length} in`;
  byId("status").textContent = section === "race" ? clock(room) : waiting;
  showTeams(playing ? room : { ...room, teams: [] });
  announce("reminder", section === "invitation" || group.locked ? null : `Join at ${group.url}`);
  announce("notice", room.notice);
}

/** @param {Room} room */
function race(room) {
  const racers = room.players.filter(({ status }) => status !== "waiting").slice(0, STANDINGS_SHOWN);
  const rows = racers.map((player, nth) => playerRow(player, String(nth + 1), player.finishes ? String(player.score) : ""));
  byId("standings").replaceChildren(...rows);
  return "race";
}

/** @param {Class} group */
function invitation({ url, qr, other_ways, needs_code, locked, present }) {
  byId("url").textContent = url.replace("http://", "");
  byId("other-ways").replaceChildren(...other_ways.map((way) => element("p", "", way)));
  byId("door-note").textContent = locked ? "The class is locked." : needs_code ? "Ask the teacher for the join code." : "";
  byId("present").replaceChildren(...present.map(([name, colour]) => coloured(name, colour)));

  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("qr"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.width = canvas.height = qr.length + 2 * QUIET_ZONE;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  qr.forEach((line, y) => [...line].forEach((module, x) => module === "#" && pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1)));
  return "invitation";
}

/** @param {[number, Node, string][]} winners place, name and score @param {string} remark */
function honours(winners, remark) {
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = winners.filter(([at]) => at === place).slice(0, 4);
    const names = sharing.map(([, name]) => element("p", "", name));
    const score = element("small", "", sharing[0]?.[2] ?? "");
    return names.length ? [element("div", `place-${place}`, ...names, score, element("b", "", String(place)))] : [];
  });
  byId("podium").replaceChildren(...steps);
  byId("improved").textContent = steps.length ? remark : "No winner this time.";
  return "honours";
}

/** @param {Room} room */
function podiumOf(room) {
  const scorers = room.players.filter(({ score }) => score > 0);
  return honours(scorers.map(({ place, name, colour, score }) => [place ?? 0, coloured(name, colour), String(score)]), "");
}

/** @param {Tournament} tournament */
function finale({ podium, most_improved }) {
  const remark = most_improved ? `Most improved: ${most_improved}` : "";
  return honours(podium.map(([place, name]) => [place, coloured(name, null), ""]), remark);
}

/** @param {Tournament} tournament */
function bracket({ heats }) {
  const columns = [...new Set(heats.map(({ stage }) => stage))].map((stage) => {
    const cards = heats.filter((heat) => heat.stage === stage).map(({ state, players }) => {
      const names = players.map(([name], nth) => (state === "finished" ? `${nth + 1}. ${name}` : name));
      return element("p", state, names.join(", ") || "The best eight");
    });
    return element("div", "", element("h2", "", stage), ...cards);
  });
  byId("bracket").replaceChildren(...columns);
  return "bracket";
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("code", byId("code").value);
  link.open();
});
link.open();

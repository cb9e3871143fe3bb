// The play page. The seat's token lives as long as the tab, so a reload keeps the seat and two
// tabs are two players.

/** @import { Message, Player, Room } from "./link.js" */
import { Field } from "./field.js";
import { Link } from "./link.js";
import { announce, byId, clock, element, isRacing, playerRow, showTeams } from "./lists.js";

/** @type {Record<string, string>} */
const KEYS = {
  w: "N", arrowup: "N", a: "W", arrowleft: "W", s: "S", arrowdown: "S", d: "E", arrowright: "E",
  r: "stop", enter: "ready", " ": "fire", e: "warp",
};
const SWIPE_PIXELS = 24;

/** @type {{ name?: string, code?: string, token?: number[] }} */
let seat = JSON.parse(sessionStorage.getItem("seat") ?? "{}");
let extraLives = 0;
let quitting = false;
const roomName = new URLSearchParams(location.search).get("room");
const field = new Field(byId("field"), 13);
const link = new Link("/ws/play", () => ({ ...seat, room: roomName }), hear);

/** @param {typeof seat} kept */
function keep(kept) {
  seat = kept;
  sessionStorage.setItem("seat", JSON.stringify(seat));
}

/** @param {string} refusal @param {string?} ask */
function showDoor(refusal, ask) {
  [byId("door").hidden, byId("room").hidden] = [false, true];
  byId("code-label").hidden &&= ask !== "code";
  byId("name").value = seat.name ?? "";
  byId("refusal").textContent = refusal;
  announce("notice", null);
  byId(ask === "code" ? "code" : "name").focus();
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "seat") {
    [field.me, extraLives] = [message.id, message.extra_lives];
    keep({ ...seat, token: message.token });
  }
  if (message.type === "board") field.setBoard(message);
  if (message.type === "room") show(message);
  if (message.type === "refused") showDoor(message.message, message.ask);
  if (message.type === "lost") announce("notice", "Reconnecting… Your seat is held.");
}

/** @param {Room} room @param {Player} me */
function news(room, me) {
  if (room.phase === "countdown") return `You are P. ${room.stage.aim}.`;
  if (room.phase === "race") {
    if (me.status === "finished") return `You escaped! Score ${me.score}`;
    return { waiting: "You join the next race.", caught: "Caught! Back in a moment.", out: "You are out." }[me.status] ?? "";
  }
  if (room.held) return "The next race will be started for you.";
  return room.seconds ? `Starting in ${room.seconds}` : "";
}

/** @param {Room} room */
function show(room) {
  const me = room.players.find(({ id }) => id === field.me);
  if (!me) return;
  const [racing, results, { stage }] = [isRacing(room), room.phase === "results", room];
  if (!racing || me.heading === field.wish || room.round % 4 === 0) field.wish = undefined;
  field.setRoom(room);
  [byId("door").hidden, byId("room").hidden] = [true, false];
  for (const id of ["field", "pad"]) byId(id).hidden = !racing;
  for (const id of ["between", "waiting"]) byId(id).hidden = racing;
  for (const id of ["fire", "warp", "blaster-keys"]) byId(id).hidden = !room.blaster;
  byId("warp").disabled = !me.gunnery?.can_warp;
  announce("notice", room.notice);
  byId("title").textContent = `${stage.caption}: ${stage.title}`;
  byId("news").textContent = news(room, me);

  const lives = stage.lives && stage.goal_counts ? `♥ ${stage.lives + extraLives + (me.gunnery?.repairs ?? 0) - me.caught} · ` : "";
  byId("status").textContent = racing ? `${lives}#${room.players.indexOf(me) + 1} · ${clock(room)}` : `room ${stage.room}`;
  if (racing) return;
  byId("heading").textContent = results ? "Results" : stage.aim;
  byId("bulletin").replaceChildren(...stage.bulletin.map((line) => element("p", "", line)));
  Object.assign(byId("ready"), { disabled: me.ready, textContent: me.ready ? "Waiting for the others" : "Ready" });
  showTeams(room);
  const rows = room.players.map((player) => {
    const score = results && player.status !== "waiting" ? `${player.score} · total ${player.total}` : "";
    return playerRow(player, String(player.place ?? ""), `${score} ${player.ready ? "✓" : ""}`, player === me);
  });
  if (me.gunnery) {
    const { shots, hits, pickups } = me.gunnery;
    byId("bulletin").append(`Your ${shots} shots made ${hits} hits (${Math.floor((100 * hits) / (shots || 1))}%); ${pickups} pickups.`);
  }
  byId("players").replaceChildren(...rows);
}

/** @param {string} word */
function say(word) {
  if ("NESW".includes(word) || word === "stop") field.wish = word;
  link.say(word);
}

function leave() {
  link.say("leave");
  link.close();
  keep({ code: seat.code });
  showDoor("", null);
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  keep({ ...seat, name: byId("name").value, code: byId("code").value || seat.code });
  link.open();
});
byId("leave").addEventListener("click", leave);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (byId("room").hidden || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("leave")) return;
  if (key === "y" && quitting) leave();
  else if (key === "y") byId("news").textContent = "Press y again to leave.";
  quitting = key === "y" && !quitting;
  if (key in KEYS || key === "y") event.preventDefault();
  if (key in KEYS) say(KEYS[key]);
});

for (const button of document.querySelectorAll("button")) {
  const word = button.dataset.say;
  // Steering cannot wait for the finger to lift.
  if (word) button.addEventListener(word === "ready" ? "click" : "pointerdown", () => say(word));
}

let swipeFrom = [0, 0];
byId("field").addEventListener("pointerdown", ({ x, y }) => (swipeFrom = [x, y]));
byId("field").addEventListener("pointermove", ({ x, y, buttons }) => {
  const [right, down] = [x - swipeFrom[0], y - swipeFrom[1]];
  if (!buttons || Math.hypot(right, down) < SWIPE_PIXELS) return;
  swipeFrom = [x, y];
  if (Math.abs(right) > Math.abs(down)) say(right > 0 ? "E" : "W");
  else say(down > 0 ? "S" : "N");
});

if (seat.token) link.open();
else showDoor("", null);

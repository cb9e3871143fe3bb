// The play page.

/** @import { Heard } from "./link.js" */
/** @import { Card, Changes, Notices } from "./messages.js" */
import { isShortcut } from "./controls.js";
import { announce, byId, element, inputById, paragraphs } from "./dom.js";
import { Entrance } from "./entrance.js";
import { Link } from "./link.js";
import { wireOptions } from "./options.js";
import { RaceScreen } from "./race.js";
import { awardList, ownLines, teamLine } from "./review.js";
import { Room } from "./room.js";
import { tabStore } from "./storage.js";
import { badge, legendItems, podiumSteps, tableBlock } from "./tables.js";
import { offerClients } from "./terminal.js";

const QUESTION_MS = 6000;

let room = new Room();
/** Whether this very page, and not one before a reload, was given the seat. */
let isSeated = false;
let questionTimer = 0;
const link = new Link("/ws/play", hello, hear);
const entrance = new Entrance(() => link.open(), leave);
const race = new RaceScreen(
  (steer) => link.say(JSON.stringify(steer)),
  () => link.say("ready"),
);

function hello() {
  room = new Room();
  return { ...entrance.hello(), room: new URLSearchParams(location.search).get("room") };
}

/** @param {Heard} message */
function hear(message) {
  switch (message.type) {
    case "login":
      entrance.admit(message);
      break;
    case "seat":
      isSeated = true;
      race.reset();
      break;
    case "pong":
      race.hearPong();
      break;
    case "room":
      room.apply(message);
      race.hear(room, message);
      if (message.board) recallFog();
      show(message);
      break;
    case "notices":
      offerWorkshop(message);
      break;
    case "personal":
      byId("personal").replaceChildren(...paragraphs(message.lines));
      break;
    case "refused":
      if (!message.retry) isSeated = false;
      showEntrance();
      entrance.refuse(message);
      break;
    case "lost":
      if (isSeated) {
        announce("notice", message.why ?? "The connection was lost. Trying to get your seat back…");
        entrance.coverWhenIdle(showEntrance);
      } else {
        showEntrance();
        entrance.show(message.why ?? "The server does not answer. Trying again…");
      }
      break;
  }
}

function showEntrance() {
  document.body.classList.remove("racing");
  for (const id of ["room", "help", "last-race", "question", "notice"]) byId(id).hidden = true;
}

/** @param {Changes} changes */
function show(changes) {
  const { stage, me, notice } = room.parts;
  entrance.hide();
  byId("room").hidden = false;
  byId("race").hidden = !room.isRacing && !room.parts.yard;
  byId("between").hidden = room.isRacing;
  document.body.classList.toggle("racing", room.isRacing);
  byId("room").classList.toggle("with-yard", !room.isRacing && room.parts.yard !== null);
  announce("notice", notice);
  race.show(room, changes);

  if (changes.me && me) {
    entrance.update(me.name);
    byId("who").textContent = me.team ? `${me.name} · team ${me.team}` : me.name;
  }
  if (changes.stage) {
    byId("title").textContent = stage.title;
    byId("aim").textContent = stage.aim;
  }
  announce("lesson", room.parts.phase === "results" ? null : stage.lesson);
  if (changes.legend) byId("legend").replaceChildren(...legendItems(room.parts.legend));
  offerLastRace(changes);
  if (!room.isRacing) showBetweenRaces(changes);
}

/** @param {Changes} changes */
function offerLastRace(changes) {
  const { review, results, phase, me } = room.parts;
  byId("look-back").hidden = !review || phase === "results";
  if (!review || changes.phase === "countdown" || changes.phase === "results") byId("last-race").hidden = true;
  if (!review || !results || !(changes.review || changes.results)) return;
  byId("last-heading").textContent = `${review.heading}. ${review.verdict}`;
  const parts = [...ownLines(review), ...awardList(review), ...review.teams.map(teamLine), tableBlock(results, me?.id)];
  byId("last-results").replaceChildren(...parts);
}

/** The cup comes first once it has ended, and the race until then. */
function summary() {
  const { review, overall, podium, phase, stage } = room.parts;
  const standing = overall ? [element("p", "good", overall)] : [];
  const next = paragraphs(stage.bulletin);
  if (!review || phase !== "results") return [...standing, ...next];
  const rest = [...awardList(review), ...review.teams.map(teamLine), ...next];
  if (podium.length === 0) return [...ownLines(review), ...standing, ...rest];
  return [...standing, element("h2", "", `${review.heading}. ${review.verdict}`), ...ownLines(review), ...rest];
}

/** @param {Changes} changes */
function showBetweenRaces(changes) {
  const { stage, me, phase, players, ready, verdict, results, standings, podium } = room.parts;
  inputById("ready").disabled = !me?.may_ready;
  byId("ready").textContent = me && ready.includes(me.id) ? "You are ready" : "Ready";
  announce("verdict", verdict);
  byId("summary").replaceChildren(...summary());
  byId("lobby").hidden = phase !== "lobby";
  byId("lobby-aim").textContent = stage.aim;
  byId("players").replaceChildren(...(phase === "lobby" ? players.map(lobbyItem) : []));

  // Painting these at every Ready would take the scrolling away from the student.
  if (!changes.phase && !changes.podium && changes.results === undefined && changes.standings === undefined) return;
  if (changes.phase) byId("summary").parentElement?.scrollTo(0, 0);
  const tables = [phase === "results" && results, standings].flatMap((table) =>
    table ? [tableBlock(table, me?.id)] : [],
  );
  byId("podium").replaceChildren(...podiumSteps(podium));
  byId("tables").replaceChildren(...tables);
}

/** @param {Card} card */
function lobbyItem(card) {
  const { me, ready, away } = room.parts;
  const tick = element("span", "tick", ready.includes(card.id) ? "✓" : "");
  const item = element("li", "", badge(card), element("bdi", "name", card.name), tick);
  item.classList.toggle("me", card.id === me?.id);
  item.classList.toggle("away", away.includes(card.id));
  return item;
}

/** What tells this seat's race from any other, and names nobody. */
const raceName = () => `${entrance.login.token?.slice(0, 2)} ${room.parts.stage.title}`;

function rememberFog() {
  if (room.parts.sight) tabStore.set("fog", { race: raceName(), seen: [...room.seen] });
}

function recallFog() {
  const kept = tabStore.get("fog", { race: "", seen: [] });
  if (room.parts.phase !== "race" || kept.race !== raceName()) return;
  for (const cell of kept.seen) room.seen.add(cell);
}

/** @param {boolean} isAsked */
function askAboutLeaving(isAsked) {
  byId("last-race").hidden = true;
  byId("help").hidden = true;
  byId("question").hidden = !isAsked;
  const loss = entrance.login.isPersonal ? "log out" : "give up your seat and your total";
  byId("question-words").textContent = `Leave, and ${loss}?`;
  clearTimeout(questionTimer);
  if (isAsked) questionTimer = setTimeout(() => askAboutLeaving(false), QUESTION_MS);
}

function leave() {
  link.say("leave");
  link.close();
  isSeated = false;
  showEntrance();
  entrance.logOut();
}

/** @param {Notices} notices */
function offerWorkshop({ workshop }) {
  byId("to-workshop").hidden = !workshop;
}

function toggleLastRace() {
  byId("last-race").hidden = !byId("last-race").hidden || byId("look-back").hidden;
}

function toggleHelp() {
  byId("help").hidden = !byId("help").hidden;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (byId("room").hidden || isShortcut(event) || event.repeat) return;
  const isAsked = !byId("question").hidden;
  const isLatin = /^[a-z]$/i.test(event.key);
  if (isLatin ? event.key.toLowerCase() === "y" : event.code === "KeyY") {
    event.preventDefault();
    if (isAsked) leave();
    else askAboutLeaving(true);
  } else if (event.key === "?") {
    event.preventDefault();
    toggleHelp();
  } else if (event.key === "Backspace") {
    toggleLastRace();
  } else if (isAsked || event.key === "Escape") {
    askAboutLeaving(false);
  } else if (event.key === "Enter" && byId("help").hidden) {
    event.preventDefault();
    link.say("ready");
  }
}

addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", () => {
  if (!isSeated) return;
  entrance.update();
  rememberFog();
});
byId("ready").addEventListener("click", () => {
  link.say("ready");
  // Or the next race's last Space would press it again.
  byId("ready").blur();
});
byId("look-back").addEventListener("click", toggleLastRace);
byId("close-last-race").addEventListener("click", toggleLastRace);
byId("menu").addEventListener("click", toggleHelp);
byId("close-help").addEventListener("click", toggleHelp);
byId("leave").addEventListener("click", () => askAboutLeaving(true));
// With a personal code nothing is lost, so there is nothing to ask.
byId("log-out").addEventListener("click", () => (entrance.login.isPersonal ? leave() : askAboutLeaving(true)));
byId("stay").addEventListener("click", () => askAboutLeaving(false));
byId("really-leave").addEventListener("click", leave);
wireOptions(() => show(room.parts));
void entrance.begin();
void offerClients();
void entrance.notices.then(offerWorkshop);

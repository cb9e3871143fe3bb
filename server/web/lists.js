// Building the page's text. Everything goes in through textContent, so names are only ever text.

/** @import { Player, Room } from "./link.js" */

/** None of them is a hunter's or the goal's. */
const RIVALS = ["#5fd7ff", "#ff9be0", "#9fb0ff", "#4fd6c8", "#c79bff"];

/** @param {Player} player */
export const colourOf = (player) => player.colour ?? RIVALS[player.badge % RIVALS.length];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} text @param {string | null | undefined} colour */
export function coloured(text, colour) {
  const span = element("span", "", text);
  span.style.color = colour ?? "";
  return span;
}

/** Hides the element when there is nothing to say. @param {string} id @param {string?} text */
export function announce(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/**
 * @param {Player} player
 * @param {string} place
 * @param {string} note
 * @param {boolean} [isMe]
 */
export function playerRow(player, place, note, isMe) {
  const badge = element("span", "badge", isMe ? "P" : player.glyph);
  badge.style.background = isMe ? "#fff" : colourOf(player);
  const name = element("span", "name", player.kind === "bot" ? `${player.name} (bot)` : player.name);
  const state = [player.connected ? player.status : "away", isMe ? "me" : ""].join(" ");
  return element("li", state, element("span", "place", place), badge, name, element("span", "note", note));
}

/** @param {Room} room */
export function showTeams(room) {
  byId("teams").replaceChildren(...room.teams.map((team) => coloured(`${team.name} ${team.score}`, team.colour)));
}

/** @param {Room} room */
export const isRacing = (room) => room.phase === "countdown" || room.phase === "race";

/** @param {Room} room */
export const clock = ({ round, stage }) => `round ${round}${stage.round_limit ? `/${stage.round_limit}` : ""}`;

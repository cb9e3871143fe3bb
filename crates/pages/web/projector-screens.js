// What the projector shows while nobody races: how to join, the honours, or the tournament.

/** @import { Class, Heat, Present, Step, Table, Team, Tournament } from "./messages.js" */
import { announce, byId, canvasById, element, paragraphs } from "./dom.js";
import { fit, inColumns } from "./fit.js";
import { penOf } from "./sprites.js";
import { coloured, podiumSteps, rowItem, tableBlock, teamScores } from "./tables.js";

/**
 * @typedef {object} Honours a podium beside a table
 * @property {string} owner the room or tournament that they are of
 * @property {string} title
 * @property {string | null} verdict
 * @property {Team[]} teams
 * @property {Step[]} podium
 * @property {string | null} remark
 * @property {Table | null} table
 */

const QUIET_ZONE = 3;
/** Around the one that is due. More could not be read, and the table sums up the earlier ones. */
const STAGES_SHOWN = 3;
const ROWS_IN_A_COLUMN = 16;
const SLIDE = { delay: 900, duration: 1200, easing: "ease-in-out", fill: /** @type {const} */ ("backwards") };

/**
 * The ids in each table as it was last shown, from which its rows slide to their new places.
 * @type {Map<string, number[]>}
 */
const lastOrders = new Map();

/** @param {Class} group */
export function showInvitation({ url, qr, other_ways, door_note, present, league }) {
  byId("url").textContent = url.replace("http://", "");
  byId("other-ways").replaceChildren(...paragraphs(other_ways));
  announce("door-note", door_note);
  byId("present").replaceChildren(...present.map(nameTag));
  byId("league").hidden = !league;
  if (league) byId("league").replaceChildren(tableBlock(league, undefined));
  drawQr(qr);
  for (const id of ["url", "other-ways", "present", "league"]) fit(byId(id));
}

/** @param {Present} present */
function nameTag({ name, colour, total }) {
  const tag = coloured(name, colour);
  if (total !== null) tag.append(" ", element("small", "good", String(total)));
  return tag;
}

/** @param {string[]} rows */
function drawQr(rows) {
  const canvas = canvasById("qr");
  const pen = penOf(canvas);
  canvas.width = rows.length + 2 * QUIET_ZONE;
  canvas.height = canvas.width;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  for (const [y, row] of rows.entries()) {
    for (const [x, module] of [...row].entries()) {
      if (module === "#") pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
    }
  }
}

/** @param {Honours} honours */
export function showHonours({ owner, verdict, teams, podium, remark, table }) {
  announce("verdict", verdict);
  byId("final-teams").replaceChildren(...teamScores(teams));
  byId("podium").replaceChildren(...podiumSteps(podium));
  announce("remark", remark);
  showTable(byId("totals"), table, owner);
  fit(byId("podium"));
}

/** @param {Tournament} tournament */
export function showTournament({ heats, table }) {
  const stages = [...new Set(heats.map((heat) => heat.stage))];
  const due = heats.find((heat) => heat.state === "pending")?.stage ?? "";
  const first = Math.max(0, Math.min(stages.indexOf(due) - 1, stages.length - STAGES_SHOWN));
  const columns = stages.slice(first, first + STAGES_SHOWN).map((stage) => {
    const cards = heats.filter((heat) => heat.stage === stage).map(heatCard);
    return element("div", "", element("h3", "", stage), ...cards);
  });
  byId("bracket").replaceChildren(...columns);
  showTable(byId("qualifying"), table, "tournament");
  fit(byId("bracket"));
}

/** @param {Heat} heat */
function heatCard({ number, state, note, rows }) {
  const title = element("p", "small", `Heat ${number} ${note}`);
  return element("div", `heat ${state}`, title, element("ol", "", ...rows.map(rowItem)));
}

/**
 * @param {HTMLElement} box
 * @param {Table | null} table
 * @param {string} owner tells apart tables that have one title
 */
function showTable(box, table, owner) {
  box.hidden = !table;
  if (!table) return;
  const items = table.rows.map(rowItem);
  const list = element("ol", "rows", ...items);
  const heading = element("h3", "", table.title, element("span", "small", table.columns.join(" · ")));
  const columns = Math.ceil(items.length / ROWS_IN_A_COLUMN);
  inColumns(list, Math.max(1, Math.min(columns, 3)));
  box.dataset.columns = String(Math.min(columns, 3));
  box.replaceChildren(heading, list, element("p", "small", table.note));
  fit(box);

  const key = `${owner} ${table.title}`;
  const order = table.rows.map((row) => row.id);
  slide(items, order, lastOrders.get(key) ?? order);
  lastOrders.set(key, order);
}

/**
 * @param {HTMLElement[]} items
 * @param {number[]} order
 * @param {number[]} lastOrder
 */
function slide(items, order, lastOrder) {
  const spots = items.map((item) => item.getBoundingClientRect());
  for (const [nth, item] of items.entries()) {
    const from = spots[lastOrder.indexOf(order[nth])];
    const to = spots[nth];
    if (!from || from === to) continue;
    item.animate([{ transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` }, { transform: "none" }], SLIDE);
  }
}

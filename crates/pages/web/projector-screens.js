// What the projector shows while nobody races: how to join, the honours, or the tournament.

/** @import { Class, Heat, Present, Review, Step, Table, Tournament } from "./messages.js" */
/** @import { Room } from "./room.js" */
import { announce, byId, canvasById, element, paragraphs } from "./dom.js";
import { Field } from "./field.js";
import { fit } from "./fit.js";
import { awardList } from "./review.js";
import { penOf } from "./sprites.js";
import { coloured, podiumSteps, rowItem, tableBlock } from "./tables.js";

const QUIET_ZONE = 3;
/** The one that has been run, and the one that is due. More could not be read. */
const STAGES_SHOWN = 2;
const NARROWEST_CELL = 3;
const SLIDE = { delay: 900, duration: 1200, easing: "ease-in-out", fill: /** @type {const} */ ("backwards") };

/**
 * The ids in each table as it was last shown, from which its rows slide to their new places.
 * @type {Map<string, number[]>}
 */
const lastOrders = new Map();
const field = new Field(canvasById("map"), NARROWEST_CELL);

/** @param {Class} group */
export function showInvitation({ url, qr, other_ways, door_note, present, league }) {
  byId("url").textContent = url.replace("http://", "");
  byId("other-ways").replaceChildren(...paragraphs(other_ways));
  announce("door-note", door_note);
  byId("present").replaceChildren(...present.map(nameTag));
  showTables(byId("league"), league ? [league] : [], "league");
  drawQr(qr);
  for (const id of ["url", "other-ways"]) fit(byId(id));
  fit(byId("present"), [...byId("present").children]);
}

/** @param {Present} present */
function nameTag({ name, colour, total }) {
  const tag = coloured(name, colour);
  if (total !== null) tag.append(" ", element("b", "good", String(total)));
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

/**
 * A race's map, awards and tables, beneath the cup's podium if that has ended too.
 * @param {Room} room
 */
export function showResults(room) {
  const { stage, phase, verdict, podium, map, standings } = room.parts;
  const [review, results] = phase === "results" ? [room.parts.review, room.parts.results] : [null, null];
  const isFinal = podium.length > 0;
  field.room = room;
  byId("map").hidden = !map;
  const key = map && [element("span", "good", `Line: ${map.route_label}. `), element("span", "bad", "Discs: catches.")];
  byId("map-key").replaceChildren(...(key ?? []));
  byId("awards").replaceChildren(...(review ? awardList(review) : []));
  const ofRace = results && !isFinal ? byTeam(results, review) : [];
  const tables = ofRace.length > 1 || !standings ? ofRace : [...ofRace, standings];
  showTables(byId("totals"), tables, stage.room);
  showPodium(verdict, podium, isFinal && review ? review.verdict : null);
  fit(byId("awards"), [...byId("awards").querySelectorAll("li")]);
}

/**
 * @param {Table} table
 * @param {Review | null} review
 */
function byTeam(table, review) {
  const teams = (review?.teams ?? []).map(({ words, colour }, nth, all) => {
    const note = nth === all.length - 1 ? table.note : "";
    return { ...table, title: words, note, rows: table.rows.filter((row) => row.team_colour === colour) };
  });
  return teams.length > 0 ? teams : [table];
}

/** @param {Tournament} tournament */
export function showTournamentPodium({ podium, remark, table }) {
  byId("map").hidden = true;
  for (const id of ["map-key", "awards"]) byId(id).replaceChildren();
  showTables(byId("totals"), [table], "tournament");
  showPodium(null, podium, remark);
}

/**
 * @param {string | null} verdict
 * @param {Step[]} podium
 * @param {string | null} remark
 */
function showPodium(verdict, podium, remark) {
  announce("verdict", verdict);
  announce("remark", remark);
  byId("podium").hidden = podium.length === 0;
  byId("podium").replaceChildren(...podiumSteps(podium));
  fit(byId("podium"), byDepth(byId("podium"), ".names"));
}

/**
 * The items of several lists, with the last of each at the end.
 * @param {HTMLElement} box
 * @param {string} lists a selector
 */
function byDepth(box, lists) {
  const items = [...box.querySelectorAll(lists)].flatMap((list) => [...[...list.children].entries()]);
  return items.sort(([one], [other]) => one - other).map(([, item]) => item);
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
  byId("bracket").replaceChildren(element("div", "stages", ...columns));
  showTables(byId("qualifying"), [table], "tournament");
  fit(byId("bracket"), byDepth(byId("bracket"), "ol"));
}

/** @param {Heat} heat */
function heatCard({ number, state, note, rows }) {
  const title = element("p", "small", `Heat ${number} ${note}`);
  return element("div", `heat ${state}`, title, element("ol", "", ...rows.map(rowItem)));
}

/**
 * One above the other, each with as many of its top rows as fit.
 * @param {HTMLElement} box
 * @param {Table[]} tables
 * @param {string} owner tells apart tables that have one title
 */
function showTables(box, tables, owner) {
  const blocks = tables.map((table) => tableBlock(table, undefined));
  box.hidden = tables.length === 0;
  box.replaceChildren(...blocks);
  for (const [nth, { title, rows }] of tables.entries()) {
    const items = () => [...blocks[nth].querySelectorAll("li")];
    fit(blocks[nth], items());
    // The note goes below "and 12 more".
    blocks[nth].append(...blocks[nth].querySelectorAll(".small"));
    const [key, order] = [`${owner} ${title}`, rows.map((row) => row.id)];
    // The last is the one that outlasts a race, so that its rows have somewhere to come from.
    if (nth < tables.length - 1 || rows.some((row) => row.team_colour)) continue;
    slide(items(), order, lastOrders.get(key) ?? order);
    lastOrders.set(key, order);
  }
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

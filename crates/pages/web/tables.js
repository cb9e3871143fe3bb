// Tables, podiums and lists of names, in the order and with the places that the server gave.

/** @import { Card, LegendLine, ResultLine, Step, Table, Team, Words } from "./messages.js" */
import { element } from "./dom.js";
import { colourOf, icon } from "./sprites.js";

/**
 * @param {string} text
 * @param {string | null} colour
 */
export function coloured(text, colour) {
  const span = element("span", "", text);
  span.style.color = colour ?? "";
  return span;
}

/** @param {Words} words */
export const toned = ([text, tone]) => element("span", tone, text);

/** @param {Card} card */
export function badge(card) {
  const disc = element("span", "badge", card.initial);
  disc.style.background = colourOf(card);
  return disc;
}

/** @param {Team[]} teams */
export const teamScores = (teams) => teams.map((team) => coloured(`${team.name} ${team.score}`, team.colour));

/** @param {LegendLine[]} legend */
export const legendItems = (legend) => legend.map(({ look, words }) => element("li", "", icon(look), words));

/** @param {ResultLine} row */
export function rowItem({ place, name, cells, team_colour, is_finalist }) {
  const label = element("bdi", "name", name);
  label.style.color = team_colour ?? "";
  return element(
    "li",
    is_finalist ? "finalist" : "",
    element("span", "place", String(place ?? "")),
    label,
    ...cells.map((cell) => element("span", "cell", cell)),
  );
}

/**
 * A table whose row for `me` stays in sight however it is scrolled.
 * @param {Table} table
 * @param {number | undefined} me
 */
export function tableBlock({ title, note, columns, rows }, me) {
  const heads = columns.map((column) => element("span", "cell", column));
  const items = rows.map((row) => {
    const item = rowItem(row);
    item.classList.toggle("me", row.id === me);
    return item;
  });
  return element(
    "div",
    "table",
    element("div", "heads", element("h3", "name", title), ...heads),
    element("ol", "rows", ...items),
    element("p", "small", note),
  );
}

/** @param {Step[]} podium */
export function podiumSteps(podium) {
  return podium.map(({ place, names, note }) => {
    const list = element("div", "names", ...names.map((name) => element("bdi", "", name)));
    const block = element("b", "", String(place), element("small", "", note));
    return element("div", `step place-${place}`, list, block);
  });
}

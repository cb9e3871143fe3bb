// What is said of the last race, besides its table.

/** @import { Award, Review, TeamResult } from "./messages.js" */
import { element } from "./dom.js";
import { coloured } from "./tables.js";

/**
 * With their award, which a small screen would otherwise have to scroll to.
 * @param {Review} review
 */
export function ownLines({ own, awards }) {
  const lines = own.map(([words, tone]) => element("p", tone, words));
  const won = awards
    .filter((it) => it.is_yours)
    .map(({ title, reason }) => element("p", "good", `★ ${title}: ${reason}!`));
  return [...lines.slice(0, 1), ...won, ...lines.slice(1)];
}

/** @param {Award} award */
function awardItem({ title, name, reason }) {
  const who = element("bdi", "", name);
  return element("li", "", element("b", "notable", `${title}: `), who, " ", element("span", "quiet", `(${reason})`));
}

/**
 * The others' awards.
 * @param {Review} review
 */
export const awardList = ({ awards, award_rule }) =>
  awards.length > 0
    ? [
        element("ul", "awards", ...awards.filter((it) => !it.is_yours).map(awardItem)),
        element("p", "small", award_rule),
      ]
    : [];

/** @param {TeamResult} team */
export const teamLine = ({ words, colour, members }) =>
  element("p", "", element("b", "", coloured(words, colour)), " ", element("span", "quiet", members.join(", ")));

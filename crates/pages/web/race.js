// A player's screen during a race, on the play page and for a board's try-out in the workshop.

/** @import { Changes } from "./messages.js" */
/** @import { Room } from "./room.js" */
import { actionButton, wireSteering } from "./controls.js";
import { byId, canvasById, element } from "./dom.js";
import { Field } from "./field.js";
import { playSound } from "./sound.js";
import { teamScores, toned } from "./tables.js";

const NARROWEST_CELL = 14;
/** In the order of a move's steps. */
const STEP_WORDS = ["stop", "N", "E", "S", "W"];
const WISH_MS = 600;

export class RaceScreen {
  #field = new Field(canvasById("field"), NARROWEST_CELL);
  #wishTimer = 0;

  /** @param {(word: string) => void} say */
  constructor(say) {
    const isSteering = () => byId("race").offsetParent !== null;
    wireSteering(byId("field"), isSteering, (word) => {
      this.#wish(STEP_WORDS.indexOf(word));
      say(word);
    });
  }

  /**
   * @param {Room} room
   * @param {Changes} changes what to paint again
   */
  show(room, changes) {
    const { me, clock, facts, rivals, status, actions, teams } = room.parts;
    this.#field.room = room;
    byId("controls").classList.toggle("idle", !me?.steers);
    if (changes.clock !== undefined) byId("clock").textContent = clock;
    if (changes.facts) byId("facts").replaceChildren(...facts.map(toned));
    if (changes.teams) byId("team-scores").replaceChildren(...teamScores(teams));
    if (changes.actions) byId("actions").replaceChildren(...actions.map(actionButton));
    if (changes.rivals) byId("rivals").replaceChildren(...rivals.map((rival) => element("span", "", rival)));
    if (changes.status) byId("status").replaceChildren(toned(status));

    if (changes.countdown) playSound("count");
    if (changes.phase === "race") playSound("go");
    for (const event of changes.events ?? []) playSound(event.kind);
  }

  /**
   * Shows a turn at once, before the server has played it.
   * @param {number} step
   */
  #wish(step) {
    if (step < 0) return;
    this.#field.wish = step;
    clearTimeout(this.#wishTimer);
    this.#wishTimer = setTimeout(() => (this.#field.wish = 0), WISH_MS);
  }
}

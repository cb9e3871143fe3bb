// A player's screen during a race, on the play page and for a board's try-out in the workshop.

/** @import { Changes, Command, Steer } from "./messages.js" */
/** @import { Room } from "./room.js" */
import { actionButton, wireSteering } from "./controls.js";
import { announce, byId, canvasById, element } from "./dom.js";
import { Field } from "./field.js";
import { playSound } from "./sound.js";
import { Steering } from "./steering.js";
import { teamScores, toned } from "./tables.js";
import { Yard } from "./yard.js";

const NARROWEST_CELL = 14;
/** The server says the same, but only once the turn has reached it. */
const LATE_TURN = "The network made that turn late.";

const now = () => Math.floor(performance.now());

export class RaceScreen {
  #field = new Field(canvasById("field"), NARROWEST_CELL);
  #steering = new Steering();
  #wasHeldUp = false;
  #send;
  /** @type {Room | undefined} */
  #room;
  /** @type {Yard | undefined} */
  #yard;

  /**
   * @param {(steer: Steer) => void} send
   * @param {() => void} [skip] goes on to the results
   */
  constructor(send, skip) {
    this.#send = send;
    this.#field.steering = this.#steering;
    byId("watch").addEventListener("click", () => this.#showYard(false));
    const isSteering = () => byId("race").offsetParent !== null;
    wireSteering(byId("field"), isSteering, (word) => {
      if (word === "ready") skip?.();
      else this.#press(/** @type {Command} */ (word));
    });
  }

  /** For a new seat or try-out, where nothing that was sent will be answered. */
  reset() {
    this.#steering.reset();
  }

  /**
   * Takes in what the server has just said, once `room` has.
   * @param {Room} room
   * @param {Changes} changes
   */
  hear(room, { ack }) {
    this.#steering.see(room, ack, now());
    this.#ping();
  }

  hearPong() {
    this.#steering.clock.pong(now());
    this.#ping();
  }

  /**
   * @param {Room} room
   * @param {Changes} changes what to paint again
   */
  show(room, changes) {
    const { me, clock, facts, rivals, status, actions, teams, yard } = room.parts;
    this.#room = room;
    this.#showYard(Boolean(yard) && (!room.isRacing || this.#yard !== undefined));
    byId("controls").classList.toggle("idle", !me?.steers && !yard);
    if (changes.clock !== undefined) byId("clock").textContent = clock;
    if (changes.facts) byId("facts").replaceChildren(...facts.map(toned));
    if (changes.teams) byId("team-scores").replaceChildren(...teamScores(teams));
    if (changes.actions) byId("actions").replaceChildren(...actions.map(actionButton));
    if (changes.rivals) byId("rivals").replaceChildren(...rivals.map((rival) => element("span", "", rival)));
    const { isHeldUp } = this.#steering;
    if (changes.status || isHeldUp !== this.#wasHeldUp) {
      byId("status").replaceChildren(toned(isHeldUp ? [LATE_TURN, "notable"] : status));
    }
    this.#wasHeldUp = isHeldUp;

    if (changes.countdown) playSound("count");
    if (changes.phase === "race") playSound("go");
    for (const event of changes.events ?? []) playSound(event.kind);
  }

  /** @param {boolean} isShown */
  #showYard(isShown) {
    const room = /** @type {Room} */ (this.#room);
    const { yard } = room.parts;
    if (isShown && yard) {
      this.#yard ??= new Yard(room, yard, (words) => announce("yard-words", words));
    } else {
      this.#yard?.close();
      this.#yard = undefined;
      announce("yard-words", yard ? "While you wait, steer to try the keys." : null);
    }
    this.#field.room = this.#yard?.room ?? room;
    this.#field.steering = this.#yard ? undefined : this.#steering;
    byId("race").classList.toggle("in-yard", this.#yard !== undefined);
    byId("watch").hidden = !this.#yard || !room.isRacing;
  }

  #ping() {
    const ping = this.#steering.clock.ping(now());
    if (ping) this.#send(ping);
  }

  /** @param {Command} command */
  #press(command) {
    if (this.#room?.parts.notice) return;
    if (this.#room?.parts.yard) {
      this.#showYard(true);
      this.#yard?.press(command);
      return;
    }
    const press = this.#steering.press(command, now());
    if (press) this.#send(press);
  }
}

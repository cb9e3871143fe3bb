// The page's own count of the rounds, which runs ahead of the server's. It is `Clock`, `Pinger` and
// `RoundTrips` of crates/steering again, where the reasons are. Times are whole milliseconds.

/** @import { Ack, Command, Steer } from "./messages.js" */

export const MAX_LEAD = 6;
const ROUNDS_KEPT = 16;
const MARGIN = 3;
const MAX_UNACKED = 16;
const TRIPS_KEPT = 12;
const LOSS = 100;
const FIRST_TRIPS = 5;
const PING_EVERY = 2000;
const PING_TIMEOUT = 5000;
const IN_A_ROW = 3;
const MAX_MS = 0xffff;

/** @param {Command} command */
export const steers = (command) => command !== "fire" && command !== "warp";

class RoundTrips {
  /** @type {number[]} */
  latest = [];
  /** @type {number | null} */
  usual = null;
  allowance = 0;

  /** @param {number} trip */
  add(trip) {
    this.latest = [...this.latest, Math.max(trip, 0)].slice(-TRIPS_KEPT);
    const last = this.latest.slice(-IN_A_ROW);
    if (last.every((each) => each > (this.usual ?? Infinity) + LOSS)) this.latest = last;
    const sorted = [...this.latest].sort((one, other) => one - other);
    const usual = sorted[Math.floor((sorted.length - 1) / 2)];
    const whole = sorted.filter((each) => each <= usual + LOSS);
    this.usual = usual;
    this.allowance = whole[Math.floor((whole.length * 7) / 8)];
  }
}

export class Clock {
  #trips = new RoundTrips();
  #pingedAt = -Infinity;
  #awaitsPong = false;
  #heard = 0;
  #tick = 1;
  #ticking = false;
  /** @type {number[]} */
  #origins = [];
  #serial = 0;
  /** @type {{ serial: number, headStart: number }[]} */
  #unacked = [];

  get isRunning() {
    return this.#origins.length > 0;
  }

  get #delay() {
    return this.#trips.usual === null ? null : Math.min(this.#trips.usual, MAX_MS);
  }

  /**
   * @param {{ round: number, tick: number, ticking: boolean }} sighting
   * @param {Ack | undefined} ack
   * @param {number} now
   */
  hear({ round, tick, ticking }, ack, now) {
    if (ack) this.#timeTrip(ack);
    this.#tick = tick;
    if (!ticking || round < this.#heard) {
      this.#origins = [];
    } else if (this.#ticking && round > this.#heard) {
      this.#noteOrigin(now - round * tick);
    }
    this.#heard = round;
    this.#ticking = ticking;
  }

  /** @param {number} origin */
  #noteOrigin(origin) {
    this.#origins = [...this.#origins, origin].slice(-ROUNDS_KEPT);
    const last = this.#origins.slice(-IN_A_ROW);
    const isLater = 2 * (origin - Math.min(...this.#origins)) > this.#tick;
    if (isLater && last.every((other) => 4 * Math.abs(origin - other) <= this.#tick)) this.#origins = last;
  }

  /** @param {Ack} ack */
  #timeTrip([serial, spare]) {
    const nth = this.#unacked.findIndex((sent) => sent.serial === serial);
    if (nth < 0) return;
    if (spare !== null) this.#trips.add(this.#unacked[nth].headStart - spare);
    this.#unacked.splice(0, nth + 1);
  }

  reset() {
    this.#ticking = false;
    this.#origins = [];
    this.#unacked = [];
  }

  /**
   * The round, and how much of it has passed as a fraction. Only while the clock is running.
   * @param {number} now
   */
  reading(now) {
    return (now + this.#trips.allowance + MARGIN - Math.min(...this.#origins)) / this.#tick;
  }

  /** @param {number} now */
  roundAt(now) {
    if (!this.isRunning) return this.#heard;
    return Math.min(Math.max(Math.floor(this.reading(now)), this.#heard), this.#heard + MAX_LEAD);
  }

  /**
   * @param {Command} command
   * @param {number} round
   * @param {number} now
   * @returns {Steer & { type: "key" }}
   */
  stamp(command, round, now) {
    if (steers(command)) {
      this.#serial = (this.#serial + 1) % 256;
      if (this.#unacked.length === MAX_UNACKED) this.#unacked.shift();
      const headStart = Math.min(...this.#origins) + round * this.#tick - now;
      if (this.isRunning) this.#unacked.push({ serial: this.#serial, headStart });
    }
    return { type: "key", command, round, serial: this.#serial, delay_ms: this.#delay };
  }

  /**
   * @param {number} now
   * @returns {Steer | null}
   */
  ping(now) {
    const waited = now - this.#pingedAt;
    const isDue = this.#awaitsPong
      ? waited >= PING_TIMEOUT
      : this.#trips.latest.length < FIRST_TRIPS || (!this.#ticking && waited >= PING_EVERY);
    if (!isDue) return null;
    this.#pingedAt = now;
    this.#awaitsPong = true;
    return { type: "ping", delay_ms: this.#delay };
  }

  /** @param {number} now */
  pong(now) {
    if (this.#awaitsPong) this.#trips.add(now - this.#pingedAt);
    this.#awaitsPong = false;
  }
}

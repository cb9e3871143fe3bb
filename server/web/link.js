// The WebSocket to the server, which reconnects by itself, and the shapes of what it carries.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{ lines: string[], start: Cell, goal: Cell }} Board
 * @typedef {{ id: number, name: string, kind: string, glyph: string, badge: number, colour: string?,
 *   ready: boolean, connected: boolean, total: number, status: string,
 *   score: number, place: number?, finishes: number, caught: number, gunnery: Gunnery? }} Card
 * @typedef {Card & { at: Cell?, heading: string? }} Player
 * @typedef {{ shots: number, hits: number, pickups: number, repairs: number, stunned: boolean,
 *   can_warp: boolean }} Gunnery
 * @typedef {{ room: string, title: string, caption: string, aim: string, goal_counts: boolean,
 *   ranked: boolean, round_limit: number?, lives: number?, tick_ms: number, bulletin: string[] }} Stage
 * @typedef {{ name: string, colour: string, score: number }} Team
 * @typedef {{ stage: Stage, phase: string, seconds: number?, held: boolean, notice: string?,
 *   order: [number, Cell | null, string | null][], cards: Card[],
 *   round: number, players: Player[], hunters: [string, Cell?][], teams: Team[], blaster: boolean,
 *   things: [string, Cell, string][], portals: Cell[][], lit: [Cell, number][]? }} Room
 * @typedef {{ heat: number, stage: string, state: string, players: [string, number?][] }} Heat
 * @typedef {{ heats: Heat[], podium: [number, string][], most_improved: string?, over: boolean }} Tournament
 * @typedef {{ url: string, qr: string[], other_ways: string[], needs_code: boolean, locked: boolean,
 *   present: [string, string?][], tournament: Tournament? }} Class
 * @typedef {{ type: "seat", id: number, token: number[], extra_lives: number }
 *   | { type: "board" } & Board | { type: "room" } & Room | { type: "class" } & Class
 *   | { type: "refused", message: string, ask: string? } | { type: "pulse" } | { type: "lost" }} Message
 */

const RETRY_MS = 1000;
const SILENCE_MS = 10000;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  /** @type {Player[]} */
  #players = [];

  /**
   * @param {string} path
   * @param {() => object} hello the first message of every connection
   * @param {(message: Message) => void} hear
   */
  constructor(path, hello, hear) {
    this.url = `${location.origin.replace(/^http/, "ws")}${path}`;
    this.hello = hello;
    this.hear = hear;
  }

  open() {
    this.close();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "room") message.players = this.#players = this.#seat(message);
      if (message.type === "refused") this.close();
      else this.#after(SILENCE_MS, () => this.#lost());
      this.hear(message);
    };
    this.#after(SILENCE_MS, () => this.#lost());
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {string} word */
  say(word) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(word);
  }

  /** A card comes only when it changes, so the others are the last round's. @param {Room} room */
  #seat({ order, cards }) {
    const known = new Map([...this.#players, ...cards].map((card) => [card.id, card]));
    return order.map(([id, at, heading]) => ({ .../** @type {Card} */ (known.get(id)), at, heading }));
  }

  #lost() {
    this.close();
    this.#after(RETRY_MS, () => this.open());
    this.hear({ type: "lost" });
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

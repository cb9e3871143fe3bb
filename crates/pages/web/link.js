// The WebSocket to the server, which reconnects by itself.

import { spelledOut } from "./room.js";

/** @import { Hello, ToPage } from "./messages.js" */

/** @typedef {Extract<ToPage, { type: string }> | { type: "lost", why: string | null }} Heard */

const RETRY_MS = 1000;
const RETRY_REFUSAL_MS = 3000;
const SILENCE_MS = 10000;
/** Tells the server that the page has gone, and not just its connection. */
const PAGE_CLOSED = 4001;
/** A server that has just come back answers why once, though nothing is in the way any more. */
const ANSWERS_TO_BELIEVE = 2;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  /**
   * What the server has said is in the way, after each of the last attempts that did not open.
   * @type {string[]}
   */
  #refusals = [];
  #url;
  #hello;
  #hear;

  /**
   * @param {string} path
   * @param {() => Partial<Hello>} hello gives the first message of every connection
   * @param {(message: Heard) => void} hear
   */
  constructor(path, hello, hear) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#hello = hello;
    this.#hear = hear;
    // A browser that keeps the page for its Back button would keep the socket open too.
    addEventListener("pagehide", () => this.close(PAGE_CLOSED));
  }

  open() {
    this.close();
    const socket = new WebSocket(this.#url);
    let hasOpened = false;
    const lose = () => {
      this.#lose();
      if (!hasOpened) void this.#askWhy();
    };
    socket.onopen = () => {
      hasOpened = true;
      this.#refusals = [];
      socket.send(JSON.stringify(this.#hello()));
    };
    socket.onclose = lose;
    socket.onmessage = ({ data }) => this.#receive(spelledOut(JSON.parse(data)));
    this.#socket = socket;
    this.#after(SILENCE_MS, lose);
  }

  /** @param {number} [code] */
  close(code) {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close(code);
  }

  /**
   * @param {string} text
   * @returns {boolean} whether there was a connection to say it on
   */
  say(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    return true;
  }

  /** @param {Extract<ToPage, { type: string }>} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lose());
    if (message.type === "refused") {
      this.close();
      if (message.retry) this.#after(RETRY_REFUSAL_MS, () => this.open());
    }
    this.#hear(message);
  }

  #lose() {
    this.close();
    this.#after(RETRY_MS, () => this.open());
    this.#hear({ type: "lost", why: this.#refusals[ANSWERS_TO_BELIEVE - 1] ?? null });
  }

  /** A browser does not tell a page why its WebSocket was refused, so the page asks the server. */
  async #askWhy() {
    const refusal = await fetch("/why", { method: "POST" })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    this.#refusals = refusal ? [refusal, ...this.#refusals].slice(0, ANSWERS_TO_BELIEVE) : [];
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

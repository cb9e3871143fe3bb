// The token by which the server knows this tab's student, and where the browser may keep it.

/** @import { Hello } from "./messages.js" */
import { browserStore, tabStore } from "./storage.js";

/** @typedef {Hello["token"]} Token */

/** A token that a page left longer ago than this before the next began is not for that page. */
const HANDOVER_MS = 1000;
/** Without a roster, how long after its tab was closed a seat is offered back. */
const OFFER_MS = 45 * 60 * 1000;

/**
 * A personal token is only in memory, since a browser restores even a closed tab's storage. As the
 * page goes it is put down for a moment, for a reload or for our next page to pick up.
 */
export class Login {
  /** @type {Token} */
  token = null;
  isPersonal = false;

  constructor() {
    this.token = tabStore.get("token", null);
    this.#pickUp(Date.now() - performance.now());
    addEventListener("pagehide", () => {
      if (!this.isPersonal) return;
      if (this.token) tabStore.set("handover", { token: this.token, at: Date.now() });
      this.token = null;
    });
    addEventListener("pageshow", ({ persisted }) => {
      // The browser has brought the page back as it was, with all that its student could see.
      if (!persisted) return;
      document.body.hidden = true;
      this.#pickUp(Date.now());
      location.reload();
    });
  }

  /**
   * @param {Token} token
   * @param {boolean} isPersonal
   */
  begin(token, isPersonal) {
    this.token = token;
    this.isPersonal = isPersonal;
    tabStore.set("token", isPersonal ? null : token);
  }

  end() {
    if (String(lastStudent()?.token) === String(this.token)) forgetLastStudent();
    this.token = null;
    tabStore.set("token", null);
  }

  /**
   * Lets another tab carry on, unless the token is personal.
   * @param {string} name
   */
  offerAs(name) {
    if (this.token && !this.isPersonal) browserStore.set("last-student", { name, token: this.token, at: Date.now() });
  }

  /** @param {number} began when this page did */
  #pickUp(began) {
    const { token, at } = tabStore.get("handover", { token: null, at: 0 });
    tabStore.set("handover", null);
    if (token && began - at < HANDOVER_MS) this.begin(token, true);
  }
}

/** Whoever had a seat in this browser a moment ago, in a class with no roster. */
export function lastStudent() {
  const { name, token, at } = browserStore.get("last-student", { name: "", token: null, at: 0 });
  return token && Date.now() - at < OFFER_MS ? { name, token } : undefined;
}

export function forgetLastStudent() {
  browserStore.set("last-student", null);
}

/** A number that tells this browser from others at its address, and says nothing of who uses it. */
export function deviceId() {
  const id = browserStore.get("device", crypto.getRandomValues(new Uint32Array(1))[0]);
  return browserStore.set("device", id) ? id : null;
}

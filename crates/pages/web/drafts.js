// Keeping the workshop's drafts: on the server with a roster, and otherwise in the browser.

/** @import { Draft, Drawing, EarlierDraft, Keeper, Request } from "./messages.js" */
import { announce, byId, inputById } from "./dom.js";
import { browserStore } from "./storage.js";

const SEND_AFTER_MS = 300;
const UNSENT = "The server does not have your latest changes. Press Save: they are lost if the lesson ends first.";
const KINDS = /** @type {const} */ (["board", "pilot"]);
const SAVE_IT = "Save your work before you close the tab.";

export class Drafts {
  /** @type {Keeper} */
  #keeper = "nobody";
  /** Whose they are, once they are open. */
  #author = "";
  /**
   * The latest change of each kind, until the server says that it has it.
   * @type {Map<string, { draft: Draft, serial: number, isSent: boolean }>}
   */
  #changed = new Map();
  #serial = 0;
  #timer = 0;
  #send;

  /** @param {(request: Request) => boolean} send gives whether there was a connection */
  constructor(send) {
    this.#send = send;
    addEventListener("pagehide", () => this.flush());
    addEventListener("beforeunload", (event) => {
      if (!this.flush()) event.preventDefault();
    });
    for (const kind of KINDS) {
      const list = inputById(`earlier-${kind}`);
      list.addEventListener("change", () => {
        this.flush();
        send({ type: "open_draft", id: Number(list.value) });
        list.value = "";
      });
    }
  }

  /**
   * Has `show` fill the editors, unless they are filled. What is shown then is no change to keep.
   * @param {{ name: string, keeper: Keeper, drafts: Draft[], earlier: EarlierDraft[] }} welcome
   * @param {(board: Drawing | null, pilot: string | null) => void} show
   */
  open({ name, keeper, drafts, earlier }, show) {
    if (!this.#author) {
      const board = keeper === "browser" ? browserStore.get(`board of ${name}`, null) : null;
      const pilot = keeper === "browser" ? browserStore.get(`pilot of ${name}`, null) : null;
      const stored = /** @type {{ sketch?: Drawing, source?: string }} */ (Object.assign({}, ...drafts));
      show(stored.sketch ?? board, stored.source ?? pilot);
    }
    this.#author = name;
    this.#keeper = keeper;
    announce("unkept", keeper === "nobody" ? `A guest's drafts are not kept. ${SAVE_IT}` : null);
    listEarlier(earlier);
    this.resend();
  }

  /** @param {Draft} draft */
  keep(draft) {
    if (this.#keeper === "server") {
      this.#changed.set(draft.kind, { draft, serial: (this.#serial += 1), isSent: false });
      this.#timer ||= setTimeout(() => this.flush(), SEND_AFTER_MS);
    } else if (this.#keeper === "browser") {
      const work = draft.kind === "board" ? draft.sketch : draft.source;
      const isKept = browserStore.set(`${draft.kind} of ${this.#author}`, work);
      announce("unkept", isKept ? null : `This browser keeps no drafts. ${SAVE_IT}`);
    }
  }

  /** Whether the server has said that it has every change. */
  get areKept() {
    return this.#changed.size === 0;
  }

  /** @param {number} serial of a change that the server has stored */
  confirm(serial) {
    for (const [kind, change] of this.#changed) {
      if (change.serial === serial) this.#changed.delete(kind);
    }
    if (this.areKept) announce("unkept", null);
  }

  /** For a student who has gone. */
  discard() {
    this.#changed.clear();
  }

  /**
   * Sends the server what it lacks.
   * @returns {boolean} whether all is on its way
   */
  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const change of this.#changed.values()) {
      change.isSent ||= this.#send({ type: "save_draft", serial: change.serial, draft: change.draft });
    }
    const isAllSent = [...this.#changed.values()].every(({ isSent }) => isSent);
    if (!isAllSent) announce("unkept", UNSENT);
    return isAllSent;
  }

  /** What was on its way may have been lost with the connection. */
  resend() {
    for (const change of this.#changed.values()) change.isSent = false;
    this.flush();
  }
}

/** @param {EarlierDraft[]} earlier */
export function listEarlier(earlier) {
  for (const kind of KINDS) {
    const options = earlier
      .filter((draft) => draft.kind === kind)
      .map(({ id, saved }) => new Option(new Date(saved * 1000).toLocaleString(), String(id)));
    byId(`earlier-${kind}`).hidden = options.length === 0;
    byId(`earlier-${kind}`).replaceChildren(new Option("Earlier drafts…", ""), ...options);
  }
}

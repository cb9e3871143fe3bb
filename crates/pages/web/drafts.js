// Keeping the workshop's drafts: on the server with a roster, and otherwise in the browser.

/** @import { Kind } from "./browser-drafts.js" */
/** @import { Draft, EarlierDraft, Keeper, Request } from "./messages.js" */
import { BrowserDrafts, kindOf, oldDraft } from "./browser-drafts.js";
import { announce, byId, inputById } from "./dom.js";

const SEND_AFTER_MS = 700;
const RESEND_AFTER_MS = 5000;
/** Versions that wait for the server. Past this, a new one takes the place of the last. */
const MAX_UNSENT = 20;
const UNSENT = "The server does not have your latest changes. Press Save: they are lost if the lesson ends first.";
const EDITORS = /** @type {const} */ (["board", "pilot"]);
const SAVE_IT = "Save your work before you close the tab.";

/**
 * @typedef {object} Editors
 * @property {(draft: Draft) => void} show puts it in its editor, as no change of the student's
 * @property {(draft: Draft) => void} replace puts it there as a change
 */

export class Drafts {
  /** @type {Keeper} */
  #keeper = "nobody";
  /** @type {BrowserDrafts | undefined} */
  #inBrowser;
  /** @type {string[]} */
  #names = [];
  /** @type {EarlierDraft[]} */
  #onServer = [];
  /**
   * Oldest first, until the server says that it has them.
   * @type {{ draft: Draft, isNewVersion: boolean, serial: number, isSent: boolean, refusal?: string, done?: () => void }[]}
   */
  #changes = [];
  /**
   * Refused drafts that have since been replaced in their editors.
   * @type {Map<Kind, Draft>}
   */
  #setAside = new Map();
  /**
   * What picking each line of an editor's list does.
   * @type {Record<string, (() => void)[]>}
   */
  #choices = { board: [], pilot: [] };
  /** What each editor holds. */
  #held = { board: "board", pilot: "pilot" };
  /** @type {Kind[]} */
  #kinds = [];
  /** The kinds that this tab has changed since it last showed a stored draft. */
  #touched = new Set();
  #isOpen = false;
  #serial = 0;
  #timer = 0;
  #resendTimer = 0;
  #send;
  #faultOf;
  #editors;

  /**
   * @param {(request: Request) => boolean} send gives whether there was a connection
   * @param {(request: Request) => string | undefined} faultOf why it can never be sent
   * @param {Editors} editors
   */
  constructor(send, faultOf, editors) {
    this.#send = send;
    this.#faultOf = faultOf;
    this.#editors = editors;
    addEventListener("pagehide", () => this.flush());
    addEventListener("beforeunload", (event) => {
      if (!this.flush()) event.preventDefault();
    });
    for (const editor of EDITORS) {
      const list = inputById(`earlier-${editor}`);
      list.addEventListener("change", () => {
        const choose = this.#choices[editor][Number(list.value)];
        list.value = "";
        choose();
      });
    }
    addEventListener("storage", ({ key }) => {
      const kind = this.#kinds.find((kind) => key === this.#inBrowser?.key(kind));
      const [newest] = (kind && this.#inBrowser?.versions(kind)) || [];
      if (newest) this.takeNewer(newest.draft, []);
    });
  }

  /**
   * Fills the editors with the latest drafts. After a lost connection, only with newer ones.
   * @param {{ keeper: Keeper, draft_names: string[], drafts: Draft[], earlier: EarlierDraft[], tasks: { name: string }[] }} welcome
   */
  open({ keeper, draft_names, drafts, earlier, tasks }) {
    this.#kinds = [...EDITORS, ...tasks.map(({ name }) => `exercise ${name}`)];
    this.#keeper = keeper;
    this.#names = draft_names;
    this.#onServer = earlier;
    if (keeper === "browser" && !this.#isOpen) this.#openBrowsers(new BrowserDrafts(draft_names[0]));
    for (const draft of drafts) this.takeNewer(draft, earlier);
    this.#isOpen = true;
    announce("unkept", keeper === "nobody" ? `A guest's drafts are not kept. ${SAVE_IT}` : null);
    this.#list();
    this.resend();
  }

  /** @param {string} exercise that the pilot editor now holds; empty for the student's own pilot */
  follow(exercise) {
    this.#held.pilot = exercise ? `exercise ${exercise}` : "pilot";
    this.#list();
  }

  /** @param {BrowserDrafts} inBrowser */
  #openBrowsers(inBrowser) {
    this.#inBrowser = inBrowser;
    for (const kind of this.#kinds) {
      const old = oldDraft(kind, this.#names);
      if (old && inBrowser.versions(kind).length === 0) inBrowser.save(old.draft, true);
      const [newest] = [...inBrowser.versions(kind), old];
      if (newest) this.#editors.show(newest.draft);
    }
  }

  /**
   * Shows what was saved elsewhere, unless this tab has changes that are newer still.
   * @param {Draft} draft
   * @param {EarlierDraft[]} earlier
   */
  takeNewer(draft, earlier) {
    this.#onServer = earlier;
    if (!this.#changes.some((change) => kindOf(change.draft) === kindOf(draft))) {
      this.#touched.delete(kindOf(draft));
      this.#editors.show(draft);
    }
    this.#list();
  }

  /**
   * @param {Draft} draft
   * @param {boolean} isReplacement whether what was there before is to be kept too
   */
  keep(draft, isReplacement) {
    const isNewVersion = isReplacement || !this.#touched.has(kindOf(draft));
    this.#touched.add(kindOf(draft));
    if (this.#inBrowser) {
      announce("unkept", this.#inBrowser.save(draft, isNewVersion) ? null : `This browser keeps no drafts. ${SAVE_IT}`);
      if (isNewVersion) this.#list();
    } else if (this.#keeper === "server") {
      const last = this.#changes.filter((change) => kindOf(change.draft) === kindOf(draft)).pop();
      const change = { draft, isNewVersion, serial: (this.#serial += 1), isSent: false, refusal: undefined };
      if (last && (!isNewVersion || this.#changes.length >= MAX_UNSENT)) {
        Object.assign(last, change, { isNewVersion: last.isNewVersion && !last.isSent });
      } else {
        this.#changes.push(change);
      }
      if (isReplacement) this.flush();
      else this.#timer ||= setTimeout(() => this.flush(), SEND_AFTER_MS);
    }
  }

  /** Whether the server has said that it has every change. */
  get areKept() {
    return this.#changes.length === 0;
  }

  /** @param {{ serial: number, earlier: EarlierDraft[] | null }} receipt of a change that the server has stored */
  confirm({ serial, earlier }) {
    this.#changes.find((change) => change.serial === serial)?.done?.();
    this.#changes = this.#changes.filter((change) => change.serial !== serial);
    if (this.areKept) announce("unkept", null);
    if (!earlier) return;
    this.#onServer = earlier;
    this.#list();
  }

  /** @param {{ serial: number, why: string }} refusal of a change that the server will never store */
  refuse({ serial, why }) {
    const change = this.#changes.find((change) => change.serial === serial);
    if (!change) return;
    Object.assign(change, { refusal: why, isSent: false });
    this.flush();
  }

  /** For a student who has gone. */
  discard() {
    this.#changes = [];
    this.#setAside.clear();
  }

  /**
   * Sends the server what it lacks.
   * @returns {boolean} whether all is on its way
   */
  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const change of this.#changes) {
      const { serial, draft, isNewVersion } = change;
      /** @type {Request} */
      const request = { type: "save_draft", serial, draft, is_new_version: isNewVersion };
      change.refusal ??= this.#faultOf(request);
      if (!change.refusal) change.isSent ||= this.#send(request);
    }
    this.#setReplacedAside();
    clearTimeout(this.#resendTimer);
    if (this.#changes.some(({ refusal }) => !refusal))
      this.#resendTimer = setTimeout(() => this.resend(), RESEND_AFTER_MS);
    const unsent = this.#changes.find(({ isSent }) => !isSent);
    if (unsent) announce("unkept", unsent.refusal ? `Your draft is not kept. ${unsent.refusal} ${SAVE_IT}` : UNSENT);
    return !unsent;
  }

  #setReplacedAside() {
    const replaced = this.#changes.filter(
      ({ draft, refusal }, nth) =>
        refusal && this.#changes.slice(nth + 1).some((later) => kindOf(later.draft) === kindOf(draft)),
    );
    for (const { draft } of replaced) this.#setAside.set(kindOf(draft), draft);
    this.#changes = this.#changes.filter((change) => !replaced.includes(change));
    if (replaced.length > 0) this.#list();
  }

  /** What was on its way may have been lost with the connection, or the server may have failed to store it. */
  resend() {
    for (const change of this.#changes) change.isSent = false;
    this.flush();
  }

  #list() {
    for (const editor of EDITORS) {
      const choices = this.#choicesOf(this.#held[editor]);
      this.#choices[editor] = choices.map(([, choose]) => choose);
      const options = choices.map(([label], nth) => new Option(label, String(nth)));
      byId(`earlier-${editor}`).hidden = options.length === 0;
      byId(`earlier-${editor}`).replaceChildren(new Option("Earlier drafts…", ""), ...options);
    }
    const hasOld = this.#keeper === "server" && EDITORS.some((kind) => oldDraft(kind, this.#names));
    announce("old-draft", hasOld ? 'This browser has a draft under your name. It is in "Earlier drafts".' : null);
  }

  /**
   * @param {Kind} kind
   * @returns {[string, () => void][]}
   */
  #choicesOf(kind) {
    /** @param {number} seconds */
    const time = (seconds) => new Date(seconds * 1000).toLocaleString();
    if (this.#inBrowser) {
      const older = this.#inBrowser.versions(kind).slice(1);
      return older.map(({ saved, draft }) => [time(saved), () => this.#editors.replace(draft)]);
    }
    /** @type {[string, () => void][]} */
    const choices = this.#onServer
      .filter((draft) => draft.kind === kind)
      .map(({ id, is_hand_in, saved }) => [
        `${time(saved)}${is_hand_in ? ", handed in" : ""}`,
        () => {
          this.flush();
          // A refused change is set aside, and so is not lost.
          if (this.#changes.every(({ isSent, refusal }) => isSent || refusal))
            this.#send({ type: "open_draft", id, is_hand_in });
        },
      ]);
    const aside = this.#setAside.get(kind);
    if (aside) choices.unshift(["Not kept, and only in this tab", () => this.#editors.replace(aside)]);
    const old = oldDraft(kind, this.#names);
    if (!old) return choices;
    const take = () => {
      this.#editors.replace(old.draft);
      const change = this.#changes.filter(({ draft }) => kindOf(draft) === kind).pop();
      if (change) change.done = old.remove;
    };
    return [["Found in this browser", take], ...choices];
  }
}

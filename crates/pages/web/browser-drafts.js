// The drafts that a browser keeps under a student's name, in a class with no roster.

/** @import { Draft } from "./messages.js" */
import { browserStore } from "./storage.js";

const MAX_VERSIONS = 10;

/** @typedef {string} Kind `board`, `pilot`, or `exercise` and its name */
/** @typedef {{ saved: number, draft: Draft }} Version */

/** @param {Draft} draft */
export const kindOf = (draft) => (draft.kind === "exercise" ? `exercise ${draft.name}` : draft.kind);

export class BrowserDrafts {
  #name;

  /** @param {string} name the one that the student typed, which no rename changes */
  constructor(name) {
    this.#name = name;
  }

  /** @param {Kind} kind */
  key(kind) {
    return `drafts of a ${kind} by ${this.#name}`;
  }

  /**
   * @param {Kind} kind
   * @returns {Version[]} newest first
   */
  versions(kind) {
    return browserStore.get(this.key(kind), []);
  }

  /**
   * @param {Draft} draft
   * @param {boolean} isNewVersion
   * @returns {boolean} whether it was kept
   */
  save(draft, isNewVersion) {
    const older = this.versions(kindOf(draft)).slice(isNewVersion ? 0 : 1, MAX_VERSIONS - 1);
    return browserStore.set(this.key(kindOf(draft)), [{ saved: Date.now() / 1000, draft }, ...older]);
  }
}

/**
 * What release 613fef4 left in this browser under one of `names`, and how to take it away.
 * @param {Kind} kind
 * @param {string[]} names
 * @returns {{ draft: Draft, remove: () => void } | undefined}
 */
export function oldDraft(kind, names) {
  const key = names.map((name) => `${kind} of ${name}`).find((key) => browserStore.get(key, null) !== null);
  if (!key) return undefined;
  /** @type {Draft} */
  const draft =
    kind === "board"
      ? { kind, sketch: browserStore.get(key, { lines: [""], portals: "", keys: 0 }) }
      : { kind: "pilot", source: browserStore.get(key, "") };
  return { draft, remove: () => browserStore.set(key, null) };
}

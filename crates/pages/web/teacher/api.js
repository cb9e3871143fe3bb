// Asking `escape host`. Every request carries the key that the page was opened with.

/** @import { Upload } from "./views.js" */
import { browserStore } from "../storage.js";

/** The server said no, and the message says why. */
export class Refusal extends Error {}

/** The server is not there, or does not know this page's key. */
export class Lost extends Error {}

let key = browserStore.get("key", "");

/** Takes the key out of the address bar, which may be on the projector. */
export function takeKey() {
  const given = /^#key=(\w+)$/.exec(location.hash)?.[1];
  if (!given) return;
  key = given;
  browserStore.set("key", key);
  history.replaceState(null, "", "/");
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @returns {Promise<any>}
 */
async function post(path, body) {
  const headers = { Authorization: `Bearer ${key}` };
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => {
    if (body instanceof File) throw new Refusal("The file could not be read. Give a file, or a zip of a folder.");
    throw new Lost("Escape! has stopped. Start it again, and it opens a new page.");
  });
  if (response.status === 401) {
    throw new Lost("This page has no key. In the Escape! window, press m and then Enter to open it again.");
  }
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/**
 * @param {string} name of a `Request` in crates/host
 * @param {object} [fields]
 */
export const ask = (name, fields) => post("/api", JSON.stringify({ ask: name, ...fields }));

/**
 * @param {string} name of a `View` in crates/host
 * @param {object} [fields]
 */
export const view = (name, fields) => ask("view", { what: { view: name, ...fields } });

/**
 * @param {"class_list" | "board" | "work" | "entrants" | "backup"} kind
 * @param {File} file
 * @returns {Promise<string>} what operations call it
 */
export async function upload(kind, file) {
  /** @type {Upload} */
  const { url, path } = await ask("upload", { kind, name: file.name, bytes: file.size });
  await post(url, file);
  return path;
}

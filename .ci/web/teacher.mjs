// A teacher who types `escape host` and nothing else, and has a screen of 1024 × 768.

import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { screenshot, until } from "./classroom.mjs";

/** @import { Classroom } from "./classroom.mjs" */
/** @import { Page } from "playwright-core" */

const SMALL_SCREEN = { viewport: { width: 1024, height: 768 }, locale: "en-GB" };
const MAX_TABS = 80;

export class Teacher {
  /**
   * @param {Classroom} classroom
   * @param {Page} page
   */
  constructor(classroom, page) {
    this.classroom = classroom;
    this.page = page;
  }

  /**
   * Starts `escape host`, and opens in Chromium whatever it hands to the browser.
   * @param {Classroom} classroom
   */
  static async of(classroom) {
    const opened = join(classroom.folder, "opened");
    rmSync(opened, { force: true });
    const browser = classroom.write("browser", `#!/bin/sh\nprintf %s "$1" > opening && mv opening opened\n`);
    chmodSync(browser, 0o700);
    // Its rounds are short only so that the test is.
    classroom.host("--tick-ms 10", { BROWSER: browser });
    await until(() => existsSync(opened));
    const signpost = readFileSync(opened, "utf8");
    classroom.teacherUrl = /url=(.*?)#/.exec(readFileSync(signpost, "utf8"))?.[1] ?? "";
    const page = await classroom.device(SMALL_SCREEN);
    await page.goto(pathToFileURL(signpost).href, { waitUntil: "commit" });
    await page.locator("#section h1").waitFor();
    return new Teacher(classroom, page);
  }

  /** The topmost dialog, or else the page. */
  async #front() {
    const dialogs = this.page.locator("dialog[open]");
    return (await dialogs.count()) > 0 ? dialogs.last() : this.page.locator("body");
  }

  /** @param {string | RegExp} name of a button or a link that can be reached */
  async #control(name) {
    const find = async () => {
      const front = await this.#front();
      return front.getByRole("button", { name, exact: true }).or(front.getByRole("link", { name, exact: true }));
    };
    await until(async () => (await (await find()).count()) > 0, `no control called ${name}`);
    return (await find()).first();
  }

  /** @param {...(string | RegExp)} names */
  async press(...names) {
    for (const name of names) await (await this.#control(name)).click();
  }

  /**
   * The same, with Tab and Enter alone.
   * @param {...(string | RegExp)} names
   */
  async tabTo(...names) {
    for (const name of names) {
      const control = await this.#control(name);
      await until(() => control.isEnabled());
      for (let tabs = 0; !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
        assert.ok(tabs < MAX_TABS, `Tab never reaches ${name}`);
        await this.page.keyboard.press("Tab");
      }
      await this.page.keyboard.press("Enter");
    }
  }

  /** @param {string | RegExp} words */
  sees(words) {
    return this.page.getByText(words).locator("visible=true").first().waitFor();
  }

  /** All that the page holds, shown or not. */
  text() {
    return this.page.evaluate(() => document.body.outerHTML + location.href);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   */
  async drop(name, contents) {
    const bytes = Buffer.from(contents).toString("base64");
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name));
        return dropped;
      },
      [name, bytes],
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** @param {string} name of what starts it */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path());
  }

  /** Reads off the lesson's screen where students go, as a class would. */
  async tellTheClass() {
    this.classroom.url = (await this.page.textContent(".ways .address")) ?? "";
  }

  /** Each student's code, by their name on screen, from the slips that are on show. */
  async slips() {
    const slips = this.page.frameLocator("iframe").locator("section");
    await slips.first().waitFor();
    const read = await slips.evaluateAll((all) =>
      all.map((slip) => ["b", "code"].map((part) => slip.querySelector(part)?.textContent ?? "")),
    );
    return new Map(read.map(([name, code]) => [name, code]));
  }

  /**
   * Checks the screen against WCAG AA, and that nothing sticks out at its side.
   * @param {string} name for its picture
   */
  async check(name) {
    await screenshot(this.page, `teacher-${name}`);
    await this.page.evaluate(axe.source);
    const faults = await this.page.evaluate(async () => {
      const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      /** @type {import("axe-core").AxeResults} */
      const { violations } = await Reflect.get(window, "axe").run({ runOnly: tags, iframes: false });
      const wide = [...document.querySelectorAll("html, main, .body")].filter((it) => it.scrollWidth > it.clientWidth);
      return [
        ...violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        ),
        ...wide.map((it) => `${it.tagName} scrolls sideways`),
      ];
    });
    assert.deepEqual(faults, [], name);
  }
}

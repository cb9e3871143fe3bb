// One race in Firefox. Playwright drives only a Firefox of its own, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { Classroom, onPath } from "./classroom.mjs";

test("a race plays in Firefox", async (t) => {
  const classroom = await new Classroom(t).serve("--board lane.txt --tick-ms 30");
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));

  await page.goto(classroom.url);
  await page.locator("#name").fill("ada");
  await page.keyboard.press("Enter");
  await page.locator("#ready").click();
  await page.waitForSelector(".racing #race", { visible: true });
  await page.keyboard.press("d");
  await page.waitForSelector("#summary ::-p-text(In this race you came 1st)");
  assert.deepEqual(errors, []);
});

// Every screen with a full class: a projector has all of 30, and nobody's own line is off the screen.
// With ESCAPE_SCREENSHOTS=folder it also saves a picture of each.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Classroom,
  LAPTOP,
  PHONE,
  PHONE_ON_ITS_SIDE,
  PROJECTOR,
  legible,
  names,
  screenshot,
  until,
} from "./classroom.mjs";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} projector
 * @param {string} selector
 * @param {string[]} everyone
 */
async function showsAll(projector, selector, everyone) {
  await until(async () => (await projector.locator(selector).count()) >= Math.min(everyone.length, 29));
  const shown = await legible(projector, selector);
  assert.equal(shown.length, await projector.locator(selector).count());
  assert.ok(shown.every((name) => everyone.includes(name)));
  if (everyone.length <= 30) assert.deepEqual(shown.sort(), [...everyone].sort());
}

for (const size of [30, 64]) {
  test(`a class of ${size}`, async (t) => {
    const classroom = await new Classroom(t).serve("--board mansion --mode rally --max-rounds 100 --seed 1");
    await classroom.op({ op: "hold" });
    const everyone = names(size);
    const devices = { laptop: LAPTOP, phone: PHONE, sideways: PHONE_ON_ITS_SIDE };
    const projector = await classroom.open(PROJECTOR, classroom.projectorUrl);
    /** @type {Record<string, Page>} */
    const pages = {};
    const waiting = [...everyone];
    for (const [kind, device] of Object.entries(devices))
      pages[kind] = await classroom.join(device, waiting.pop() ?? "");
    for (const [nth, name] of waiting.entries()) await classroom.student(name, { word: "EENES"[nth % 5] });
    /** @param {string} screen */
    const pictures = async (screen) => {
      for (const [kind, page] of Object.entries({ projector, ...pages })) {
        await screenshot(page, `${size}-${screen}-${kind}`);
      }
    };

    await showsAll(projector, "#present span", everyone);
    assert.deepEqual(await legible(projector, "#url"), [classroom.url.replace("http://", "")]);
    for (const page of Object.values(pages)) assert.equal((await legible(page, "#players .me")).length, 1);
    await pictures("lobby");

    await classroom.op({ op: "start" });
    await until(async () => (await classroom.op({ op: "status" })).rooms[0].round > 25);
    await classroom.op({ op: "freeze", message: "Who is nearest the X?" });
    await projector.getByText("Who is nearest").waitFor();
    await showsAll(projector, ".strip .name", everyone);
    assert.equal((await legible(projector, ".field")).length, 1);
    await pictures("race");
    await classroom.op({ op: "resume" });

    await showsAll(projector, "#totals li .name", everyone);
    for (const page of Object.values(pages)) {
      await page.locator("#summary").getByText("In this race you came").waitFor();
      assert.equal((await legible(page, "#summary p:first-child")).length, 1);
    }
    await pictures("results");
  });
}

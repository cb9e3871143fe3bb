// No text is cut off, covered or too small, with thirty of the longest names.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Classroom, PHONE, PHONE_ON_ITS_SIDE, PROJECTOR, boxOf, screenshot, until } from "./classroom.mjs";

/** @import { Page } from "playwright-core" */

const OLD_PROJECTOR = { viewport: { width: 1024, height: 768 } };
const WIDEST = Array.from({ length: 30 }, (_, nth) => `WMWMWMWMWMWM${nth + 10}`);

/**
 * It runs in the page.
 * @param {number} least the smallest letters, in pixels
 */
function faultsInPage(least) {
  for (const animation of document.getAnimations()) animation.finish();
  const faults = [];
  /** @type {{ words: string, left: number, right: number, top: number, bottom: number }[]} */
  const boxes = [];
  const front = document.querySelector(".sheet:not([hidden])") ?? document.body;
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const words = texts.currentNode.textContent?.trim();
    const parent = /** @type {HTMLElement} */ (texts.currentNode.parentElement);
    // The options are for the teacher, who is at the keyboard.
    if (!words || !parent.checkVisibility({ visibilityProperty: true }) || parent.closest(".options")) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < least) faults.push(`small: ${words}`);
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const box = { words, left: left + 1, right: right - 1, top: top + height / 5, bottom: bottom - height / 5 };
      let scrolls = false;
      let isInSight = true;
      for (let /** @type {HTMLElement | null} */ outer = parent; outer; outer = outer.parentElement) {
        const { overflowY } = getComputedStyle(outer);
        const frame = outer.parentElement ? outer.getBoundingClientRect() : new DOMRect(0, 0, innerWidth, innerHeight);
        if (overflowY === "visible" && outer.parentElement) continue;
        scrolls ||= overflowY === "auto";
        isInSight &&= box.top >= frame.top && box.bottom <= frame.bottom;
        if (box.left < frame.left || box.right > frame.right || (!isInSight && !scrolls)) faults.push(`cut: ${words}`);
      }
      if (isInSight) boxes.push(box);
    }
  }
  for (const [nth, one] of boxes.entries()) {
    for (const other of boxes.slice(0, nth)) {
      const isApart =
        one.right <= other.left || other.right <= one.left || one.bottom <= other.top || other.bottom <= one.top;
      if (!isApart) faults.push(`overlap: ${one.words} and ${other.words}`);
    }
  }
  return [...new Set(faults)];
}

/**
 * @param {Record<string, Page>} pages
 * @param {string} moment
 * @param {(name: string) => string} sign a selector, for a page that has got to this moment
 */
async function check(pages, moment, sign) {
  for (const [name, page] of Object.entries(pages)) {
    await page.locator(sign(name)).first().waitFor();
    await screenshot(page, `legible-${moment}-${name}`);
    const faults = await page.evaluate(faultsInPage, name.endsWith("projector") ? 16 : 11);
    assert.deepEqual(faults, [], `${moment} on the ${name}`);
  }
}

/** @param {Classroom} classroom */
async function projectors(classroom) {
  return {
    "old-projector": await classroom.open(OLD_PROJECTOR, classroom.projectorUrl),
    projector: await classroom.open(PROJECTOR, classroom.projectorUrl),
  };
}

test("the check fails on text that is cut off, covered or small", async (t) => {
  const page = await new Classroom(t).device(OLD_PROJECTOR);
  await page.setContent(`<!doctype html><p style="width: 1.1em; overflow: hidden">231</p><p style="font-size: 7px">caught</p>
    <p style="height: 0; margin: 0">one</p><p style="margin: 0">other</p>`);
  assert.deepEqual(await page.evaluate(faultsInPage, 16), ["cut: 231", "small: caught", "overlap: other and one"]);
});

test("a cup of teams, fog and a final can be read on projectors and phones", async (t) => {
  const classroom = new Classroom(t);
  const teaching = '"A line for the players that is as long as any can be, from its start to end."';
  const levels = ["rally, decoys, teams 2", "rally, fog 6", "rally, blaster, double-points"];
  const script = levels.map((options) => `treasury 2 2 points = 0 ${options} ${teaching}`);
  classroom.write("short.txt", ["cup", ...script].join("\n"));
  await classroom.serve("--script short.txt --max-rounds 150 --tick-ms 40 --seed 1");
  await classroom.op({ op: "hold" });
  for (const [nth, name] of WIDEST.slice(2).entries()) await classroom.student(name, { word: "NESW"[nth % 4] });
  const phone = await classroom.join({ ...PHONE, viewport: { width: 375, height: 667 } }, WIDEST[0]);
  const phones = { phone, "phone-on-its-side": await classroom.join(PHONE_ON_ITS_SIDE, WIDEST[1]) };
  const pages = { ...(await projectors(classroom)), ...phones };
  /** @type {(onProjector: string, onPhone: string) => (name: string) => string} */
  const either = (onProjector, onPhone) => (name) => (name.endsWith("projector") ? onProjector : onPhone);
  await check(pages, "lobby", either("text=30 in", "#players li >> nth=29"));

  for (const race of [1, 2, 3]) {
    await classroom.op({ op: "start" });
    const pads = [];
    for (const page of Object.values(phones)) {
      await page.locator("#between").waitFor({ state: "hidden" });
      await page.tap("[data-say=S]");
      pads.push(await boxOf(page, "#pad"));
    }
    await until(async () => (await classroom.op({ op: "status" })).rooms[0].round > 60);
    await classroom.op({ op: "freeze", message: "Look" });
    await check(pages, `race-${race}`, () => "#notice >> text=Look");
    if (race === 2) {
      await pages.projector.getByText("Fog!").waitFor();
      await phone.tap("#look-back");
      await check({ phone }, "last-race", () => "#last-race >> text=In this race you came");
      await phone.tap("#close-last-race");
    }
    await classroom.op({ op: "resume" });
    await check(pages, `results-${race}`, either("#map-key >> text=Line", "#summary >> p.notable"));
    for (const [nth, page] of Object.values(phones).entries()) {
      const ready = await boxOf(page, "#ready");
      assert.ok(ready.y + ready.height < pads[nth].y, "Ready is where the pad was");
    }
  }
  await phone.getByText(/^In the cup you came/).waitFor();
  assert.match(await pages.projector.innerText("#verdict"), / the cup!$/);
  await classroom.op({ op: "aliases" });
  for (const page of Object.values(pages)) await until(async () => !(await page.innerText("body")).includes("WMW"));
});

test("four heats, the bracket and the podium can be read", async (t) => {
  const classroom = await new Classroom(t).serve("--board lane.txt --max-rounds 100 --tick-ms 60");
  await classroom.op({ op: "hold" });
  for (const [nth, name] of WIDEST.entries()) await classroom.student(name, { word: "EEWN"[nth % 4] });
  const pages = await projectors(classroom);
  await classroom.op({ op: "tournament", minutes: 1 });
  await until(async () => (await classroom.op({ op: "status" })).rooms.some((/** @type {any} */ it) => it.round > 20));
  await classroom.op({ op: "freeze", message: "Look" });
  await check(pages, "heats", () => "#notice >> text=Look");
  await classroom.op({ op: "resume" });
  await until(async () => (await classroom.op({ op: "status" })).races === 4);
  await classroom.op({ op: "freeze", message: "Who goes on?" });
  await check(pages, "bracket", () => "#qualifying .finalist");
  await classroom.op({ op: "resume" });
  await classroom.op({ op: "cancel" });
  await check(pages, "podium", () => "#podium bdi");
});

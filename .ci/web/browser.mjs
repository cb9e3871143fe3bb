// A student in Chromium, for the test of the doors: node browser.mjs URL
// It says each step on stdout, and the test waits for those words.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const url = process.argv[2];
const NAME = "<img src=x>";
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const [page, projector] = await Promise.all([browser.newPage({ hasTouch: true }), browser.newPage()]);
/** @type {unknown[]} */
const problems = [];
for (const tab of [page, projector]) {
  tab.on("pageerror", (error) => problems.push(error));
  tab.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
}

await page.goto(url);
await page.fill("#name", NAME);
await page.keyboard.press("Enter");
await page.waitForSelector("#players .me");
await page.reload();
assert.equal(await page.textContent("#players .me .name"), NAME);
await projector.goto(`${url}/projector`);
await projector.getByText(NAME).waitFor();
await page.keyboard.press("Enter");
console.log("ready");

await page.tap('[data-say="E"]');
await projector.waitForSelector("#standings li");
await page.getByText("Results").waitFor();
await projector.locator("#podium").getByText(NAME).waitFor();
assert.deepEqual([problems, await page.locator("img").count(), await projector.locator("img").count()], [[], 0, 0]);
console.log(`finished: ${await page.textContent("#players .me .note")}`);
await browser.close();

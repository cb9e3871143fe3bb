// A student in Chromium, for the race that mixes all three ways in: node browser.mjs URL
// It says each step on stdout, and the test waits for those words.

import { launchChromium } from "./classroom.mjs";

const browser = await launchChromium();
const page = await browser.newPage({ hasTouch: true });
await page.goto(process.argv[2]);
await page.fill("#name", "<img src=x>");
await page.keyboard.press("Enter");
await page.tap("#ready");
console.log("ready");

await page.waitForSelector(".racing #race");
await page.tap('[data-say="E"]');
console.log(`finished: ${await page.textContent("#tables .me .cell >> nth=1")}`);
await browser.close();

// The workshop, from a blank board and the starter to the teacher's folder.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Classroom, LAPTOP, PHONE, boxOf, legible, names, next, screenshot, swipe, until } from "./classroom.mjs";

/** @import { Page } from "playwright-core" */

const OPEN = "--board lane.txt --workshop";
const NEW_COLS = 31;

/**
 * The middle of a cell of a new board, on the screen.
 * @param {Page} page
 * @param {number} row
 * @param {number} col
 */
async function cell(page, row, col) {
  const { x, y, width } = await boxOf(page, "#grid");
  return { x: x + ((col + 0.5) * width) / NEW_COLS, y: y + ((row + 0.5) * width) / NEW_COLS };
}

/**
 * @param {Page} page
 * @param {string} button
 */
async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

/** @param {Classroom} classroom */
const handIns = async (classroom) => (await classroom.op({ op: "status" })).workshop.hand_ins;

test("a board is drawn by mouse and keys, mended, played, saved and handed in", async (t) => {
  const classroom = await new Classroom(t).serve(OPEN);
  const page = await classroom.join(LAPTOP, "ada", "/workshop");
  await page.getByText("The shortest route takes 25 rounds").waitFor();

  const top = await cell(page, 1, 20);
  const bottom = await cell(page, 13, 20);
  await page.mouse.move(top.x, top.y);
  await page.mouse.down();
  await page.mouse.move(bottom.x, bottom.y);
  await page.mouse.up();
  await page.getByText("the X cannot be reached").waitFor();
  assert.ok(await page.isDisabled("#try"));
  await screenshot(page, "workshop-fault");
  await page.keyboard.press("Control+z");
  await page.getByText("takes 25 rounds").waitFor();
  await page.click("#redo");
  await page.focus("#grid");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Delete");
  await page.getByText("takes 35 rounds").waitFor();
  await page.click("#rate");
  await page.getByText(/Difficulty \d+ of 100/).waitFor();
  await screenshot(page, "workshop-board");

  const text = await saved(page, "#save-board");
  const checked = JSON.parse(classroom.escape("check", "--json", classroom.write("drawn.txt", text)));
  assert.deepEqual([checked.shortest, checked.warnings], [35, []]);
  await page.click("#hand-in-board");
  await page.getByText("The teacher has version 1").waitFor();
  const [{ name, path }] = await handIns(classroom);
  assert.deepEqual([name, readFileSync(path, "utf8")], ["ada", text]);
  await classroom.student("bob");
  await classroom.op({ op: "try", board: path });

  const lane = Buffer.from("\ufeff3 x 10 0\r\n##########\r\n#y      x#\r\n##########", "utf16le");
  await page.setInputFiles("#open-board", classroom.write("notepad.txt", lane));
  await page.getByText("takes 6 rounds").waitFor();
  await page.click("#try");
  await page.getByText("Steer to begin").waitFor();
  await page.keyboard.press("d");
  await page.getByText("You escaped in round 6").waitFor();
  await screenshot(page, "workshop-try");
});

test("a board is drawn by touch, and the draft outlasts its tab", async (t) => {
  const classroom = await new Classroom(t).serve(OPEN);
  const first = await classroom.join(PHONE, "ada", "/workshop");
  await first.getByText("takes 25 rounds").waitFor();
  await swipe(first, [await cell(first, 5, 8), await cell(first, 7, 8), await cell(first, 9, 8)]);
  await first.getByText("takes 31 rounds").waitFor();
  await screenshot(first, "workshop-phone");

  const page = await first.context().newPage();
  await first.close();
  await page.goto(`${classroom.url}/workshop`);
  await page.fill("#name", "ada");
  await page.tap("#join");
  await page.getByText("takes 31 rounds").waitFor();
  await page.tap("#hand-in-board");
  await page.getByText("version 1 of the board").waitFor();

  // The name that this browser offers to carry on as is the same student's.
  const again = await page.context().newPage();
  await again.goto(`${classroom.url}/workshop`);
  await again.fill("#name", "ada");
  await again.tap("#join");
  await again.tap("#new-board");
  await again.tap("#hand-in-board");
  await again.getByText("version 2 of the board").waitFor();
});

test("on a phone a fault is scrolled to, and a smaller board asks before it loses its X", async (t) => {
  const classroom = await new Classroom(t).serve(OPEN);
  const page = await classroom.join(PHONE, "ada", "/workshop");
  const rows = ["#".repeat(60), ...Array(50).fill(`#${" ".repeat(56)}# #`), "#".repeat(60)];
  rows[1] = `#Y${rows[1].slice(2)}`;
  rows[49] = `${rows[49].slice(0, 58)}X#`;
  await page.setInputFiles("#open-board", classroom.write("walled.txt", `52 x 60 0\n${rows.join("\n")}`));
  await page.getByText("the X cannot be reached").tap();
  const [grid, paper] = [await boxOf(page, "#grid"), await boxOf(page, ".paper")];
  const [x, y] = [grid.x + (58.5 * grid.width) / 60, grid.y + (49.5 * grid.height) / 52];
  assert.ok(x < paper.x + paper.width && y > paper.y && y < paper.y + paper.height && y < 640, `${x}, ${y}`);

  const asked = page.waitForEvent("dialog").then(async (dialog) => (await dialog.dismiss(), dialog.message()));
  await page.fill("#rows", "20");
  await page.locator("#rows").blur();
  assert.match(await asked, /loses its X/);
  assert.equal(await page.inputValue("#rows"), "52");
});

test("a pilot's error is on its line, attempts are compared, and the replay scrubs", async (t) => {
  const classroom = await new Classroom(t).serve(OPEN);
  const page = await classroom.join(LAPTOP, "ada", "/workshop");
  await page.click("#to-pilot");
  /** @param {string} source @param {string} words */
  const run = async (source, words) => {
    await page.fill("#source", source);
    await page.click("#run");
    await page.getByText(words).waitFor();
  };
  await run('"stop"', "Estimated mark: 0 out of 100");
  await run('let a = 1;\nlet b = ;\n"E"', "Line 2:");
  assert.deepEqual(await legible(page, "#gutter .faulty"), ["2"]);
  await run('print("<b>hello</b>");\n\nno_such_thing()', "Line 3:");
  assert.match(await page.innerText("#printed"), /<b>hello<\/b>/);

  await page.click("#starter");
  await page.click("#run");
  await page.getByText("Your last attempt got 0").waitFor();
  await page.click("#levels button");
  await page.locator(".replay input").fill("6");
  await page.locator(".replay").getByText("round 6").waitFor();
  await page.locator(".replay input").fill("2");
  await page.locator(".replay").getByText("round 2").waitFor();
  assert.match(await page.innerText(".mind"), /its move "[NESW]"[^]*view\.me\.at[^]*danger/);
  await screenshot(page, "workshop-pilot");

  await page.click("#hand-in-pilot");
  await page.getByText("version 1 of the pilot").waitFor();
  await page.fill("#source", "oops()");
  assert.equal(await page.innerText("#message"), "");
  await page.click("#hand-in-pilot");
  await page.getByText("was not handed in, since it crashes").waitFor();
  const { pilots } = (await classroom.op({ op: "status" })).workshop;
  classroom.escape("grade", pilots, "--out", "marks", "--board", "lane.txt", "--games", "1");
  assert.match(readFileSync(`${classroom.folder}/marks/grades.csv`, "utf8"), /ada.*,ok/);

  const feedback = readdirSync(`${classroom.folder}/marks`, { recursive: true }).find((file) =>
    /ada.*html$/.test(String(file)),
  );
  await page.goto(`file://${classroom.folder}/marks/${feedback}`);
  await page.getByText("Step", { exact: true }).click();
  await page.locator(".replay").getByText("round 1").waitFor();
  await screenshot(page, "feedback");
});

test("without a roster a draft outlasts a rename, an older tab and the Starter button", async (t) => {
  const classroom = new Classroom(t);
  await classroom.serve(OPEN);
  const older = await classroom.join(LAPTOP, "Ada");
  await classroom.op({ op: "rename", name: "Ada", to: "Addie" });
  await older.goto(`${classroom.url}/workshop`);
  await older.click("#to-pilot");
  const page = await older.context().newPage();
  await page.goto(`${classroom.url}/workshop`);
  await page.fill("#name", "Ada");
  await page.click("#join");
  await page.click("#to-pilot");
  await page.fill("#source", "my own pilot");
  await until(async () => (await older.inputValue("#source")) === "my own pilot");

  await older.click("#starter");
  await older.reload();
  await older.click("#to-pilot");
  await older.selectOption("#earlier-pilot", { index: 1 });
  assert.equal(await older.inputValue("#source"), "my own pilot");
});

test("the workshop obeys the teacher: closed, then a code, a lock and closing again", async (t) => {
  const classroom = await new Classroom(t).serve("--board lane.txt");
  const player = await classroom.join(LAPTOP, "ada");
  assert.ok(await player.isHidden("#to-workshop"));
  const stranger = await classroom.open(LAPTOP, "/workshop");
  await stranger.fill("#name", "eve");
  await stranger.click("#join");
  await stranger.getByText("The workshop is closed").waitFor();

  await classroom.op({ op: "code" });
  await classroom.op({ op: "workshop" });
  await stranger.getByText("needs its join code").waitFor();
  await classroom.op({ op: "lock" });
  await stranger.fill("#code", (await classroom.op({ op: "status" })).code);
  await stranger.click("#join");
  await stranger.getByText("The class is locked").waitFor();

  await player.click("#to-workshop a");
  await player.waitForSelector("#workshop");
  await classroom.op({ op: "workshop", on: false });
  await player.getByText("The workshop is closed").waitFor();
});

test("thirty students pressing Run cost a live race no round", async (t) => {
  const classroom = await new Classroom(t).serve("--board meadow --mode timed --max-rounds 600 --workshop");
  const racer = await classroom.student("racer", { word: "E" });
  await classroom.op({ op: "start" });
  const round = async () => (await classroom.op({ op: "status" })).rooms[0].round;
  await until(round);
  const sockets = [];
  for (const name of names(30)) sockets.push(await classroom.connect("/ws/workshop", { name }));

  const firstRound = await round();
  const began = performance.now();
  // Its races are cut short, since this build is not optimised.
  const source = 'if view.round > 15 { throw "enough" } "E"';
  const waiting = Promise.any(
    sockets.map((socket) => until(async () => /\d+th in the queue/.test((await next(socket, "busy")).words))),
  );
  const attempts = sockets.map((socket) => {
    socket.send(JSON.stringify({ type: "run", source, last: [] }));
    return next(socket, "estimate");
  });
  for (const { fault, levels } of await Promise.all(attempts)) assert.ok(fault.line === 1 && levels.length > 0);
  await waiting;
  const played = (await round()) - firstRound;
  const due = (performance.now() - began) / 150;
  t.diagnostic(`${played} rounds were played in the time of ${due.toFixed(1)}`);
  // A round may fall between reading the clock and asking, at either end.
  assert.ok(played >= Math.min(due, 600 - firstRound) - 2, `${played} rounds of ${due}`);
  assert.equal(racer.readyState, racer.OPEN);
});

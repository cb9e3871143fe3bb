// The play page, as students use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Classroom, LAPTOP, PHONE, PHONE_ON_ITS_SIDE, boxOf, legible, swipe, until } from "./classroom.mjs";

/** @import { Page } from "playwright-core" */

const ON_THE_LANE = "--board lane.txt --tick-ms 30";

/** @param {Page} page */
const raceBegins = (page) => page.waitForSelector(".racing #race");

/** @param {Page} page */
const wins = (page) => page.locator("#summary").getByText("In this race you came 1st").waitFor();

test("pad, swipe and the keys of other layouts all steer, and a name is only text", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  const page = await classroom.join(PHONE, "<img src=x>");
  /** @param {string} key */
  const pressWhereDIs = (key) => page.dispatchEvent("body", "keydown", { key, code: "KeyD" });
  const waysEast = [
    () => page.tap('[data-say="E"]'),
    () =>
      swipe(
        page,
        [100, 130, 160].map((x) => ({ x, y: 250 })),
      ),
    () => pressWhereDIs("в"),
  ];
  for (const goEast of waysEast) {
    await page.tap("#ready");
    await raceBegins(page);
    await goEast();
    await wins(page);
  }
  assert.equal(await page.locator(".me .name").first().textContent(), "<img src=x>");
  assert.equal(await page.locator("img").count(), 0);
});

test("a phone on its side can join, has the pad beside the board, and cannot leave by a stray tap", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  await classroom.op({ op: "code" });
  const { code } = await classroom.op({ op: "status" });
  const page = await classroom.open(PHONE_ON_ITS_SIDE, "/");
  await page.fill("#name", "ada");
  await page.fill("#code", "WRONG");
  await page.tap("#join");
  await until(async () => (await legible(page, "#refusal")).join().includes("not the join code"));
  await page.fill("#code", code.toLowerCase());
  await page.tap("#join");

  await page.tap("#ready");
  await raceBegins(page);
  const field = await boxOf(page, "#field");
  assert.ok(field.x + field.width <= (await boxOf(page, "#pad")).x);
  const buttons = await Promise.all([..."NESW"].map((way) => boxOf(page, `[data-say="${way}"]`)));
  await page.tap('[data-say="E"]');
  await wins(page);
  await classroom.op({ op: "hold" });
  for (const { x, y, width, height } of [...buttons, ...buttons]) {
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  }
  assert.ok(await page.isVisible("#room"));
  assert.ok((await classroom.players())[0].total > 0);
});

test("the question about leaving can be read, times out, and a second y answers it", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  const page = await classroom.device(LAPTOP);
  await page.clock.install();
  await page.goto(classroom.url);
  await page.fill("#name", "ada");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#players .me");

  await page.keyboard.press("y");
  assert.match((await legible(page, "#question h2")).join(), /give up your seat/);
  await page.clock.fastForward(6500);
  assert.ok(await page.isHidden("#question"));
  await page.keyboard.press("y");
  assert.equal((await classroom.players()).length, 1);
  await page.keyboard.press("y");
  await until(async () => (await classroom.players()).length === 0);
});

test("a double tap takes one seat, which outlasts a reload, a rename, a closed tab and a kick", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  const first = await classroom.open(LAPTOP, "/");
  await first.fill("#name", "rude");
  await first.evaluate(() => {
    const form = /** @type {HTMLFormElement} */ (document.getElementById("entrance"));
    const opened = new Set();
    window.WebSocket = new Proxy(WebSocket, { construct: (Socket, [url]) => [...opened.add(new Socket(url))].pop() });
    form.requestSubmit();
    form.requestSubmit();
    if (opened.size !== 1) throw new Error(`${opened.size} connections`);
  });
  await first.click("#ready");
  await raceBegins(first);
  await first.keyboard.press("d");
  await wins(first);
  await classroom.op({ op: "hold" });
  const [{ total }] = await classroom.players();

  await first.reload();
  await classroom.op({ op: "rename", name: "rude", to: "ada" });
  await first.locator("#who").getByText("ada").waitFor();
  const page = await first.context().newPage();
  await first.close();
  await page.goto(classroom.url);
  await page.getByText("Carry on as ada").click();
  await page.waitForSelector("#room");

  await classroom.op({ op: "kick", name: "ada" });
  await page.getByText("Ask to be readmitted").waitFor();
  await classroom.op({ op: "readmit", name: "ada" });
  await page.waitForSelector("#room");
  assert.deepEqual(
    (await classroom.players()).map((player) => [player.name, player.total]),
    [["ada", total]],
  );
});

test("after a class, and after a name of their own, the next student has nobody else's seat", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  const first = await classroom.join(LAPTOP, "ada");
  const page = await first.context().newPage();
  await page.goto(classroom.url);
  await page.getByText("Carry on as ada").waitFor();
  await page.fill("#name", "bob");
  await page.click("#join");
  await page.locator("#who").getByText("bob").waitFor();
  assert.equal((await classroom.players()).length, 2);

  await classroom.op({ op: "reset" });
  await page.getByText("The teacher ended this class").waitFor();
  await page.waitForSelector("#join");
  assert.ok(await page.isHidden("#resume"));
  assert.deepEqual(await classroom.players(), []);
});

test("the page works where site data is blocked", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  const page = await classroom.device(LAPTOP);
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const store of ["localStorage", "sessionStorage"]) Object.defineProperty(window, store, { get: refuse });
  });
  await page.goto(classroom.url);
  await page.fill("#name", "ada");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#players .me");
});

test("team, legend, warp and theme are shown, and a latecomer has no place but can try the keys", async (t) => {
  const classroom = await new Classroom(t).serve("--board meadow --teams 2 --blaster --stars 0 --killers 0");
  const page = await classroom.join(PHONE, "ada");
  await page.tap("#ready");
  await page
    .locator("#team-scores")
    .getByText(/(Blue|Pink) \(yours\)/)
    .waitFor();
  await until(async () => (await classroom.op({ op: "status" })).rooms[0].round > 0);
  await page.tap('[data-say="warp"]:not(.waiting)');
  await page.waitForSelector('[data-say="warp"].waiting');

  await page.tap("#menu");
  assert.match(await page.innerText("#legend"), /killer[^]*repair/);
  assert.equal(await page.isChecked("#sound"), false);
  await page.check("#sound");
  await page.check("#colour-blind");
  await page.reload();
  await page.waitForSelector("html.colour-blind");

  const late = await classroom.join(PHONE, "late");
  await late.getByText("You join the next race").waitFor();
  assert.equal(await late.innerText("#facts"), "");
  await late.tap("[data-say=E]");
  await late.getByText("Try it here").waitFor();
  await late.tap("#watch");
  await late.waitForSelector("#clock");
});

test("a reload keeps the walls that were seen in fog", async (t) => {
  const classroom = new Classroom(t);
  const hall = "#".repeat(40);
  classroom.write("hall.txt", `3 x 40 0\n${hall}\n#Y${" ".repeat(36)}X#\n${hall}\n`);
  await classroom.serve("--board hall.txt --fog 2");
  const page = await classroom.join(LAPTOP, "ada");
  const wallPixels = () =>
    page.locator("#field").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
      await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      return pixels.filter((red, nth) => nth % 4 === 0 && red === 0x46 && pixels[nth + 2] === 0x7a).length;
    });
  await page.click("#ready");
  await raceBegins(page);
  const atTheStart = await wallPixels();
  await page.keyboard.press("d");
  await until(async () => (await wallPixels()) > 3 * atTheStart);
  await classroom.op({ op: "freeze", message: "Look up" });
  await page.getByText("Look up").waitFor();
  const beforeReload = await wallPixels();

  await page.reload();
  await page.getByText("Look up").waitFor();
  assert.ok((await wallPixels()) > 0.98 * beforeReload);
});

test("an open page has its seat and total back after the server is stopped and started", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  const page = await classroom.join(LAPTOP, "ada");
  await page.click("#ready");
  await raceBegins(page);
  await page.keyboard.press("d");
  await wins(page);
  const [{ total }] = await classroom.players();

  await classroom.stop("SIGTERM");
  await page.getByText("Your seat and totals are kept").waitFor();
  await classroom.serve(ON_THE_LANE);
  await page.waitForSelector("#room");
  assert.equal((await classroom.players())[0].total, total);
});

test("a student tries the keys while they wait, is told of a move, and comes back under their own name", async (t) => {
  const classroom = await new Classroom(t).serve("--board lane.txt --tick-ms 30 --max-rounds 60");
  await classroom.op({ op: "hold" });
  const page = await classroom.join(PHONE, "Ada");
  await page.getByText("Try it here").waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  for (const [word, steps] of Object.entries({ S: 1, E: 7, N: 3 }).concat([
    ["E", 8],
    ["S", 1],
  ])) {
    await page.dispatchEvent(`[data-say=${word}]`, "pointerdown");
    await page.clock.runFor(150 * steps);
  }
  await page.clock.resume();
  await page.getByText("You made it!").waitFor();

  await classroom.op({ op: "start" });
  await page.getByText("Get ready").waitFor();
  await page.tap("[data-say=E]");
  await wins(page);
  await classroom.op({ op: "move", name: "Ada", room: "blue" });
  await page.getByText("You are now in room blue.").waitFor();
  assert.match(await page.innerText("#title"), /in room blue$/);

  const again = await page.context().newPage();
  await page.close();
  await again.goto(classroom.url);
  await again.fill("#name", "ada");
  await again.click("#join");
  await again.waitForSelector("main");
  assert.deepEqual(
    (await classroom.players()).map(({ name, place_points }) => [name, place_points]),
    [["Ada", 100]],
  );
});

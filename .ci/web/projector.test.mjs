// The projector, held against `escape results` and the teacher's operations.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Classroom, LAPTOP, PROJECTOR, legible, names, screenshot, until } from "./classroom.mjs";

/** @import { Page } from "playwright-core" */

const ON_THE_LANE = "--board lane.txt --tick-ms 30 --max-rounds 60";

/**
 * Each row of a table, as its place, name and last number.
 * @param {Page} page
 * @param {string} table
 */
const rowsOf = (page, table) =>
  page
    .locator(`${table} li`)
    .evaluateAll((items) =>
      items.map((item) => [item.children[0], item.children[1], item.lastElementChild].map((cell) => cell?.textContent)),
    );

/**
 * The stored results, a record for each player of each race.
 * @param {Classroom} classroom
 * @returns {Record<string, string>[]}
 */
function stored(classroom) {
  const lines = classroom.escape("results", "--data", "data", "--csv").trim().split(/\r?\n/);
  const [columns, ...rows] = lines.map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(columns.map((column, nth) => [column, row[nth]])));
}

test("winners and totals are the stored ones, with ties, zeros and a leaver, after a reload and a freeze", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  await classroom.op({ op: "hold" });
  const projector = await classroom.open(PROJECTOR, "/projector/");
  const runners = names(19);
  const sockets = [];
  for (const name of runners) sockets.push(await classroom.student(name, { word: "E" }));
  for (const name of ["idle1", "idle2", "idle3"]) await classroom.student(name);
  for (const race of [1, 2]) {
    await classroom.op({ op: "start" });
    await until(() => stored(classroom).length === 22 * race);
  }
  sockets[0].send("leave");
  await until(async () => (await classroom.players()).length === 21);
  await classroom.op({ op: "freeze", message: "Well done" });
  await projector.reload();
  await projector.waitForSelector("#totals li");
  await screenshot(projector, "joint-winners");

  const results = stored(classroom);
  const winners = results.slice(22).filter((line) => line.place === "1");
  assert.ok(winners.length > 4 && winners.some((line) => line.name === runners[0]));
  assert.equal(await projector.innerText("#verdict"), `${winners.length} players share the race!`);

  /** @param {string | null | undefined} name */
  const total = (name) =>
    results.filter((line) => line.name === name).reduce((sum, line) => sum + Number(line.place_points), 0);
  const rows = await rowsOf(projector, "#totals .table:last-child");
  assert.equal(await projector.innerText("#totals .table:last-child .more"), `and ${22 - rows.length} more`);
  for (const [place, name, points] of rows) {
    const ahead = runners.filter((other) => total(other) > total(name)).length;
    assert.deepEqual([name, place, points], [name, String(ahead + 1), String(total(name))]);
  }
  assert.equal(total("idle1"), 0);
});

test("its own link passes the lock and the code, hides its key, and seats nobody", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  await classroom.student("ada");
  await classroom.op({ op: "code" });
  await classroom.op({ op: "lock" });
  const stranger = await classroom.open(LAPTOP, "/AAAAAAAAAAAA/projector");
  await stranger.locator("#notice").getByText("The class is locked").waitFor();

  const projector = await classroom.open(PROJECTOR, classroom.projectorUrl);
  await projector.locator("#present").getByText("ada").waitFor();
  await projector.reload();
  await projector.locator("#present").getByText("ada").waitFor();
  const key = classroom.projectorUrl.split("/")[3];
  const { code } = await classroom.op({ op: "status" });
  const shown = projector.url() + (await projector.content());
  assert.ok(!shown.includes(key) && !shown.includes(code));

  await classroom.connect("/ws/play", { name: "eve", key, code: key });
  assert.equal((await classroom.players()).length, 1);
});

test("every race is shown, and one room can be chosen in any letter case", async (t) => {
  const classroom = await new Classroom(t).serve("--board meadow");
  const rooms = ["blue", "green", "red team"];
  for (const [nth, name] of names(30).entries()) await classroom.student(name, { word: "E", room: rooms[nth % 3] });
  const gone = await classroom.student("gone", { room: "blue" });
  gone.terminate();

  const chosen = await classroom.open(LAPTOP, "/projector?room=Blue");
  await chosen.getByText("10 in").waitFor();
  assert.match(await chosen.innerText("#url"), /\?room=blue$/);
  const projector = await classroom.open(PROJECTOR, "/projector");
  await classroom.op({ op: "start" });
  await until(async () => (await legible(projector, ".strip .name")).length >= 30);
  await projector.locator(".news").getByText("was caught").first().waitFor();
  await screenshot(projector, "three-rooms");
  assert.equal((await legible(projector, ".field")).length, 3);
  assert.equal((await legible(chosen, ".field")).length, 1);
  const open = (await classroom.op({ op: "status" })).rooms.map((/** @type {any} */ room) => room.name);
  assert.deepEqual(open, rooms);
});

test("a lone student's room takes none of the class's screen, and no name outlasts the server", async (t) => {
  const classroom = await new Classroom(t).serve(ON_THE_LANE);
  await classroom.op({ op: "hold" });
  for (const name of ["ada", "bob", "cy"]) await classroom.student(name, { word: name === "ada" ? "E" : "N" });
  await classroom.student("loner", { room: "mine", word: "E" });
  const projector = await classroom.open(PROJECTOR, classroom.projectorUrl);
  await classroom.op({ op: "start" });
  await projector.locator("#verdict").getByText("ada wins the race!").waitFor();

  await classroom.op({ op: "move", name: "bob", room: "blue" });
  await classroom.op({ op: "move", name: "cy", room: "blue" });
  await classroom.op({ op: "start" });
  await projector.locator(".tile:has-text('Room main')").getByText("ada wins the race!").waitFor();
  await projector.locator(".tile:has-text('Room blue')").getByText("Nobody made it").waitFor();

  await classroom.op({ op: "quit" });
  await projector.locator("#notice").getByText("the class is over").waitFor();
  assert.doesNotMatch(await projector.innerText("body"), /ada|bob/);
});

for (const size of [30, 64]) {
  test(`a tournament of ${size} is shown in order, and ends on the stored podium`, async (t) => {
    const classroom = await new Classroom(t).serve("--board lane.txt --max-rounds 100 --tick-ms 60");
    await classroom.op({ op: "hold" });
    const everyone = names(size);
    const sockets = new Map();
    for (const [nth, name] of everyone.entries()) {
      sockets.set(name, await classroom.student(name, { word: ["E", "E", "W", "N", ""][nth % 5] }));
    }
    const projector = await classroom.open(PROJECTOR, classroom.projectorUrl);
    await classroom.op({ op: "tournament", minutes: 1 });
    /**
     * Stops the clocks as soon as the server is there, however far behind the browser is.
     * @param {(status: any) => boolean} isThere
     * @param {string} message
     */
    const freezeWhen = async (isThere, message) => {
      await until(async () => isThere(await classroom.op({ op: "status" })));
      await classroom.op({ op: "freeze", message });
      await projector.getByText(message).waitFor();
    };
    await freezeWhen(({ rooms }) => rooms.some((/** @type {any} */ room) => room.phase === "race"), "Find yourself");
    const heatsInAStage = Math.ceil(size / 8);
    const titles = await projector.locator(".tile:visible header b").evaluateAll((all) => {
      /** @param {Element} title */
      const place = (title) => title.getBoundingClientRect().y * 10 + title.getBoundingClientRect().x / 10;
      return all.sort((one, other) => place(one) - place(other)).map((title) => title.textContent);
    });
    assert.deepEqual(
      titles,
      Array.from({ length: heatsInAStage }, (_, nth) => `Room heat-${nth + 1}`),
    );
    await screenshot(projector, `${size}-heats`);

    await classroom.op({ op: "resume" });
    await freezeWhen(({ races }) => races === heatsInAStage, "Who goes on?");
    await until(async () => (await projector.locator(".heat.finished:visible").count()) === heatsInAStage);
    await screenshot(projector, `${size}-bracket`);
    const { qualifying } = (await classroom.op({ op: "status" })).tournament;
    /** @param {any} line */
    const asRow = (line) => [String(line.place), line.name, String(line.place_points)];
    const top = await rowsOf(projector, "#qualifying");
    assert.deepEqual(top, qualifying.lines.slice(0, top.length).map(asRow));
    assert.equal(
      await projector.locator("#qualifying .finalist").count(),
      Math.min(qualifying.finalists.length, top.length),
    );
    const { wins, laps } = qualifying.tie_breakers[0];
    const leader = await legible(projector, "#qualifying li:first-child .cell");
    assert.deepEqual(leader.slice(0, 2), [String(wins), String(laps)]);
    assert.equal((await legible(projector, "#qualifying li .name")).length, top.length);
    assert.ok(top.length >= 20);
    assert.deepEqual(await legible(projector, "#qualifying p.small"), [qualifying.tie_break]);
    const records = stored(classroom);
    assert.equal(records.length, size);
    const bracket = await rowsOf(projector, ".heat.finished");
    assert.ok(bracket.length >= 3 * heatsInAStage);
    for (const [shown, name] of bracket) {
      const { place, place_points } = records.find((record) => record.name === name) ?? {};
      assert.equal(shown, place_points === "0" ? "" : place, name ?? "");
    }

    await classroom.op({ op: "resume" });
    await classroom.op({ op: "cancel" });
    sockets.get(qualifying.lines[0].name).send("leave");
    await until(async () => (await classroom.players()).length === size - 1);
    await projector.reload();
    await projector.waitForSelector("#podium bdi");
    await screenshot(projector, `${size}-podium`);
    const podium = await legible(projector, "#podium bdi");
    const printed = classroom.escape("results", "--data", "data").split("Tournament podium")[1];
    assert.ok(podium.includes(qualifying.lines[0].name));
    const steps = [...printed.matchAll(/^ {2}(\d)\. (.*)$/gm)];
    for (const [, place, sharers] of steps) {
      assert.deepEqual(await legible(projector, `.place-${place} bdi`), sharers.split(", "));
    }
    assert.equal(await projector.locator(".step").count(), steps.length);
  });
}

test("a cup teaches, and ends with a podium on the projector and the play page", async (t) => {
  const classroom = await new Classroom(t).serve("--script cup --bots 29 --tick-ms 5 --max-rounds 150 --seed 1");
  await classroom.op({ op: "hold" });
  const projector = await classroom.open(PROJECTOR, classroom.projectorUrl);
  const page = await classroom.join(LAPTOP, "ada");
  await page.waitForSelector("#lesson");
  const status = () => classroom.op({ op: "status" });
  for (let races = 1; !(await status()).rooms[0].standings?.is_final; races++) {
    await classroom.op({ op: "start" });
    await until(async () => {
      const now = await status();
      return now.races === races && now.rooms[0].phase === "results";
    });
  }
  await projector.locator("#totals").getByText("Cup standings").waitFor();
  await page.waitForSelector("#podium bdi");
  assert.deepEqual(await legible(page, "#podium bdi"), await legible(projector, "#podium bdi"));
  await screenshot(projector, "cup-projector");
  await screenshot(page, "cup-laptop");
});

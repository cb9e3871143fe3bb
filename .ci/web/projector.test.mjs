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

test("podium and totals are the stored ones, with ties, zeros and a leaver, after a reload and a freeze", async (t) => {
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
  await projector.waitForSelector("#podium bdi");
  await screenshot(projector, "joint-winners");

  const results = stored(classroom);
  const winners = results.slice(22).filter((line) => line.place === "1");
  assert.ok(winners.length > 4 && winners.some((line) => line.name === runners[0]));
  assert.deepEqual((await legible(projector, ".place-1 bdi")).sort(), winners.map((line) => line.name).sort());

  /** @param {string | null | undefined} name */
  const total = (name) =>
    results.filter((line) => line.name === name).reduce((sum, line) => sum + Number(line.place_points), 0);
  const rows = await rowsOf(projector, "#totals");
  assert.equal(rows.length, 22);
  for (const [place, name, points] of rows) {
    const ahead = rows.filter(([, other]) => total(other) > total(name)).length;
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
  await stranger.getByText("The class is locked").waitFor();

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
  await projector.locator("#feed").getByText("was caught").first().waitFor();
  await screenshot(projector, "three-rooms");
  assert.equal((await legible(projector, ".field")).length, 3);
  assert.equal((await legible(chosen, ".field")).length, 1);
  const open = (await classroom.op({ op: "status" })).rooms.map((/** @type {any} */ room) => room.name);
  assert.deepEqual(open, rooms);
});

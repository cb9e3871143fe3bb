// The pages in a class that has a roster.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Classroom, PHONE, PROJECTOR, legible, screenshot, until } from "./classroom.mjs";

const ROSTER = "id,name\n0042,Ada Lovelace\n0043,Sam Okafor\n0044,Sam Petrov\n0045,Wen Zhao\n";

test("a personal code is all that is typed, and no code, id or full name reaches the projector", async (t) => {
  const classroom = new Classroom(t);
  classroom.escape("roster", "import", "p3", classroom.write("class.csv", ROSTER), "--data", "data");
  const slips = classroom.escape("roster", "codes", "p3", "--csv", "--data", "data");
  const [columns, ...rows] = slips
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const [adas, ...others] = rows.map((row) => row[columns.indexOf("code")]);
  await classroom.serve("--board lane.txt --tick-ms 30 --max-rounds 60 --roster p3 --workshop");
  await classroom.op({ op: "hold" });

  const page = await classroom.open(PHONE, "/");
  await page.getByText("Your personal code").waitFor();
  assert.ok(await page.isHidden("#name"));
  await page.fill("#code", "AAAAAAAA");
  await page.tap("#join");
  await page.getByText("nobody's personal code").waitFor();
  await screenshot(page, "personal-code");
  await page.fill("#code", adas.toLowerCase());
  await page.tap("#join");
  await page.locator("#who").getByText("Ada").waitFor();
  const kept = () => page.evaluate(() => JSON.stringify(localStorage).toUpperCase());
  assert.ok(!(await kept()).includes(adas));

  for (const code of others) await classroom.student("", { code, word: "E" });
  await classroom.op({ op: "start" });
  await page
    .locator("#personal")
    .getByText(/league/i)
    .waitFor();
  await screenshot(page, "league-phone");

  await page.tap("#to-workshop a");
  await page.tap("#hand-in-board");
  await page.getByText("version 1 of the board by Ada").waitFor();
  assert.match((await classroom.op({ op: "status" })).workshop.hand_ins[0].path, /Ada_0042\.txt$/);

  await page.goto(classroom.url);
  await page.waitForSelector("#room");
  await classroom.op({ op: "reset" });
  await page.getByText("The teacher ended this class").waitFor();
  assert.ok(!(await page.evaluate(() => JSON.stringify(sessionStorage).toUpperCase())).includes(adas));
  const projector = await classroom.device(PROJECTOR);
  let heard = "";
  projector.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (heard += payload)));
  await projector.goto(classroom.projectorUrl);
  await until(async () => (await legible(projector, "#league .name")).length > 0);
  await screenshot(projector, "league");
  for (const secret of [adas, ...others, "0042", "Lovelace", "Okafor"]) assert.ok(!heard.includes(secret), secret);
  assert.ok(!(await legible(projector, "#league .name")).includes("Ada"));

  const later = await page.context().newPage();
  await later.goto(classroom.url);
  await later.fill("#code", adas);
  await later.check("#remember");
  await later.tap("#join");
  await later.waitForSelector("#room");
  assert.ok((await kept()).includes(adas));
});

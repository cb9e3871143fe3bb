// The pages in a class that has a roster.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Classroom, LAPTOP, PHONE, PROJECTOR, legible, screenshot, until } from "./classroom.mjs";

const ROSTER = "id,name\n0042,Ada Lovelace\n0043,Sam Okafor\n0044,Sam Petrov\n0045,Wen Zhao\n";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

/** @param {TestContext} t */
async function classWithRoster(t) {
  const classroom = new Classroom(t);
  classroom.escape("roster", "import", "p3", classroom.write("class.csv", ROSTER), "--data", "data");
  const slips = classroom.escape("roster", "codes", "p3", "--csv", "--data", "data");
  const [columns, ...rows] = slips
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const codes = rows.map((row) => row[columns.indexOf("code")]);
  await classroom.serve("--board lane.txt --tick-ms 30 --max-rounds 60 --roster p3 --workshop");
  await classroom.op({ op: "hold" });
  return { classroom, codes };
}

/**
 * @param {Page} page
 * @param {string} code
 */
async function logIn(page, code) {
  await page.fill("#code", code);
  await page.click("#join");
  await page.waitForSelector("main");
}

/**
 * All that the browser has, shown or not, for whoever comes next.
 * @param {Page} page
 */
function leftBehind(page) {
  return page.evaluate(() => {
    const typed = [...document.querySelectorAll("input, textarea")].map((box) => Reflect.get(box, "value"));
    return JSON.stringify([localStorage, sessionStorage, history.state, document.body.textContent, typed]);
  });
}

test("two students use one browser in turn, and each has only their own work", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const [adas, , , wens] = codes;
  const page = await classroom.open(LAPTOP, "/workshop");
  let said = "";
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => (said += payload)));
  await logIn(page, adas);
  await page.click("#to-pilot");
  await page.fill("#source", 'print("her homework"); "E"');
  await page.click("#run");
  await page.locator("#printed").getByText("her homework").waitFor();
  await page.getByText("Back to the race").click();
  await page.locator("#who").getByText("Ada").waitFor();
  await page.reload();
  await page.locator("#who").getByText("Ada").waitFor();
  await page.evaluate(() => history.back());
  await page.click("#to-pilot");
  assert.match(await page.inputValue("#source"), /her homework/);
  assert.equal(said.split(adas).length - 1, 1);

  await page.click("#log-out");
  await page.waitForSelector("#join");
  assert.doesNotMatch(await leftBehind(page), new RegExp(`Ada|her homework|token|${adas}`));
  await logIn(page, wens);
  await page.click("#to-pilot");
  assert.doesNotMatch(await leftBehind(page), /Ada|her homework/);
  await screenshot(page, "workshop-roster");

  await classroom.op({ op: "reset" });
  await page.waitForSelector("#join");
  assert.doesNotMatch(await leftBehind(page), /Wen/);
  await classroom.op({ op: "workshop" });
  await logIn(page, adas);
  await page.click("#to-pilot");
  await page.click("#starter");
  await page.selectOption("#earlier-pilot", { index: 1 });
  await until(async () => (await page.inputValue("#source")).includes("her homework"));
});

test("an old draft in the browser is offered to its one owner, and an older tab follows", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const [older, page] = [await classroom.open(LAPTOP, "/workshop"), await classroom.open(PHONE, "/workshop")];
  await page.evaluate(() => localStorage.setItem("pilot of Ada", JSON.stringify("from last term")));
  for (const tab of [older, page]) {
    await logIn(tab, codes[0]);
    await tab.click("#to-pilot");
  }
  await page.waitForSelector("#old-draft");
  assert.doesNotMatch(await page.inputValue("#source"), /last term/);
  await page.selectOption("#earlier-pilot", { label: "Found in this browser" });
  await page.waitForSelector("#old-draft", { state: "hidden" });
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /last term/);
  await until(async () => (await older.inputValue("#source")) === "from last term");

  await page.fill("#source", `// ${"long ".repeat(14_000)}`);
  await page.locator("#unkept").getByText("64 KiB").waitFor();
  await page.fill("#source", "// short");
  await page.waitForSelector("#unkept", { state: "hidden" });
});

test("a tab that is left, and opened again later, admits nobody", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const page = await classroom.open(LAPTOP, "/");
  await logIn(page, codes[0]);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /Ada|token/);

  await page.goto(`${classroom.url}/notices`);
  await page.evaluate(() => {
    const handover = JSON.parse(sessionStorage.handover);
    sessionStorage.handover = JSON.stringify({ ...handover, at: handover.at - 5000 });
  });
  await page.evaluate(() => history.back());
  await page.waitForSelector("#join");
  assert.doesNotMatch(await leftBehind(page), /Ada|token/);
});

test("a workshop that is left open when the server stops is covered, and comes back with its work", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const page = await classroom.device(LAPTOP);
  await page.clock.install();
  await page.goto(`${classroom.url}/workshop`);
  await logIn(page, codes[0]);
  await page.click("#to-pilot");
  await classroom.stop("SIGTERM");
  await page.fill("#source", "typed offline");
  await page.getByText("does not have your latest changes").waitFor();
  await page.clock.fastForward(100_000);
  await page.waitForSelector("#give-up");
  assert.ok(await page.isHidden("#workshop"));

  await classroom.serve("--board lane.txt --roster p3 --workshop");
  await page.waitForSelector("#workshop");
  await page.waitForSelector("#unkept", { state: "hidden" });
  await page.reload();
  await page.click("#to-pilot");
  assert.equal(await page.inputValue("#source"), "typed offline");
});

test("an open form follows the class, and a closed workshop opens by itself", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const page = await classroom.open(PHONE, "/workshop");
  await page.waitForSelector("#code");
  await classroom.op({ op: "roster" });
  await page.waitForSelector("#name");
  await classroom.op({ op: "roster", name: "p3" });
  await classroom.op({ op: "workshop", on: false });
  await page.fill("#code", codes[0]);
  await page.tap("#join");
  await page.getByText("The workshop is closed").waitFor();
  assert.ok(await page.isHidden("#join"));
  await classroom.op({ op: "workshop" });
  await page.waitForSelector("#workshop");
  await screenshot(page, "workshop-roster-phone");
});

test("a kicked student's page shows no form, and the projector asks again for each class", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const page = await classroom.open(LAPTOP, "/");
  await logIn(page, codes[0]);
  const projector = await classroom.open(PROJECTOR, "/projector");
  await projector.getByLabel("Your personal code").fill(codes[1]);
  await projector.keyboard.press("Enter");
  await projector.locator("#present").getByText("Ada").waitFor();

  await classroom.op({ op: "kick", name: "Ada" });
  await page.click("#give-up");
  await page.waitForSelector("#join");
  assert.doesNotMatch(await leftBehind(page), new RegExp(`Ada|token|${codes[0]}`));
  await classroom.op({ op: "reset" });
  await projector.getByLabel("Your personal code").waitFor();
  assert.doesNotMatch(await leftBehind(projector), new RegExp(`Ada|token|${codes[1]}`));
});

test("a personal code is all that is typed, and no code, id or full name reaches the projector", async (t) => {
  const { classroom, codes } = await classWithRoster(t);
  const [adas, ...others] = codes;
  const page = await classroom.open(PHONE, "/");
  await page.getByText("Your personal code").waitFor();
  assert.ok(await page.isHidden("#name"));
  await page.fill("#code", "AAAAAAAA");
  await page.tap("#join");
  await page.getByText("no personal code of this class").waitFor();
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
  assert.match((await classroom.op({ op: "status" })).workshop.hand_ins[0].path, /Ada-Lovelace_0042\.txt$/);

  await page.goto(classroom.url);
  await page.waitForSelector("#room");
  await classroom.op({ op: "reset" });
  await page.getByText("The teacher ended this class").waitFor();
  await page.waitForSelector("#join");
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

  const next = await page.context().newPage();
  await next.goto(classroom.url);
  await next.waitForSelector("#remember:checked");
  await logIn(next, others[0]);
  assert.ok(!(await kept()).includes(others[0]));
});

// The exercises, from a beginner's first run to the teacher's grid.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Classroom, LAPTOP, PHONE, legible, screenshot, until } from "./classroom.mjs";
import { Teacher } from "./teacher.mjs";
/** @import { Page } from "playwright-core" */

const OPEN = "--board lane.txt --workshop";

/** @param {string} exercise @param {string} file */
const pilot = (exercise, file) => readFileSync(`../../crates/exercises/lessons/${exercise}/${file}.rhai`, "utf8");

/** @param {Page} page @param {string} source @param {string | RegExp} words */
async function run(page, source, words) {
  await page.fill("#source", source);
  await page.click("#run");
  await page.locator("#pilot:not(.stale) #exercise-verdict").getByText(words).waitFor();
}

test("lessons 1 to 3 are passed from the page, and a failure shows its moment", async (t) => {
  const classroom = await new Classroom(t).serve(OPEN);
  const page = await classroom.join(LAPTOP, "ada", "/workshop");
  await page.click("#to-exercises");
  await screenshot(page, "exercise-first");
  await page.click("#run");
  await page.getByText("Round 0: you went north into a wall.").waitFor();
  assert.equal(await page.locator("#hints li").count(), 0);
  await page.click("#hint");
  assert.equal(await page.locator("#hints li").count(), 1);
  await run(page, 'let a = 1;\nreturn "east";', 'write "E"');
  assert.deepEqual(await legible(page, "#gutter .faulty"), ["2"]);

  for (let passed = 1; passed <= 10; passed++) {
    const name = await page.inputValue("#exercise");
    if (name === "winding-path") {
      await run(page, `print("<b>" + view.round);\n${pilot(name, "wrong")}`, "back and forth between these two cells");
      await screenshot(page, "exercise-failure");
      assert.match(await page.innerText(".mind"), /<b>1[^]*view\.me\.at[^]*memory\.last/);
      await page.getByText("Back", { exact: true }).click();
      assert.match(await page.innerText(".mind"), /<b>0/);
    } else if (name === "portals") {
      assert.ok(await page.locator("#game-names").getByText("view.steps_left(cell)").isHidden());
      await page.click("#build-on");
      assert.equal(await page.inputValue("#source"), pilot("ripples", "solution"));
    } else if (name === "ripples") {
      await run(page, pilot(name, "wrong"), "is enough");
      await screenshot(page, "exercise-long-way");
    }
    await run(page, pilot(name, "solution"), "Passed");
    await page.getByText(`passed ${passed} of 20`).waitFor();
    await page.click("#next-exercise");
  }

  await page.reload();
  await page.getByText("Lesson 4. You have passed 10 of 20").waitFor();
  await page.selectOption("#exercise", "downhill");
  assert.equal(await page.inputValue("#source"), pilot("downhill", "solution"));
  await page.click("#to-pilot");
  assert.match(await page.inputValue("#source"), /^\/\/ Makes for the X/);
});

test("on a phone the editor indents, colours and undoes, and a freeze stops it", async (t) => {
  const classroom = await new Classroom(t).serve(OPEN);
  const page = await classroom.join(PHONE, "ada", "/workshop#exercises/turn-at-the-wall");
  await screenshot(page, "exercise-phone");
  await page.fill("#source", "");
  await page.keyboard.type("if true ");
  await page.locator("#signs").getByText("{").tap();
  await page.keyboard.type('\nreturn "E";\n}');
  const typed = 'if true {\n    return "E";\n}';
  assert.equal(await page.inputValue("#source"), typed);
  assert.deepEqual(await page.locator("#colours .rhai-keyword").allTextContents(), ["if", "true", "return"]);
  await page.tap("#starter");
  await page.tap("#undo-code");
  assert.equal(await page.inputValue("#source"), typed);
  await screenshot(page, "exercise-phone-editor");
  await page.tap("#run");
  await until(async () => (await legible(page, "#exercise-verdict p")).join().includes("into a wall"));
  await screenshot(page, "exercise-phone-result");

  await page.focus("#source");
  await classroom.op({ op: "freeze", message: "Look up" });
  await page.getByText("Look up").waitFor();
  await page.keyboard.type("lost");
  await classroom.op({ op: "resume" });
  await page.getByText("Look up").waitFor({ state: "hidden" });
  await page.keyboard.type("?");
  const parts = (await page.inputValue("#source")).split("?");
  assert.deepEqual([parts.length, parts.join("")], [2, typed]);
});

test("the teacher sees who is stuck, and opens their attempt", async (t) => {
  const classroom = new Classroom(t);
  const teacher = await Teacher.of(classroom);
  await teacher.press(/^Just play/);
  await teacher.tellTheClass();
  await teacher.press("Work", "Open the workshop");
  const ada = await classroom.join(LAPTOP, "Ada", "/workshop#exercises");
  await run(ada, pilot("first-steps", "solution"), "Passed");
  await teacher.press("Exercises: who has passed what");
  assert.doesNotMatch(await teacher.text(), /Ada/);
  await teacher.press("Show the students");

  await ada.click("#next-exercise");
  await run(ada, pilot("turn-at-the-wall", "wrong"), "Not yet");
  await teacher.page.getByLabel("Ada, Turn at the wall: failing, 1 run").waitFor();
  classroom.sql("escape/results.sqlite", "UPDATE attempts SET first_run = first_run - 11 * 60");
  await teacher.sees("Ada: Turn at the wall, 11 minutes");
  await teacher.check("exercises");
  await teacher.press("Ada: Turn at the wall, 11 minutes");
  await teacher.sees("you went east into a wall");
  await teacher.sees("this move is lost");
  await teacher.check("attempt");
  await teacher.press("Close", "3.2 Ripples");
  await teacher.sees("breadth-first search");
  await teacher.check("exercise");
  await teacher.sees("You have stood still since round 0.");
  await teacher.press("Close", "Lesson", "End the lesson");
  await teacher.sees("This sends 1 student away");
});

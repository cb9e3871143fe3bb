// The teacher's page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Classroom, LANE, legible, names, next, until } from "./classroom.mjs";
import { Teacher } from "./teacher.mjs";

const FIRST_NAMES = names(30);
/** No full name, id or code may be on the page unasked. */
const PRIVATE = /Surname|77\d\d\d/;
const LIST = [
  "Student ID,First name,Last name",
  ...FIRST_NAMES.map((name, nth) => `${77001 + nth},${name},Surname`),
].join("\n");
const BEELINE = readFileSync(new URL("../../crates/arena/pilots/beeline.rhai", import.meta.url), "utf8");

/**
 * @param {Classroom} classroom
 * @param {Record<string, string>} files
 */
function zipOf(classroom, files) {
  mkdirSync(join(classroom.folder, "work"));
  const paths = Object.entries(files).map(([name, text]) => classroom.write(join("work", name), text));
  execFileSync("python3", ["-m", "zipfile", "-c", "work.zip", ...paths], { cwd: classroom.folder });
  return readFileSync(join(classroom.folder, "work.zip"));
}

/**
 * @param {Teacher} teacher
 * @param {string[]} codes of those who come
 */
async function gather(teacher, codes) {
  await teacher.press("Lesson", "Start");
  await teacher.sees("0 here, 30 absent");
  await teacher.tellTheClass();
  await Promise.all(codes.map((code) => teacher.classroom.student("", { code, word: "W" })));
  await teacher.sees(`${codes.length} here, ${30 - codes.length} absent`);
}

/** @param {Teacher} teacher */
async function raceOnce(teacher) {
  await teacher.press("Start the race", "Hold the next race");
  await teacher.sees("The next race waits for you");
}

/**
 * @param {Teacher} teacher
 * @param {string | undefined} code
 * @param {"board" | "pilot"} kind
 * @param {string} text
 */
async function handIn({ classroom }, code, kind, text) {
  const socket = await classroom.connect("/ws/workshop", { name: "", code });
  socket.send(JSON.stringify({ type: "hand_in", kind, text }));
  await next(socket, "said");
}

/** @param {Buffer} csv in which a comma within a cell has a space after it */
function records(csv) {
  const [headings, ...rows] = String(csv)
    .trim()
    .split("\r\n")
    .map((line) => line.split(/,(?! )/));
  return rows.map((row) =>
    Object.fromEntries(headings.map((heading, nth) => [heading.replace(/ 2\d{3}-.*/, ""), row[nth]])),
  );
}

test("a whole term, from an empty folder to a gradebook", async (t) => {
  const classroom = new Classroom(t);
  const teacher = await Teacher.of(classroom);
  const { page } = teacher;
  assert.deepEqual(await page.locator("button b").allTextContents(), ["Just play", "Add my class"]);
  assert.doesNotMatch(page.url(), /key/);
  assert.ok(await page.getByRole("button", { name: "Quit" }).isVisible());
  await teacher.check("welcome");

  await teacher.press(/Add my class/);
  await teacher.sees("Drop your class list here");
  await teacher.check("no-class");
  await teacher.drop("7B.csv", LIST);
  await teacher.sees("Found: first name from “First name”, last name from “Last name”, id from “Student ID”");
  assert.doesNotMatch(await teacher.text(), PRIVATE);
  await teacher.press("Show full names and ids");
  await teacher.check("import");
  await teacher.press("Add 30 students", "Print slips");
  const slips = await teacher.slips();
  const codes = FIRST_NAMES.map((name) => slips.get(name) ?? "");
  await teacher.check("slips");
  await teacher.press("Close");
  assert.doesNotMatch(await teacher.text(), new RegExp(`${PRIVATE.source}|${codes[0]}`));
  await teacher.check("class");

  await gather(teacher, codes);
  assert.equal((await legible(page, ".student")).length, 30);
  await teacher.press("Choose what to play");
  await teacher.sees("The best start for a class");
  await teacher.check("catalogue");
  await teacher.press("Close");
  await raceOnce(teacher);
  await teacher.press("More");
  await teacher.check("more");
  await teacher.press("Close", "Work", "Open the workshop");
  await teacher.sees("It is open");
  await handIn(teacher, codes[0], "pilot", BEELINE);
  await handIn(teacher, codes[1], "pilot", '"stop"');
  await handIn(teacher, codes[2], "board", LANE);
  await teacher.press("Ada pilot, version 1", "Watch it race");
  await teacher.sees("One race on alley");
  await teacher.check("pilot");
  await teacher.press("Close", "Close", "Chen board, version 1");
  await teacher.sees("Chen's board");
  await teacher.check("board");
  await teacher.press("Race it with the class");
  await teacher.sees(/The next race is on .*, and does not count/);
  await teacher.press("End the lesson", "End it");
  await teacher.sees("Which class is this?");
  await teacher.check("start");

  await gather(teacher, codes.slice(0, 28));
  await teacher.press("Start the race");
  await teacher.sees("Racing on green");
  await teacher.press("Hold the next race");
  await teacher.check("lesson");
  await teacher.sees("The next race waits for you");
  assert.doesNotMatch(await teacher.text(), PRIVATE);
  await teacher.press("End the lesson", "End it");

  await teacher.press("Work", "Mark homework");
  await teacher.check("mark");
  await teacher.press("Mark");
  await page.getByRole("progressbar").waitFor();
  await teacher.sees("2 of 30 have a mark.");
  await teacher.drop("late.zip", zipOf(classroom, { "Dara Surname.rhai": '"stop"', "mystery.rhai": BEELINE }));
  await page.getByLabel("Name of the homework").fill("maze1");
  await teacher.press("Mark");
  await teacher.sees("1 entry matched nobody");
  assert.doesNotMatch(await teacher.text(), /Surname|mystery/);
  await teacher.press("Settle an entry");
  await page.getByLabel("Emeka Surname (77005)").check();
  await teacher.check("settle");
  await teacher.press("Save");
  await teacher.sees("4 of 30 have a mark");
  assert.doesNotMatch(await teacher.text(), /Surname/);
  await teacher.press("Undo");
  await teacher.sees("1 entry matched nobody");
  await teacher.press("Redo", "Show the marks");
  await teacher.sees("4 of 30 have a mark");
  await teacher.check("marks");
  await teacher.press("Open Emeka Surname", "Read the feedback");
  await page.frameLocator("iframe").getByText("Your worst race").waitFor();
  await page.frameLocator("iframe").getByRole("button", { name: "Play" }).waitFor();
  await teacher.check("feedback");
  await teacher.press("Close", "Close", "Open Bilal Surname", "Mark again");
  await page.getByLabel("Their new file").setInputFiles(classroom.write("pilot.rhai", BEELINE));
  await teacher.press("Mark");
  await until(async () =>
    /^Bilal Surname[1-9]/.test((await page.textContent("tr:has-text('Bilal Surname') >> nth=1")) ?? ""),
  );
  await teacher.press("Open Farah Surname", "Set the mark");
  await page.getByLabel("Mark, from 0 to 100").fill("80");
  await teacher.press("Set it");
  await teacher.sees("Not done: give a reason");
  await page.getByLabel("Your reason").fill("on paper");
  await teacher.press("Set it");
  await teacher.sees("5 of 30 have a mark");

  await teacher.press("Results");
  await teacher.sees("28 of 30");
  assert.doesNotMatch(await teacher.text(), PRIVATE);
  await teacher.press("Show the league", "Read their term");
  await teacher.sees("Came to 2 lessons.");
  await teacher.check("term");
  await teacher.press("Close");
  await teacher.check("results");
  await teacher.press("Lesson 2", /^Void race/);
  await teacher.sees("It is void.");
  await teacher.press("Undo", /^Excuse Dmitri/);
  await teacher.sees("Dmitri Surname (77030) is excused.");
  await teacher.check("stored-lesson");
  await teacher.press("Void the lesson", "All lessons");
  await page.getByRole("cell", { name: "void" }).waitFor();
  await teacher.press("Undo", "Download the gradebook");
  await teacher.check("gradebook");

  const book = records(await teacher.download("Download"));
  assert.deepEqual(
    book.map((row) => row.name),
    FIRST_NAMES.map((name) => `${name} Surname`),
  );
  assert.deepEqual(
    book.map((row) => row.attended),
    FIRST_NAMES.map((_, nth) => (nth < 28 ? "2" : "1")),
  );
  assert.ok(book.every((row, nth) => Number(row["class 1"]) > 0 && Number(row["class 2"]) > 0 === nth < 28));
  const beelines = book[0]["homework maze1"];
  assert.ok(Number(beelines) > 25 && Number(beelines) < 45, beelines);
  assert.deepEqual(
    book.slice(0, 7).map((row) => row["homework maze1"]),
    [beelines, beelines, "", "0", beelines, "80", ""],
  );

  await teacher.press("Download the gradebook");
  await page.getByLabel("Canvas").check();
  await teacher.press("Download");
  const forCanvas = records(await teacher.download("Save 7B-canvas-homework-maze1.csv"));
  assert.deepEqual(
    forCanvas.map((row) => row["Escape homework maze1"]),
    ["100", beelines, beelines, "0", beelines, "80"],
  );

  await teacher.press("Close", "Data");
  await teacher.check("data");
  const backup = await teacher.download("Download a backup");
  await teacher.press("Erase a class", "Go on");
  await teacher.sees("This would erase 7B, with its 30 students");
  await teacher.check("erase");
  await teacher.press("Erase it");
  await teacher.sees("Erased 7B");
  const data = join(classroom.folder, "escape");
  for (const file of readdirSync(data, { recursive: true, encoding: "utf8" })) {
    const path = join(data, file);
    assert.doesNotMatch(file + (statSync(path).isFile() ? readFileSync(path, "latin1") : ""), /Surname/, file);
  }

  await teacher.drop("autumn.backup", backup);
  await teacher.sees("The backup has 1 roster, 30 students and 2 lessons (7B). Its last lesson began");
  await teacher.press("Restore it");
  await teacher.sees("Restored 1 roster, 30 students and 2 lessons.");
  await teacher.press("Work", "Show the marks", "Open Emeka Surname", "Read the feedback");
  await page.frameLocator("iframe").getByText("Your worst race").waitFor();
});

test("a lesson with no class list, by keyboard alone, outlasts a closed tab and a crash", async (t) => {
  const classroom = new Classroom(t);
  let teacher = await Teacher.of(classroom);
  await teacher.tabTo(/Just play/);
  await teacher.sees("Students appear here");
  await teacher.tellTheClass();
  for (const name of ["Ada", "<img src=x>", "Cy"]) await classroom.student(name, { word: "W" });

  await teacher.tabTo(/^<img src=x>/, "Rename");
  await teacher.page.keyboard.type("Bo\n");
  await teacher.sees("<img src=x> is now Bo.");
  await teacher.tabTo(/^Bo/, "Help", /^Bo/);
  await teacher.sees("shield +20, lives +2");
  await teacher.check("student");
  await teacher.tabTo("Remove");
  await teacher.sees("Remove Bo?");
  await teacher.page.keyboard.press("Enter");
  await teacher.tabTo(/^Cy/, "Remove", "Remove them", "Cy removed", "Readmit", "Cy offline");
  await teacher.page.keyboard.press("Escape");
  await teacher.tabTo("Choose what to play", /^meadow/i);
  await teacher.sees("Playing: meadow");
  await teacher.tabTo("More", "Teams, lives and other options");
  await teacher.page.getByLabel("House bots").selectOption("2");
  await teacher.sees("From the next race: meadow, race, bots 2");
  await teacher.check("options");
  await teacher.tabTo("Close", "More", "Run a tournament", "Start the tournament", "The tournament's heats");
  await teacher.sees("Qualifier 1");
  await teacher.check("tournament");
  await teacher.tabTo("End it early", "Close it", "Close", "Freeze screens");
  await teacher.sees("Every screen is frozen.");

  const again = await teacher.page.context().newPage();
  await teacher.page.close();
  await again.goto(classroom.teacherUrl);
  teacher = new Teacher(classroom, again);
  await teacher.sees("Unfreeze screens");

  const stranger = await classroom.open({}, classroom.teacherUrl);
  await stranger.getByText("This page has no key").waitFor();

  await classroom.stop("SIGKILL");
  await teacher.sees("Escape! has stopped");
  await Promise.all([again.close(), stranger.close()]);
  teacher = await Teacher.of(classroom);
  await teacher.sees("A class of 3 students stopped");
  await teacher.check("carry-on");
  await teacher.tabTo("Carry on", "Unfreeze screens");
  await teacher.sees("0 here, 3 offline");
  await teacher.tabTo("Quit", "End the lesson, and stop");
  await teacher.sees("Escape! has stopped");
});

test("a class list is corrected before it is saved, and every change to it can be undone", async (t) => {
  const teacher = await Teacher.of(new Classroom(t));
  const { page } = teacher;
  const shown = () => page.locator("[data-key=students] .student bdi").allTextContents();
  /** @param {string[]} wanted */
  const has = (...wanted) => until(async () => String(await shown()) === String(wanted), `no class of ${wanted}`);

  await teacher.drop("huge.csv", "x".repeat(5 << 20));
  await teacher.sees("over the limit of 4 MB");
  await teacher.drop("photo.csv", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]));
  await teacher.sees("This file cannot be used as it is");
  await teacher.press("Close");
  await teacher.sees("Just play");

  const list =
    "Name,Child,Id\nPat Parent,Ada Quill,1\nLee Parent,Sam Okoro,2\nMo Parent,Kim Day,3\nJo Parent,Miss Hart,4\n";
  await teacher.drop("<b>7B.csv", list);
  await page.getByLabel("Pat").waitFor();
  await page.getByLabel("Name column").selectOption("Child");
  await page.getByLabel("Ada", { exact: true }).waitFor();
  await page.locator(".names input").last().uncheck();
  await teacher.press("Add 3 students");
  await teacher.sees("<b>7B has 3 students");
  await has("Ada", "Kim", "Sam");

  await teacher.drop("<b>7B.csv", "Name,Id\nAda Quilt,1\nSam Okoro,2\nKim Day,3\n");
  await teacher.press("Check 1 doubtful name");
  await teacher.sees("Is Ada Quilt (1) in the file the same student as Ada Quill (1)?");
  await teacher.check("doubts");
  await teacher.press("Update <b>7B");
  await teacher.sees("0 added, 1 updated");

  await teacher.press("Add a student");
  await page.getByLabel("Full name").fill("Wen Zhao");
  await teacher.press("Add");
  await teacher.sees("Added Wen, who is Wen on screen.");
  await teacher.press("Print their slip");
  const first = (await teacher.slips()).get("Wen");
  await teacher.press("Close", "Wen", "Replace their code");
  await teacher.sees("The old code of Wen no longer works.");
  await teacher.press("Print their slip");
  assert.notEqual((await teacher.slips()).get("Wen"), first);
  await teacher.press("Close", "Sam", "Rename");
  await page.keyboard.type("Sammy\n");
  await has("Ada", "Kim", "Sammy", "Wen");
  await teacher.press("Kim", "Remove from the class");
  await has("Ada", "Sammy", "Wen");
  assert.doesNotMatch(await teacher.text(), /Quil|Okoro|Day|Zhao/);
  await teacher.press("Undo");
  await has("Ada", "Kim", "Sammy", "Wen");

  await teacher.press("Type or paste the names");
  await page.keyboard.type("Noor Haddad");
  await teacher.press("Go on", "Add 1 student");
  await has("Noor");
  await teacher.press("Noor", "Move to another class", "Move");
  await teacher.sees("Moved Noor from My class to <b>7B.");
  await teacher.press("Undo a change");
  await teacher.sees("Your changes");
  await teacher.check("changes");
  await teacher.press(/^Undo change/);
  await has("Noor");

  await teacher.press("Close", "Data");
  await teacher.sees("Back up");
  await teacher.drop("notes.backup", "not a backup");
  await teacher.sees("Not done: notes.backup is not a backup");
  await teacher.press("Classes");
  await has("Noor");
});

// Plays the races of steering.rs to the page's scripts, which that test has put in the current folder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { Room, spelledOut } = await import(pathToFileURL("room.js").href);
const { Steering } = await import(pathToFileURL("steering.js").href);

let agreed = 0;
for (const [seed, steps] of JSON.parse(readFileSync("races.json", "utf8")).entries()) {
  const room = new Room();
  const steering = new Steering();
  for (const { now, event, answer } of steps) {
    const heard = event.hear === undefined ? null : spelledOut(event.hear);
    let said = null;
    if (event.press) {
      said = steering.press(event.press, now);
    } else if (event.reset) {
      steering.reset();
    } else if (heard?.type === "pong") {
      steering.clock.pong(now);
    } else if (heard?.type === "room") {
      room.apply(heard);
      steering.see(room, heard.ack, now);
    } else {
      steering.advance(now);
    }
    if (heard) said = steering.clock.ping(now);

    const at = steering.figure?.at ?? null;
    const nearest = steering.glide(now)?.map((/** @type {number} */ value) => Math.floor(value + 0.5)) ?? null;
    assert.deepEqual(
      { seed, now, said, at, heading: steering.heading, held_up: steering.isHeldUp, nearest },
      { seed, now, ...answer, nearest: at },
    );
    agreed += 1;
  }
}
console.log(`${agreed} steps agree`);

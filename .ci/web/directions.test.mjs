// Finding the page from the wrong port, and the terminal client from the page.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Classroom, LAPTOP, PHONE, PROGRAMS, PROJECTOR, legible, screenshot, until } from "./classroom.mjs";

const CLIENTS = [
  "windows-x86_64/escape-client.exe",
  "macos-aarch64/escape-client",
  "macos-x86_64/escape-client",
  "linux-x86_64/escape-client",
];

/**
 * A server in a folder of its own, with these clients. Each holds its own name.
 * @param {import("node:test").TestContext} t
 * @param {string[]} clients
 */
function unpacked(t, clients) {
  const classroom = new Classroom(t);
  classroom.programs = classroom.folder;
  copyFileSync(join(PROGRAMS, "escape-server"), join(classroom.folder, "escape-server"));
  for (const client of clients) {
    mkdirSync(dirname(join(classroom.folder, "clients", client)), { recursive: true });
    classroom.write(join("clients", client), client);
  }
  return classroom.serve("--board lane.txt --ssh-port 0");
}

test("a browser at the game's port or at SSH's ends up on the page, in its room", async (t) => {
  const classroom = await unpacked(t, []);
  const sshPort = (await classroom.op({ op: "status" })).ways_in[1].split(" ")[2];
  for (const address of [classroom.address, `127.0.0.1:${sshPort}`]) {
    const page = await classroom.open(LAPTOP, `http://${address}/?room=blue`);
    assert.equal(page.url(), `${classroom.url}/?room=blue`);
    await page.waitForLoadState("networkidle");
    assert.ok(await page.isVisible("#join"));
    assert.ok(await page.isHidden("#terminal"), "there is no client to offer");
  }
});

test("each visitor finds their own system's client first", async (t) => {
  const classroom = await unpacked(t, CLIENTS);
  const { address } = classroom;
  const visitors = [
    ["Windows NT 10.0; Win64; x64", CLIENTS[0], `; .\\escape-client.exe ${address}`],
    ["Macintosh; Intel Mac OS X 10_15_7", CLIENTS[1], `chmod +x escape-client && ./escape-client ${address}`],
    ["X11; Linux x86_64", CLIENTS[3], `chmod +x escape-client && ./escape-client ${address}`],
  ];
  for (const [system, client, run] of visitors) {
    const page = await classroom.open({ ...LAPTOP, userAgent: `Mozilla/5.0 (${system})` }, "/?room=Blue 2");
    await page.waitForSelector("#line");
    const [line] = await legible(page, "#line");
    assert.ok(line.includes(`${classroom.url}/clients/${client}`) && line.endsWith(`${run} --room 'Blue 2'`), line);
    await screenshot(page, `client-for-${dirname(client)}`);

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.equal(`${dirname(client)}/${download.suggestedFilename()}`, client);
    assert.equal(readFileSync(await download.path(), "utf8"), client);
  }

  const phone = await classroom.open({ ...PHONE, userAgent: "Mozilla/5.0 (Linux; Android 10; K)" }, "/?room=';id'");
  await phone.waitForSelector("#terminal");
  assert.ok(await phone.isHidden("#line"), "a phone can run none of them");
  await phone.click("summary");
  await phone.selectOption("#system", "macos-x86_64");
  assert.match((await phone.textContent("#line")) ?? "", /macos-x86_64.*:\d+$/);
  await screenshot(phone, "client-on-a-phone");
});

test("the teacher's pick reaches the projector, its QR code and the page's line", async (t) => {
  const classroom = await unpacked(t, CLIENTS);
  const page = await classroom.open(LAPTOP, "/");
  const projector = await classroom.open(PROJECTOR, classroom.projectorUrl);
  await projector.waitForSelector("#qr");
  const qr = () => projector.$eval("#qr", (canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  const before = await qr();

  await classroom.op({ op: "address", host: "lab-3" });
  await until(async () => (await projector.textContent("#url")) === `lab-3:${classroom.webPort}`);
  assert.notEqual(await qr(), before);
  assert.match((await projector.textContent("#other-ways")) ?? "", /^escape-client lab-3:\d+ssh .*@lab-3$/);
  await until(async () => /http:\/\/lab-3:.*escape-client lab-3:/.test((await page.textContent("#line")) ?? ""));
});

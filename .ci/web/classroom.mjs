// What the browser tests share: a real server, students who need no browser, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { WebSocket } from "ws";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const PROGRAMS = resolve(process.env.ESCAPE_PROGRAMS ?? "target/debug");
const TIMEOUT_MS = 180_000;

export const LAPTOP = { viewport: { width: 1366, height: 680 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 750, height: 340 } };

/** Six steps east of the start is beside the X, and there are no hunters. */
export const LANE = "3 x 10 0\n##########\n#Y      X#\n##########\n";

/** @param {string} program */
export const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export function launchChromium() {
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", ...quiet],
    // As in a student's browser, Back brings a page back as it was.
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  });
}

/**
 * Asks until the answer is truthy.
 * @template Answer
 * @param {() => Answer | Promise<Answer>} question
 */
export async function until(question, failure = `never true: ${question}`) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const answer = await question();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, failure);
    await new Promise((wake) => setTimeout(wake, 50));
  }
}

/** A server on loopback with its own folder. It, and all that is opened through it, end with the test. */
export class Classroom {
  folder = mkdtempSync(join(tmpdir(), "escape-pages-"));
  /** The game's, as `host:port`. */
  address = "";
  url = "";
  projectorUrl = "";
  teacherUrl = "";
  /** 0 for any that is free. */
  webPort = 0;
  /** Where `escape-server` is. */
  programs = PROGRAMS;
  log = "";
  /** @type {Set<string>} What the test itself has opened, which may be on another port. */
  #typed = new Set();
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
  #server;
  /** @type {((reply: any) => void)[]} */
  #waiting = [];
  /** @type {import("playwright-core").Browser | undefined} */
  #browser;
  /** @type {WebSocket[]} */
  #sockets = [];
  /** @type {string[]} */
  #problems = [];

  /** @param {TestContext} test */
  constructor(test) {
    this.write("lane.txt", LANE);
    test.after(async () => {
      await this.#browser?.close();
      for (const socket of this.#sockets) socket.terminate();
      await this.stop("SIGKILL");
      rmSync(this.folder, { recursive: true });
      assert.deepEqual(this.#problems, []);
    });
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   * @returns {string} its path
   */
  write(name, contents) {
    writeFileSync(join(this.folder, name), contents);
    return join(this.folder, name);
  }

  /**
   * Starts the server, on the same ports if it has run before.
   * @param {string} flags
   */
  async serve(flags) {
    const ports = `--port ${this.address.split(":")[1] ?? 0} --web-port ${this.webPort}`;
    const words = `--bind 127.0.0.1 --control --data data ${ports} ${flags}`.trim().split(" ");
    const server = spawn(join(this.programs, "escape-server"), words, { cwd: this.folder });
    this.#server = server;
    server.stderr.on("data", (text) => String(text).includes("panicked") && this.#problems.push(String(text)));
    server.stderr.on("data", (text) => (this.log += text));
    createInterface(server.stdout).on("line", (line) => {
      if (/^{"event":"(ok|error|status|report)"/.test(line)) this.#waiting.shift()?.(JSON.parse(line));
    });
    const ways = (await this.op({ op: "status" })).ways_in;
    this.address = ways[0].replace("escape-client ", "");
    this.url = ways.at(-2);
    this.projectorUrl = ways.at(-1);
    this.webPort ||= Number(new URL(this.url).port);
    return this;
  }

  /**
   * Starts `escape host`, with the folder for the teacher's home.
   * @param {string} flags
   * @param {Record<string, string>} variables
   */
  host(flags, variables) {
    // Over SSH it does not try to keep the machine awake, which a test's machine may not allow.
    const env = { ...process.env, HOME: this.folder, XDG_DATA_HOME: this.folder, SSH_CONNECTION: "test", ...variables };
    const words = `host --bind 127.0.0.1 --port 0 ${flags}`.split(" ");
    this.#server = spawn(join(this.programs, "escape"), words, { cwd: this.folder, env });
    this.#server.stderr.on("data", (text) => this.#problems.push(String(text)));
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    if (this.#server?.kill(signal)) await once(this.#server, "exit");
  }

  /**
   * Carries out one of the teacher's operations, which must succeed.
   * @param {object} op
   */
  async op(op) {
    this.#server?.stdin.write(`${JSON.stringify(op)}\n`);
    const reply = await new Promise((answer) => this.#waiting.push(answer));
    assert.notEqual(reply.event, "error", reply.message);
    return reply;
  }

  /** @returns {Promise<any[]>} everyone in every room */
  async players() {
    const { rooms } = await this.op({ op: "status" });
    return rooms.flatMap((/** @type {any} */ room) => room.players);
  }

  /**
   * Runs `escape`, and gives what it printed.
   * @param {string[]} words
   */
  escape(...words) {
    return execFileSync(join(PROGRAMS, "escape"), words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /**
   * Changes a database behind the server's back, as the passing of time would.
   * @param {string} file
   * @param {string} statement
   */
  sql(file, statement) {
    const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
    execFileSync("python3", ["-c", script, file, statement], { cwd: this.folder });
  }

  /**
   * Connects as a page does, and waits for the first answer after its login.
   * @param {string} path
   * @param {object} hello
   */
  async connect(path, hello) {
    const socket = new WebSocket(this.url.replace("http", "ws") + path);
    this.#sockets.push(socket);
    socket.on("error", () => socket.terminate());
    await once(socket, "open");
    socket.send(JSON.stringify(hello));
    for await (const [text] of on(socket, "message")) {
      if (JSON.parse(text).type !== "login") break;
    }
    return socket;
  }

  /**
   * A student without a browser, who says `word` in every countdown, so that it is played in round 1.
   * @param {string} name
   * @param {{ word?: string, room?: string, code?: string }} [how]
   */
  async student(name, { word, room, code } = {}) {
    const socket = await this.connect("/ws/play", { name, room, code });
    const key = JSON.stringify({ type: "key", command: word, round: 1, serial: 0 });
    socket.on("message", (text) => word && String(text).includes('"phase":"countdown"') && socket.send(key));
    return socket;
  }

  /**
   * A page in a browser of its own, which may show no error and reach no other address.
   * @param {BrowserContextOptions} device
   */
  async device(device) {
    this.#browser ??= await launchChromium();
    const context = await this.#browser.newContext(device);
    context.setDefaultTimeout(TIMEOUT_MS);
    context.on("weberror", (error) => this.#problems.push(String(error.error().stack)));
    context.on("request", (request) => {
      const isTyped = request.isNavigationRequest() && this.#typed.has(request.url());
      const isServed = [this.url, this.teacherUrl].some((url) => url && request.url().startsWith(url));
      const isOurs = isServed || /^(file|blob):/.test(request.url()) || isTyped;
      if (!isOurs) this.#problems.push(request.url());
    });
    return context.newPage();
  }

  /**
   * @param {BrowserContextOptions} device
   * @param {string} url whole, or its path
   */
  async open(device, url) {
    const page = await this.device(device);
    const whole = new URL(url, this.url).href;
    this.#typed.add(whole);
    await page.goto(whole);
    return page;
  }

  /**
   * Opens a page, and gets past its form with a name.
   * @param {BrowserContextOptions} device
   * @param {string} name
   */
  async join(device, name, path = "/") {
    const page = await this.open(device, path);
    await page.fill("#name", name);
    await page.click("#join");
    await page.waitForSelector("main");
    return page;
  }
}

/**
 * The next message of a type.
 * @param {WebSocket} socket
 * @param {string} type
 */
export async function next(socket, type) {
  for await (const [text] of on(socket, "message", { signal: AbortSignal.timeout(TIMEOUT_MS) })) {
    const message = JSON.parse(text);
    if (message.type === type) return message;
  }
}

/**
 * Drags a finger through points of the screen.
 * @param {Page} page
 * @param {{ x: number, y: number }[]} points
 */
export async function swipe(page, [first, ...rest]) {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  for (const point of rest) await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function boxOf(page, selector) {
  const box = await page.locator(selector).boundingBox();
  assert.ok(box, `${selector} is hidden`);
  return box;
}

/**
 * The text of the matching elements that are wholly on the screen, and cut off by nothing.
 * @param {Page} page
 * @param {string} selector
 */
export function legible(page, selector) {
  return page.locator(selector).evaluateAll((elements) => {
    /** @type {Promise<IntersectionObserverEntry[]>} */
    const seen = new Promise((report) => {
      const observer = new IntersectionObserver(report);
      for (const element of elements) observer.observe(element);
      if (elements.length === 0) report([]);
    });
    /** @param {IntersectionObserverEntry} entry */
    const isWhole = ({ intersectionRatio, target }) =>
      intersectionRatio > 0.97 && target.scrollWidth <= target.clientWidth + 1;
    return seen.then((entries) => entries.filter(isWhole).map(({ target }) => target.textContent ?? ""));
  });
}

/**
 * Saves a picture, if ESCAPE_SCREENSHOTS names a folder for it.
 * @param {Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  const folder = process.env.ESCAPE_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
}

const FIRST_NAMES =
  "Ada Bilal Chen Dara Emeka Farah Goran Hana Imani Jonas Kavya Luca Maximiliana Noor Oskar Priya " +
  "Quinn Rosa Sven Tariq Uma Viktor Wen Ximena Yusuf Zofia Aoife Bruno Carmen Dmitri Elif Femi";

/**
 * Up to 64 names, some as long as a name can be.
 * @param {number} count
 */
export function names(count) {
  const firsts = FIRST_NAMES.split(" ");
  return [...firsts, ...firsts.map((name) => `${name} B.`)].slice(0, count);
}

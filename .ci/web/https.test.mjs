// The pages behind real nginx: with the configuration in the docs, and with the mistakes that people make.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Classroom, LAPTOP, PROJECTOR, next, screenshot, until } from "./classroom.mjs";

/** @import { TestContext } from "node:test" */

const DOCUMENTED = readFileSync(new URL("../../docs/nginx.conf", import.meta.url), "utf8");
const STOCK = DOCUMENTED.replace(/^ *proxy_(http_version|set_header) .*\n/gm, "");
const ANY_CERTIFICATE = { ignoreHTTPSErrors: true };

/** @param {number} count */
async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/**
 * A server behind nginx, on loopback.
 * @param {TestContext} t
 * @param {string} site nginx's configuration
 * @param {string} flags the server's, where URL stands for the proxy's
 */
async function behindNginx(t, site, flags) {
  const classroom = new Classroom(t);
  const { folder } = classroom;
  const [securePort, plainPort, webPort] = await freePorts(3);
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out certificate.pem -subj /CN=test";
  execFileSync("openssl", [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
    cwd: folder,
    stdio: "pipe",
  });
  const ours = site
    .replace("listen 443", `listen 127.0.0.1:${securePort}`)
    .replace("listen 80;", `listen 127.0.0.1:${plainPort};`)
    .replaceAll("127.0.0.1:7080", `127.0.0.1:${webPort}`)
    .replaceAll("/etc/ssl/escape", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
  const process = "daemon off; master_process off; pid nginx.pid; events { worker_connections 1000; }";
  const whole = classroom.write("nginx.conf", `${process} http { ${temporary.join(" ")}\n${ours} }`);
  const nginx = spawn("nginx", ["-p", folder, "-c", whole, "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  await until(() => existsSync(join(folder, "nginx.pid")));

  const url = `https://127.0.0.1:${securePort}`;
  classroom.webPort = webPort;
  await classroom.serve(`--board lane.txt --tick-ms 30 ${flags.replace("URL", url)}`);
  classroom.url = url;
  return { classroom, plainUrl: `http://127.0.0.1:${plainPort}` };
}

/**
 * Sends wrong codes at once, each of which claims to be forwarded from an address of its own.
 * @param {Classroom} classroom
 * @param {string} url
 * @param {Record<string, number>} guessers how many come from each address
 * @returns {Promise<boolean>} whether any was refused as one too many
 */
async function meetsTheLimit(classroom, url, guessers) {
  const ca = readFileSync(join(classroom.folder, "certificate.pem"));
  const addresses = Object.entries(guessers).flatMap(([address, count]) => Array(count).fill(address));
  const sockets = addresses.map((localAddress, nth) => {
    const headers = { "X-Forwarded-For": `192.0.2.${nth}` };
    return new WebSocket(`${url.replace("http", "ws")}/ws/projector`, { ca, localAddress, headers });
  });
  await Promise.all(sockets.map((socket) => once(socket, "open")));
  for (const socket of sockets) socket.send(JSON.stringify({ code: "WRONG" }));
  const refusals = await Promise.all(sockets.map((socket) => next(socket, "refused")));
  for (const socket of sockets) socket.terminate();
  return refusals.some(({ message }) => message.startsWith("Too many wrong codes"));
}

test("with the documented configuration a race is run over wss, and every link says https", async (t) => {
  const { classroom, plainUrl } = await behindNginx(t, DOCUMENTED, "--public-url URL --trusted-proxy 127.0.0.1");
  const projector = await classroom.open({ ...PROJECTOR, ...ANY_CERTIFICATE }, classroom.projectorUrl);
  await until(async () => (await projector.textContent("#url")) === classroom.url);
  await screenshot(projector, "https-projector");

  const page = await classroom.open({ ...LAPTOP, ...ANY_CERTIFICATE }, `http://${classroom.address}`);
  assert.equal(page.url(), `${classroom.url}/`);
  await page.waitForSelector("#line");
  assert.ok((await page.textContent("#line"))?.includes(` ${classroom.url}/clients/`));
  const download = await page.request.get(`${classroom.url}${await page.getAttribute("#download", "href")}`);
  assert.ok((await download.body()).equals(readFileSync(join(classroom.programs, "escape-client"))));

  const socket = page.waitForEvent("websocket");
  await page.fill("#name", "Ada");
  await page.click("#join");
  assert.match((await socket).url(), /^wss:/);
  await page.click("#ready");
  await page.waitForSelector(".racing #race");
  await page.keyboard.press("d");
  await page.waitForSelector("#tables .me");

  for (const url of [classroom.url, plainUrl]) {
    assert.throws(() => classroom.escape("doctor", url), new RegExp(`Use ${classroom.address} instead`));
  }
  assert.doesNotMatch(classroom.log, /WARN/);
});

test("a stock proxy_pass is told of --public-url, on each page and once in the log", async (t) => {
  const { classroom } = await behindNginx(t, STOCK, "--workshop");
  const cure = `the server needs --public-url ${classroom.url}, and the proxy must use HTTP/1.1`;
  const projector = await classroom.open({ ...PROJECTOR, ...ANY_CERTIFICATE }, "/projector");
  for (const path of ["/", "/workshop"]) {
    const page = await classroom.open({ ...LAPTOP, ...ANY_CERTIFICATE }, path);
    await page.fill("#name", "Ada");
    await page.click("#join");
    await until(async () => (await page.textContent("#refusal"))?.includes(cure));
    await screenshot(page, `https-refused${path.replace("/", "-")}`);
  }
  await until(async () => (await projector.textContent("#notice"))?.includes(cure));
  assert.equal(classroom.log.split(cure).length - 1, 1);
});

test("a proxy that drops the Upgrade header is named as the cause", async (t) => {
  const { classroom } = await behindNginx(t, STOCK, "--public-url URL");
  const projector = await classroom.open({ ...PROJECTOR, ...ANY_CERTIFICATE }, "/projector");
  const cause = /does not let WebSockets through.*Upgrade and Connection headers/;
  await until(async () => cause.test((await projector.textContent("#notice")) ?? ""));
  assert.match(classroom.log, cause);
});

test("behind a trusted proxy wrong codes count for each student's address, and none can be made up", async (t) => {
  const { classroom } = await behindNginx(t, DOCUMENTED, "--public-url URL --trusted-proxy 127.0.0.1");
  await classroom.op({ op: "code" });
  const direct = `http://127.0.0.1:${classroom.webPort}`;
  assert.equal(await meetsTheLimit(classroom, classroom.url, { "127.0.0.2": 100, "127.0.0.3": 100 }), false);
  assert.equal(await meetsTheLimit(classroom, classroom.url, { "127.0.0.4": 200 }), true);
  await assert.rejects(meetsTheLimit(classroom, direct, { "127.0.0.5": 1 }), /403/);
});

test("a proxy that is not trusted is one address, and the log says what to do", async (t) => {
  const { classroom } = await behindNginx(t, DOCUMENTED, "--public-url URL");
  await classroom.op({ op: "code" });
  assert.equal(await meetsTheLimit(classroom, classroom.url, { "127.0.0.2": 100, "127.0.0.3": 100 }), true);
  assert.match(classroom.log, /give --trusted-proxy 127\.0\.0\.1/);
});

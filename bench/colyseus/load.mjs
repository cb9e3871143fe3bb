// What `escape load --json` does, for Colyseus: node load.mjs PORT ROOMS SECONDS
// It counts patches without decoding them, which can only flatter the server.
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

/** @typedef {{ arrivals: number[], socket: import("node:net").Socket }} Player */

const [port, rooms, seconds] = process.argv.slice(2).map(Number);
const TICK_MS = 150;
const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];
/** @type {Player[]} */
const players = [];

/** @param {string} route */
async function join(route) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
  const response = await fetch(`http://127.0.0.1:${port}/matchmake/${route}`, request);
  const { processId, roomId, sessionId } = /** @type {Record<string, string>} */ (await response.json());
  const ws = new WebSocket(`ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`);
  /** @type {number[]} */
  const arrivals = [];
  let dir = 0;
  ws.on("upgrade", ({ socket }) => players.push({ arrivals, socket }));
  await new Promise((joined) => {
    ws.on("message", (/** @type {Buffer} */ frame) => {
      const code = frame[0] & 31;
      if (code === JOIN_ROOM) ws.send(Buffer.of(JOIN_ROOM));
      if (code === ROOM_STATE) joined(undefined);
      if (code !== ROOM_STATE_PATCH) return;
      arrivals.push(performance.now());
      if (Math.random() >= 0.2) return;
      dir = (dir + 1 + Math.floor(Math.random() * 3)) % 4;
      ws.send(Buffer.of(ROOM_DATA, 0, dir));
    });
  });
  return roomId;
}

for (let room = 0; room < rooms; room++) {
  const id = await join("create/reference");
  await Promise.all(Array.from({ length: 29 }, () => join(`joinById/${id}`)));
}
await sleep(4000);
const bytesRead = () => players.reduce((sum, { socket }) => sum + socket.bytesRead, 0);
const before = bytesRead();
for (const { arrivals } of players) arrivals.length = 0;
console.error("measuring");
await sleep(seconds * 1000);

const rounds = players.reduce((sum, { arrivals }) => sum + arrivals.length, 0);
let missed = 0;
const lateness = players.flatMap(({ arrivals }) => {
  const offsets = arrivals.map((at, round) => at - round * TICK_MS).reverse();
  const earliest = Math.min(...offsets);
  let lasting = Infinity;
  return offsets.map((offset, fromLast) => {
    lasting = Math.min(lasting, offset - earliest);
    const lost = Math.floor(lasting / TICK_MS + 0.1);
    if (fromLast === 0) missed += lost;
    return Math.max(0, offset - earliest - lost * TICK_MS);
  });
});
lateness.sort((a, b) => a - b);
console.log(
  JSON.stringify({
    rounds,
    missed_rounds: missed,
    bytes_per_player_round: (bytesRead() - before) / rounds,
    lateness_p99_ms: lateness[Math.floor(lateness.length * 0.99)],
  }),
);
process.exit(0);

// The reference room on Colyseus: node server.mjs PORT
// It has the same board, figures and turn rates as ours, and in practice nobody is caught.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

/** @typedef {{ cell: { row: number, col: number }, dir: number }} Figure */

const TICK_MS = 150;
const TURN = 0;
const ROWS = [-1, 0, 1, 0];
const COLS = [0, 1, 0, -1];
const Cell = schema({ row: t.uint8(), col: t.uint8() }, "Cell");
const Board = schema({ players: t.map(Cell), hunters: t.array(Cell) }, "Board");

/** @param {number} bound */
const below = (bound) => Math.floor(Math.random() * bound);

/** @param {Figure} figure */
function step(figure) {
  const { cell } = figure;
  const [row, col] = [cell.row + ROWS[figure.dir], cell.col + COLS[figure.dir]];
  if (row < 1 || row > 38 || col < 1 || col > 118) figure.dir = (figure.dir + 2) % 4;
  if (figure.dir % 2) cell.col += COLS[figure.dir];
  else cell.row += ROWS[figure.dir];
}

class Reference extends Room {
  maxClients = 30;
  state = new Board();
  /** @type {Map<string, Figure>} */
  players = new Map();
  /** Fifty stars, then ten killers. @type {Figure[]} */
  hunters = Array.from({ length: 60 }, (_, nth) => ({
    cell: new Cell({ row: nth % 2 ? 10 : 30, col: 12 + (nth % 5) * 24 }),
    dir: below(4),
  }));

  onCreate() {
    for (const { cell } of this.hunters) this.state.hunters.push(/** @type {any} */ (cell));
    this.onMessage(TURN, (client, dir) => {
      const player = this.players.get(client.sessionId);
      if (player) player.dir = dir & 3;
    });
    // One timer, so that a patch follows its round at once.
    this.setTimestep(() => this.round(), TICK_MS);
    this.patchRate = null;
  }

  /** @param {Figure} hunter */
  target({ cell }) {
    let [nearest, least] = [cell, Infinity];
    for (const player of this.players.values()) {
      const distance = Math.abs(player.cell.row - cell.row) + Math.abs(player.cell.col - cell.col);
      if (distance < least) [nearest, least] = [player.cell, distance];
    }
    return nearest;
  }

  round() {
    this.hunters.forEach((hunter, nth) => {
      const isStar = nth < 50;
      if (below(isStar ? 10 : 2) === 0) {
        const target = this.target(hunter);
        const vertical = isStar ? hunter.dir % 2 === 1 : below(2) === 0;
        if (vertical) hunter.dir = target.row < hunter.cell.row ? 0 : 2;
        else hunter.dir = target.col < hunter.cell.col ? 3 : 1;
      }
      step(hunter);
    });
    this.players.forEach(step);
    this.broadcastPatch();
  }

  /** @param {{ sessionId: string }} client */
  onJoin({ sessionId }) {
    const cell = new Cell({ row: 20, col: 60 });
    this.players.set(sessionId, { cell, dir: below(4) });
    this.state.players.set(sessionId, cell);
  }

  /** @param {{ sessionId: string }} client */
  onLeave({ sessionId }) {
    this.players.delete(sessionId);
    this.state.players.delete(sessionId);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("reference", Reference);
await server.listen(Number(process.argv[2]), "127.0.0.1", 4096);
console.log("listening");

// Offers the terminal client, if the server has any to hand out.

/** @import { Offer } from "./messages.js" */
import { announce, byId, element, inputById } from "./dom.js";

/** The teacher may pick another address while the page is open. */
const REFRESH_MS = 4000;

/** @type {Offer[]} */
let offers = [];

export async function offerClients() {
  await refresh();
  if (offers.length === 0) return;
  const ranked = [...offers].sort((a, b) => fitness(b) - fitness(a));
  byId("system").replaceChildren(...ranked.map(choice));
  byId("system").addEventListener("change", show);
  byId("terminal").toggleAttribute("open", fitness(ranked[0]) > 0);
  byId("terminal").hidden = false;
  show();
  setInterval(() => byId("entrance").hidden || refresh().then(show), REFRESH_MS);
}

async function refresh() {
  offers = await fetch("/clients")
    .then((response) => response.json())
    .catch(() => offers);
}

/**
 * 0 for a client that the visitor's machine cannot run. Every Mac's browser says that it has an
 * Intel processor, so there the server's order decides.
 * @param {Offer} offer
 */
function fitness({ system }) {
  const agent = navigator.userAgent;
  const isTablet = agent.includes("Macintosh") && navigator.maxTouchPoints > 1;
  if (isTablet || /Android|iPhone|iPad|CrOS/.test(agent)) return 0;
  if (agent.includes("Windows")) return Number(system.startsWith("windows"));
  if (agent.includes("Macintosh")) return Number(system.startsWith("macos"));
  const isArm = /aarch64|armv8/.test(`${agent} ${navigator.platform}`);
  return Number(agent.includes("Linux") && system === (isArm ? "linux-aarch64" : "linux-x86_64"));
}

/** @param {Offer} offer */
function choice({ system, label }) {
  const option = element("option", "", label);
  option.value = system;
  return option;
}

/** For the room in the page's own address, if every shell can take its name in quotes. */
function roomFlag() {
  const room = new URLSearchParams(location.search).get("room") ?? "";
  return /^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u.test(room) ? ` --room '${room}'` : "";
}

function show() {
  const offer = offers.find(({ system }) => system === inputById("system").value);
  if (!offer) return;
  announce("shell", offer.shell);
  announce("line", offer.line + roomFlag());
  announce("line-once-saved", offer.line_once_saved + roomFlag());
  byId("download").setAttribute("href", offer.path);
}

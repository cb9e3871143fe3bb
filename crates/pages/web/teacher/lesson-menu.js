// All that can be done to the lesson as a whole. Most of it is behind More.

import { tableBlock } from "../tables.js";
import { changeOptions, chooseWhatToPlay } from "./catalogue.js";
import { Dialog, form, still } from "./dialogs.js";
import { clearMessage } from "./message.js";
import { control } from "./operations.js";
import { action, field, hint, input, list, make, row, select, text } from "./parts.js";
import { lesson } from "./state.js";
import { beginTournament, showTournament } from "./tournament.js";

export function freeze() {
  if (lesson().frozen !== null) return action("Unfreeze screens", () => control("resume"), "danger");
  return action("Freeze screens", () => control("freeze"));
}

const holdLabel = () => (lesson().hold ? "Let races start by themselves" : "Hold the next race");

export const hold = () => action(holdLabel(), () => control("hold", { on: !lesson().hold }));

export function more() {
  still("More", (dialog) => {
    const { roster, rosters, tournament, is_racing, locked, code, aliases, workshop, for_bots } = lesson();
    /** @param {string} label @param {() => unknown} work */
    const item = (label, work) => dialog.leaving(label, work);
    /** @param {string} op @param {boolean} isOn @param {string} on @param {string} off */
    const toggle = (op, isOn, on, off) => item(isOn ? off : on, () => control(op, { on: !isOn }));
    return [
      make("h3", "", "Races"),
      row(
        item("Choose what to play", chooseWhatToPlay),
        item("Teams, lives and other options", changeOptions),
        tournament
          ? item("Show the tournament", showTournament)
          : item("Run a tournament", () => beginTournament(null)),
        item("Show the standings", showStandings),
        item(holdLabel(), () => control("hold", { on: !lesson().hold })),
        is_racing && item("Start this race again", () => control("restart")),
        item("Freeze with a message", freezeWithMessage),
      ),
      make("h3", "", "Students"),
      row(
        toggle("workshop", workshop, "Open the workshop", "Close the workshop"),
        toggle("lock", locked, "Keep newcomers out", "Let newcomers in"),
        (!roster || code !== null) &&
          toggle("code", code !== null, "Ask for a join code", "Stop asking for a join code"),
        toggle("aliases", aliases, "Use generated names", "Use their own names"),
        roster && item("Let in a guest", admitGuest),
        roster && toggle("bots", for_bots, "Let their bots earn points", "Stop bots earning points"),
        rosters.length > 0 && item("Change the class", changeClass),
      ),
      dialog.buttons(),
    ];
  });
}

function freezeWithMessage() {
  const message = input(lesson().usual_freeze);
  form("Freeze screens", [field("Message", message)], "Freeze", () => control("freeze", { message: message.value }));
}

function showStandings() {
  new Dialog("Standings", (dialog) => {
    const tables = lesson().standings.map((table) => tableBlock(table, undefined));
    return [...(tables.length > 0 ? tables : [text("No race has counted yet.")]), dialog.buttons()];
  });
}

function admitGuest() {
  const name = input("Guest");
  const dialog = form("Let in a guest", [field("Their name on screen", name)], "Make a code", async () => {
    const done = await control("guest", { name: name.value });
    if (typeof done !== "object") return;
    clearMessage();
    dialog.close();
    still("The guest's code", (it) => [text(done.words), hint("It works for this lesson only."), it.buttons()]);
  });
}

function changeClass() {
  /** @type {[string, string][]} */
  const choices = lesson().rosters.map((name) => [name, name]);
  const roster = select([...choices, ["", "No class list"]]);
  form("Change the class", [field("Class", roster)], "Change", () =>
    control("begin", { roster: roster.value || null }),
  );
}

export function otherWaysIn() {
  new Dialog("Other ways in", (dialog) => {
    const { code, commands, projector, host, addresses } = lesson();
    /** @type {[string, string][]} */
    const choices = addresses.map(([address, about]) => [address, `${address}: ${about}`]);
    if (!addresses.some(([address]) => address === host)) choices.unshift([host, host]);
    return [
      code && text("The join code is ", make("b", "address", code)),
      text("In a terminal, students type one of these:"),
      list(commands.map((command) => make("code", "", command))),
      projector && text("For a projector on another computer: ", make("code", "", projector)),
      make("h3", "", "If nobody can connect"),
      choices.length > 1 &&
        field(
          "Try another address of this computer",
          select(choices, host, (host) => control("address", { host })),
        ),
      hint("Students must be on the same network as this computer, and its firewall must let Escape! in."),
      dialog.buttons(),
    ];
  });
}

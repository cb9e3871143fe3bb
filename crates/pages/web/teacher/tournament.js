// Starting a tournament, and following it.

import { tableBlock } from "../tables.js";
import { upload } from "./api.js";
import { Dialog, form } from "./dialogs.js";
import { control } from "./operations.js";
import { action, described, field, hint, input, keyed, list, make, row, table, text } from "./parts.js";
import { lesson } from "./state.js";

/** @param {string | null} pilots the folder of those that were handed in, to enter them too */
export function beginTournament(pilots) {
  const minutes = Object.assign(input("15"), { type: "number", min: "1", max: "600" });
  const bots = Object.assign(input("", false), { type: "file" });
  const fields = [
    text("Everyone who is in races in heats of up to eight, and the best eight race a final."),
    field("Minutes that you have", minutes),
    pilots
      ? hint("Each student's latest pilot is entered too.")
      : field("A zip of bots to enter too, if you have one", bots),
  ];
  form("Run a tournament", fields, "Start the tournament", async () => {
    const file = bots.files?.[0];
    await control("tournament", {
      minutes: minutes.valueAsNumber,
      pilots: file ? await upload("entrants", file) : pilots,
    });
    location.hash = "lesson";
  });
}

export function showTournament() {
  new Dialog("Tournament", (dialog) => {
    const { tournament } = lesson();
    if (!tournament) return [text("The tournament is closed."), dialog.buttons()];
    const { is_over, podium, qualifying, heats } = tournament;
    /** @param {string} op @param {string} verb @param {number} heat */
    const amend = (op, verb, heat) =>
      described(
        `${verb} heat ${heat}`,
        action(verb, () => control(op, { heat })),
      );
    const close = action(is_over ? "Take it off the screens" : "End it early", () => control("cancel"));
    return [
      podium.length > 0 && keyed("podium", make("div", "good", list(podium))),
      table(
        ["Heat", "Stage", "State", "Players", ""],
        heats.map(({ heat, stage, state, players }) => [
          heat,
          [
            String(heat),
            stage,
            state,
            players.join(", "),
            state !== "later" && row(state !== "void" && amend("void", "Void", heat), amend("rerun", "Rerun", heat)),
          ],
        ]),
      ),
      keyed("table", tableBlock(qualifying, undefined)),
      dialog.buttons(close),
    ];
  }).wide();
}

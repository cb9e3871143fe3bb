// Choosing what is played.

/** @import { Catalogue, Choice } from "./views.js" */
import { upload, view } from "./api.js";
import { Dialog, still } from "./dialogs.js";
import { control } from "./operations.js";
import { action, field, filePicker, hint, make, row, select } from "./parts.js";
import { picture } from "./picture.js";
import { lesson } from "./state.js";

const [ACROSS, DOWN] = [196, 104];
const KINDS = [
  ["script", "A cup", "Several levels, one after another."],
  ["mode", "A mode", "What players are trying to do, on whichever levels you have chosen."],
  ["board", "One board", "It is played again and again, as a race unless you choose another mode."],
];

export async function chooseWhatToPlay() {
  /** @type {Catalogue} */
  const { choices } = await view("catalogue");
  still("Choose what to play", (dialog) => {
    /** @param {object} fields */
    const play = async (fields) => (await control("match", fields)) && dialog.close();
    /** @param {Choice} choice */
    const tile = ({ option, name, line, pictures, change }) => {
      const share = pictures.length > 1 ? 2 : 1;
      const thumbnails = make("span", "pictures", ...pictures.map((it) => picture(it, ACROSS / share, DOWN / share)));
      const isChosen = lesson().options[option] === name;
      const title = make("b", "", name.replace("-", " "), isChosen && make("span", "good", " (chosen)"));
      return action(make("span", "", thumbnails, title, " ", line), () => play(change), "quiet tile");
    };
    const own = filePicker("Use a board from a file", async (file) => play({ board: await upload("board", file) }));
    const ownModes =
      "mode" in lesson().options && action("Give each level its own mode again", () => play({ mode: "off" }));
    return [
      ...KINDS.flatMap(([option, title, line]) => [
        row(make("h3", "", title), hint(line)),
        make("div", "tiles", ...choices.filter((it) => it.option === option).map(tile)),
      ]),
      dialog.buttons(own, ownModes),
    ];
  }).wide();
}

export async function changeOptions() {
  /** @type {Catalogue} */
  const { options } = await view("catalogue");
  new Dialog("Options", (dialog) => [
    hint("A change holds from the next race, until the lesson ends."),
    make(
      "div",
      "options",
      ...options.map(({ name, label, help, values }) => {
        const now = lesson().options[name] ?? values[0][0];
        const choices = new Map([
          ...values,
          ...(values.some(([word]) => word === now) ? [] : [/** @type {const} */ ([now, now])]),
        ]);
        const picker = select(
          [...choices.keys()].map((word) => [word, word === "default" ? "as each level has it" : word]),
          now,
          (word) => control("match", { [name]: choices.get(word) }),
        );
        return make("div", "", field(label, picker), hint(help));
      }),
    ),
    dialog.buttons(),
  ]).wide();
}

// A card for each student in the lesson, and what can be done to them.

/** @import { StudentCard } from "./views.js" */
import { Dialog, form } from "./dialogs.js";
import { showSlips } from "./downloads.js";
import { control } from "./operations.js";
import { action, field, hint, input, keyed, make, text } from "./parts.js";
import { lesson, state } from "./state.js";

export function cards() {
  const { students, roster } = lesson();
  const here = students.filter(({ presence }) => presence === "seated" || presence === "in_workshop").length;
  const offline = students.filter(({ presence }) => presence === "offline").length;
  const absent = students.filter(({ presence }) => presence === "absent").length;
  const rooms = new Set(students.flatMap(({ room }) => room ?? []));
  const heading = make(
    "h2",
    "",
    [`${here} here`, offline > 0 && `${offline} offline`, roster && `${absent} absent`].filter(Boolean).join(", "),
  );
  const items = students.map((student) =>
    keyed(`${student.id} ${student.member}`, make("li", "", card(student, rooms.size > 1))),
  );
  const body = items.length > 0 ? make("ul", "cards", ...items) : hint("Students appear here as they join.");
  return keyed("cards", make("section", "students", heading, body));
}

/**
 * @param {StudentCard} student
 * @param {boolean} showsRoom
 */
function card(student, showsRoom) {
  const { name, presence, state: doing, tone, has_poor_link, room } = student;
  const words = [doing, has_poor_link && "poor link", showsRoom && room].filter(Boolean).join(", ");
  const face = make("span", "", make("bdi", "", name), " ", make("span", has_poor_link ? "bad" : tone, words));
  const mood = has_poor_link ? "bad" : tone;
  return action(face, () => showStudent(student), `quiet student ${presence} mood-${mood}`);
}

/** @param {StudentCard} picked */
function showStudent(picked) {
  new Dialog(picked.name, (dialog) => {
    const student = lesson().students.find((it) =>
      picked.id === null ? it.member === picked.member : it.id === picked.id,
    );
    if (!student) return [text(`${picked.name} has gone.`), dialog.buttons()];
    const { id, name, presence, detail, link, has_poor_link, is_helped, filtered_name, room } = student;
    const isSeated = presence === "seated" || presence === "offline";
    const { roster } = lesson();
    const member = state.classes.find((it) => it.name === roster)?.students.find((it) => it.id === student.member);
    const [shield, lives] = is_helped ? [0, 0] : lesson().usual_help;
    /** @param {string} key @param {string} label @param {() => unknown} work */
    const item = (key, label, work) => keyed(key, dialog.leaving(label, work));
    return [
      text(detail),
      link && make("p", has_poor_link ? "bad" : "hint", `${has_poor_link ? "Poor link" : "Link"}: ${link}`),
      isSeated &&
        keyed("help", hint("Help gives them a longer shield and more lives from the next race. Nobody is told.")),
      dialog.buttons(
        isSeated && item("help", is_helped ? "Stop helping" : "Help", () => control("assist", { name, shield, lives })),
        roster && member && item("slip", "Show their code", () => showSlips(roster, member.id)),
        presence === "removed" && item("readmit", "Readmit", () => control("readmit", { name })),
        presence !== "absent" && item("rename", "Rename", () => rename(student)),
        filtered_name &&
          item("allow", "See the name that they typed", () => control("rename", { name, to: filtered_name })),
        room && item("move", "Move to another room", () => move(name, room)),
        (isSeated || presence === "in_workshop") &&
          item("remove", "Remove", () => control("kick", { name, student: id })),
      ),
    ];
  });
}

/** @param {StudentCard} student */
function rename({ id, name }) {
  const to = input(name);
  form(`Rename ${name}`, [field("Name for this lesson", to)], "Rename", () =>
    control("rename", { name, student: id, to: to.value }),
  );
}

/**
 * @param {string} name
 * @param {string} from
 */
function move(name, from) {
  const room = input(from);
  const fields = [field("Room", room), hint("Those in one room race each other. A new name opens a new room.")];
  form(`Move ${name}`, fields, "Move", () => control("move", { name, room: room.value }));
}

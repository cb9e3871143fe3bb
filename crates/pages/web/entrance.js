// The form at which a student says who they are, and what the browser remembers of it.

/** @import { Ask, Hello, Notices, Refusal } from "./messages.js" */
import { announce, byId, inputById } from "./dom.js";
import { browserStore, tabStore } from "./storage.js";

/** @typedef {Partial<Pick<Hello, "name" | "code" | "token">>} Student */

/** How long after its tab was closed a seat is offered back. */
const OFFER_MS = 15 * 60 * 1000;

export class Entrance {
  /**
   * This tab's student. Another tab has its own, and so is another player.
   * @type {Student}
   */
  student = tabStore.get("student", {});
  /** What the server says before anyone has joined. */
  notices = fetch("/notices").then((response) => /** @type {Promise<Notices>} */ (response.json()));
  #enter;

  /** @param {() => void} enter is called once the student is known */
  constructor(enter) {
    this.#enter = enter;
    inputById("code").value = browserStore.get("personal-code", "");
    inputById("remember").checked = inputById("code").value !== "";
    byId("entrance").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    byId("resume").addEventListener("click", () => this.#knock(lastStudent() ?? {}));
  }

  /** Goes straight in after a reload, and otherwise asks. */
  async begin() {
    if (this.student.token || this.student.name) this.#enter();
    else this.show("");
    this.#ask((await this.notices).ask);
  }

  /** @param {string} message */
  show(message) {
    const last = this.student.token ? undefined : lastStudent();
    announce("resume", last ? `Carry on as ${last.name}` : null);
    byId("entrance").hidden = false;
    byId("refusal").className = "bad";
    byId("refusal").textContent = message;
    byId("refusal").scrollIntoView({ block: "nearest" });
    inputById("name").value ||= this.student.name ?? "";
    inputById("fields").disabled = false;
    this.#focus();
  }

  hide() {
    byId("entrance").hidden = true;
  }

  /** @param {Refusal} refusal */
  refuse({ message, ask, retry, is_end }) {
    // The next to sit at this tab may be another student, who must not find this one's code.
    if (!ask && !retry && !byId("remember-label").hidden && !inputById("remember").checked) this.forget();
    if (ask && ask !== "name") this.#ask(ask);
    this.show(message);
    if (is_end) byId("refusal").className = "";
  }

  /**
   * Notes what the server says of the student, who may have been renamed.
   * @param {Student} news
   */
  update(news) {
    this.student = { ...this.student, ...news };
    const { name, token } = this.student;
    tabStore.set("student", this.student);
    if (token) browserStore.set("last-student", { name, token, at: Date.now() });
  }

  forget() {
    this.student = {};
    tabStore.set("student", null);
    browserStore.set("last-student", null);
    inputById("name").value = "";
    if (!inputById("remember").checked) inputById("code").value = "";
  }

  /** @param {Ask} ask */
  #ask(ask) {
    const isPersonal = ask === "personal_code";
    byId("name-label").hidden = isPersonal;
    byId("code-label").hidden = ask === "name";
    byId("remember-label").hidden = !isPersonal;
    byId("code-words").textContent = isPersonal ? "Your personal code" : "Join code";
    inputById("name").required = !isPersonal;
    inputById("code").required = ask !== "name";
    if (!byId("entrance").hidden) this.#focus();
  }

  #focus() {
    const needsName = inputById("name").required && inputById("name").value === "";
    byId(needsName || byId("code-label").hidden ? "name" : "code").focus();
  }

  #submit() {
    const name = inputById("name").value;
    const code = byId("code-label").hidden ? "" : inputById("code").value;
    if (!byId("remember-label").hidden) {
      browserStore.set("personal-code", inputById("remember").checked ? code : null);
    }
    // Another personal code is another student, who must not get this one's seat.
    const isSame = byId("remember-label").hidden || code === this.student.code;
    this.#knock({ name, code: code || null, token: isSame ? this.student.token : null });
  }

  /** @param {Student} student */
  #knock(student) {
    // A second tap, while the first is on its way, would take a second seat.
    if (inputById("fields").disabled) return;
    inputById("fields").disabled = true;
    byId("refusal").textContent = "Joining…";
    this.student = student;
    this.#enter();
  }
}

/** Whoever had a seat in this browser a moment ago. */
function lastStudent() {
  const { name, token, at } = browserStore.get("last-student", { name: "", token: null, at: 0 });
  return token && Date.now() - at < OFFER_MS ? { name, token } : undefined;
}

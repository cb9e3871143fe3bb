// The form at which a student says who they are, and the way back to it.

/** @import { Farewell } from "./afresh.js" */
/** @import { Token } from "./login.js" */
/** @import { Ask, Hello, Notices, Refusal } from "./messages.js" */
import { startAfresh, takeFarewell } from "./afresh.js";
import { announce, byId, inputById } from "./dom.js";
import { Login, deviceId, forgetLastStudent, lastStudent } from "./login.js";
import { browserStore } from "./storage.js";

/** A personal code that the server was not there to take is dropped, as its student may have gone. */
const CODE_WAITS_MS = 60_000;
/** Without a server to say that the lesson is over, a student who does nothing for so long has gone. */
const IDLE_MS = 90_000;
/** A form may be left open from one class to the next, which may ask for something else. */
const LOOK_AGAIN_MS = 2000;

const fetchNotices = () => fetch("/notices").then((response) => /** @type {Promise<Notices>} */ (response.json()));

export class Entrance {
  /** What the server says before anyone has joined. */
  notices = fetchNotices();
  /** Another tab has its own, and so is another player. */
  login = new Login();
  /** @type {Ask | undefined} */
  #asked;
  /** @type {{ name: string, code: string | null, at: number } | undefined} */
  #typed;
  /** The personal code to keep, if it proves right. */
  #toRemember = "";
  /** Whether the page has shown anything of a student's. */
  #isUsed = false;
  #isCodeRecalled = false;
  #name = "";
  #lastActive = Date.now();
  #enter;

  /**
   * @param {() => void} enter is called once the student is known
   * @param {() => void} logOut is called for a student who gives up waiting
   */
  constructor(enter, logOut) {
    this.#enter = enter;
    byId("entrance").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    byId("resume").addEventListener("click", () => this.#resume());
    byId("give-up").addEventListener("click", logOut);
    byId("remember").addEventListener("change", () => browserStore.set("personal-code", null));
    byId("code").addEventListener("input", () => {
      // The tick was made for the code that was there.
      if (this.#isCodeRecalled) inputById("remember").checked = false;
      this.#isCodeRecalled = false;
    });
    for (const act of ["keydown", "pointerdown"]) addEventListener(act, () => (this.#lastActive = Date.now()));
  }

  /** Goes straight in after a reload, and otherwise asks. */
  async begin() {
    const farewell = takeFarewell();
    // A browser may fill a restored form as it was left.
    /** @type {HTMLFormElement} */ (byId("entrance")).reset();
    inputById("name").value = farewell?.name ?? "";
    if (this.login.token) this.#enter();
    else this.show(farewell?.message ?? "", farewell?.is_end);
    setInterval(() => this.#followClass(), LOOK_AGAIN_MS);
    this.#ask((await this.notices).ask);
  }

  async #followClass() {
    if (byId("entrance").hidden || document.hidden || this.login.token) return;
    const notices = await fetchNotices().catch(() => null);
    if (!notices || notices.ask === this.#asked) return;
    this.#ask(notices.ask);
    // Any refusal was of what the form asked for before.
    if (byId("refusal").className === "bad") byId("refusal").textContent = "";
  }

  /**
   * For each new connection. A personal code is in only one.
   * @returns {Partial<Hello>}
   */
  hello() {
    const { token } = this.login;
    if (token || !this.#typed) return { token };
    const { name, code, at } = this.#typed;
    if (this.#asked !== "personal_code") return { name, code };
    this.#typed = undefined;
    return Date.now() - at < CODE_WAITS_MS ? { code, device: deviceId() } : {};
  }

  /** @param {{ token: Token, is_personal: boolean }} login */
  admit({ token, is_personal }) {
    this.login.begin(token, is_personal);
    if (this.#toRemember) browserStore.set("personal-code", this.#toRemember);
    this.#toRemember = "";
    this.#typed = undefined;
    inputById("code").value = "";
  }

  /**
   * While a student is logged in, nobody else can use the form.
   * @param {string} message
   */
  show(message, isGoodNews = false) {
    const isWaiting = this.login.token !== null;
    byId("entrance").hidden = false;
    byId("fields").hidden = isWaiting;
    byId("give-up").hidden = !isWaiting;
    byId("refusal").className = isGoodNews ? "" : "bad";
    byId("refusal").textContent = message;
    byId("refusal").scrollIntoView({ block: "nearest" });
    inputById("fields").disabled = false;
    this.#focus();
  }

  hide() {
    this.#isUsed = true;
    byId("entrance").hidden = true;
  }

  /**
   * Call it each time that the server is not reached.
   * @param {() => void} cover hides what is the student's, until the server is back
   */
  coverWhenIdle(cover) {
    if (!this.login.isPersonal || Date.now() - this.#lastActive < IDLE_MS) return;
    cover();
    this.show("The server does not answer. Trying again…");
  }

  /** @param {Refusal} refusal */
  refuse({ message, ask, retry, is_end }) {
    // What was taken for a name may have been a code.
    if (ask === "name") inputById("name").value = "";
    if (ask) this.#ask(ask);
    if (retry) {
      this.show(message);
    } else if (this.login.token && this.#typed) {
      // The seat that went with the name has gone.
      this.login.end();
      this.#enter();
    } else {
      this.#end({ message, is_end, name: this.login.isPersonal ? "" : this.#name });
    }
  }

  /**
   * Notes what the class calls the student, who may have been renamed.
   * @param {string} [name]
   */
  update(name = this.#name) {
    this.#name = name;
    this.login.offerAs(name);
  }

  logOut() {
    browserStore.set("personal-code", null);
    this.#end({ message: "You have logged out.", is_end: true });
  }

  /** @param {Farewell} farewell */
  #end(farewell) {
    this.login.end();
    this.#toRemember = "";
    this.#offerLastSeat();
    this.show(farewell.message, farewell.is_end);
    if (!this.#isUsed) return;
    byId("fields").hidden = true;
    void startAfresh(farewell);
  }

  /** @param {Ask} ask */
  #ask(ask) {
    const isPersonal = ask === "personal_code";
    if (isPersonal) forgetLastStudent();
    if (ask !== this.#asked && this.#asked === "personal_code") inputById("code").value = "";
    if (ask !== this.#asked && isPersonal) {
      const recalled = browserStore.get("personal-code", "");
      inputById("code").value ||= recalled;
      this.#isCodeRecalled = recalled !== "" && inputById("code").value === recalled;
      inputById("remember").checked = this.#isCodeRecalled;
    }
    if (isPersonal) inputById("name").value = "";
    this.#asked = ask;
    this.#offerLastSeat();
    byId("name-label").hidden = isPersonal;
    byId("code-label").hidden = ask === "name";
    byId("remember-label").hidden = !isPersonal;
    byId("code-words").textContent = isPersonal ? "Your personal code" : "Join code";
    inputById("name").required = !isPersonal;
    inputById("code").required = ask !== "name";
    if (!byId("entrance").hidden) this.#focus();
  }

  #offerLastSeat() {
    const last = lastStudent();
    announce("resume", last ? `Carry on as ${last.name}` : null);
  }

  #focus() {
    const needsName = inputById("name").required && inputById("name").value === "";
    byId(needsName || byId("code-label").hidden ? "name" : "code").focus();
  }

  #submit() {
    // A second tap, while the first is on its way, would take a second seat.
    if (inputById("fields").disabled) return;
    const code = byId("code-label").hidden ? "" : inputById("code").value;
    this.#typed = { name: inputById("name").value, code: code || null, at: Date.now() };
    if (this.#asked === "personal_code") {
      this.#toRemember = inputById("remember").checked ? code : "";
      inputById("code").value = "";
    }
    const last = lastStudent();
    if (last?.name.toLowerCase() === this.#typed.name.trim().toLowerCase()) this.login.begin(last.token, false);
    this.#knock();
  }

  #resume() {
    const last = lastStudent();
    this.#offerLastSeat();
    if (!last) return;
    this.#typed = undefined;
    this.login.begin(last.token, false);
    this.#knock();
  }

  #knock() {
    inputById("fields").disabled = true;
    byId("refusal").textContent = "Joining…";
    this.#enter();
  }
}

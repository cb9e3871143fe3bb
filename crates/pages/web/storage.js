// What the browser remembers. Where a school blocks site data, the pages work and remember nothing.

class Store {
  #open;

  /** @param {() => Storage} open throws where site data is blocked */
  constructor(open) {
    this.#open = open;
  }

  /**
   * @template Value
   * @param {string} key
   * @param {Value} otherwise
   * @returns {Value}
   */
  get(key, otherwise) {
    try {
      return JSON.parse(this.#open().getItem(key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes it
   * @returns {boolean} whether it was kept
   */
  set(key, value) {
    try {
      if (value === null) this.#open().removeItem(key);
      else this.#open().setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** Lasts through a reload, and comes back with a closed tab that is reopened. */
export const tabStore = new Store(() => sessionStorage);

/** Outlives the tab, so the machine's next user may find it. */
export const browserStore = new Store(() => localStorage);

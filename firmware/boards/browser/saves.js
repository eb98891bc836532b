// The handheld's save area, in the browser's storage.
/* exported Saves */

/** @param {string} text */
function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

class Saves {
  #key;
  #onRefusal;
  /**
   * What the browser would not store. It lasts as long as the page.
   * @type {Uint8Array | undefined}
   */
  #unstored;

  /**
   * @param {string} game Its name. Many games may share an origin, and a game's address may change.
   * @param {() => void} onRefusal
   */
  constructor(game, onRefusal) {
    this.#key = `tinyfauna/game/${game}`;
    this.#onRefusal = onRefusal;
  }

  read() {
    try {
      const text = localStorage.getItem(this.#key) ?? '';
      // What another page has put under this key counts as an empty area.
      const isBase64 = text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);
      return this.#unstored ?? fromBase64(isBase64 ? text : '');
    } catch {
      this.#onRefusal();
      return this.#unstored ?? new Uint8Array();
    }
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    try {
      localStorage.setItem(this.#key, btoa(String.fromCharCode(...bytes)));
      this.#unstored = undefined;
    } catch {
      this.#unstored = bytes.slice();
      this.#onRefusal();
    }
  }
}


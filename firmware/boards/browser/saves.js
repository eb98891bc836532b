// The handheld's save area and its saved games, in the browser's storage.
/* exported Saves */

/** @param {string} text */
function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

class Saves {
  #key;
  #onRefusal;
  /**
   * What the browser would not store, by its key. It lasts as long as the page.
   * @type {Map<string, Uint8Array>}
   */
  #unstored = new Map();

  /**
   * @param {string} game Its name. Many games may share an origin, and a game's address may change.
   * @param {() => void} onRefusal
   */
  constructor(game, onRefusal) {
    this.#key = `tinyfauna/game/${game}`;
    this.#onRefusal = onRefusal;
  }

  /** @param {number[]} id None for the save area, or a saved game's scene and edition. */
  #keyOf(id) {
    return this.#key + id.map((number) => `\n${number >>> 0}`).join('');
  }

  /** @param {number[]} id */
  read(...id) {
    const key = this.#keyOf(id);
    try {
      const text = localStorage.getItem(key) ?? '';
      // What another page has put under this key counts as empty.
      const isBase64 = text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);
      return this.#unstored.get(key) ?? fromBase64(isBase64 ? text : '');
    } catch {
      this.#onRefusal();
      return this.#unstored.get(key) ?? new Uint8Array();
    }
  }

  /**
   * @param {Uint8Array} bytes With none, it is removed.
   * @param {number[]} id
   */
  write(bytes, ...id) {
    const key = this.#keyOf(id);
    this.#unstored.delete(key);
    try {
      if (bytes.length > 0) localStorage.setItem(key, toBase64(bytes));
      else localStorage.removeItem(key);
    } catch {
      if (bytes.length > 0) this.#unstored.set(key, bytes.slice());
      this.#onRefusal();
    }
  }

  /** The scene and the edition of each saved game, as little-endian words. */
  list() {
    const keys = [...this.#unstored.keys()];
    try {
      keys.push(...Object.keys(localStorage));
    } catch {
      this.#onRefusal();
    }
    const ids = keys.map((key) => key.split('\n')).filter((parts) => parts.length === 3 && parts[0] === this.#key);
    return new Uint8Array(Uint32Array.from(ids.flatMap((parts) => parts.slice(1)), Number).buffer);
  }
}

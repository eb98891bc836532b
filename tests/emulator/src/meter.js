import { RAM, RAM_SIZE, SLOTS, addressOf, slotOf } from './memory-map.js';

/** Counts where the firmware's cycles and stack go, from outside: the image carries no instruments. */
export class Meter {
  /**
   * @param {Record<string, number>} functions The entry of each function to time, with all that it calls.
   * @param {boolean} isProfiling Whether to count every instruction's cycles too.
   */
  constructor(functions, isProfiling) {
    /** The cycles spent awake since power-on. */
    this.cycles = 0;
    this.lowestStack = Int32Array.of(RAM + RAM_SIZE);
    this.profile = isProfiling ? new Float64Array(SLOTS) : null;
    /** Marks the slots at which `visit` must be called. */
    this.watched = new Uint8Array(SLOTS);
    this.names = new Map(Object.entries(functions).map(([name, address]) => [address, name]));
    for (const address of this.names.keys()) this.watched[slotOf(address)] = 1;
    /** @type {{name: string, returnsTo: number, stack: number, began: number}[]} */
    this.open = [];
    /** @type {Record<string, number>} */
    this.spans = {};
  }

  /**
   * Notes that the core is about to run a watched instruction.
   * @param {import('rp2040js').RP2040['core']} core
   * @returns {string | undefined} The function that it enters, if any.
   */
  visit({ PC, LR, SP }) {
    const last = this.open.at(-1);
    if (last?.returnsTo === PC && last.stack === SP) {
      this.spans[last.name] = (this.spans[last.name] ?? 0) + this.cycles - last.began;
      this.open.pop();
    }
    const name = this.names.get(PC);
    if (name !== undefined) {
      this.open.push({ name, returnsTo: LR & ~1, stack: SP, began: this.cycles });
      this.watched[slotOf(LR & ~1)] = 1;
    }
    return name;
  }

  /** The cycles of each timed function that has returned since the last call. */
  takeSpans() {
    const { spans } = this;
    this.spans = {};
    return spans;
  }

  /** Each instruction's address and cycles since the last call. */
  takeProfile() {
    /** @type {[number, number][]} */
    const rows = [];
    this.profile?.forEach((cycles, slot) => cycles > 0 && rows.push([addressOf(slot), cycles]));
    this.profile?.fill(0);
    return rows;
  }
}

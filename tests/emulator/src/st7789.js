import { Violation, hex } from './violation.js';

export const SIZE = 240;
const RAM_ROWS = 320;

const RESET_PULSE_NANOS = 10e3;
const FIRST_COMMAND_NANOS = 5e6;
const SETTLE_NANOS = 120e6;

const [NOP, SLPOUT, NORON, INVON, DISPON] = [0x00, 0x11, 0x13, 0x21, 0x29];
const [CASET, RASET, RAMWR, TEON, MADCTL, COLMOD] = [0x2a, 0x2b, 0x2c, 0x35, 0x36, 0x3a];
const [MY, MX, MV, BGR] = [0x80, 0x40, 0x20, 0x08];

/** @type {Record<number, number>} How many parameters each standard command takes. */
const PARAMETERS = {
  [NOP]: 0, [SLPOUT]: 0, [NORON]: 0, [INVON]: 0, [DISPON]: 0, [RAMWR]: 0,
  [CASET]: 4, [RASET]: 4, [TEON]: 1, [MADCTL]: 1, [COLMOD]: 1,
};

/** A 240x240 ST7789 panel that refuses whatever its datasheet does not allow. Times are in nanoseconds. */
export class St7789 {
  /** @param {import('./boards.js').PanelModel} model */
  constructor(model) {
    this.model = model;
    this.ram = new Uint16Array(SIZE * RAM_ROWS);
    /** Which pixels of the glass have been written since the reset. */
    this.written = new Uint8Array(SIZE * SIZE);
    this.unwritten = this.written.length;
    /** @type {Map<number, number[]>} The last parameters of each command since the reset. */
    this.registers = new Map();
    this.resetFell = NaN;
    this.resetRose = NaN;
    this.wokeAt = -Infinity;
    this.current = NOP;
    this.highByte = -1;
    this.frames = 0;
    this.window = { left: 0, right: 0, top: 0, bottom: 0, column: 0, row: 0, madctl: 0 };
  }

  /**
   * @param {boolean} isHigh
   * @param {number} now
   */
  setReset(isHigh, now) {
    if (!isHigh) {
      [this.resetFell, this.resetRose, this.wokeAt, this.current] = [now, NaN, -Infinity, NOP];
      this.registers.clear();
      this.unwritten = this.written.fill(0).length;
    } else if (!Number.isNaN(this.resetFell)) {
      if (now - this.resetFell < RESET_PULSE_NANOS) throw new Violation('panel: reset was low for under 10 us');
      [this.resetFell, this.resetRose] = [NaN, now];
    }
  }

  /**
   * @param {number} command
   * @param {number} now
   */
  command(command, now) {
    const sinceReset = now - this.resetRose;
    const refuse = (/** @type {string} */ why) => new Violation(`panel: command ${hex(command)} ${why}`);
    if (Number.isNaN(sinceReset)) throw refuse('came before a reset pulse');
    const wait = command === SLPOUT ? SETTLE_NANOS : FIRST_COMMAND_NANOS;
    if (sinceReset < wait) {
      throw refuse(`came ${(sinceReset / 1e6).toFixed(1)} ms after reset, and must wait ${wait / 1e6} ms`);
    }
    if (now - this.wokeAt < SETTLE_NANOS) throw refuse('came within 120 ms of SLPOUT');
    if (this.#parameterCount(command) === undefined) throw refuse('is not one that the model knows');
    if (this.highByte >= 0 || this.#missingParameters() > 0) throw refuse(`cut ${hex(this.current)} short`);

    this.current = command;
    this.registers.set(command, []);
    if (command === SLPOUT) this.wokeAt = now;
    if (command === RAMWR) this.#openWindow();
  }

  /** @param {number} byte */
  data(byte) {
    if (this.current !== RAMWR) {
      if (this.#missingParameters() === 0) throw new Violation(`panel: too much data for ${hex(this.current)}`);
      this.registers.get(this.current)?.push(byte);
    } else if (this.highByte < 0) {
      this.highByte = byte;
    } else {
      this.#plot((this.highByte << 8) | byte);
      this.highByte = -1;
    }
  }

  get isSignallingTears() {
    return this.registers.has(TEON) && this.registers.has(SLPOUT);
  }

  /** Fails unless turning the backlight on would show a whole, true picture. */
  checkReadyToShow() {
    if (this.unwritten > 0) throw new Violation('panel: the backlight is on before a whole frame is out');
    for (const [name, command] of Object.entries({ SLPOUT, INVON, DISPON })) {
      if (!this.registers.has(command)) throw new Violation(`panel: ${name} was never sent`);
    }
    for (const [command, values] of Object.entries(this.model.registers)) {
      if (String(this.registers.get(Number(command))) !== String(values)) {
        throw new Violation(`panel: register ${hex(Number(command))} is not as the board's maker sets it`);
      }
    }
  }

  /** What someone holding the board sees, as RGB565, row by row. */
  picture() {
    if (!this.model.isTurned) return this.ram.slice(0, SIZE * SIZE);
    const pixel = (/** @type {number} */ at) => this.ram[(at % SIZE) * SIZE + SIZE - 1 - Math.floor(at / SIZE)];
    return new Uint16Array(SIZE * SIZE).map((_, at) => pixel(at));
  }

  /**
   * @param {number} command
   * @returns {number | undefined}
   */
  #parameterCount(command) {
    return PARAMETERS[command] ?? this.model.registers[command]?.length;
  }

  #missingParameters() {
    return (this.#parameterCount(this.current) ?? 0) - (this.registers.get(this.current)?.length ?? 0);
  }

  #openWindow() {
    const [madctl] = this.registers.get(MADCTL) ?? [0];
    if (((this.registers.get(COLMOD)?.[0] ?? 0) & 7) !== 5) throw new Violation('panel: colour is not 16-bit');
    if (madctl & BGR) throw new Violation('panel: MADCTL asks for BGR, and the glass is RGB');
    /** @type {(command: number, size: number) => number[]} */
    const range = (command, size) => {
      const bytes = this.registers.get(command) ?? [0, 0, (size - 1) >> 8, (size - 1) & 0xff];
      const [first, last] = [(bytes[0] << 8) | bytes[1], (bytes[2] << 8) | bytes[3]];
      if (first > last || last >= size) throw new Violation(`panel: ${hex(command)} is outside its RAM`);
      return [first, last];
    };
    const [left, right] = range(CASET, madctl & MV ? RAM_ROWS : SIZE);
    const [top, bottom] = range(RASET, madctl & MV ? SIZE : RAM_ROWS);
    this.window = { left, right, top, bottom, column: left, row: top, madctl };
  }

  /** @param {number} colour */
  #plot(colour) {
    const { window } = this;
    const { column, row, madctl } = window;
    if (row > window.bottom) throw new Violation('panel: more pixels were sent than the window holds');
    const x = madctl & MV ? row : column;
    const y = madctl & MV ? column : row;
    const at = (madctl & MY ? RAM_ROWS - 1 - y : y) * SIZE + (madctl & MX ? SIZE - 1 - x : x);
    this.ram[at] = colour;
    if (this.unwritten > 0 && this.written[at] === 0) {
      this.written[at] = 1;
      this.unwritten--;
    }
    if (++window.column > window.right) {
      window.column = window.left;
      if (++window.row > window.bottom) this.frames++;
    }
  }
}

import { RP2040 } from 'rp2040js';
import { BootRom } from './boot-rom.js';
import { RAM, RAM_SIZE, ROM_SIZE, slotOf } from './memory-map.js';
import { Meter } from './meter.js';
import { PanelWire } from './panel-wire.js';
import { Parts } from './parts.js';
import { fillWithNoise } from './random.js';
import { makeStrict } from './strict-chip.js';
import { Translator } from './translator.js';
import { Violation, hex } from './violation.js';

const CYCLE_NANOS = 8;
const HARD_FAULT = 3;

/**
 * @typedef {object} Options
 * @property {Record<string, number>} functions Those to time. A run stops on entering `draw`.
 * @property {number} rtt The address of the log's control block.
 * @property {number} ramCodeEnd
 * @property {number} staticsEnd Below this, the stack has overflowed.
 * @property {number} seed For the ring oscillator, and for what RAM holds at power-on.
 * @property {boolean} translate
 * @property {boolean} profile
 * @property {boolean} hasTearing
 * @property {import('./parts.js').Battery} battery
 *
 * @typedef {'frame' | 'time' | 'bootloader' | 'reset' | 'power' | 'halt'} Stop
 * @typedef {{tick(nanos: number): void, nanos: number, nanosToNextAlarm: number}} Clock
 */

/** One board, from power-on to its next reset. */
export class Machine {
  /**
   * @param {import('./boards.js').Wiring} wiring
   * @param {import('./flash-chip.js').FlashChip} chip
   * @param {Options} options
   */
  constructor(wiring, chip, options) {
    const mcu = new RP2040();
    this.mcu = mcu;
    this.options = options;
    this.clock = /** @type {Clock} */ (/** @type {unknown} */ (mcu.clock));
    /** @type {Stop | null} */
    this.stop = null;
    /** The instruction at which the last run stopped has been seen by the meter. */
    this.hasVisited = false;
    this.deadline = mcu.clock.createAlarm(() => (this.stop ??= 'time'));

    fillWithNoise(mcu.sram, options.seed);
    this.rom = new BootRom(mcu, chip, (nanos) => this.clock.tick(nanos));
    makeStrict(mcu, this.rom, options.seed, () => {
      this.stop = this.parts.isBootButtonDown ? 'bootloader' : 'reset';
    });
    this.wire = new PanelWire(mcu, wiring, options.hasTearing);
    this.parts = new Parts(mcu, wiring, this.wire.panel);
    this.parts.setBattery(options.battery);
    this.meter = new Meter(options.functions, options.profile);
    const { ramCodeEnd, translate } = options;
    this.translator = translate ? new Translator(mcu, chip.bytes.length, ramCodeEnd, this.meter) : null;
    this.rom.boot();
  }

  /**
   * Runs until the firmware is about to draw, or stops for good, or `nanos` have passed.
   * @param {number} nanos
   * @returns {Stop}
   */
  run(nanos) {
    this.stop = null;
    this.deadline.schedule(nanos);
    try {
      const stop = this.#execute();
      if (this.meter.lowestStack[0] < this.options.staticsEnd) throw new Violation('the stack overflowed');
      if (stop === 'frame' && (this.mcu.clkSys !== 125e6 || this.mcu.clkPeri !== 125e6)) {
        throw new Violation('the clocks are not at 125 MHz');
      }
      return stop;
    } catch (error) {
      if (error instanceof Violation) {
        error.message += ` (at ${hex(this.mcu.core.PC)}, ${(this.clock.nanos / 1e6).toFixed(3)} ms)`;
      }
      throw error;
    }
  }

  /** Does what the chip does on a bad access. */
  raiseHardFault() {
    this.mcu.core.exceptionEntry(HARD_FAULT);
  }

  #execute() {
    const { clock, meter, rom, translator } = this;
    const { core } = this.mcu;
    const { registers } = core;
    const { watched, lowestStack, profile } = meter;
    let hasJumped = true;
    while (this.stop === null) {
      // The chip sleeps on with interrupts off, where rp2040js would take them.
      if (core.waiting && core.PM) return 'halt';
      if (core.interruptsUpdated && !this.hasVisited && core.checkForInterrupts()) core.waiting = false;
      if (core.waiting) {
        clock.tick(clock.nanosToNextAlarm);
        continue;
      }
      const pc = (registers[15] &= ~1);
      const slot = slotOf(pc);
      if (slot < 0) {
        if (pc >>> 0 >= ROM_SIZE) throw new Violation('the firmware jumped out of its code');
        this.stop = rom.call() ?? this.stop;
        continue;
      }
      if (watched[slot] !== 0 && !this.hasVisited && meter.visit(core) === 'draw') {
        this.hasVisited = true;
        return 'frame';
      }
      this.hasVisited = false;

      let cycles = 0;
      if (hasJumped && translator !== null && rom.isMapped && !core.interruptsUpdated) {
        cycles = translator.run(Math.floor(clock.nanosToNextAlarm / CYCLE_NANOS));
      }
      if (cycles === 0) {
        cycles = core.executeInstruction();
        hasJumped = registers[15] !== pc + 2;
        if (registers[13] < lowestStack[0]) lowestStack[0] = registers[13];
        if (profile !== null) profile[slot] += cycles;
      }
      meter.cycles += cycles;
      clock.tick(cycles * CYCLE_NANOS);
    }
    return this.stop;
  }

  /** The log's new bytes, taken as a debug probe takes them. */
  takeLog() {
    const { sram, sramView } = this.mcu;
    const block = this.options.rtt - RAM;
    if (Buffer.from(sram.subarray(block, block + 10)).toString('latin1') !== 'SEGGER RTT') return Buffer.of();
    const [buffer, size, write, read] = [28, 32, 36, 40].map((at) => sramView.getUint32(block + at, true));
    const ring = sram.subarray(buffer - RAM, buffer - RAM + size);
    sramView.setUint32(block + 40, write, true);
    const parts = write < read ? [ring.subarray(read), ring.subarray(0, write)] : [ring.subarray(read, write)];
    return Buffer.concat(parts);
  }

  get stackPeak() {
    return RAM + RAM_SIZE - this.meter.lowestStack[0];
  }
}

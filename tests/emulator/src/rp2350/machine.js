import { CacheCounters } from '../flash-cache.js';
import { FlashCalls } from '../flash-calls.js';
import { CYCLE_NANOS, HARD_FAULT, Machine } from '../machine.js';
import { slotOf } from '../memory-map.js';
import { Violation } from '../violation.js';
import { ROM_SIZE, boot, findStandIns } from './boot-rom.js';
import { modelClocks } from './clocks.js';
import { findSpecialSteps } from './special-steps.js';
import { PIN_BANK, makeStrict } from './strict-chip.js';

/** @type {import('../machine.js').Layout} */
const LAYOUT = { pinBank: PIN_BANK, dmaShape: 0x1000ffc };
const CACHE_CONTROL = 0x400c8;
const REBOOT_TO_BOOTLOADER = 2;
const BLX_LR = 0x47f0;

/** A board with an RP2350, in rp2350js. Only the first core runs once the ROM has started the firmware. */
export class Rp2350Machine extends Machine {
  /**
   * @param {import('../boards.js').Wiring} wiring
   * @param {import('../flash-chip.js').FlashChip} chip
   * @param {import('../machine.js').Options} options
   */
  constructor(wiring, chip, options) {
    const rp2350 = boot(chip, options.seed);
    const mcu = /** @type {import('../machine.js').Mcu} */ (/** @type {unknown} */ (rp2350));
    const rom = new FlashCalls(mcu, chip, (nanos) => rp2350.clock.tick(nanos));
    rom.map();
    makeStrict(rp2350, rom, options.seed, (word) => this.#readFlash(word));
    super(mcu, LAYOUT, wiring, options, rom.cache);
    mcu.peripherals[CACHE_CONTROL] = new CacheCounters(mcu, [this.meter]);
    this.rom = rom;
    this.core = rp2350.armCore0;
    this.standIns = findStandIns(rp2350);
    this.checkClocks = modelClocks(rp2350);
    this.specialSteps = findSpecialSteps(rp2350);
    for (const address of this.specialSteps.keys()) this.meter.watched[slotOf(address)] = 1;
    rp2350.currentCore = 0;
    this.core.deliverFault = () => {
      throw new Violation('core: a fault, such as an undefined instruction');
    };
  }

  get registers() {
    return Uint32Array.of(...this.core.regs.r, this.core.regs.xpsr);
  }

  get areClocksRight() {
    return this.checkClocks();
  }

  /**
   * Does what the chip does on a bad access.
   * @param {number} id The core that made it.
   */
  raiseHardFault(id) {
    if (id !== 0) throw new Violation('only core 0 runs');
    this.core.waiting = false;
    this.core.exceptionEntry(HARD_FAULT);
  }

  /** @returns {import('../machine.js').Stop} */
  execute() {
    const { clock, core, meter } = this;
    const { regs } = core;
    const { watched, lowestStack, profile } = meter;
    const registers = regs.r;
    while (this.stop === null) {
      if (core.waiting && regs.primask) return 'halt';
      if (core.interruptsUpdated && !this.hasVisited && core.checkForInterrupts()) core.waiting = false;
      if (core.waiting) {
        clock.tick(clock.nanosToNextAlarm);
        continue;
      }
      const pc = registers[15] & ~1;
      const slot = slotOf(pc);
      if (slot < 0) {
        if (pc >>> 0 >= ROM_SIZE) throw new Violation('the firmware jumped out of its code');
        if (this.#standIn(pc)) continue;
      } else if (watched[slot] !== 0 && !this.hasVisited && meter.visit(registers) === 'draw') {
        this.hasVisited = true;
        return 'frame';
      }
      this.hasVisited = false;

      const special = slot >= 0 && watched[slot] !== 0 ? this.specialSteps.get(pc) : undefined;
      const link = registers[14];
      const cycles = special ? special() : core.executeInstruction();
      // For `blx lr`, rp2350js writes the register before it reads it, and so skips the call.
      if (registers[14] !== link && registers[15] === pc + 2 && this.mcu.readUint16(pc) === BLX_LR) {
        registers[15] = link & ~1;
      }
      if (registers[13] < lowestStack[0]) lowestStack[0] = registers[13];
      if (profile !== null && slot >= 0) profile.spent[slot] += cycles;
      meter.cycles += cycles;
      clock.tick(cycles * CYCLE_NANOS);
    }
    return this.stop;
  }

  /**
   * Keeps the cache's counters going. This chip is not timed, so a miss costs nothing.
   * @param {number} word
   */
  #readFlash(word) {
    const { meter } = this;
    meter.accesses++;
    if (meter.cache.held[word] !== 0) return;
    meter.cache.fill(word);
    meter.misses++;
  }

  /**
   * Does the work of the ROM function at `pc` and returns from it, unless it is one that rp2350js can run.
   * @param {number} pc
   */
  #standIn(pc) {
    const [code, { regs }] = [this.standIns.get(pc), this.core];
    if (code === undefined) return false;
    regs.pc = regs.lr & ~1;
    if (code !== 'RB') this.stop = this.rom.perform(code, regs.r, regs.primask !== 0) ?? this.stop;
    else if ((regs.r[0] & 0xf) === REBOOT_TO_BOOTLOADER) this.stop = 'bootloader';
    else this.restart();
    return true;
  }
}

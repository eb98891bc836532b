import { FLASH, RAM, RAM_SIZE } from './memory-map.js';
import { Violation, hex } from './violation.js';

const LOOKUP = 0x100;
const FUNCTIONS = 0x200;
const CODES = ['IF', 'EX', 'RE', 'RP', 'FC', 'CX', 'UB'];

/** The flash chip's slowest times. */
const ERASE_NANOS = 400e6;
const PROGRAM_NANOS = 3e6;

const SSI_ENABLE = 0x08;
const SSI_QUAD = 2 << 21;

/** Stands in for the ROM's flash and bootloader calls, and knows when flash can be read. */
export class BootRom {
  /**
   * @param {import('rp2040js').RP2040} mcu
   * @param {import('./flash-chip.js').FlashChip} chip
   * @param {(nanos: number) => void} passTime
   */
  constructor(mcu, chip, passTime) {
    this.mcu = mcu;
    this.chip = chip;
    this.passTime = passTime;
    /** Whether flash can be read as memory. */
    this.isMapped = false;
    this.isConnected = false;
    this.isCacheStale = false;
    this.flashWrites = 0;
    /** @type {{write: number, share: number} | null} When the power will go. */
    this.cut = null;

    mcu.flash.set(chip.bytes);
    mcu.bootrom[0x14 / 4] = FUNCTIONS;
    mcu.bootrom[0x18 / 4] = LOOKUP | 1;

    // Boot2 itself runs, and flash is back once it has turned the SSI on for quad reads.
    const ssi = mcu.peripherals[0x18000];
    const write = ssi.writeUint32.bind(ssi);
    ssi.writeUint32 = (offset, value) => {
      write(offset, value);
      if (offset === SSI_ENABLE && value === 1 && (ssi.readUint32(0) & (3 << 21)) === SSI_QUAD) this.#map();
    };
  }

  /** Starts boot2 as the ROM does, at the top of RAM. */
  boot() {
    const { core, sram } = this.mcu;
    sram.set(this.chip.boot2(), RAM_SIZE - 256);
    core.PC = core.SP = RAM + RAM_SIZE - 256;
    core.LR = 0;
  }

  /**
   * Does the work of the ROM function at the program counter, and returns from it.
   * @returns {'bootloader' | 'power' | null} Why the firmware stops, if it does.
   */
  call() {
    const { core } = this.mcu;
    const [offset, second, third] = core.registers;
    const address = core.PC;
    core.PC = core.LR & ~1;
    if (address === LOOKUP) {
      const code = String.fromCharCode(second & 0xff, second >> 8);
      if (!CODES.includes(code)) throw new Violation(`the harness has no stand-in for ROM function ${code}`);
      core.registers[0] = (FUNCTIONS + CODES.indexOf(code) * 4) | 1;
      return null;
    }
    switch (CODES[(address - FUNCTIONS) / 4]) {
      case 'IF':
        this.isConnected = true;
        return null;
      case 'EX':
        this.#unmap();
        return null;
      case 'RE':
        return this.#write(offset, second, null);
      case 'RP':
        if (second < RAM) throw new Violation('the data for a flash write is not in RAM');
        return this.#write(offset, third, this.mcu.sram.subarray(second - RAM, second - RAM + third));
      case 'FC':
        this.isCacheStale = false;
        return null;
      case 'CX':
        throw new Violation('flash was left in the slow read mode of the ROM: call boot2 again instead');
      case 'UB':
        return 'bootloader';
      default:
        throw new Violation(`the firmware jumped to ${hex(address)}`);
    }
  }

  #map() {
    if (this.isCacheStale) throw new Violation('the flash cache was not flushed after a write');
    this.isMapped = true;
    this.isConnected = false;
  }

  #unmap() {
    const { core, dma } = this.mcu;
    if (!this.isConnected) throw new Violation('flash_exit_xip came before connect_internal_flash');
    if (!core.PM) throw new Violation('flash was unmapped with interrupts on');
    if (dma.channels.some((channel) => channel.active && channel.readUint32(0) >>> 28 === FLASH >>> 28)) {
      throw new Violation('flash was unmapped while a DMA was reading it');
    }
    this.mcu.peripherals[0x18000].writeUint32(0, 0);
    this.isMapped = false;
  }

  /**
   * @param {number} offset
   * @param {number} length
   * @param {Uint8Array | null} data
   */
  #write(offset, length, data) {
    if (this.isMapped) throw new Violation('flash was written without flash_exit_xip');
    const cut = this.cut?.write === this.flashWrites ? this.cut : null;
    this.flashWrites++;
    this.chip.change(offset, length, data, cut?.share ?? 1);
    this.mcu.flash.set(this.chip.bytes.subarray(offset, offset + length), offset);
    this.isCacheStale = true;
    this.passTime(data ? (PROGRAM_NANOS * length) / 256 : (ERASE_NANOS * length) / 4096);
    return cut ? 'power' : null;
  }
}

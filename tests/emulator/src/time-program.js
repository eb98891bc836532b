// `time-program.js IMAGE TIMED FINISH` runs a bare program on an RP2040, from a copy of its flash that starts with a
// vector table. On reaching the address FINISH, it prints that function's first two arguments, and the cycles spent in
// the function at TIMED. Each call of that finds the flash cache empty, as it would after a game had drawn a frame.

import { readFileSync } from 'node:fs';
import { RP2040 } from 'rp2040js';
import { FlashCache } from './flash-cache.js';
import { RAM, slotOf } from './memory-map.js';
import { Meter } from './meter.js';
import { Processor } from './rp2040/processor.js';
import { RAM_SIZE } from './rp2040/sizes.js';
import { makeStrict } from './rp2040/strict-chip.js';

/** A minute of the chip's time. */
const MOST_CYCLES = 60 * 125e6;

const [path, timed, finish] = process.argv.slice(2);
const image = readFileSync(path);
const mcu = new RP2040();
mcu.flash.set(image);
makeStrict(mcu, 1);

const cache = new FlashCache(mcu.flash.length);
/** @type {any} All that a core needs of a board's options. */
const options = { functions: { timed: parseInt(timed, 16), finish: parseInt(finish, 16) }, unseen: [], isFast: true };
/** @type {any} And of the board. */
const machine = { options, rom: { cache, isMapped: true, chip: { bytes: mcu.flash } } };
const meter = new Meter(options, cache, () => 0, [RAM, RAM + RAM_SIZE]);
const processor = new Processor(machine, mcu, meter);
const { core } = mcu;
[core.SP, core.PC] = [image.readUint32LE(0), image.readUint32LE(4)];

for (;;) {
  const slot = slotOf((core.registers[15] &= ~1));
  if (slot < 0 || meter.cycles > MOST_CYCLES) throw new Error('the program has run away');
  const entered = meter.watched[slot] === 0 ? undefined : meter.visit(core.registers);
  if (entered === 'finish') break;
  if (entered === 'timed') cache.flush();
  processor.run(slot, MOST_CYCLES);
}
console.log(core.registers[0], core.registers[1], meter.takeSpans().timed?.cycles ?? 0);

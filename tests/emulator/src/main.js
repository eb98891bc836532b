// Serves one emulated board at a time to the Rust tests: a JSON request on each line of stdin, a JSON reply on stdout.

import { createHash } from 'node:crypto';
import { createInterface } from 'node:readline';
import { BOARDS } from './boards.js';
import { FlashChip } from './flash-chip.js';
import { fillWithNoise } from './random.js';
import { Violation } from './violation.js';

/** @typedef {typeof import('./rp2040/machine.js').Rp2040Machine} Rp2040 */
/** @typedef {typeof import('./rp2350/machine.js').Rp2350Machine} Rp2350 */

/** @type {import('./boards.js').Wiring} */
let wiring;
/** @type {FlashChip} */
let chip;
/** @type {Rp2040 | Rp2350} */
let Machine;
/** @type {InstanceType<Rp2040 | Rp2350>} */
let machine;

/** @type {Record<string, (request: any) => unknown>} */
const OPERATIONS = {
  /** @param {{board: string, foreignSeed: number}} request Takes a new board, which is switched off. */
  async blank({ board, foreignSeed }) {
    wiring = BOARDS[board];
    if (!wiring) throw new Error(`add the board "${board}" to boards.js`);
    chip = new FlashChip(wiring.flashBytes, wiring.chip);
    if (foreignSeed) fillWithNoise(chip.bytes, foreignSeed);
    // Only the emulator that is needed is loaded.
    Machine =
      wiring.chip === 'RP2040'
        ? (await import('./rp2040/machine.js')).Rp2040Machine
        : (await import('./rp2350/machine.js')).Rp2350Machine;
  },

  /** @param {{uf2: string}} request Copies a file, in hex, to the bootloader's drive. */
  load: ({ uf2 }) => chip.loadUf2(Buffer.from(uf2, 'hex')),

  /** @param {import('./machine.js').Options} options */
  boot: (options) => void (machine = new Machine(wiring, chip, options)),

  /**
   * @param {{buttons: [number, number][], micros: number}} request
   * Each of `buttons` is a delay in microseconds, and the buttons that are down from then on.
   */
  run({ buttons, micros }) {
    const { mcu, parts, meter, meters, wire, rom } = machine;
    for (const [delay, pressed] of buttons) {
      mcu.clock.createAlarm(() => parts.press(pressed)).schedule(delay * 1000);
    }
    const stop = machine.run(micros * 1000);
    return {
      stop,
      log: machine.takeLog().toString('hex'),
      nanos: mcu.clock.nanos,
      work: { cycles: meter.cycles, accesses: meter.accesses, misses: meter.misses },
      spans: Object.assign({}, ...meters.map((each) => each.takeSpans())),
      lastCalls: Object.assign({}, ...meters.map((each) => each.takeLastCalls())),
      stackPeak: meter.stackPeak,
      secondStackPeak: meters[1]?.stackPeak ?? 0,
      frames: wire.panel.frames,
      sentAt: wire.sentAt,
      tornFrames: wire.scan?.tornFrames ?? 0,
      flashWrites: rom.flashWrites,
      ...parts.outputs(),
    };
  },

  picture: () => Buffer.from(machine.wire.panel.picture().buffer).toString('hex'),

  /** @param {{offset: number, length: number}} request */
  flash: ({ offset, length }) => Buffer.from(chip.bytes.subarray(offset, offset + length)).toString('hex'),

  /** @param {{write: number, share: number}} cut Cuts the power part-way through a flash write. */
  cut: (cut) => void (machine.rom.cut = cut),

  /** @param {import('./parts.js').Battery} battery */
  battery: (battery) => machine.parts.setBattery(battery),

  /** @param {{core: number}} request */
  fault: ({ core }) => machine.raiseHardFault(core),

  profile: () => machine.meters.flatMap((meter) => meter.takeProfile()),

  /** A digest of all of RAM, the registers and the flags. */
  state: () => createHash('sha256').update(machine.mcu.sram).update(machine.registers).digest('hex'),
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  try {
    console.log(JSON.stringify({ reply: (await OPERATIONS[request.operation](request)) ?? null }));
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    console.log(JSON.stringify({ violation: error.message }));
  }
}

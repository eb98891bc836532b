import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BOARDS } from '../src/boards.js';
import { FlashChip } from '../src/flash-chip.js';
import { FLASH, RAM } from '../src/memory-map.js';
import { Rp2350Machine } from '../src/rp2350/machine.js';
import { OPTIONS, uf2 } from './rig.js';

const [PINS, PADS, ADC, WATCHDOG, SIO] = [0x40028000, 0x40038000, 0x400a0000, 0x400d8000, 0xd0000000];
const IMAGE_DEF = [0xffffded3, 0x10210142, 0x1ff, 0, 0xab123579];

/** A Thumby Color whose firmware is a vector table, an endless loop, and `definition` for the ROM. */
function machine(definition = IMAGE_DEF) {
  const chip = new FlashChip(2 << 20, 'RP2350');
  new Uint32Array(chip.bytes.buffer).set([RAM + 0x80000, FLASH + 9, 0xe7fe, 0, ...definition]);
  return new Rp2350Machine(BOARDS['thumby-color'], chip, OPTIONS);
}

test('the bootloader takes only what is sure to land at its own address', () => {
  const chip = new FlashChip(2 << 20, 'RP2350');
  for (const family of [0xe48bff56, 0xe48bff58, 0xe48bff59]) {
    assert.throws(() => chip.loadUf2(uf2([FLASH], family)), /not marked for the RP2350/);
  }
  chip.loadUf2(uf2([FLASH], 0xe48bff57));
});

test('the ROM starts an image only if it has a definition', () => {
  assert.equal(machine().registers[15], FLASH + 8);
  assert.throws(() => machine([]), /no image to start/);
});

test('bad memory accesses fail', () => {
  const { mcu, rom } = machine();
  assert.throws(() => mcu.writeUint32(RAM + 2, 0), /unaligned/);
  assert.throws(() => mcu.readUint32(0), /null pointer/);
  assert.throws(() => mcu.readUint32(0x30000000), /no memory/);
  assert.throws(() => mcu.readUint8(FLASH + (2 << 20)), /past the end of flash/);
  assert.throws(() => mcu.writeUint8(FLASH, 0), /plain store to flash/);
  assert.throws(() => mcu.writeUint32(0xe000ed0c, 0x05fa0004), /leave the rest of the chip running/);
  rom.isMapped = false;
  assert.throws(() => mcu.readUint16(FLASH), /while flash is unmapped/);
});

test('a pad must be out of isolation, and an input may not rest on its pull-down', () => {
  const input = (/** @type {number} */ pad) => {
    const { mcu } = machine();
    mcu.writeUint32(PADS + 4 + 21 * 4, pad);
    mcu.writeUint32(PINS + 21 * 8 + 4, 5);
    return mcu.gpio[21].inputValue;
  };
  assert.throws(() => input(0x148), /still isolated/);
  assert.throws(() => input(0x44), /erratum E9/);
  assert.deepEqual([input(0x48), input(0x40), input(0x08)], [true, false, false]);
});

test('the battery may not be read through a pad that is isolated or has a pull', () => {
  const read = (/** @type {number} */ pad) => {
    const { mcu } = machine();
    mcu.writeUint32(PADS + 4 + 29 * 4, pad);
    mcu.writeUint32(ADC, 0x3005);
  };
  for (const pad of [0x100, 0x04, 0x08]) assert.throws(() => read(pad), /loads its divider/);
  read(0);
});

test('the amplifier may not be switched off once it is on', () => {
  const { mcu } = machine();
  mcu.writeUint32(PADS + 4 + 20 * 4, 0x40);
  mcu.writeUint32(PINS + 20 * 8 + 4, 5);
  mcu.writeUint32(SIO + 0x38, 1 << 20);
  mcu.writeUint32(SIO + 0x18, 1 << 20);
  assert.throws(() => mcu.writeUint32(SIO + 0x20, 1 << 20), /amplifier was switched off/);
});

test('a call through the link register goes where that pointed', () => {
  const board = machine();
  const [blxLr, endlessLoop] = [0x47f0, 0xe7fe];
  [blxLr, endlessLoop, endlessLoop].forEach((opcode, index) => board.mcu.writeUint16(RAM + 2 * index, opcode));
  board.core.regs.r.set([RAM + 5, RAM], 14);
  board.run(1000);
  assert.deepEqual([...board.registers.subarray(14, 16)], [RAM + 3, RAM + 4]);
});

test('clocks that have not been set up are noticed', () => {
  assert.equal(machine().areClocksRight, false);
});

test('the watchdog counts microseconds, and fails the run if it is not fed', () => {
  const board = machine();
  board.mcu.writeUint32(WATCHDOG + 4, 2000);
  board.mcu.writeUint32(WATCHDOG, 1 << 30);
  board.run(1.9e6);
  assert.throws(() => board.run(0.2e6), /not fed/);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BOARDS } from '../src/boards.js';
import { SIZE, St7789 } from '../src/st7789.js';

const MS = 1e6;

/** A panel whose reset ended at time 0. */
function afterReset(board = 'picosystem') {
  const panel = new St7789(BOARDS[board].panel);
  panel.setReset(false, -MS);
  panel.setReset(true, 0);
  return panel;
}

/** @type {(panel: St7789, command: number, data?: number[]) => void} */
function send(panel, command, data = []) {
  panel.command(command, 300 * MS);
  data.forEach((byte) => panel.data(byte));
}

/**
 * A panel that has been set up and sent a frame in which each pixel is its own index.
 * @param {{board?: string, madctl?: number, top?: number, without?: number}} changes
 */
function painted({ board = 'picosystem', madctl = 0, top = 0, without = -1 }) {
  const panel = afterReset(board);
  panel.command(0x11, 120 * MS);
  const rows = [0, top, (top + 239) >> 8, (top + 239) & 0xff];
  const standard = { 0x21: [], 0x29: [], 0x2a: [0, 0, 0, 239], 0x2b: rows, 0x36: [madctl], 0x3a: [0x55] };
  for (const [command, data] of Object.entries({ ...standard, ...panel.model.registers })) {
    if (Number(command) !== without) send(panel, Number(command), data);
  }
  send(panel, 0x2c, Array.from({ length: SIZE * SIZE }, (_, at) => [at >> 8, at & 0xff]).flat());
  return panel;
}

const isUpright = (/** @type {St7789} */ panel) => panel.picture().every((pixel, at) => pixel === at);

test('each board shows an upright picture with its own MADCTL only', () => {
  assert.ok(isUpright(painted({})));
  assert.ok(isUpright(painted({ board: 'pico-lcd', madctl: 0x70 })));
  assert.ok(!isUpright(painted({ board: 'pico-lcd' })));
  painted({}).checkReadyToShow();
});

test('the MY bit needs an offset of 80', () => {
  assert.throws(() => painted({ madctl: 0xc0 }).checkReadyToShow(), /before a whole frame/);
  painted({ madctl: 0xc0, top: 80 }).checkReadyToShow();
});

test('the waits are enforced', () => {
  const unreset = new St7789(BOARDS.picosystem.panel);
  assert.throws(() => unreset.command(0x11, 500 * MS), /before a reset pulse/);
  unreset.setReset(false, 0);
  assert.throws(() => unreset.setReset(true, 9000), /under 10 us/);
  assert.throws(() => afterReset().command(0x21, 4.9 * MS), /must wait 5 ms/);
  assert.throws(() => afterReset().command(0x11, 119 * MS), /must wait 120 ms/);
  const waking = afterReset();
  waking.command(0x11, 120 * MS);
  assert.throws(() => waking.command(0x29, 239 * MS), /within 120 ms of SLPOUT/);
});

test('a missing or wrong setting is refused', () => {
  assert.throws(() => painted({ without: 0x3a }), /not 16-bit/);
  assert.throws(() => painted({ madctl: 0x08 }), /BGR/);
  assert.throws(() => painted({ top: 81 }), /outside its RAM/);
  assert.throws(() => painted({ without: 0x21 }).checkReadyToShow(), /INVON/);
  assert.throws(() => painted({ without: 0xe0 }).checkReadyToShow(), /register 0xe0/);
});

test('a command must have all its data and no more', () => {
  assert.throws(() => send(afterReset(), 0x36, [0, 0]), /too much data/);
  const panel = afterReset();
  send(panel, 0x2a, [0, 0]);
  assert.throws(() => send(panel, 0x29), /cut 0x2a short/);
  const full = painted({});
  assert.throws(() => [0, 0].forEach((byte) => full.data(byte)), /more pixels/);
});

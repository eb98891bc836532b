// The boards as their makers wired them. This is kept apart from the firmware's own description on purpose:
// a mistake there must not be repeated here.

/**
 * @typedef {object} PanelModel
 * @property {boolean} isTurned Whether the glass is mounted a quarter turn round.
 * @property {Record<number, number[]>} registers What the maker's driver sets, by command.
 *
 * @typedef {object} Wiring Pins are GPIO numbers.
 * @property {number} flashBytes
 * @property {number} spi
 * @property {number} sck
 * @property {number} mosi
 * @property {number} cs
 * @property {number} dc
 * @property {number} reset
 * @property {number} backlight
 * @property {number} [tearing]
 * @property {number[]} buttons Up, down, left, right, A, B, X, Y.
 * @property {number[]} leds
 * @property {number} [piezo]
 * @property {{channel: number, divider: number, charging: number, vbus: number}} [battery]
 * @property {number} [bootButton] The one of `buttons` that the boot ROM looks at after a reset.
 * @property {PanelModel} panel
 */

const REGISTERS = {
  0xb2: [0x0c, 0x0c, 0x00, 0x33, 0x33],
  0xc0: [0x2c],
  0xc2: [0x01],
  0xc3: [0x12],
  0xc4: [0x20],
  0xc6: [0x0f],
  0xd0: [0xa4, 0xa1],
  0xe0: [0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23],
  0xe1: [0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23],
};

/** @type {Record<string, Wiring>} */
export const BOARDS = {
  picosystem: {
    flashBytes: 16 << 20,
    spi: 0, sck: 6, mosi: 7, cs: 5, dc: 9, reset: 4, backlight: 12, tearing: 8,
    buttons: [23, 20, 22, 21, 18, 19, 17, 16],
    leds: [14, 13, 15],
    piezo: 11,
    battery: { channel: 0, divider: 3, charging: 24, vbus: 2 },
    bootButton: 17,
    panel: { isTurned: false, registers: { ...REGISTERS, 0xb7: [0x14], 0xbb: [0x37] } },
  },
  'pico-lcd': {
    flashBytes: 2 << 20,
    spi: 1, sck: 10, mosi: 11, cs: 9, dc: 8, reset: 12, backlight: 13,
    buttons: [2, 18, 16, 20, 15, 17, 19, 21],
    leds: [25],
    panel: { isTurned: true, registers: { ...REGISTERS, 0xb7: [0x35], 0xbb: [0x19] } },
  },
};

/** Something the firmware did that real hardware would not put up with. */
export class Violation extends Error {}

/** @param {number} value */
export function hex(value) {
  return `0x${(value >>> 0).toString(16)}`;
}

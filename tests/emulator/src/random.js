/**
 * A repeatable stream of 32-bit words (xorshift).
 * @param {number} seed
 */
export function randomWords(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

/**
 * Fills memory as power-on or other firmware leaves it.
 * @param {Uint8Array} bytes
 * @param {number} seed
 */
export function fillWithNoise(bytes, seed) {
  const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const next = randomWords(seed);
  for (let index = 0; index < words.length; index++) words[index] = next();
}

import { Violation } from './violation.js';

/** Listens to a pin that is moved by software, through an amplifier that has an enable pin. */
export class Speaker {
  /**
   * @param {import('./machine.js').Mcu} mcu
   * @param {{signal: number, enable: number}} pins
   */
  constructor({ gpio, clock }, { signal, enable }) {
    /** @type {number[]} When the signal rose with the amplifier on. */
    this.rises = [];
    const isHigh = (/** @type {number} */ number) => gpio[number].outputEnable && gpio[number].outputValue;
    gpio[signal].addListener(() => {
      if (isHigh(signal) && isHigh(enable)) this.rises.push(clock.nanos);
    });
    let wasOn = false;
    gpio[enable].addListener(() => {
      if (wasOn && !isHigh(enable)) throw new Violation('the amplifier was switched off, and its maker leaves it on');
      wasOn = isHigh(enable);
    });
  }

  /** The pitch since the last call, in hertz. The waves at either end may be of other notes, so it is the median. */
  takeTone() {
    const periods = this.rises.slice(1).map((time, at) => time - this.rises[at]).sort((a, b) => a - b);
    this.rises = [];
    return periods.length === 0 ? null : 1e9 / periods[periods.length >> 1];
  }
}

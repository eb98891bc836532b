import { GPIOPinState } from 'rp2040js';
import { RAM, RAM_SIZE } from './memory-map.js';
import { St7789 } from './st7789.js';
import { Violation } from './violation.js';

const MAX_HERTZ = 62.5e6;
const FUNCTION_SPI = 1;
const [PHASE, POLARITY] = [0x80, 0x40];
const [CONTROL_0, DMA_CONTROL, TX_DMA] = [0x00, 0x24, 2];
const [READ_ADDRESS, WRITE_ADDRESS, COUNT, CONTROL] = [0x0, 0x4, 0x8, 0xc];
/** A DMA channel's size, increment, ring and swap bits, and their values for a plain run of halfwords. */
const [SHAPE, HALFWORDS] = [0x4003fc, 0x14];

const REFRESH_NANOS = 1e9 / 60;
const BLANK_NANOS = 1.2e6;

/** How many words of a long DMA transfer are sent in one go. Its tail goes word by word. */
const BURST = 480;

/** Connects an SPI controller and its pins to the panel, and gives each word its time on the wire. */
export class PanelWire {
  /**
   * @param {import('rp2040js').RP2040} mcu
   * @param {import('./boards.js').Wiring} wiring
   * @param {boolean} hasTearing False for a board whose tearing signal is dead.
   */
  constructor(mcu, wiring, hasTearing) {
    this.mcu = mcu;
    this.wiring = wiring;
    this.spi = mcu.spi[wiring.spi];
    this.panel = new St7789(wiring.panel);
    this.isBusy = false;
    this.selectedAt = 0;
    this.refreshedAt = -Infinity;
    /** Of the last whole frame: how long it took, and how far behind the panel's refresh it started. */
    this.lastSend = { nanos: 0, afterRefresh: Infinity };
    this.afterRefresh = Infinity;
    this.wordSent = mcu.clock.createAlarm(() => {
      this.isBusy = false;
      this.spi.completeTransmit(0);
    });

    this.spi.onTransmit = (word) => this.#transmit(word);
    mcu.spi[1 - wiring.spi].onTransmit = () => {
      throw new Violation(`the panel is on SPI${wiring.spi}, and the other controller was used`);
    };
    mcu.gpio[wiring.dc].addListener(() => this.#requireIdle('DC'));
    mcu.gpio[wiring.cs].addListener((level) => this.#select(level === GPIOPinState.Low));
    mcu.gpio[wiring.reset].addListener((level) => {
      if (level <= GPIOPinState.High) this.panel.setReset(level === GPIOPinState.High, mcu.clock.nanos);
    });
    if (wiring.tearing !== undefined && hasTearing) this.#signalTears(mcu.gpio[wiring.tearing]);
  }

  /** @param {import('rp2040js').GPIOPin} pin */
  #signalTears(pin) {
    let isHigh = false;
    const alarm = this.mcu.clock.createAlarm(() => {
      if (isHigh) this.refreshedAt = this.mcu.clock.nanos;
      if (isHigh || this.panel.isSignallingTears) pin.setInputValue((isHigh = !isHigh));
      alarm.schedule(isHigh ? BLANK_NANOS : Math.round(REFRESH_NANOS - BLANK_NANOS));
    });
    alarm.schedule(0);
  }

  /** @param {string} name */
  #requireIdle(name) {
    if (this.isBusy) throw new Violation(`${name} moved while a word was on the wire`);
  }

  /** @param {boolean} isSelected */
  #select(isSelected) {
    this.#requireIdle('CS');
    if (!this.spi.rxFIFO.empty) throw new Violation('the SPI receive FIFO was not drained');
    if (isSelected) {
      this.selectedAt = this.mcu.clock.nanos;
      this.afterRefresh = this.selectedAt - this.refreshedAt;
    }
  }

  #checkSettings() {
    const { mcu, spi, wiring } = this;
    for (const name of /** @type {const} */ (['sck', 'mosi'])) {
      if (mcu.gpio[wiring[name]].functionSelect !== FUNCTION_SPI) {
        throw new Violation(`the panel's ${name.toUpperCase()}, GPIO ${wiring[name]}, is not given to SPI`);
      }
    }
    for (const name of /** @type {const} */ (['cs', 'dc', 'reset'])) {
      if (!mcu.gpio[wiring[name]].outputEnable) {
        throw new Violation(`the panel's ${name.toUpperCase()}, GPIO ${wiring[name]}, is not driven`);
      }
    }
    // The `spiMode` getter has modes 2 and 3 the wrong way round.
    const mode = spi.readUint32(CONTROL_0) & (PHASE | POLARITY);
    if (mode === PHASE || mode === POLARITY) throw new Violation('the panel needs SPI mode 0 or 3');
    if (!spi.enabled || spi.clockFrequency === 0) throw new Violation('the SPI controller is off');
    if (spi.clockFrequency > MAX_HERTZ) throw new Violation('SPI runs faster than 62.5 MHz');
    if (spi.dataBits % 8 !== 0) throw new Violation('SPI words are not whole bytes');
    if (mcu.gpio[wiring.cs].outputValue) throw new Violation('a word was sent with CS high');
  }

  /** @param {number} word */
  #transmit(word) {
    const { mcu, spi, panel } = this;
    this.#checkSettings();
    const { frames } = panel;
    const bytes = spi.dataBits === 16 ? [word >> 8, word & 0xff] : [word];
    let words = 1;
    if (mcu.gpio[this.wiring.dc].outputValue) {
      for (const byte of bytes) panel.data(byte);
      words += this.#sendBurst();
    } else {
      for (const byte of bytes) panel.command(byte, mcu.clock.nanos);
    }
    const pause = spi.readUint32(CONTROL_0) & PHASE ? 0 : 2;
    const nanos = Math.round((words * (spi.dataBits + pause) * 1e9) / spi.clockFrequency);
    if (panel.frames !== frames) {
      this.lastSend = { nanos: mcu.clock.nanos + nanos - this.selectedAt, afterRefresh: this.afterRefresh };
    }
    this.isBusy = true;
    this.wordSent.schedule(nanos);
  }

  /**
   * Sends the queued words and then a burst straight from the DMA's source, which is far quicker to emulate.
   * The source is still read as the wire reaches it, so drawing over a frame in flight spoils the picture.
   * @returns {number} How many words went.
   */
  #sendBurst() {
    const { mcu, spi, panel } = this;
    const channel = mcu.dma.channels.find((each) => each.active && each.treq === spi.dreq.tx);
    if (!channel) return 0;
    if (!(spi.readUint32(DMA_CONTROL) & TX_DMA)) throw new Violation('SPI does not ask the DMA for words');
    // With nothing queued, this is inside the DMA's own transfer, and its address is yet to move on.
    if (spi.txFIFO.empty) return 0;
    const source = channel.readUint32(READ_ADDRESS) - RAM;
    const count = Math.min(BURST, channel.readUint32(COUNT) - 2 * spi.txFIFO.size);
    const isPlain =
      (channel.readUint32(CONTROL) & SHAPE) === HALFWORDS &&
      mcu.findPeripheral(channel.readUint32(WRITE_ADDRESS)) === spi &&
      spi.dataBits === 16;
    if (!isPlain || count <= 0 || source < 0 || source + count * 2 > RAM_SIZE) return 0;

    const queued = spi.txFIFO.itemCount;
    while (!spi.txFIFO.empty) {
      const word = spi.txFIFO.pull();
      panel.data(word >> 8);
      panel.data(word & 0xff);
    }
    const { sram } = mcu;
    for (let at = source; at < source + count * 2; at += 2) {
      panel.data(sram[at + 1]);
      panel.data(sram[at]);
    }
    channel.writeUint32(READ_ADDRESS, RAM + source + count * 2);
    /** @type {any} */ (channel).transCount -= count;
    return queued + count;
  }
}

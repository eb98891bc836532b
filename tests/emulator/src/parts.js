import { Speaker } from './speaker.js';
import { Violation } from './violation.js';

const [FUNCTION_PWM, FUNCTION_SIO, FUNCTION_NONE] = [4, 5, 0x1f];
/** The share of full power below which a backlight goes out. */
const FAINTEST_BACKLIGHT = 0.005;
const [FIRST_ADC_PIN, ADC_CONTROL, ADC_START] = [26, 0, 0b1100];
/** An isolated pad of an RP2350 keeps its pull-down from power-on, whatever has been written since. */
const PAD_ISOLATED = 0x100;

/** @typedef {{volts: number, charger: 'unplugged' | 'charging' | 'resting'}} Battery */

/** The parts on a board's pins, other than the panel: buttons, lights, sound and battery. */
export class Parts {
  /**
   * @param {import('./machine.js').Mcu} mcu
   * @param {import('./machine.js').Layout} layout
   * @param {import('./boards.js').Wiring} wiring
   * @param {import('./panel.js').Panel} panel
   */
  constructor(mcu, layout, wiring, panel) {
    this.mcu = mcu;
    this.wiring = wiring;
    this.pressed = 0;
    /** @type {Battery['charger']} */
    this.charger = 'unplugged';

    const { sck, mosi, cs, dc, reset, backlight, leds, piezo, speaker } = wiring;
    this.speaker = speaker && new Speaker(mcu, speaker);
    const outputs = [sck, mosi, cs, dc, reset, backlight, piezo, speaker?.signal, speaker?.enable, ...leds];
    const checkBacklight = () => {
      const duty = this.#duty(backlight);
      if (duty === 0) return;
      if (duty < FAINTEST_BACKLIGHT) {
        throw new Violation(`the backlight is too faint to light, at ${(duty * 100).toFixed(2)}% duty`);
      }
      panel.checkReadyToShow();
    };
    const checkPins = () => {
      for (const { index, functionSelect, outputEnable } of mcu.gpio) {
        const isInput = functionSelect === FUNCTION_NONE || (functionSelect === FUNCTION_SIO && !outputEnable);
        if (!isInput && !outputs.includes(index)) {
          throw new Violation(`GPIO ${index} is driven, and is not an output on this board`);
        }
      }
      checkBacklight();
      this.#driveInputs();
    };
    for (const pin of mcu.gpio) {
      if (![cs, dc, speaker?.signal].includes(pin.index)) pin.addListener(checkPins);
    }
    // A change of function alone, such as to SPI, is not one that a listener hears.
    const bank = mcu.peripherals[layout.pinBank];
    afterWrites(bank, (offset) => offset < 0xf0 && checkPins());
    afterWrites(mcu.pwm, checkBacklight);
    afterWrites(mcu.adc, (offset, value) => offset === ADC_CONTROL && value & ADC_START && this.#checkDivider());

    // Lights and sound are read from the PWM's settings, so its edges need not be emulated.
    for (const slice of mcu.pwm.channels) {
      slice.alarmA.enable = slice.alarmB.enable = slice.alarmBottom.enable = false;
    }
  }

  /** @param {number} pressed One bit for each button, in the wiring's order. */
  press(pressed) {
    this.pressed = pressed;
    this.#driveInputs();
  }

  /** Whether a reset now would end in the bootloader. */
  get isBootButtonDown() {
    const { buttons, bootButton } = this.wiring;
    return buttons.some((number, bit) => number === bootButton && (this.pressed >> bit) & 1);
  }

  /** @param {Battery} state */
  setBattery({ volts, charger }) {
    const { battery } = this.wiring;
    if (!battery) return;
    this.mcu.adc.channelValues[battery.channel] = Math.round((volts / battery.divider / 3.3) * 4096);
    this.charger = charger;
    this.#driveInputs();
  }

  /** Each light's share of full power, and the pitch in hertz: a piezo's now, or a speaker's since the last call. */
  outputs() {
    const { backlight, leds, areLedsLitLow, piezo } = this.wiring;
    let tone = this.speaker?.takeTone() ?? null;
    if (piezo !== undefined && this.#duty(piezo) > 0) {
      const slice = this.mcu.pwm.channels[(piezo >> 1) & 7];
      tone = (this.mcu.clkSys * 16) / slice.div / (slice.top + 1);
    }
    /** @type {(pin: number) => number} */
    const power = (pin) => (areLedsLitLow && this.mcu.gpio[pin].outputEnable ? 1 - this.#duty(pin) : this.#duty(pin));
    return { backlight: this.#duty(backlight), leds: leds.map(power), tone };
  }

  #checkDivider() {
    const { battery } = this.wiring;
    if (!battery) return;
    const { index, padValue, pullupEnabled, pulldownEnabled } = this.mcu.gpio[FIRST_ADC_PIN + battery.channel];
    if (padValue & PAD_ISOLATED || pullupEnabled || pulldownEnabled) {
      throw new Violation(`the battery is read while a pull on GPIO ${index} loads its divider`);
    }
  }

  /** @param {number} number */
  #duty(number) {
    const pin = this.mcu.gpio[number];
    if (pin.functionSelect !== FUNCTION_PWM) return Number(pin.outputEnable && pin.outputValue);
    const slice = this.mcu.pwm.channels[(number >> 1) & 7];
    const level = number & 1 ? slice.cc >>> 16 : slice.cc & 0xffff;
    return slice.csr & 1 ? Math.min(1, level / (slice.top + 1)) : 0;
  }

  /** A switch can only pull its line low. Without the pin's pull-up, the line stays there. */
  #driveInputs() {
    const { buttons, battery } = this.wiring;
    /** @type {(number: number, isClosed: boolean) => void} */
    const drive = (number, isClosed) => {
      const pin = this.mcu.gpio[number];
      const level = !isClosed && pin.pullupEnabled;
      if (level !== /** @type {any} */ (pin).rawInputValue) pin.setInputValue(level);
    };
    buttons.forEach((number, bit) => drive(number, ((this.pressed >> bit) & 1) === 1));
    if (!battery) return;
    if (battery.vbus === undefined) return drive(battery.charging, this.charger === 'charging');
    // This charger, when it has no power, holds its pin low just as it does at work.
    drive(battery.charging, this.charger !== 'resting');
    this.mcu.gpio[battery.vbus].setInputValue(this.charger !== 'unplugged');
  }
}

/**
 * @param {{writeUint32(offset: number, value: number): void}} peripheral
 * @param {(offset: number, value: number) => unknown} listener
 */
function afterWrites(peripheral, listener) {
  const write = peripheral.writeUint32.bind(peripheral);
  peripheral.writeUint32 = (offset, value) => {
    write(offset, value);
    listener(offset, value);
  };
}

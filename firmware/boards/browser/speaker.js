// The handheld's piezo: a square wave, at one pitch for each frame.
/* exported Speaker */

const VOLUME = 0.04;
/** Seconds after which a tone ends by itself, in case no further frame comes. */
const LONGEST_TONE = 0.2;

class Speaker {
  /** @type {{ context: AudioContext, wave: OscillatorNode, gain: GainNode } | undefined} */
  #parts;
  #pitch = 0;

  constructor() {
    // A browser lets sound start only in these events, and not in all of them, so each one tries.
    for (const name of ['keydown', 'pointerup', 'touchend']) addEventListener(name, () => this.#wake());
  }

  /** @param {number} pitch In hertz, or 0 for silence. */
  play(pitch) {
    if (!this.#parts || (!pitch && !this.#pitch)) return;
    this.#pitch = pitch;
    const { context: { currentTime }, wave, gain: { gain } } = this.#parts;
    if (pitch) wave.frequency.setValueAtTime(pitch, currentTime);
    gain.cancelScheduledValues(currentTime);
    // A short slope keeps it from clicking.
    gain.setTargetAtTime(pitch ? VOLUME : 0, currentTime, 0.002);
    gain.setTargetAtTime(0, currentTime + LONGEST_TONE, 0.002);
  }

  #wake() {
    if (!this.#parts) {
      const context = new AudioContext();
      const wave = new OscillatorNode(context, { type: 'square' });
      const gain = new GainNode(context, { gain: 0 });
      wave.connect(gain).connect(context.destination);
      wave.start();
      this.#parts = { context, wave, gain };
    }
    // A machine with no sound plays on in silence.
    if (this.#parts.context.state !== 'running') this.#parts.context.resume().catch(() => {});
  }
}


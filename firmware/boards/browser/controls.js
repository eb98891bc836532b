// The handheld's eight buttons, from the keyboard, gamepads and the pad on the screen.
/* exported Controls */

/** The ids of the pad's parts, in the order of the buttons' bits. */
const BUTTONS = ['up', 'down', 'left', 'right', 'a', 'b', 'x', 'y'];
const [UP, DOWN, LEFT, RIGHT, A, B, X, Y] = BUTTONS.map((_, place) => 1 << place);

/**
 * A button answers to its own letter. A, S and D are the first three again, under one hand.
 * @type {Record<string, number | undefined>}
 */
const KEYS = {
  arrowup: UP, arrowdown: DOWN, arrowleft: LEFT, arrowright: RIGHT,
  a: A, enter: A, ' ': A, b: B, s: B, x: X, d: X, y: Y, escape: Y,
};

/**
 * By their places in the standard gamepad, where 9 is Start.
 * @type {Record<number, number | undefined>}
 */
const GAMEPAD = { 0: A, 1: B, 2: X, 3: Y, 9: Y, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };

/**
 * The nearest of eight directions to a lean, or none if it is slight.
 * @param {number} x
 * @param {number} y
 * @param {number} least
 */
function direction(x, y, least) {
  if (Math.hypot(x, y) < least) return 0;
  const eighth = Math.round(Math.atan2(y, x) / (Math.PI / 4)) & 7;
  return [RIGHT, RIGHT | DOWN, DOWN, DOWN | LEFT, LEFT, LEFT | UP, UP, UP | RIGHT][eighth];
}

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Where a pointer is from an element's middle, in halves of its width.
 * @param {PointerEvent} pointer
 * @param {string} id
 */
function offset(pointer, id) {
  const { left, top, width, height } = element(id).getBoundingClientRect();
  return [(2 * (pointer.clientX - left) - width) / width, (2 * (pointer.clientY - top) - height) / width];
}

/** @param {PointerEvent} pointer */
function onCross(pointer) {
  const [x, y] = offset(pointer, 'cross');
  return direction(x, y, 0.18);
}

/**
 * A button reaches beyond its edge, so a thumb between two of them presses both.
 * @param {PointerEvent} pointer
 */
function onButtons(pointer) {
  const isNear = (/** @type {number} */ place) => Math.hypot(...offset(pointer, BUTTONS[place])) < 1.4;
  const pressed = [4, 5, 6, 7].reduce((bits, place) => (isNear(place) ? bits | (1 << place) : bits), 0);
  // The menu is never meant along with another.
  return pressed === Y ? Y : pressed & ~Y;
}

class Controls {
  /**
   * The buttons that each key, finger and gamepad holds.
   * @type {Map<string, number>}
   */
  #held = new Map();
  #buttons = 0;
  #onChange;

  /** @param {(buttons: number) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener('keydown', (event) => this.#pressKey(event));
    addEventListener('keyup', (event) => this.#hold(event.code, 0));
    addEventListener('blur', () => this.releaseAll());
    this.#listenToPad('cross', onCross);
    this.#listenToPad('buttons', onButtons);
    document.body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
    addEventListener('pointerdown', (event) => {
      if (event.pointerType === 'touch') document.body.classList.add('touch');
    });
  }

  /** Gamepads send no events for their buttons, so call this in every frame. */
  readGamepads() {
    let buttons = 0;
    for (const pad of this.#gamepads()) {
      if (!pad) continue;
      buttons |= direction(pad.axes[0] ?? 0, pad.axes[1] ?? 0, 0.5);
      pad.buttons.forEach((button, place) => { buttons |= button.pressed ? GAMEPAD[place] ?? 0 : 0; });
    }
    this.#hold('gamepads', buttons);
  }

  releaseAll() {
    for (const holder of [...this.#held.keys()]) this.#hold(holder, 0);
  }

  #gamepads() {
    try {
      return navigator.getGamepads();
    } catch {
      // The page round a frame may forbid them.
      return [];
    }
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    // On a keyboard with no Latin letters, a key's place stands for its letter.
    const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
    const button = KEYS[name.toLowerCase()];
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#hold(event.code, button);
  }

  /**
   * A finger stays with the side of the pad that it came down on, wherever it slides.
   * @param {string} id
   * @param {(pointer: PointerEvent) => number} read
   */
  #listenToPad(id, read) {
    const pad = element(id);
    const holder = (/** @type {PointerEvent} */ event) => `pointer ${event.pointerId}`;
    pad.addEventListener('pointerdown', (event) => {
      pad.setPointerCapture(event.pointerId);
      this.#hold(holder(event), read(event));
    });
    pad.addEventListener('pointermove', (event) => {
      if (pad.hasPointerCapture(event.pointerId)) this.#hold(holder(event), read(event));
    });
    pad.addEventListener('pointerup', (event) => this.#hold(holder(event), 0));
    pad.addEventListener('pointercancel', (event) => this.#hold(holder(event), 0));
    // These stop a long press from opening a menu, and on iOS two quick taps from zooming.
    pad.addEventListener('contextmenu', (event) => event.preventDefault());
    pad.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
  }

  /**
   * @param {string} holder
   * @param {number} buttons
   */
  #hold(holder, buttons) {
    if (buttons) this.#held.set(holder, buttons);
    else this.#held.delete(holder);
    const all = [...this.#held.values()].reduce((bits, more) => bits | more, 0);
    if (all === this.#buttons) return;
    this.#buttons = all;
    BUTTONS.forEach((id, place) => element(id).classList.toggle('held', Boolean(all & (1 << place))));
    this.#onChange(all);
  }
}


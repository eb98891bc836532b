// An exported game on a monitor whose frames come only when a test asks for them.
import { until } from './chromium.js';

function installMonitor() {
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  /** @type {(count: number, hertz: number) => void} */
  const showFrames = (count, hertz) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / hertz;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
  Object.assign(globalThis, { showFrames });
}

export class Game {
  /**
   * @param {import('playwright-core').Page} page
   * @param {import('playwright-core').Frame} frame The game's, which may be within the page.
   */
  constructor(page, frame) {
    this.page = page;
    this.frame = frame;
  }

  /**
   * @param {import('playwright-core').BrowserContext} user
   * @param {string} address
   */
  static async open(user, address) {
    const page = await user.newPage();
    await page.addInitScript(installMonitor);
    await page.goto(address);
    const game = new Game(page, page.frames().at(-1) ?? page.mainFrame());
    await game.#awaitStart();
    return game;
  }

  async reload() {
    await this.page.reload();
    await this.#awaitStart();
  }

  async #awaitStart() {
    await until(this.frame);
    await this.run(2);
  }

  /**
   * Shows frames, which at 30 a second are ticks, and gives the game's status.
   * @param {number} count
   */
  async run(count, hertz = 30) {
    await this.frame.evaluate((frames) => /** @type {any} */ (globalThis).showFrames(...frames), [count, hertz]);
    return until(this.frame);
  }

  /**
   * Taps each key in turn, between two frames.
   * @param {string[]} keys
   */
  async tap(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.run(2);
    }
    return until(this.frame);
  }

  /**
   * @param {string[]} keys
   * @param {number} ticks
   */
  async hold(keys, ticks) {
    for (const key of keys) await this.page.keyboard.down(key);
    const status = await this.run(ticks);
    for (const key of keys) await this.page.keyboard.up(key);
    return status;
  }

  /** The canvas, as a PNG file. */
  async picture() {
    const address = await this.frame.evaluate(() => document.querySelector('canvas')?.toDataURL() ?? '');
    return Buffer.from(address.split(',')[1], 'base64');
  }

  /** @param {string} id */
  box(id) {
    return this.frame.evaluate((id) => document.getElementById(id)?.getBoundingClientRect().toJSON(), id);
  }

  notice() {
    return this.frame.evaluate(() => document.getElementById('notice')?.textContent);
  }
}

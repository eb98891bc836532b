// The workbench's site in a window of 1280x720. It is one canvas, so its buttons are known by their places.
import { readFile } from 'node:fs/promises';

import { until } from './chromium.js';

const PLACES = {
  scenes: [210, 19],
  firstKept: [210, 46],
  copyLink: [1097, 19],
  download: [1175, 19],
  scene: [1110, 46],
  page: [1110, 71],
  recording: [1110, 96],
  picosystemPack: [1110, 150],
  thumbyPack: [1110, 225],
  picosystemFirmware: [1110, 279],
  thumbyFirmware: [1110, 354],
  textTab: [1183, 56],
  text: [1000, 300],
  discard: [548, 387],
};

export class Workbench {
  /** @param {import('playwright-core').Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {import('playwright-core').BrowserContext} user
   * @param {string} address
   */
  static async open(user, address) {
    const workbench = new Workbench(await user.newPage());
    // File dialogs are caught only from a while after the first listener is added.
    workbench.page.on('filechooser', () => {});
    await workbench.page.goto(address);
    await workbench.until();
    await workbench.settle();
    return workbench;
  }

  /**
   * Waits until no run is being played again and its status is as wanted, and gives that.
   * @param {(status: any) => unknown} isWanted
   */
  until(isWanted = () => true) {
    const isReady = (/** @type {any} */ status) => !status.replaying && isWanted(status);
    return until(this.page, Object.assign(isReady, { toString: () => String(isWanted) }));
  }

  /** @param {RegExp} words */
  untilTold(words) {
    return this.until(({ notices }) => words.test(notices.join('\n')));
  }

  /** Waits for the frames in which what has just happened is drawn. */
  settle() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
  }

  async reload() {
    await this.page.reload();
    await this.until();
    await this.settle();
  }

  /** @param {(keyof PLACES)[]} names */
  async click(...names) {
    for (const name of names) {
      const [x, y] = PLACES[name];
      await this.page.mouse.click(x, y);
      await this.settle();
    }
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Lets it run for a second of its own time, and pauses it. */
  async pauseSoon() {
    await this.until(({ tick }) => tick >= 30);
    await this.press('Space');
    return this.until(({ paused }) => paused);
  }

  /**
   * Types at the end of the scene's text.
   * @param {string} text
   */
  async append(text) {
    await this.click('textTab', 'text');
    await this.press('Control+End');
    await this.page.keyboard.type(text);
    await this.settle();
  }

  /** @param {Record<string, string | Uint8Array>} files */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      }
      const event = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector('canvas')?.dispatchEvent(event);
    }, encoded);
  }

  /** @param {string[]} paths */
  async choose(...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press('Control+o')]);
    await chooser.setFiles(paths);
  }

  /** @param {keyof PLACES} item */
  async download(item) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.click('download', item)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async copyLink() {
    await this.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await this.click('copyLink');
    await this.untilTold(/The link is copied/);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

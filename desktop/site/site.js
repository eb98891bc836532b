// Starts the workbench, and passes it what happens to the page.
import { chooser, forgetLink, linkToOpen } from './browser.js';
import { isAtRisk, isDisplaced } from './storage.js';
import load, { Site } from './workbench.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('workbench'));
const curtain = /** @type {HTMLElement} */ (document.getElementById('curtain'));

/**
 * Covers the page with what has gone wrong.
 * @param {string} text
 */
function stop(text) {
  /** @type {HTMLElement} */ (document.getElementById('news')).textContent = text;
  curtain.hidden = false;
}

/**
 * @param {Site} site
 * @param {File[]} files
 */
async function takeFiles(site, files) {
  const names = files.map((file) => file.name);
  if (files.reduce((sum, file) => sum + file.size, 0) > Site.most_bytes()) {
    const limit = `${Site.most_bytes() >> 20} MiB`;
    return site.warn(`Nothing was opened, as the limit for files is ${limit} in all: ${names.join(', ')}`);
  }
  const contents = await Promise.all(files.map((file) => file.arrayBuffer())).catch(() => undefined);
  if (!contents) return site.warn(`Nothing was opened: ${names.join(', ')} cannot be read. Drop files, not a folder.`);
  site.take_files(names, contents.map((bytes) => new Uint8Array(bytes)));
}

/** @param {Site} site */
function listen(site) {
  // These come before eframe's own handlers, which would read a file of any size.
  for (const name of ['dragover', 'drop']) {
    addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
      const files = [.../** @type {DragEvent} */ (event).dataTransfer?.files ?? []];
      if (name === 'drop' && files.length > 0) takeFiles(site, files);
    }, { capture: true });
  }
  chooser.addEventListener('change', () => {
    takeFiles(site, [...chooser.files ?? []]);
    // The same file can then be chosen again.
    chooser.value = '';
  });
  addEventListener('hashchange', () => linkToOpen() && site.follow_link(linkToOpen()));
  addEventListener('storage', () => isDisplaced() && site.keep());
  addEventListener('pagehide', () => site.keep());
  document.addEventListener('visibilitychange', () => document.hidden && site.keep());
  addEventListener('beforeunload', (event) => {
    site.keep();
    if (isAtRisk()) event.preventDefault();
  });
}

/**
 * When Chromium emulates a device, it gives an element's size in the real monitor's pixels, and eframe then misplaces
 * every click. Without that size, eframe works it out from the emulated density.
 */
async function dropFalseDeviceSize() {
  /** @type {ResizeObserverEntry} */
  const entry = await new Promise((resolve) => {
    new ResizeObserver(([first], observer) => {
      observer.disconnect();
      resolve(first);
    }).observe(canvas);
  });
  const width = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(width - entry.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, 'devicePixelContentBoxSize');
  }
}

/** @param {unknown} error */
function noticeCrash(error) {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  // The link may be the cause.
  forgetLink();
  stop('The workbench has crashed. Reload the page to go on from the work that this browser has kept.');
}

addEventListener('error', (event) => noticeCrash(event.error));
addEventListener('unhandledrejection', (event) => noticeCrash(event.reason));
try {
  await Promise.all([load(), dropFalseDeviceSize()]);
  const site = await Site.start(canvas, linkToOpen());
  listen(site);
  if (matchMedia('(pointer: coarse)').matches && Math.min(screen.width, screen.height) < 600) {
    site.warn('The workbench is made for a laptop. To play on a phone, use Download: The game as a page.');
  }
  curtain.hidden = true;
  canvas.focus();
  Object.assign(globalThis, { tinyfauna: { status: () => JSON.parse(site.status() ?? 'null') } });
} catch (error) {
  stop(`The workbench cannot start. It needs WebAssembly and WebGL. (${error})`);
}

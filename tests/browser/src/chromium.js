// Chromium, watched for errors and for requests that leave a page's origin.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

import { chromium } from 'playwright-core';

/** @typedef {import('playwright-core').Page} Page */

/** How long anything is waited for. Other checks may be keeping the machine busy. */
const PATIENCE_MS = 120_000;

/** The program that CHROMIUM names, or else the one on the PATH. It draws WebGL without a graphics card. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader'] });
}

/**
 * A new user of a browser, whose pages fail the test if they log an error or reach for another origin.
 * @param {import('node:test').TestContext} test
 * @param {import('playwright-core').Browser} browser
 * @param {import('playwright-core').BrowserContextOptions} options
 */
export async function newUser(test, browser, options = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('weberror', (fault) => faults.push(String(fault.error())));
  context.on('request', (request) => {
    const [to, from] = [new URL(request.url()), new URL(request.frame().url() || 'about:blank')];
    const isOwn = to.protocol === 'data:' || (to.origin === from.origin && to.protocol !== 'file:');
    if (!isOwn && !request.isNavigationRequest()) faults.push(`${from} asked for ${to}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/**
 * What a game or the workbench says of itself, once it has started.
 * @param {Page | import('playwright-core').Frame} page
 * @returns {Promise<Record<string, any> | undefined>}
 */
function status(page) {
  return page.evaluate(() => /** @type {any} */ (globalThis).tinyfauna?.status());
}

/**
 * Waits for a page's status to be as wanted, and gives it.
 * @param {Page | import('playwright-core').Frame} page
 * @param {(status: any) => unknown} isWanted
 * @returns {Promise<any>}
 */
export async function until(page, isWanted = () => true) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    const found = await status(page);
    if (found && isWanted(found)) return found;
    assert.ok(Date.now() < deadline, `${isWanted} never held of ${JSON.stringify(found)}`);
  }
}

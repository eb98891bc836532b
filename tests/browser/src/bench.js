// Measures the sizes and the start-up of a game and of the site, and their ticks against the command's.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

import { launch, until } from './chromium.js';
import { FOLDER, SITE, exportGame, tinyfauna } from './command.js';
import { Game } from './game.js';
import { serve } from './server.js';
import { Workbench } from './workbench.js';

const RUNS = 5;
const TICKS = 6000;

/**
 * The least of some figures.
 * @param {() => Promise<number> | number} measure
 */
async function least(measure) {
  const figures = [];
  for (let run = 0; run < RUNS; run++) figures.push(await measure());
  return Math.min(...figures);
}

/** @param {() => unknown} work */
async function milliseconds(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/**
 * From the request to a status that is as wanted, in a new browser, and the worst of several runs.
 * @param {string} address
 * @param {(status: any) => boolean} hasStarted
 */
async function startUp(address, hasStarted) {
  return -await least(async () => {
    const browser = await launch();
    const page = await browser.newPage();
    const time = await milliseconds(() => page.goto(address).then(() => until(page, hasStarted)));
    await browser.close();
    return -time;
  });
}

/** Keeps the player's exports where the benchmark can call them, with no drawing between ticks. */
function keepPlayer() {
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    instantiate: async (/** @type {BufferSource} */ code, /** @type {WebAssembly.Imports} */ imports) => {
      const made = await instantiate(code, imports);
      Object.assign(globalThis, { player: made.instance.exports });
      return made;
    },
  });
}

/**
 * Prints the microseconds of a scene's tick, in a page and in the command.
 * @param {import('playwright-core').BrowserContext} user
 * @param {string} scene
 */
async function compareTicks(user, scene) {
  const game = await Game.open(user, pathToFileURL(exportGame('timed.html', scene)).href);
  let seed = 0;
  const inPage = await least(async () => {
    await game.reload();
    ({ seed } = await game.tap('Enter', 'Enter'));
    return milliseconds(() => game.page.evaluate((ticks) => {
      for (let tick = 0; tick < ticks; tick++) /** @type {any} */ (globalThis).player.update(0, 0);
    }, TICKS));
  });
  /** @param {number} ticks */
  const run = (ticks) => least(() => milliseconds(() => tinyfauna('run', scene, `--seed=${seed}`, `--ticks=${ticks}`)));
  const [page, host] = [inPage, await run(TICKS) - await run(1)].map((time) => 1000 * time / TICKS);
  console.log(`${scene}: ${page.toFixed(1)} µs a tick, against ${host.toFixed(1)}: ${(page / host).toFixed(2)}x`);
  await game.page.close();
}

/** @param {string[]} names */
function compressed(names) {
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  return `${(bytes / 1e6).toFixed(2)} MB`;
}

const [site, meadow, files] = [await serve(SITE), exportGame('meadow.html', 'meadow'), readdirSync(SITE)];
const atStart = files.filter((name) => !/^(player|firmware)\./.test(name));
console.log(`meadow's page: ${Math.ceil(statSync(meadow).size / 1024)} KiB`);
console.log(`it starts in ${(await startUp(pathToFileURL(meadow).href, () => true)).toFixed(0)} ms`);
console.log(`the site, compressed: ${compressed(files)}, of which ${compressed(atStart)} is fetched at the start`);
console.log(`it ticks after ${(await startUp(site, ({ tick }) => tick > 0)).toFixed(0)} ms`);

const browser = await launch();
const user = await browser.newContext();
await user.addInitScript(keepPlayer);
for (const scene of ['savanna', 'crowd', 'throng']) await compareTicks(user, scene);

tinyfauna('run', 'savanna', '--ticks=18000', '--record=long.tfr');
const workbench = await Workbench.open(await browser.newContext(), site);
await workbench.choose(join(FOLDER, 'long.tfr'));
await workbench.until(({ scene }) => scene !== 'meadow');
await workbench.pauseSoon();
await workbench.append('[[spawn]]\nspecies = "lion"');
await until(workbench.page, ({ replaying }) => replaying);
const again = await milliseconds(() => workbench.until());
console.log(`the site plays ten minutes of savanna again in ${again.toFixed(0)} ms`);
await browser.close();

// Games that `tinyfauna export` has written.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { launch, newUser, until } from '../src/chromium.js';
import { FOLDER, SITE, exportGame, hostHash, tinyfauna, write } from '../src/command.js';
import { Game } from '../src/game.js';
import { serve } from '../src/server.js';

const browser = await launch();
after(() => browser.close());
const served = await serve(FOLDER);

/** @param {string} path */
const asFile = (path) => pathToFileURL(path).href;
const MEADOW = asFile(exportGame('meadow.html', 'meadow'));
/** It is won, with a score, by holding right. */
const ERRAND = write('errand.toml', `
name = "errand"
game = { mode = "meadow", day = 10 }
terrain.berries.symbol = "%"
terrain.home = { symbol = "H", solid = true }
map.tiles = "..@..%..H"
`);
const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 3 };

test('every built-in scene gives the hashes of the host', async (t) => {
  const names = tinyfauna('scenes').toString().trim().split('\n').map((line) => line.split(' ')[0]);
  const user = await newUser(t, browser, { offline: true });
  for (const scenes of [names.slice(0, 16), names.slice(16)]) {
    const page = exportGame('all.html', ...scenes);
    assert.ok(statSync(page).size <= 768 * 1024);
    const game = await Game.open(user, asFile(page));
    for (const [place, scene] of scenes.entries()) {
      await game.tap(...Array(place).fill('ArrowDown'), 'Enter', 'Enter');
      const status = await game.run(300);
      assert.deepEqual([scene, status.tick, status.hash], [scene, 301, hostHash(scene, status, '301 -')]);
      // The menu would otherwise open on this game, to continue it.
      await game.reload();
      await game.frame.evaluate(() => localStorage.clear());
      await game.reload();
    }
  }
});

test('it runs by itself from a file, in real time', async (t) => {
  const page = await (await newUser(t, browser, { offline: true })).newPage();
  await page.goto(MEADOW);
  await until(page);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  const status = await until(page, ({ tick }) => tick > 10);
  assert.equal(status.hash, hostHash('meadow', status));
});

test('any monitor gets 30 ticks a second', async (t) => {
  const game = await Game.open(await newUser(t, browser), MEADOW);
  let { tick } = await game.tap('a', 'a');
  for (const hertz of [24, 60, 75, 144, 240]) {
    assert.equal((await game.run(2 * hertz, hertz)).tick, tick += 60, `${hertz} Hz`);
  }
});

test('keys move the hero', async (t) => {
  const game = await Game.open(await newUser(t, browser), MEADOW);
  await game.tap('Enter', 'Enter');
  await game.hold(['ArrowUp'], 20);
  const status = await game.hold(['ArrowRight', 'a'], 20);
  assert.equal(status.hash, hostHash('meadow', status, '1 -\n20 up\n20 right+a'));
  assert.notEqual(status.hash, hostHash('meadow', status));
});

for (const viewport of [{ width: 360, height: 640 }, { width: 844, height: 340 }]) {
  test(`two fingers move the hero and sprint, on a phone of ${viewport.width}x${viewport.height}`, async (t) => {
    const user = await newUser(t, browser, { ...PHONE, viewport });
    const game = await Game.open(user, MEADOW);
    const [screen, cross, buttons] = await Promise.all(['screen', 'cross', 'buttons'].map((id) => game.box(id)));
    assert.equal(screen.width * PHONE.deviceScaleFactor % 240, 0);
    for (const pad of [cross, buttons]) {
      assert.ok(pad.width >= 140 && pad.left >= 0 && pad.right <= viewport.width && pad.bottom <= viewport.height);
      assert.ok(pad.top >= screen.bottom || pad.right <= screen.left || pad.left >= screen.right);
    }

    const touchScreen = await user.newCDPSession(game.page);
    /** @type {(type: 'touchStart' | 'touchMove' | 'touchEnd', ids: string[], ticks: number) => Promise<any>} */
    const touch = async (type, ids, ticks) => {
      const boxes = await Promise.all(ids.map((id) => game.box(id)));
      const touchPoints = boxes.map((box, id) => ({ id, x: box.x + box.width / 2, y: box.y + box.height / 2 }));
      await touchScreen.send('Input.dispatchTouchEvent', { type, touchPoints });
      const held = () => game.frame.evaluate(() => [...document.querySelectorAll('.held')].map(({ id }) => id));
      for (let tries = 0; tries < 500 && String(await held()) !== String(ids); tries++);
      return game.run(ticks);
    };
    for (let press = 0; press < 2; press++) {
      await touch('touchStart', ['a'], 1);
      await touch('touchEnd', [], 1);
    }
    await touch('touchStart', ['up'], 20);
    await touch('touchStart', ['up', 'a'], 10);
    await touch('touchMove', ['right', 'a'], 10);
    const status = await touch('touchEnd', [], 5);
    assert.equal(status.hash, hostHash('meadow', status, '1 -\n20 up\n10 up+a\n10 right+a'));
  });
}

test('a gamepad moves the hero', async (t) => {
  const game = await Game.open(await newUser(t, browser), MEADOW);
  /** @type {(axes: number[], held: number[], ticks: number) => Promise<any>} */
  const hold = async (axes, held, ticks) => {
    const pad = { axes, buttons: Array.from({ length: 17 }, (_, place) => ({ pressed: held.includes(place) })) };
    await game.frame.evaluate((pad) => { navigator.getGamepads = () => /** @type {any} */ ([null, pad]); }, pad);
    return game.run(ticks);
  };
  for (const held of [[0], [], [0], []]) await hold([0.1, 0.1], held, 1);
  await hold([0.7, -0.7], [], 20);
  const status = await hold([0, 0], [14, 1], 20);
  assert.equal(status.hash, hostHash('meadow', status, '1 -\n20 up+right\n20 left+b'));
});

test('it sounds a menu\'s notes', async (t) => {
  const game = await Game.open(await newUser(t, browser), MEADOW);
  const pitches = await game.frame.evaluateHandle(() => {
    const [heard, set] = [/** @type {number[]} */ ([]), AudioParam.prototype.setValueAtTime];
    AudioParam.prototype.setValueAtTime = function (/** @type {number} */ value, /** @type {number} */ time) {
      heard.push(value);
      return set.call(this, value, time);
    };
    return heard;
  });
  await game.tap('Enter');
  assert.deepEqual(await pitches.jsonValue(), [1319, 1976]);
});

test('it pauses when it is hidden, and stays paused', async (t) => {
  const game = await Game.open(await newUser(t, browser), MEADOW);
  const { tick } = await game.tap('Enter', 'Enter');
  for (const value of [true, false]) {
    await game.frame.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
    const status = await game.run(30);
    assert.deepEqual([status.playing, status.tick], [false, tick]);
  }
  assert.ok((await game.tap('Enter')).playing);
});

test('a game is continued after a reload exactly where it was, or begun anew', async (t) => {
  const game = await Game.open(await newUser(t, browser), asFile(exportGame('village.html', 'village')));
  await game.tap('Enter', 'Enter');
  await game.run(9);
  await game.tap('Enter');
  const left = await game.hold(['ArrowUp'], 40);
  await game.reload();
  await game.tap('Enter', 'Enter');
  const status = await game.hold(['ArrowRight'], 20);
  assert.deepEqual([status.seed, status.tick], [left.seed, left.tick + 21]);
  assert.equal(status.hash, hostHash('village', status, '10 -\n1 a\n1 -\n40 up\n1 -\n20 right'));
  await game.reload();
  assert.equal((await game.tap('Enter', 'x')).tick, 1);
});

/** @param {Game} game */
async function winErrand(game) {
  await game.tap('Enter', 'Enter');
  assert.ok((await game.hold(['ArrowRight'], 200)).score > 0);
}

test('a score outlasts a reload and a new address, and belongs to its own game', async (t) => {
  const user = await newUser(t, browser);
  exportGame('first.html', ERRAND);
  exportGame('moved.html', ERRAND);
  exportGame('other.html', ERRAND, '--title=Another game');
  const game = await Game.open(user, `${served}first.html`);
  const fresh = await game.picture();
  await winErrand(game);
  await game.reload();
  const withBest = await game.picture();
  assert.ok(!withBest.equals(fresh));
  assert.ok((await (await Game.open(user, `${served}moved.html`)).picture()).equals(withBest));
  assert.ok((await (await Game.open(user, `${served}other.html`)).picture()).equals(fresh));
  assert.equal(await game.notice(), '');
});

test('in a frame that has no storage and no gamepads, it says so and plays on', async (t) => {
  exportGame('framed.html', ERRAND);
  write('outer.html', `<!doctype html><link rel="icon" href="data:,">
    <iframe sandbox="allow-scripts" src="framed.html" width="520" height="600"></iframe>`);
  const game = await Game.open(await newUser(t, browser), `${served}outer.html`);
  assert.match(await game.notice() ?? '', /will not store/);
  await game.page.mouse.click(260, 300);
  await winErrand(game);
});

test('a scene\'s words stay text', async (t) => {
  const name = '</title></script><img src=x onerror=alert(1)>';
  const scene = write('odd.toml', `name = '${name}'\nabout = '${name}'\nmap.tiles = '@..'`);
  const game = await Game.open(await newUser(t, browser), asFile(exportGame('odd.html', scene)));
  assert.equal(await game.page.title(), name);
  assert.ok((await game.tap('Enter', 'Enter')).playing);
});

test('a page that has been cut short in its middle says so', async (t) => {
  const whole = readFileSync(join(FOLDER, 'meadow.html'), 'utf8');
  const page = await (await newUser(t, browser)).newPage();
  await page.goto(asFile(write('damaged.html', whole.slice(0, 50_000) + whole.slice(60_000))));
  await page.getByText('Its file is damaged').waitFor();
});

test('the player does not name the folders of whoever built it', () => {
  assert.ok(!readFileSync(join(SITE, 'player.wasm')).includes(`${homedir()}/`));
});

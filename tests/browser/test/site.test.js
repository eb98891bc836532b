// The site that `tinyfauna export --workbench` has written.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

import { launch, newUser } from '../src/chromium.js';
import { SITE, hostHash, tinyfauna, write } from '../src/command.js';
import { Game } from '../src/game.js';
import { serve } from '../src/server.js';
import { Workbench } from '../src/workbench.js';

const browser = await launch();
after(() => browser.close());
const site = await serve(SITE);

const PEN = `name = "pen"
map.tiles = """
@.......
........
....,,..
"""
species.rabbit.eats = ["grass"]
[[spawn]]
species = "rabbit"
`;
const LANE = 'type octile\nheight 2\nwidth 6\nmap\n......\n..@...\n';
/** A scene whose map and whose sheet are in folders. */
const POND = `name = "pond"
map.file = "maps/lane.map"
sprites.blob.file = "art/blob.png"
species.frog.sprite = "blob"
spawn = [{ species = "frog", count = 3 }]
`;
/** A PNG of a green square. */
const BLOB = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAYAAADED76LAAAAIUlEQVQY02NgoBQwMjAwMB'
  + 'ivMv6PTfJs2FlGJkImDAYFANUyBAz/iwFuAAAAAElFTkSuQmCC',
  'base64',
);

/**
 * The workbench of a new user, paused on a small scene.
 * @param {import('node:test').TestContext} t
 */
async function openPen(t) {
  const bench = await Workbench.open(await newUser(t, browser), site);
  await bench.choose(write('pen.toml', PEN));
  await bench.until(({ scene }) => scene === 'pen.toml');
  await bench.pauseSoon();
  return bench;
}

/** @param {Workbench} bench */
async function textOf(bench) {
  return (await bench.download('scene')).bytes.toString();
}

test('all of it takes at most 5 MB compressed', () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 5_000_000, String(sizes));
});

test('it opens on the meadow, running as on the host, and keys move the hero', async (t) => {
  const bench = await Workbench.open(await newUser(t, browser), site);
  const idle = await bench.pauseSoon();
  assert.deepEqual([idle.scene, idle.hash], ['meadow', hostHash('meadow', idle)]);

  await bench.page.keyboard.down('ArrowUp');
  await bench.press('.', '.', '.');
  const moved = await bench.until();
  assert.equal(moved.hash, hostHash('meadow', moved, `${idle.tick} -\n3 up`));
  const recording = write('played.tfr', (await bench.download('recording')).bytes);
  assert.match(tinyfauna('replay', recording, '--verify').toString(), new RegExp(`${moved.tick} ticks`));
});

test('a game that has been played is continued after a reload', async (t) => {
  const bench = await Workbench.open(await newUser(t, browser), site);
  const idle = await bench.pauseSoon();
  await bench.page.keyboard.down('ArrowUp');
  await bench.press('.', '.', '.');
  await bench.page.keyboard.up('ArrowUp');
  await bench.reload();
  await bench.press('a');
  await bench.until(({ tick }) => tick > idle.tick + 3);
  const status = await bench.pauseSoon();
  assert.equal(status.hash, hostHash('meadow', status, `${idle.tick} -\n3 up`));
});

test('typing marks each error, plays the run again, and outlasts a reload', async (t) => {
  const bench = await openPen(t);
  const before = await bench.until();
  await bench.append('count = 4\n');
  const typed = await bench.until(({ hash }) => hash === hostHash(write('more.toml', `${PEN}count = 4\n`), before));
  assert.deepEqual([typed.tick, typed.unsaved], [before.tick, true]);

  await bench.append('cuont = 1\nsperad = 1');
  await bench.until((status) => String(status.error_lines) === '11,12');
  // Nothing waits for this last key to be taken up.
  await bench.page.keyboard.type('9');
  await bench.settle();
  await bench.reload();
  const reloaded = await bench.pauseSoon();
  assert.deepEqual([reloaded.scene, reloaded.unsaved, reloaded.error_lines], ['pen.toml', true, [11, 12]]);
  assert.equal(reloaded.hash, hostHash('more.toml', reloaded));
  assert.equal(await textOf(bench), `${PEN}count = 4\ncuont = 1\nsperad = 19`);
});

test('a scene comes with its map and its sheet, and its link opens the same moment for another user', async (t) => {
  const bench = await Workbench.open(await newUser(t, browser), site);
  await bench.drop({ 'pond.toml': Buffer.from(`\uFEFF${POND.replaceAll('\n', '\r\n')}`, 'utf16le') });
  await bench.untilTold(/pond.toml:2: there is no map file maps.lane.map/);
  await bench.drop({ 'Blob.PNG': BLOB, 'pond.tiled-project': '' });
  await bench.untilTold(/still has an error on line 2[^]*Left out.*tiled-project/);
  await bench.reload();
  await bench.drop({ 'lane.map': LANE });
  await bench.until((status) => status.scene === 'pond.toml' && status.error_lines.length === 0);
  await bench.reload();
  await bench.pauseSoon();
  await bench.press(',', ',', 'n');
  const ours = await bench.until();
  write('lane.map', LANE);
  write('blob.png', BLOB);
  assert.equal(ours.hash, hostHash(write('pond.toml', POND.replace(/maps.|art\//g, '')), ours));

  const friend = await Workbench.open(await newUser(t, browser), await bench.copyLink());
  for (let visit = 0; visit < 2; visit++) {
    assert.deepEqual({ ...await friend.until(), notices: [] }, { ...ours, notices: [] });
    await friend.reload();
  }
  await friend.drop({ 'other.toml': 'map.file = "lane.map"' });
  await friend.untilTold(/other.toml:1: there is no map file/);
});

test('an included file joins its scene, whether it comes with it or after it', async (t) => {
  const level = 'include = "animals.toml"\nmap.tiles = "@..."\nspawn = [{ species = "hen" }]';
  const animals = 'species.hen.walk = 9';
  const bench = await Workbench.open(await newUser(t, browser), site);
  await bench.drop({ 'level.toml': level });
  await bench.untilTold(/level.toml:1: there is no file animals.toml/);
  await bench.drop({ 'animals.toml': animals });
  await bench.until((status) => status.scene === 'level.toml' && status.error_lines.length === 0);
  await bench.reload();
  await bench.pauseSoon();
  const played = await bench.until();
  write('animals.toml', animals);
  assert.equal(played.hash, hostHash(write('level.toml', level), played));
  await bench.drop({ 'animals.toml': animals, 'other.toml': level });
  await bench.until((status) => status.scene === 'other.toml' && status.error_lines.length === 0);
});

test('it gives the page, the pack and the firmware that the command does', async (t) => {
  const bench = await openPen(t);
  const page = await bench.download('page');
  const game = await Game.open(await newUser(t, browser), pathToFileURL(write(page.name, page.bytes)).href);
  await game.tap('Enter', 'Enter');
  const played = await game.run(100);
  assert.deepEqual([page.name, played.hash], ['pen.html', hostHash('pen.toml', played)]);

  for (const [item, board] of /** @type {const} */ ([['picosystem', 'picosystem'], ['thumby', 'thumby-color']])) {
    const pack = await bench.download(`${item}Pack`);
    assert.ok(pack.bytes.equals(tinyfauna('pack', 'pen.toml', `--board=${board}`, '--out=-')));
    const { name, bytes } = await bench.download(`${item}Firmware`);
    assert.ok(bytes.equals(tinyfauna('flash', `--board=${board}`, `--firmware=${write(name, bytes)}`, '--out=-')));
  }
});

test('a link or a file that is damaged or too large is explained, and no link or file replaces work', async (t) => {
  const bench = await openPen(t);
  const link = await bench.copyLink();
  await bench.append('count = 4\n');
  await bench.until(({ unsaved }) => unsaved);
  /** @type {[() => Promise<unknown>, RegExp][]} */
  const attempts = [
    [() => bench.page.goto(link.slice(0, -40)), /link cannot be opened: its end has been cut off/],
    [() => bench.page.goto(link.slice(0, -44) + link.slice(-40)), /link cannot be opened: it is damaged/],
    [() => bench.page.goto(`${site}#${'a'.repeat(600_000)}`), /longer than the limit of 512 KiB/],
    [() => bench.choose(write('huge.png', new Uint8Array(17 << 20))), /limit for files is 16 MiB in all: huge.png/],
    [() => bench.drop({ 'cut.png': BLOB.subarray(0, -20) }), /cut.png is not a sound PNG file/],
    [() => bench.drop({ 'cut.map': LANE.slice(0, -4) }), /cut.map cannot be used as it is/],
    [() => bench.drop({ 'cut.tmx': '<map width="2"' }), /cut.tmx cannot be used as it is/],
    [() => bench.drop({ 'bad.tfr': 'TFRC' }), /bad.tfr: it is/],
    [() => bench.drop({ 'bad.toml': BLOB }), /bad.toml:1: this is not UTF-8 text/],
    [() => bench.drop({ 'notes.docx': '' }), /Left out.*notes.docx/],
    [() => bench.drop({ 'a.toml': PEN, 'b.toml': PEN }), /open one at a time/],
  ];
  for (const [attempt, words] of attempts) {
    await attempt();
    const status = await bench.untilTold(words);
    assert.deepEqual([status.scene, status.unsaved, status.asking], ['pen.toml', true, false]);
  }
  const twins = { 'two.toml': `${POND}sprites.twin.file = 'old/blob.png'`, 'lane.map': LANE, 'blob.png': BLOB };
  const dropTwins = () => bench.drop(twins).then(() => bench.untilTold(/cannot tell them apart/));
  for (const attempt of [() => bench.page.goto(link), () => bench.drop({ 'other.toml': PEN }), dropTwins]) {
    await attempt();
    await bench.until(({ asking }) => asking);
    await bench.settle();
    await bench.press('Escape');
    await bench.until(({ asking }) => !asking);
  }
  await bench.reload();
  assert.equal((await bench.until()).unsaved, true);
  await bench.drop({ 'other.toml': PEN });
  await bench.until(({ asking }) => asking);
  await bench.settle();
  await bench.click('discard');
  await bench.until(({ scene, unsaved }) => scene === 'other.toml' && !unsaved);
});

test('a damaged link in a new tab is explained, over the work that was kept', async (t) => {
  const first = await openPen(t);
  await first.append('# mine');
  await first.until(({ unsaved }) => unsaved);
  await first.page.close();
  const second = await Workbench.open(first.page.context(), `${site}#scene=AAAA&end`);
  const status = await second.untilTold(/link cannot be opened: it is damaged/);
  assert.deepEqual([status.scene, status.unsaved], ['pen.toml', true]);
});

test('two tabs and a link each keep their own work', async (t) => {
  const first = await openPen(t);
  const [user, link] = [first.page.context(), await first.copyLink()];
  await first.append('# first');
  await first.until(({ unsaved }) => unsaved);
  const second = await Workbench.open(user, site);
  await second.append(' and second');
  await second.reload();
  assert.equal(await textOf(second), `${PEN}# first and second`);
  await second.page.close();
  // A tab that crashes stores nothing on its way out.
  await first.page.evaluate(() => { Storage.prototype.setItem = () => {}; });
  await first.page.close();

  const third = await Workbench.open(user, link);
  assert.equal((await third.until()).unsaved, false);
  await third.click('scenes', 'firstKept');
  await third.until(({ unsaved }) => unsaved);
  assert.equal(await textOf(third), `${PEN}# first`);
});

test('a large file that the scene does not use leaves room for the work', async (t) => {
  const bench = await openPen(t);
  await bench.choose(write('big.tsx', randomBytes(6 << 20)));
  await bench.untilTold(/now has big.tsx/);
  await bench.append('# mine');
  await bench.reload();
  assert.equal(await textOf(bench), `${PEN}# mine`);
});

test('clicks land where they should on a dense screen', async (t) => {
  const bench = await Workbench.open(await newUser(t, browser, { deviceScaleFactor: 1.5 }), site);
  await bench.pauseSoon();
  assert.equal((await bench.download('scene')).name, 'meadow.toml');
});

test('with no storage it says so, works on, and asks before the page is left', async (t) => {
  const user = await newUser(t, browser);
  await user.addInitScript(() => {
    Object.defineProperty(globalThis, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } });
  });
  const bench = await Workbench.open(user, site);
  await bench.untilTold(/will not store your work/);
  await bench.pauseSoon();
  await bench.append('# mine');
  const asked = bench.page.waitForEvent('dialog');
  await bench.page.close({ runBeforeUnload: true });
  const question = await asked;
  assert.equal(question.type(), 'beforeunload');
  await question.accept();
});

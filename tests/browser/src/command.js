// The `tinyfauna` command, and the site that it has written. `.ci/browser` says where they are.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** @param {string} name */
function required(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run .ci/browser`);
  return value;
}

export const SITE = required('TINYFAUNA_SITE');

/** Where the command runs. */
export const FOLDER = mkdtempSync(join(tmpdir(), 'tinyfauna-'));
process.on('exit', () => rmSync(FOLDER, { recursive: true }));

/**
 * Runs the command, and gives its output.
 * @param {string[]} words
 */
export function tinyfauna(...words) {
  return execFileSync(required('TINYFAUNA'), words, { cwd: FOLDER, stdio: 'pipe', maxBuffer: 1 << 26 });
}

/**
 * Writes a file where the command runs, and gives its path.
 * @param {string} name
 * @param {string | Uint8Array} contents
 */
export function write(name, contents) {
  writeFileSync(join(FOLDER, name), contents);
  return join(FOLDER, name);
}

/**
 * The host's hash of a run.
 * @param {string} scene
 * @param {{ seed: number, tick: number }} run
 * @param {string} script
 * @returns {string}
 */
export function hostHash(scene, { seed, tick }, script = '1 -') {
  const input = write('input.txt', script);
  const report = tinyfauna('run', scene, `--seed=${seed}`, `--ticks=${tick}`, `--input=${input}`, '--json');
  return JSON.parse(report.toString()).hash;
}

/**
 * Exports a game with the site's player, and gives the page's path.
 * @param {string} name
 * @param {string[]} words
 */
export function exportGame(name, ...words) {
  tinyfauna('export', ...words, `--player=${join(SITE, 'player.wasm')}`, `--out=${name}`);
  return join(FOLDER, name);
}

// The work and the scores, in the browser's storage. Each tab keeps its work under a key of its own.

const PREFIX = 'tinyfauna/workbench/';
const WORK = `${PREFIX}work/`;
/** The key of a tab's work is in its session storage, which outlasts a reload. */
const OWN_KEY = `${PREFIX}key`;

/**
 * It is stored, so its shape is fixed. `line` is as `link.rs` writes it.
 * @typedef {{ name: string, unsaved: boolean, time: number, line: string }} Entry
 */

/**
 * The key of this tab's work, and the line that it last saw there.
 * @type {{ key: string, line: string } | undefined}
 */
let own;
let isUnsaved = false;
let isKept = true;

/**
 * A browser may refuse any use of its storage.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export function readItem(name) {
  return attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined;
}

/**
 * Says whether it was stored.
 * @param {string} name
 * @param {string} text
 */
export function writeItem(name, text) {
  return attempt(() => {
    localStorage.setItem(PREFIX + name, text);
    return true;
  }) ?? false;
}

/**
 * Says whether it is gone.
 * @param {string} name
 */
export function removeItem(name) {
  attempt(() => localStorage.removeItem(PREFIX + name));
  return readItem(name) === undefined;
}

/**
 * The rest of each name that has a start.
 * @param {string} start
 */
export function listItems(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
}

/**
 * @param {string} key
 * @returns {Entry | undefined}
 */
function entry(key) {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? 'null')) ?? undefined;
}

/** The keys of all the work, with the latest first. */
function keys() {
  const all = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(WORK))) ?? [];
  return all.sort((one, other) => (entry(other)?.time ?? 0) - (entry(one)?.time ?? 0));
}

/** The key of the work to open at the start: this tab's own from before a reload, or else the latest. */
export function lastWork() {
  const wanted = [attempt(() => sessionStorage.getItem(OWN_KEY)), ...keys()];
  return wanted.find((key) => key && entry(key)?.line) ?? undefined;
}

/** The keys of unsaved work that is not this tab's. */
export function unsavedWork() {
  return keys().filter((key) => key !== own?.key && entry(key)?.unsaved);
}

/** @param {string} key */
export function describeWork(key) {
  const when = new Date(entry(key)?.time ?? 0).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  return `${entry(key)?.name}, ${when}`;
}

/** @param {string} key */
export function readWork(key) {
  return String(entry(key)?.line ?? '');
}

/** Whether this tab's key still has what this tab saw there. Another tab may have opened the same work. */
function isUntouched() {
  return own !== undefined && (entry(own.key)?.line ?? own.line) === own.line;
}

/**
 * Makes some stored work this tab's own, in place of what the user has left.
 * @param {string} key
 */
export function adoptWork(key) {
  const left = own?.key;
  if (left && left !== key && isUntouched()) attempt(() => localStorage.removeItem(left));
  own = { key, line: readWork(key) };
}

/**
 * Stores this tab's work, and says whether that worked. Of work with no unsaved changes, only the latest is kept.
 * @param {string} name
 * @param {boolean} unsaved
 * @param {string} line
 */
export function keepWork(name, unsaved, line) {
  const key = own && isUntouched() ? own.key : WORK + crypto.getRandomValues(new Uint32Array(2)).join('-');
  isUnsaved = unsaved;
  isKept = attempt(() => {
    for (const other of keys()) {
      if (other !== key && entry(other)?.unsaved === false) localStorage.removeItem(other);
    }
    localStorage.setItem(key, JSON.stringify({ name, unsaved, time: Date.now(), line }));
    own = { key, line };
    sessionStorage.setItem(OWN_KEY, key);
    return true;
  }) ?? false;
  return isKept;
}

/** Whether closing the page would lose work. */
export function isAtRisk() {
  return isUnsaved && !isKept;
}

/** Whether another tab, which opened the same work, has changed or discarded what this one has not saved. */
export function isDisplaced() {
  return isUnsaved && own !== undefined && entry(own.key)?.line !== own.line;
}

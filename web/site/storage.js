// The player's files, one item each. Unlike a database, local storage has kept a save by the time that the call
// returns, and every tab sees it.

const FILE = "drumhead file ";
const LOCK = "drumhead lock ";
/** In milliseconds. Where the browser cannot say which tabs are open, an older lock is taken to be a crash's. */
const LONGEST_LOCK = 12 * 3600e3;

const tab = String(Math.random());
/** @type {Set<string>} */
const held = new Set();
/** @type {Record<string, string>} */
let items = {};
let lasts = false;

export async function openStorage() {
  try {
    // Where it is forbidden, this throws or it is null.
    Object.keys(localStorage);
    items = localStorage;
    lasts = true;
  } catch {
    return;
  }
  addEventListener("pagehide", () => held.forEach((path) => delete items[LOCK + path]));
  addEventListener("pageshow", () => held.forEach(lock));
  await dropDeadLocks();
}

/** The browser frees a lock of its own however a tab ends, but has them only for a page that came by https. */
async function dropDeadLocks() {
  const locks = isSecureContext ? navigator.locks : undefined;
  locks?.request(LOCK + tab, () => new Promise(() => {}));
  const open = (await locks?.query())?.held?.map(({ name }) => name);
  for (const path of named(LOCK)) {
    const item = read(LOCK + path);
    const isLive = item && (open ? open.includes(LOCK + item.contents) : Date.now() - item.time < LONGEST_LOCK);
    if (!isLive) delete items[LOCK + path];
  }
}

/** @param {string} prefix */
function named(prefix) {
  return Object.keys(items).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
}

/** @param {string} key */
function read(key) {
  const item = items[key];
  if (item === undefined) return undefined;
  const gap = item.indexOf(" ");
  return { time: Number(item.slice(0, gap)), contents: item.slice(gap + 1) };
}

/**
 * Whether there was room.
 * @param {string} key
 * @param {string} contents
 */
function write(key, contents) {
  try {
    items[key] = `${Date.now()} ${contents}`;
    return true;
  } catch {
    return false;
  }
}

export const isLasting = () => lasts;

export const paths = () => named(FILE);

/** @param {string} path */
export const get = (path) => read(FILE + path)?.contents;

/** @param {string} path */
export const written = (path) => read(FILE + path)?.time;

/**
 * @param {string} path
 * @param {string} contents
 */
export const put = (path, contents) => write(FILE + path, contents);

/** @param {string} path */
export function forget(path) {
  delete items[FILE + path];
}

/** @param {string} path */
export function lock(path) {
  held.add(path);
  write(LOCK + path, tab);
}

/** @param {string} path */
export function unlock(path) {
  held.delete(path);
  delete items[LOCK + path];
}

/** @param {string} path */
export const isLocked = (path) => held.has(path) || LOCK + path in items;

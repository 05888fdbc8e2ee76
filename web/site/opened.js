// The files that the player has last chosen or dropped.

import { tell } from "./news.js";

/** Past the game's limit for a save, so that it refuses a larger file in its own words. */
const MOST_BYTES = 65 * 2 ** 20;

/** @type {Map<string, Uint8Array>} */
let contents = new Map();

/** @param {File[]} files */
export async function openFiles(files) {
  if (files.length === 0) return;
  contents = new Map();
  for (const file of files) {
    try {
      contents.set(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    } catch (error) {
      return tell({ unreadable: `${file.name}: cannot be read: ${error}` });
    }
  }
  tell({ opened: [...contents.keys()] });
}

/** @param {string} name */
export const isOpened = (name) => contents.has(name);

/** @param {string} name */
export const opened = (name) => contents.get(name);

// What the game has yet to hear of. It sleeps between events, and so must be woken.

/** @typedef {{ opened: string[] } | { unreadable: string } | { typed: string } | "copied"} News */

/** @type {News[]} */
const unheard = [];
let waker = () => {};

/** @param {() => void} wake */
export function wakeBy(wake) {
  waker = wake;
}

export function wake() {
  waker();
}

/** @param {News} news */
export function tell(news) {
  unheard.push(news);
  wake();
}

export function takeNews() {
  return JSON.stringify(unheard.shift());
}

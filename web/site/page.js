// The page round the game's canvas.

import { tell, wake } from "./news.js";
import { openFiles } from "./opened.js";
import { isAWorker } from "./serve.js";

/** With Ctrl or Cmd. The browser must see these for pasting, reloading, its tabs and its own tools. */
const BROWSER_SHORTCUTS = ["v", "r", "l", "t", "w", "i", "tab"];

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

const canvas = () => element("game", HTMLCanvasElement);

/** @param {string} words */
export function say(words) {
  element("status", HTMLElement).textContent = words;
}

let hasFailed = false;

export function uncover() {
  // A worker may fail before the first frame.
  if (hasFailed) return;
  element("cover", HTMLElement).hidden = true;
  canvas().focus();
}

/** @param {string} cause */
export function fail(cause) {
  if (isAWorker()) return postMessage({ failure: cause });
  hasFailed = true;
  console.error(cause);
  say("Drumhead had to stop. Reload the page, and press Continue to go on with your game.");
  element("cause", HTMLElement).textContent ||= cause;
  element("progress", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
  if (document.fullscreenElement) document.exitFullscreen();
}

export function listen() {
  const chooser = element("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => {
    openFiles([...(chooser.files ?? [])]);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("paste", wake);
  addEventListener("keydown", leaveToTheBrowser, { capture: true });
  canvas().addEventListener("webglcontextlost", () => fail("The browser took its graphics away."));
}

/**
 * The canvas takes every key that reaches it.
 * @param {KeyboardEvent} event
 */
function leaveToTheBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.key === "F12" || (isShortcut && BROWSER_SHORTCUTS.includes(event.key.toLowerCase()))) {
    event.stopPropagation();
  }
}

export const query = () => location.search.slice(1);

export function forgetQuery() {
  history.replaceState(null, "", location.pathname);
}

/** @param {string} query */
export async function copyLink(query) {
  const link = `${location.origin}${location.pathname}?${query}`;
  try {
    await navigator.clipboard.writeText(link);
    tell("copied");
  } catch {
    // Only a page that came by https has the clipboard, and then not always.
    ask("Copy this link:", link, () => {});
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function askForFiles() {
  element("chooser", HTMLInputElement).click();
}

/** @param {string} soFar */
export function askForText(soFar) {
  ask("Type here:", soFar, (typed) => tell({ typed }));
}

/**
 * @param {string} request
 * @param {string} text
 * @param {(answer: string) => void} onDone
 */
function ask(request, text, onDone) {
  const dialog = element("question", HTMLDialogElement);
  const answer = element("answer", HTMLTextAreaElement);
  const lines = text.split("\n").length;
  element("request", HTMLElement).textContent = request;
  answer.value = text;
  answer.rows = Math.min(lines + 2, 12);
  dialog.returnValue = "";
  dialog.onclose = () => {
    canvas().focus();
    if (dialog.returnValue === "done") onDone(answer.value);
  };
  dialog.showModal();
  answer.setSelectionRange(0, lines === 1 ? text.length : 0);
}

export const isAMac = () => /Mac|iPad|iPhone/.test(navigator.platform);

export const isUnderTest = () => "drumheadProbe" in self;

/** @param {string} report */
export function publish(report) {
  Object.assign(self, { drumheadProbe: report });
}

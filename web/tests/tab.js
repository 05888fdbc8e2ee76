// The built site in headless Chromium, worked by the mouse or by fingers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import sirv from "sirv";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(PROJECT, "target/web");
const SUBFOLDER = "/club/games";
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;

/** The desktop program. */
export function drumhead(...words) {
  return execFileSync(process.env.DRUMHEAD, words, { encoding: "utf8", stdio: "pipe" });
}

export async function launch(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  const files = sirv(SITE);
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUBFOLDER}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUBFOLDER.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...flags, "--disable-quic", "--mute-audio"] });
  const address = `http://127.0.0.1:${server.address().port}${SUBFOLDER}/`;
  return { browser, address, close: () => browser.close().finally(() => server.close()) };
}

/** One player's browser, with storage of its own. */
export class Visitor {
  errors = [];

  static async of(site, options = {}) {
    const visitor = new Visitor();
    visitor.address = site.address;
    visitor.hasTouch = options.hasTouch;
    visitor.folder = mkdtempSync(join(tmpdir(), "drumhead-"));
    visitor.context = await site.browser.newContext({
      viewport: { width: 1024, height: 576 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    visitor.context.setDefaultTimeout(PATIENCE);
    await visitor.context.addInitScript(() => (self.drumheadProbe = "{}"));
    visitor.context.on("console", (line) => line.type() === "error" && visitor.errors.push(line.text()));
    visitor.context.on("weberror", (error) => visitor.errors.push(String(error.error())));
    visitor.context.on("request", (request) => {
      if (!request.url().startsWith(site.address)) visitor.errors.push(`a request to ${request.url()}`);
    });
    return visitor;
  }

  /** For the length of a test, which fails on any error in the console or request to another place. */
  static async during(test, site, options) {
    const visitor = await Visitor.of(site, options);
    test.after(() => visitor.leave());
    return visitor;
  }

  async open(query = "") {
    const tab = new Tab(this, await this.context.newPage());
    await tab.page.goto(this.address + query);
    return tab;
  }

  async leave() {
    await this.context.close();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.errors, []);
  }
}

export function unit(table, name) {
  const id = table.units.findIndex((it) => it.name === name);
  return { id, ...table.units[id].state };
}

export const middle = ([x, y, width, height]) => ({ x: x + width / 2, y: y + height / 2 });

class Tab {
  constructor(visitor, page) {
    this.visitor = visitor;
    this.page = page;
  }

  async look() {
    return JSON.parse(await this.page.evaluate(() => self.drumheadProbe));
  }

  async until(what, isSo) {
    for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
      const seen = await this.look();
      if (seen.screen && isSo(seen)) return seen;
      assert.deepEqual(this.visitor.errors, [], `while waiting for ${what}`);
      const { screen, dialog, prompt, tooltip, widgets = {} } = seen;
      const state = JSON.stringify({ screen, dialog, prompt, tooltip, widgets: Object.keys(widgets) });
      assert.ok(Date.now() < deadline, `waited in vain for ${what}: ${state}`);
    }
  }

  async table(what, isSo) {
    return (await this.until(what, (seen) => seen.table && isSo(seen.table))).table;
  }

  async map(what, isSo) {
    return (await this.until(what, (seen) => seen.settled && seen.map && isSo(seen.map))).map;
  }

  async asking() {
    return (await this.until("a question", (seen) => seen.settled && seen.table?.asking)).table;
  }

  /** Waits for a message over the screen, or for the words at the pointer. */
  told(words) {
    return this.until(`the words "${words}"`, (seen) => seen.tooltip.includes(words));
  }

  async frames(count) {
    const { frames } = await this.look();
    return this.until("a few frames", (seen) => seen.settled || seen.frames >= frames + count);
  }

  async clickAt({ x, y }) {
    const { clicks } = await this.look();
    await (this.visitor.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.until("the click", (seen) => seen.clicks > clicks);
    await this.frames(2);
  }

  async press(...names) {
    for (const name of names) {
      // A new dialog takes a few frames to find its place.
      let place;
      do {
        place = (await this.until(`"${name}"`, (seen) => seen.widgets[name])).widgets[name];
      } while (String((await this.frames(2)).widgets[name]) !== String(place));
      await this.clickAt(middle(place));
    }
  }

  async placeOf(cell) {
    const seen = await this.look();
    return middle((seen.table ?? seen.map).cells[String(cell)]);
  }

  async click(cell) {
    await this.clickAt(await this.placeOf(cell));
  }

  /** Each step gives the places of all the fingers that are down. */
  async gesture(...steps) {
    const session = await this.visitor.context.newCDPSession(this.page);
    for (const [index, places] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : places.length > 0 ? "touchMove" : "touchEnd";
      const { frames, clicks } = await this.look();
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((at, id) => ({ ...at, id })) });
      const isFelt = (seen) => (type === "touchEnd" ? seen.clicks > clicks : seen.frames > frames + 2 && seen.settled);
      await this.until("the gesture", isFelt);
    }
    await session.detach();
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    const path = join(this.visitor.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async openFiles(...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Open from this device")]);
    await chooser.setFiles(paths);
  }

  /** The paths of the files that the browser keeps. */
  async stored() {
    const keys = await this.page.evaluate(() => Object.keys(localStorage));
    return keys.flatMap((key) => key.match(/^drumhead file \/Your files\/(.*)/)?.[1] ?? []).sort();
  }
}

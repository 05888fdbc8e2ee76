import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { SITE, Visitor, drumhead, launch } from "./tab.js";

const site = await launch();
after(site.close);

test("the site is at most 10 MB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 10e6, `${total} bytes`);
});

test("a bad link gives the menu and a message, in which its text is only text", async (t) => {
  const visitor = await Visitor.during(t, site);
  const markup = "<img src=x onerror=alert(1)>";
  const tab = await visitor.open(`?battle=${encodeURIComponent(markup)}`);
  const seen = await tab.until("the menu", (seen) => seen.screen === "Menu" && seen.tooltip);
  assert.ok(seen.tooltip.startsWith(`This link cannot be followed: unknown battle \`${markup}\``), seen.tooltip);
  assert.equal(await tab.page.locator("img").count(), 1);
  assert.equal(tab.page.url(), site.address);
  await tab.page.locator("#cover").waitFor({ state: "hidden" });
});

test("a link opens the range with its gun", async (t) => {
  const visitor = await Visitor.during(t, site);
  const tab = await visitor.open("?range=bouncing&utm_source=club");
  await tab.until("the range", (seen) => seen.screen === "Range" && seen.table?.gun === "bouncing");
  await tab.press("Copy a link");
  await tab.told("copied");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), `${site.address}?range=bouncing`);
});

test("the Lab answers clicks while it plays, and finds just what the desktop does", async (t) => {
  const visitor = await Visitor.during(t, site);
  const tab = await visitor.open();
  await tab.press("The Lab", "Compare", "Run", "Cancel", "Run");
  await tab.until("the last game", (seen) => seen.widgets["Export a sheet"]);
  const found = JSON.parse(readFileSync(await tab.download("Export JSON"), "utf8"));
  const flags = ["--vary", "black-cards=23,24,26,30", "--games", "400", "--json"];
  assert.deepEqual(found, JSON.parse(drumhead("compare", "even-match", ...flags)));
});

test("the page says so when the game cannot be fetched", async (t) => {
  const visitor = await Visitor.during(t, site);
  await visitor.context.route("**/drumhead.bin", (route) => route.fulfill({ body: "cut off" }));
  const tab = await visitor.open();
  await tab.page.getByText("could not be fetched").waitFor();
});

test("the page says so when a worker cannot start", async (t) => {
  const visitor = await Visitor.during(t, site);
  await visitor.context.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "(" }));
  const tab = await visitor.open();
  await tab.page.getByText("had to stop").waitFor();
  await tab.page.waitForTimeout(2000);
  assert.ok(await tab.page.getByText("had to stop").isVisible());
  assert.ok(visitor.errors.splice(0).length > 0);
});

test("the page says so when the browser lacks WebGL2", async (t) => {
  const plain = await launch(["--disable-webgl2"]);
  const visitor = await Visitor.during(t, plain);
  t.after(plain.close);
  const tab = await visitor.open();
  await tab.page.getByText("Drumhead needs WebGL2").waitFor();
});

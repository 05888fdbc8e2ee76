// Measures how soon the site starts, and the longest that it keeps the page from answering.

import { Visitor, launch } from "./tab.js";

const RUNS = 5;
const viewport = { width: 1366, height: 768 };

function watchTasks() {
  self.longest = 0;
  new PerformanceObserver((tasks) => {
    self.longest = Math.max(self.longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/** In a browser that has nothing cached. */
async function visit(work) {
  const site = await launch();
  const visitor = await Visitor.of(site, { viewport });
  await visitor.context.addInitScript(watchTasks);
  await work(visitor).finally(() => visitor.leave().finally(site.close));
}

const seconds = async (tab) => ((await tab.page.evaluate(() => performance.now())) / 1000).toFixed(1);

for (let run = 0; run < RUNS; run++) {
  await visit(async (visitor) => {
    const tab = await visitor.open();
    await tab.until("the menu", (seen) => seen.widgets["First shots"]);
    await tab.page.locator("#cover").waitFor({ state: "hidden" });
    const menu = await seconds(tab);
    await tab.until("its battle", (seen) => seen.table);
    console.log(`the menu after ${menu} s, and the battle behind it after ${await seconds(tab)} s`);
  });
}

for (const [name, query, buttons] of [
  ["two veterans in battle", "?battle=solferino&players=veteran,veteran&seed=1", ["Skip"]],
  ["two veterans on a map", "?battle=rhine-1810&players=veteran,veteran&seed=1", ["Menu", "Resolve battles at once, without asking", "Resume", "4×"]],
  ["the Lab", "", ["The Lab", "Compare", "Run"]],
]) {
  await visit(async (visitor) => {
    const tab = await visitor.open(query);
    await tab.until("a table", (seen) => seen.table ?? seen.map);
    await tab.press(...buttons);
    await tab.page.evaluate(() => (self.longest = 0));
    await tab.page.waitForTimeout(30_000);
    // The browser reports none that is shorter.
    const longest = (await tab.page.evaluate(() => self.longest)) || "under 50";
    console.log(`${name}: the longest task in 30 s took ${longest} ms`);
  });
}

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Visitor, launch, unit } from "./tab.js";

const site = await launch();
after(site.close);

const TABLET = { hasTouch: true, viewport: { width: 1024, height: 768 } };

test("a tap selects, a tap shows the odds, a second gives the order, and two fingers give none", async (t) => {
  const visitor = await Visitor.during(t, site, TABLET);
  const tab = await visitor.open("?battle=malvern-hill&ruleset=bundock&seed=4&players=human,human&stack=KS,QS");
  const before = await tab.asking();
  const battery = unit(before, "Livingston's Battery");
  const target = unit(before, "Gordon's Brigade").cell;
  await tab.click(battery.cell);
  await tab.click(target);
  const sighted = await tab.told("6 cards 17%");
  assert.match(sighted.prompt, /Tap it again/);

  const { x, y } = await tab.placeOf(target);
  const spread = (gap) => [{ x, y }, { x: x - gap, y }];
  await tab.gesture(spread(100), spread(150), spread(200));
  const zoomed = await tab.asking();
  const width = (table) => table.cells["0,0"][2];
  assert.ok(Math.abs(width(zoomed) / width(before) - 2) < 0.1, `${width(before)} became ${width(zoomed)}`);
  await tab.gesture([{ x: 400, y: 200 }], [{ x: 430, y: 200 }], [{ x: 480, y: 200 }]);
  const panned = await tab.asking();
  assert.equal(panned.cells["0,0"][0] - zoomed.cells["0,0"][0], 80);
  assert.deepEqual([panned.events, panned.selected], [before.events, battery.id]);

  await tab.click(target);
  assert.equal((await tab.asking()).events, before.events);
  await tab.click(target);
  await tab.table("the shot", (table) => table.shot);
});

test("a finger held on a target removes it, and a field takes its text from the page's keyboard", async (t) => {
  const visitor = await Visitor.during(t, site, TABLET);
  const tab = await visitor.open("?range");
  const { table } = await tab.until("the range", (seen) => seen.settled && seen.table);
  await tab.gesture([await tab.placeOf(table.units[1].state.cell)]);
  await tab.table("one target fewer", (now) => now.units.length === table.units.length - 1);
  assert.equal((await tab.look()).range_shots, 0);

  await tab.press("Main menu", "New battle", "seed");
  await tab.page.getByLabel("Type here").fill("1809");
  await tab.page.getByText("Done").tap();
  await tab.press("Begin");
  await tab.until("the battle", (seen) => seen.screen === "Battle" && seen.table?.seed === 1809);
});

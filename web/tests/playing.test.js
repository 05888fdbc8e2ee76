import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { Visitor, drumhead, launch, unit } from "./tab.js";

const site = await launch();
after(site.close);

test("a link opens a battle, a cannon fires, and after a reload the same game goes on", async (t) => {
  const visitor = await Visitor.during(t, site);
  const query = "?battle=malvern-hill&ruleset=bundock&gun=bouncing&seed=4&players=human%2Chuman&stack=KS%2CQS";
  const tab = await visitor.open(query);
  const before = await tab.asking();
  assert.deepEqual([before.scenario, before.ruleset.id, before.gun, before.seed], ["malvern-hill", "bundock", "bouncing", 4]);

  await tab.press("Menu", "Copy a link");
  await tab.told("copied");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), site.address + query);
  await tab.press("Resume");

  const battery = unit(before, "Livingston's Battery");
  await tab.click(battery.cell);
  await tab.click(unit(before, "Gordon's Brigade").cell);
  await tab.table("a card of the shot", (table) => table.shot?.turned > 0);
  await tab.press("Skip");
  const fired = await tab.asking();
  assert.equal(unit(fired, "Livingston's Battery").ammunition, battery.ammunition - 1);

  await tab.page.reload();
  await tab.press("Continue");
  const resumed = await tab.asking();
  for (const part of ["seed", "events", "units", "log"]) assert.deepEqual(resumed[part], fired[part], part);
});

test("a campaign goes into a battle and back, and a veteran marches", async (t) => {
  const visitor = await Visitor.during(t, site);
  const tab = await visitor.open("?battle=two-duchies&seed=1&players=human,veteran&stack=KH,KS,2H");
  const before = await tab.map("a King to spend", (map) => map.asking === "WhereToMarch");
  await tab.click(before.formations[0].cell);
  await tab.click([8, 2]);
  await tab.press("March and fight", "Fight");
  await tab.table("deployment", (table) => table.deploying === 0 && table.asking);
  await tab.press("Ready");
  await tab.table("the first card", (table) => table.deploying === null && table.asking);
  await tab.press("Hint");
  await tab.until("the hint", (seen) => seen.ringed || seen.prompt.includes("Press"));
  await tab.press("Menu", "Resolve the rest", "Back to the map");
  const fought = await tab.map("the next march", (map) => map.asking === "WhereToMarch");
  assert.match(String(fought.diary), /retreated/);
  assert.ok(fought.pools[0] + fought.pools[1] < before.pools[0] + before.pools[1]);

  await tab.press("Pass");
  await tab.until("the veteran's march", (seen) => String(seen.map?.pieces[1]) !== String(fought.pieces[1]));
});

for (const [battle, ruleset, players] of [
  ["first-shots", "commanders-pack", "veteran,regular"],
  ["first-shots", "command-decks", "recruit,random"],
]) {
  test(`${players} give the same events as in sim, under ${ruleset}`, async (t) => {
    const visitor = await Visitor.during(t, site, { viewport: { width: 640, height: 360 } });
    const tab = await visitor.open(`?battle=${battle}&ruleset=${ruleset}&players=${players}&seed=1809`);
    await tab.table("the table", () => true);
    await tab.press("4×");
    while ((await tab.frames(1)).dialog === null) await tab.page.keyboard.press("k");
    await tab.press("See the field", "Menu");
    const save = await tab.download("Download");

    const [seen, simulated] = ["seen", "simulated"].map((name) => join(visitor.folder, `${name}.jsonl`));
    drumhead("replay", save, "--events", seen);
    drumhead("sim", battle, "--ruleset", ruleset, "--players", players, "--seed", "1809", "--events", simulated);
    assert.match(readFileSync(seen, "utf8"), /"event":"end"/);
    assert.equal(readFileSync(seen, "utf8"), readFileSync(simulated, "utf8"));
  });
}

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { PROJECT, Visitor, drumhead, launch } from "./tab.js";

const site = await launch();
after(site.close);

const HOT_SEAT = "?battle=even-match&players=human,human&seed=1";

async function pass(tab) {
  const { events } = await tab.asking();
  await tab.press("Pass");
  await tab.table("the next card", (table) => table.events > events);
  return tab.asking();
}

test("a save from the desktop's first release opens, and comes back as a file that the desktop reads", async (t) => {
  const visitor = await Visitor.during(t, site);
  const tab = await visitor.open();
  const fixture = join(PROJECT, "tests/fixtures/format-1/campaign-on-map.drumhead");
  await tab.press("Your files");
  await tab.openFiles(fixture);
  await tab.until("the map", (seen) => seen.map?.turn > 0);

  await tab.page.reload();
  await tab.press("Your files");
  const copy = await tab.download("Download saves/campaign-on-map.drumhead");
  assert.equal(readFileSync(copy, "utf8"), readFileSync(fixture, "utf8"));

  const finished = join(visitor.folder, "finished.drumhead");
  drumhead("sim", "first-shots", "--seed", "7", "--save", finished);
  await tab.openFiles(finished);
  await tab.press("See the field", "Menu");
  assert.equal(drumhead("replay", await tab.download("Download")), drumhead("replay", finished));
});

test("a scenario is kept with the gun that it names, and so are the settings", async (t) => {
  const visitor = await Visitor.during(t, site);
  const [scenario, gun, settings] = ["mine.toml", "old gun.toml", "settings (1).toml"].map((it) => join(visitor.folder, it));
  const text = readFileSync(join(PROJECT, "scenarios/first-shots.toml"), "utf8").replace(/^gun = .*\n/m, "");
  writeFileSync(scenario, `\uFEFFgun = "guns/old gun.toml"\n${text}`.replaceAll("\n", "\r\n"), "utf16le");
  writeFileSync(gun, readFileSync(join(PROJECT, "assets/guns/bouncing.toml")));
  writeFileSync(settings, "speed = 4\n");
  const tab = await visitor.open();
  await tab.press("Your files");
  await tab.openFiles(scenario);
  await tab.told("there is no gun file");
  assert.deepEqual(await tab.stored(), []);

  await tab.openFiles(scenario, gun, settings);
  await tab.table("the set-up", (table) => table.gun === "old-gun");
  await tab.page.reload();
  await tab.press("Your files", "Open scenarios/mine.toml", "Begin");
  const table = await tab.asking();
  assert.deepEqual([table.scenario, table.gun, table.speed], ["mine", "old-gun", 4]);
});

test("where storage is forbidden, the player is told and can play, save and download", async (t) => {
  const visitor = await Visitor.during(t, site);
  await visitor.context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(self, "localStorage", { get });
  });
  const tab = await visitor.open(HOT_SEAT);
  await tab.told("does not let Drumhead keep anything");
  const played = await pass(tab);
  await tab.press("Menu", "Leave for the main menu", "Continue");
  assert.equal((await tab.asking()).events, played.events);
  await tab.press("Menu");
  assert.match(drumhead("replay", await tab.download("Download")), /Round 1/i);
});

test("when storage is full, the player is told, the game goes on, and the last save is whole", async (t) => {
  const visitor = await Visitor.during(t, site);
  const tab = await visitor.open(HOT_SEAT);
  const kept = await pass(tab);
  await tab.page.evaluate(() => {
    for (let size = 2 ** 22; size > 8; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await pass(tab);
  await tab.told("storage is full");
  await pass(tab);

  await tab.page.reload();
  await tab.press("Continue");
  assert.equal((await tab.asking()).events, kept.events);
});

test("two tabs that go on from one save each keep their own", async (t) => {
  const visitor = await Visitor.during(t, site);
  const first = await visitor.open(HOT_SEAT);
  await pass(first);
  const [game] = (await first.stored())[0].match(/game \d+ /);
  const second = await visitor.open();
  await second.press("Continue");
  await second.asking();
  await first.page.bringToFront();
  const left = await pass(first);

  await second.page.bringToFront();
  for (let card = 0; card < 4; card++) await pass(second);
  await second.page.close();
  const saves = (await first.stored()).filter((path) => path.includes(game));
  assert.equal(saves.length, 1);
  await first.page.bringToFront();
  await first.page.reload();
  await first.press("Your files", `Open ${saves[0]}`);
  assert.equal((await first.asking()).events, left.events);
});

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { desktop, scratchFolder } from "./support/desktop";
import {
  QUICK,
  Rig,
  alerts,
  downloaded,
  drop,
  hold,
  leaveUnsaved,
  settled,
  state,
} from "./support/game";
import { REPOSITORY, testData } from "./support/places";

const RELEASED = join(REPOSITORY, "tests/released/13efe18/built-in-1.rec");

const rig = new Rig("no-webgpu");

async function assertSameEnd(page: Page, query: string, args: string[]): Promise<void> {
  const inPage = await page.evaluate((query) => gridcast.replay(query), query);
  assert.deepEqual(JSON.parse(inPage), JSON.parse(desktop(["replay", ...args, "--json"])));
}

test("every built-in recording ends in the desktop's state and picture", () =>
  rig.play(QUICK, async (page) => {
    const names = readdirSync(join(REPOSITORY, "assets/demos"), { recursive: true }).map(String);
    const demos = names.filter((name) => name.endsWith(".rec")).map((name) => parse(name));
    assert.ok(demos.length >= 4);
    // A folder has the name of its campaign, but the dungeon of one level is in none.
    for (const { dir: map, name: demo } of demos) {
      const [query, args] =
        map === "dungeon"
          ? ["view=crawler", ["--view", "crawler"]]
          : [`map=${map}`, map ? [map] : []];
      await assertSameEnd(page, `${query}&demo=${demo}`, [...args, "--demo", demo]);
    }

    rig.site.extras.set("runs/first.rec", readFileSync(RELEASED));
    await assertSameEnd(page, "demo=runs/first.rec", ["--demo", RELEASED]);

    const data = testData("wolf3d-shareware");
    await drop(page, data);
    await assertSameEnd(page, "demo=1", [data, "--demo", "1"]);
  }));

test("a recording made in the page plays on the desktop, and again in the page", () =>
  rig.play(QUICK, async (page) => {
    await page.getByRole("button", { name: "Games" }).click();
    await page.getByRole("button", { name: "Record a new game" }).click();
    await settled(page);
    await hold(page, "w");
    await hold(page, "f");
    await page.evaluate(() => document.exitPointerLock());
    await state(page, "[data-mode=menu]");

    await page.getByRole("button", { name: "Games" }).click();
    const [name, bytes] = await downloaded(page, () => page.getByLabel("Download run.rec").click());
    const path = join(scratchFolder(), name);
    writeFileSync(path, bytes);
    // The desktop refuses a recording that does not end in the state that it names.
    const end = JSON.parse(desktop(["replay", "--demo", path, "--json"])) as { ticks: number };
    assert.ok(end.ticks > 10);

    await page.getByLabel("Watch run.rec").click();
    await leaveUnsaved(page);
    await page.getByText("The recording is over.").waitFor();
    await page.keyboard.press("Enter");
    await state(page, "[data-mode=play][data-view=free]");
    assert.deepEqual(await alerts(page), []);
  }));

test("a recording from the desktop plays when dropped, and is there on the next visit", () =>
  rig.play(QUICK, async (page) => {
    await drop(page, RELEASED);
    assert.deepEqual(await alerts(page), []);
    await state(page, "[data-view=replay]");

    await rig.reopen(page, QUICK);
    await page.getByRole("button", { name: "Games" }).click();
    await page.getByLabel("Watch built-in-1.rec").click();
    await state(page, "[data-view=replay]");
  }));

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import {
  QUICK,
  Rig,
  beginGame,
  drop,
  hold,
  leaveUnsaved,
  settled,
  state,
  whereabouts,
} from "./support/game";
import { REPOSITORY } from "./support/places";

const TITLE = "size=160x100&mute";

const rig = new Rig("no-webgpu");

/** Chooses the row that lies so many below the first, or above it and so counted from the last. */
async function choose(page: Page, row: number): Promise<void> {
  for (let step = 0; step < Math.abs(row); step++) {
    await page.keyboard.press(row > 0 ? "ArrowDown" : "ArrowUp");
  }
  await page.keyboard.press("Enter");
}

function builtIn(page: Page): Promise<string | undefined> {
  return page.evaluate(() => gridcast.game?.builtIn);
}

test("the title begins episode 2, and continues it on the next visit", () =>
  rig.play(TITLE, async (page) => {
    await beginGame(page);
    assert.equal(await builtIn(page), "episode=2");
    await hold(page, "ArrowLeft");
    await page.keyboard.press("F5");
    const place = await whereabouts(page);

    await rig.reopen(page, TITLE);
    await choose(page, 0);
    await state(page, "[data-mode=play]");
    assert.equal(await whereabouts(page), place);
  }));

test("the title leads to the player's files and to the editor", () =>
  rig.play(TITLE, async (page) => {
    await choose(page, 4);
    await page.getByRole("heading", { name: "Your own files" }).waitFor();
    await rig.reopen(page, TITLE);
    await choose(page, -4);
    await page.waitForURL(rig.site.url("edit.html"));
  }));

test("a dropped game asks before it takes the place of unsaved play", () =>
  rig.play(QUICK, async (page) => {
    const starter = join(REPOSITORY, "assets/maps/starter");
    await hold(page, "ArrowLeft");
    const place = await whereabouts(page);
    await drop(page, starter);
    await page.getByRole("button", { name: "Keep playing" }).click();
    await settled(page);
    assert.equal(await whereabouts(page), place);

    await drop(page, starter);
    await leaveUnsaved(page);
    assert.equal(await builtIn(page), undefined);
  }));

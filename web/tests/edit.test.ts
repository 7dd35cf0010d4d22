// The level editor's tools, from a blank page to a level that is played, shared and downloaded.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Frame, Page } from "playwright-core";

import type { Point } from "../src/edit/protocol";
import { desktop, differingPixels, scratchFolder } from "./support/desktop";
import { EditorRig, choose, click, drag, dragPixels, fillField, findings } from "./support/editor";
import { mapText, openTab, pixelOf, press, ready, saved, takeTool } from "./support/editor";
import { downloaded, frames, state } from "./support/game";
import { until } from "./support/waiting";

const rig = new EditorRig("no-webgpu");

/** Presses a button that plays, and gives the game's frame. */
async function play(page: Page, button: string): Promise<Frame> {
  await press(page, button);
  const frame = await until("the game's frame", () => page.mainFrame().childFrames()[0]);
  await frame.waitForFunction(() => "gridcast" in window && gridcast.game?.mode === "play");
  await frames(frame, 2);
  return frame;
}

async function placeIn(frame: Frame): Promise<number[]> {
  const flags = await frame.evaluate(() => gridcast.game?.whereabouts ?? "");
  return (/--at (\S+)/.exec(flags)?.[1] ?? "").split(",").map(Number);
}

/** Takes one step in the crawler view. It tries again while a door is opening. */
async function stepTo(frame: Frame, key: string, [x, y]: Point): Promise<void> {
  let pressedAt = 0;
  await until(`a step to ${x},${y}`, async () => {
    const [east, south] = await placeIn(frame);
    if (east === x + 0.5 && south === y + 0.5) return true;
    // The game's time passes only with its frames.
    if (pressedAt++ % 12 === 0) await frame.page().keyboard.press(key);
    await frames(frame, 2);
    return false;
  });
}

async function drawTwoRooms(page: Page): Promise<void> {
  await drag(page, [2, 5], [9, 11]);
  await choose(page, "Walls", "marble");
  await drag(page, [9, 5], [16, 11]);
  await choose(page, "Doors", "door gold");
  await click(page, [9, 8]);

  assert.match((await findings(page)).join(), /gold key/);
  await openTab(page, "Check");
  await page.locator("#findings button").first().click();
  assert.deepEqual(await page.evaluate(() => editor.selection.cell), [9, 8]);
  await choose(page, "Items", "gold key");
  await click(page, [7, 8]);

  await choose(page, "Floors", "planks");
  await click(page, [17, 8]);
  await takeTool(page, "Stairs");
  await drag(page, [11, 8], [12, 8]);
  await takeTool(page, "Height");
  await drag(page, [13, 6], [17, 10]);
  const [x, y] = await pixelOf(page, [14, 9]);
  await dragPixels(page, [x, y], [x, y - 40]);

  await choose(page, "Doors", "door iron");
  await click(page, [16, 8]);
  await choose(page, "Mechanisms", "switch");
  await click(page, [16, 7]);
  await choose(page, "Mechanisms", "exit switch");
  await click(page, [18, 8]);
  await takeTool(page, "Wire");
  await drag(page, [16, 7], [16, 8]);
}

async function crawlToTheExit(page: Page): Promise<void> {
  await press(page, "How to play");
  await page.getByRole("combobox", { name: "View" }).selectOption("crawler");
  const frame = await play(page, "Play");
  for (let x = 5; x <= 15; x++) {
    if (x === 9) await page.keyboard.press("Space");
    await stepTo(frame, "w", [x, 8]);
  }
  assert.equal((await placeIn(frame))[3], 0.5, "the stairs lead up");
  await stepTo(frame, "a", [15, 7]);
  await frames(frame, 20);
  await page.keyboard.press("Space");
  await frames(frame, 20);
  await stepTo(frame, "d", [15, 8]);
  for (const x of [16, 17]) await stepTo(frame, "w", [x, 8]);
  // Nothing here can kill, and Esc is never pressed, so only the exit can end the game.
  await until("the end of the game", async () => {
    if (await page.locator("#trial").isHidden()) return true;
    await page.keyboard.press("Space");
    return false;
  });
}

async function assertDesktopDrawsTheSame(page: Page): Promise<void> {
  const [name, map] = await downloaded(page, () => press(page, "Download"));
  assert.equal(map.toString(), await mapText(page));
  const [size, png] = await page.$eval("#view-frame canvas", (canvas: HTMLCanvasElement) => [
    `${canvas.width}x${canvas.height}`,
    canvas.toDataURL().split(",")[1],
  ]);
  const at = await page.evaluate(() => [...editor.camera.pose.slice(0, 4)].join());
  const folder = scratchFolder();
  writeFileSync(join(folder, name), map);
  writeFileSync(join(folder, "page.png"), png ?? "", "base64");
  desktop(
    ["render", name, "--size", size, "--at", at, "--renderer", "cpu", "-o", "desktop.png"],
    folder,
  );
  assert.equal(differingPixels(join(folder, "desktop.png"), join(folder, "page.png")), 0);
}

test("two rooms are drawn, survive a reload, are played to the exit, and travel as a link", async () => {
  let [text, link] = ["", ""];
  await rig.edit("?mute&size=160x100", async (page) => {
    await drawTwoRooms(page);
    assert.deepEqual(await findings(page), []);
    await takeTool(page, "Camera");
    await drag(page, [10, 10], [14, 7]);
    await frames(page, 2);
    await assertDesktopDrawsTheSame(page);

    // The last edit is still being typed as the reload begins.
    await openTab(page, "Level");
    await page.getByLabel("name", { exact: true }).fill("Two Rooms");
    text = (await mapText(page)).replace("Level 1", "Two Rooms");
    await page.reload();
    await ready(page);
    assert.equal(await mapText(page), text);

    const pose = (): Promise<number[]> => page.evaluate(() => [...editor.camera.pose]);
    const before = await pose();
    await crawlToTheExit(page);
    assert.deepEqual(await pose(), before);
    const stored = await page.evaluate(() => Object.keys(localStorage));
    assert.deepEqual(
      stored.filter((key) => key.includes("saves/")),
      [],
    );

    await press(page, "Share");
    link = await page.getByLabel("The link").inputValue();
  });
  await rig.edit(new URL(link).hash, async (page) => assert.equal(await mapText(page), text));
});

test("a trial starts from here, unhurt and with all keys, and Esc comes back", async () => {
  const legend = "G = door key=gold\n~ = floor lava damage=1000";
  rig.site.extras.set(
    "hot.map",
    `version = 2\n[legend]\n${legend}\n[grid]\n########\n#>#.~G.#\n########\n`,
  );
  await rig.edit("?map=hot.map&mute&size=160x100", async (page) => {
    await page.mouse.click(...(await pixelOf(page, [3, 1])), { button: "right" });
    await press(page, "How to play");
    for (const favour of ["Unhurt", "With all keys"]) await page.getByLabel(favour).check();
    const frame = await play(page, "From here");
    await state(frame, "[data-view=free]");
    await page.keyboard.down("w");
    await until("the far side of the lava and the door", async () => {
      const [x = 0] = await placeIn(frame);
      if (x > 4.4 && x < 4.8) await page.keyboard.press("e", { delay: 50 });
      await frames(frame, 40);
      return x > 6;
    });
    await page.keyboard.up("w");
    await page.keyboard.press("Escape");
    await page.locator("#trial").waitFor({ state: "hidden" });
  });
});

test("each tool edits the map, and undoing them all gives the first bytes", () =>
  rig.edit("", async (page) => {
    const first = await mapText(page);
    let last = first;
    const adds = async (pattern: RegExp): Promise<void> => {
      const text = await mapText(page);
      assert.notEqual(text, last);
      assert.match(text, pattern);
      last = text;
    };
    const kindsIn = (cell: Point): Promise<unknown[]> =>
      page.evaluate((cell) => editor.work.layout.thingsIn(cell).map(({ kind }) => kind), cell);

    await takeTool(page, "Select");
    const view = page.locator("#view");
    await view.click();
    const selected = await page.evaluate(() => editor.selection.current);
    assert.deepEqual([selected?.rect, selected?.face], [[9, 8, 9, 8], "west"]);
    await choose(page, "Walls", "bookshelf");
    await view.click({ modifiers: ["Shift"] });
    await adds(/west bookshelf/);

    await takeTool(page, "Thin wall");
    await page.locator("#tool-options select").selectOption("one");
    await drag(page, [6.05, 6.1], [6.2, 7.9]);
    const faces = await page.evaluate(() =>
      [5, 6].map((x) => editor.work.layout.look([x, 7])?.faces.map(Boolean)),
    );
    assert.deepEqual(faces, [
      [false, false, false, false],
      [false, false, false, true],
    ]);

    await choose(page, "Floors", "grass");
    await takeTool(page, "Line");
    await drag(page, [5, 11], [5, 14]);
    await adds(/grass/);
    await choose(page, "Floors", "water");
    await takeTool(page, "Fill");
    await click(page, [5, 13]);
    await adds(/water/);

    await choose(page, "Markers", "light");
    await click(page, [7, 9]);
    await takeTool(page, "Select");
    await drag(page, [13, 9], [10, 9]);
    await adds(/radius=3/);
    await fillField(page, "light", "strength", "2");
    await adds(/strength=2/);

    await choose(page, "Scenery", "barrel");
    await click(page, [3, 6]);
    await takeTool(page, "Select");
    await drag(page, [3, 6], [4, 6]);
    await drag(page, [3, 7], [4, 6]);
    await page.keyboard.press("Control+c");
    await page.mouse.move(...(await pixelOf(page, [14, 2])));
    await page.keyboard.press("Control+v");
    await drag(page, [14, 3], [17, 3]);
    assert.deepEqual(
      [await kindsIn([4, 6]), await kindsIn([15, 2]), await kindsIn([18, 2])],
      [["barrel"], [], ["barrel"]],
    );

    await takeTool(page, "Room");
    await drag(page, [2, 2], [-1, -1]);
    assert.equal(await page.textContent("#size"), "25 × 19");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("x");
    await page.keyboard.press("Enter");

    await saved(page);
    last = await mapText(page);
    const [undo, redo] = [page.locator("#undo"), page.locator("#redo")];
    while (await undo.isEnabled()) await page.keyboard.press("Control+z");
    assert.equal(await mapText(page), first);
    while (await redo.isEnabled()) await page.keyboard.press("Control+y");
    assert.equal(await mapText(page), last);
  }));

test("a finger draws, two move the plan and draw nothing, and a tap selects in the 3D view", () =>
  rig.edit(
    "",
    async (page) => {
      const session = await page.context().newCDPSession(page);
      const swipe = async (...moments: Point[][]): Promise<void> => {
        for (const [index, fingers] of [...moments, []].entries()) {
          const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
          const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
          await session.send("Input.dispatchTouchEvent", { type, touchPoints });
          await frames(page, 1);
        }
      };
      await swipe([await pixelOf(page, [9, 5])], [await pixelOf(page, [15, 11])]);
      assert.ok(await page.evaluate(() => editor.work.layout.isOpen([14, 10])));

      await page.getByRole("button", { name: "Paint", exact: true }).tap();
      const scale = (): Promise<number> => page.evaluate(() => editor.plan.viewport.scale);
      const [text, before] = [await mapText(page), await scale()];
      const [x, y] = await pixelOf(page, [12, 8]);
      await swipe(
        [
          [x, y],
          [x + 60, y],
        ],
        [
          [x - 30, y],
          [x + 90, y],
        ],
      );
      assert.ok(Math.abs((await scale()) / before - 2) < 0.05);
      assert.equal(await mapText(page), text);

      await page.getByRole("button", { name: "Select", exact: true }).tap();
      await page.locator("#view").tap();
      await page.getByRole("heading", { name: "Cell 9, 8, west face" }).waitFor();
      await page.getByRole("button", { name: "Forward" }).tap();
      await page.waitForFunction(() => editor.camera.at[0] > 4.5);
    },
    { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true },
  ));

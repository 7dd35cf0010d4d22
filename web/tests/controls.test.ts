import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { QUICK, Rig, beginGame, frames, hold, state, whereabouts } from "./support/game";
import { until } from "./support/waiting";

const rig = new Rig("no-webgpu");

const PHONES = { upright: { width: 390, height: 760 }, sideways: { width: 760, height: 360 } };

async function pose(page: Page): Promise<{ place: string; heading: string | undefined }> {
  const [x, y, heading] = (await whereabouts(page)).split(",");
  return { place: [x, y].join(), heading };
}

async function locked(page: Page, isLocked: boolean): Promise<void> {
  await page.waitForFunction((is) => (document.pointerLockElement !== null) === is, isLocked);
  await frames(page, 2);
}

test("play takes the keys that would leave the page, and leaves Ctrl to the browser", () =>
  rig.play(QUICK, async (page) => {
    const isTaken = (init: { code: string; altKey?: true; ctrlKey?: true }): Promise<boolean> =>
      page.$eval(
        "#screen",
        (screen, init) => {
          const options = { ...init, bubbles: true, cancelable: true };
          const isFree = screen.dispatchEvent(new KeyboardEvent("keydown", options));
          screen.dispatchEvent(new KeyboardEvent("keyup", options));
          return !isFree;
        },
        init,
      );
    for (const code of ["F5", "F9", "F12", "Tab", "Space", "F11"]) {
      assert.ok(await isTaken({ code }), code);
    }
    assert.ok(await isTaken({ code: "ArrowLeft", altKey: true }));
    assert.ok(!(await isTaken({ code: "ControlLeft" })));
    assert.ok(!(await isTaken({ code: "KeyL", ctrlKey: true })));
  }));

test("a lost lock opens the menu, a refused one waits, and the next click works", () =>
  rig.play(QUICK, async (page) => {
    await page.mouse.click(300, 200);
    await locked(page, true);
    const before = await pose(page);
    await page.$eval("#screen", (screen) =>
      screen.dispatchEvent(new MouseEvent("mousemove", { movementX: 100 })),
    );
    await until("a turn", async () => (await pose(page)).heading !== before.heading);

    await page.evaluate(() => document.exitPointerLock());
    await state(page, "[data-mode=menu]");

    await page.$eval("#screen", (screen) => {
      screen.requestPointerLock = () => {
        Reflect.deleteProperty(screen, "requestPointerLock");
        return Promise.reject(new DOMException("too soon", "SecurityError"));
      };
    });
    await page.keyboard.press("Enter");
    await page.getByText("Paused.").waitFor();
    const paused = await pose(page);
    await page.evaluate(() => gridcast.game?.action("forward", 1));
    await frames(page, 10);
    assert.deepEqual(await pose(page), paused);

    await page.mouse.click(300, 200);
    await locked(page, true);
    await hold(page, "w");
    assert.notEqual((await pose(page)).place, paused.place);
  }));

test("fullscreen follows its key and its button", () =>
  rig.play("size=160x100&mute", async (page) => {
    const fills = (is: boolean): Promise<unknown> =>
      page.waitForFunction(
        (is) =>
          (document.fullscreenElement !== null) === is && gridcast.game?.wantsFullscreen === is,
        is,
      );
    await page.keyboard.press("F11");
    await fills(true);
    await page.keyboard.press("F11");
    await fills(false);
    await page.getByLabel("Fullscreen").click();
    await fills(true);
    await page.evaluate(() => document.exitFullscreen());
    await fills(false);
  }));

test("a hidden tab comes back to the menu", () =>
  rig.play(QUICK, async (page) => {
    for (const value of [true, false]) {
      await page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    }
    await state(page, "[data-mode=menu]");
  }));

test("a gamepad works the menu and walks, and stops when it is unplugged", () =>
  rig.play("size=160x100&mute", async (page) => {
    const plug = async (pad?: { buttons: number[]; axes: number[] }): Promise<void> => {
      await page.evaluate((pad) => {
        const buttons = pad?.buttons.map((value) => ({ value }));
        const found = pad ? ({ ...pad, buttons, mapping: "standard" } as unknown as Gamepad) : null;
        navigator.getGamepads = () => [null, found];
      }, pad);
      await frames(page, 5);
    };
    await beginGame(page, async () => {
      await plug({ buttons: [1], axes: [] });
      await plug({ buttons: [0], axes: [] });
    });
    const start = await pose(page);
    await plug({ buttons: [], axes: [0, -1, 1, 0] });
    await plug();
    const end = await pose(page);
    assert.ok(end.place !== start.place && end.heading !== start.heading);
    await frames(page, 5);
    assert.equal((await pose(page)).place, end.place);
  }));

for (const [name, viewport] of Object.entries(PHONES)) {
  test(`touch plays both views and the menus on a phone held ${name}`, () =>
    rig.play(
      "size=160x100&mute",
      async (page) => {
        const session = await page.context().newCDPSession(page);
        const touch = (
          type: `touch${"Start" | "Move" | "End"}`,
          ...at: number[][]
        ): Promise<unknown> =>
          session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: at.map(([x = 0, y = 0], id) => ({ x, y, id })),
          });
        const tap = (name: string): Promise<void> =>
          page.getByRole("button", { name, exact: true }).tap();

        await beginGame(page, () => tap("OK"));
        const start = await pose(page);
        const [left, right, y] = [80, viewport.width * 0.6, viewport.height - 170];
        await touch("touchStart", [left, y], [right, y - 60]);
        await touch("touchMove", [left, y - 50], [right + 20, y - 60]);
        await until("a step and a turn at once", async () => {
          const now = await pose(page);
          return now.place !== start.place && now.heading !== start.heading;
        });
        await touch("touchEnd");

        await tap("Map");
        await state(page, "[data-map=open]");
        await tap("Zoom in");
        const { heading } = await pose(page);
        await touch("touchStart", [right, 150]);
        await touch("touchMove", [right - 40, 150]);
        await touch("touchEnd");
        await frames(page, 5);
        assert.equal((await pose(page)).heading, heading, "a drag on the map turns nobody");
        await tap("Map");
        await page.getByRole("button", { name: "Zoom in" }).waitFor({ state: "hidden" });

        await tap("Menu");
        await state(page, "[data-mode=menu]");
        await tap("Games");
        await page.getByText("The old dungeon").tap();
        await tap("Leave without saving");
        await state(page, "[data-view=crawler]");
        await beginGame(page, () => tap("OK"));
        const before = await pose(page);
        await tap("Turn left");
        await until("a quarter turn", async () => (await pose(page)).heading !== before.heading);
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          viewport.width,
        );
      },
      { viewport, hasTouch: true, isMobile: true },
    ));
}

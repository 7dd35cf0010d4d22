import assert from "node:assert/strict";
import { test } from "node:test";

import { QUICK, Rig, beginGame, downloaded, frames, settled, state } from "./support/game";
import { listAllRequests, measureOpening } from "./support/measures";

const MOST_DOWNLOAD_BYTES = 8e6;

const rig = new Rig("no-webgpu");

test("the first menu comes within 8 MB, and never stops the page to fetch", (t) =>
  rig.play(
    "",
    async (page) => {
      await state(page, "[data-mode=menu]");
      const { bytes } = await measureOpening(page, rig.site);
      t.diagnostic(`${(bytes / 1e6).toFixed(2)} MB`);
      assert.ok(bytes > 1e6 && bytes <= MOST_DOWNLOAD_BYTES, `${bytes} bytes`);
      const blocking = await page.evaluate(() =>
        (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
          .filter(({ initiatorType }) => initiatorType === "xmlhttprequest")
          .map(({ name }) => name),
      );
      assert.deepEqual(blocking, []);
    },
    { prelude: listAllRequests },
  ));

/** Slow frames would get fewer pixels. */
function stopClock(): void {
  performance.now = () => 0;
}

test("the canvas follows the pixel ratio within two frames, and its box never grows", () =>
  rig.play(
    "level=1&look=classic&mute",
    async (page) => {
      const session = await page.context().newCDPSession(page);
      for (const [ratio, width, height] of [
        [1, 200, 120],
        [1.25, 200, 120],
        [2.625, 200, 120],
        [3, 200, 120],
        [1.5, 133, 80],
      ] as const) {
        const metrics = { width, height, deviceScaleFactor: ratio, mobile: false };
        await session.send("Emulation.setDeviceMetricsOverride", metrics);
        for (const wait of [2, 5]) {
          await frames(page, wait);
          const sizes = await page.$eval("#screen canvas", (canvas: HTMLCanvasElement) => [
            [canvas.clientWidth, canvas.clientHeight],
            [canvas.width, canvas.height],
          ]);
          const pixels = [width, height].map((side) => Math.round(side * ratio));
          assert.deepEqual(sizes, [[width, height], pixels]);
        }
      }
    },
    { prelude: stopClock },
  ));

test("a slow machine draws fewer pixels, unless a size was asked for", () =>
  rig.play("level=1&look=classic&mute", async (page) => {
    const widthOnceSlow = async (): Promise<number> => {
      // By this clock, each frame takes a tenth of a second.
      await page.evaluate(() => {
        let now = performance.now();
        performance.now = () => now;
        const pass = (): void => {
          now += 100;
          requestAnimationFrame(pass);
        };
        pass();
      });
      await frames(page, 30);
      return page.$eval("#screen canvas", (canvas: HTMLCanvasElement) => canvas.width);
    };
    assert.ok((await widthOnceSlow()) < 640);
    await rig.reopen(page, "level=1&look=classic&mute&size=640x400");
    assert.equal(await widthOnceSlow(), 640);
  }));

test("the keyboard alone reaches the page's controls, and comes back", () =>
  rig.play(
    "size=160x100&mute",
    async (page) => {
      const reached = [];
      for (let step = 0; step < 4; step++) {
        await page.keyboard.press("Shift+Tab");
        reached.push(
          await page.$eval(":focus", (found) => found.ariaLabel ?? found.textContent.trim()),
        );
      }
      assert.deepEqual(reached, ["Fullscreen", "Check my GPU", "Help", "Games"]);

      await page.keyboard.press("Enter");
      for (let step = 0; step < 5; step++) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await settled(page);
      await state(page, "[data-view=crawler][data-mode=menu]");
      assert.match(page.url(), /\?size=160x100&mute&view=crawler$/);
      await beginGame(page);
    },
    { viewport: { width: 800, height: 600 } },
  ));

test("a screenshot is downloaded", () =>
  rig.play(QUICK, async (page) => {
    const [name, png] = await downloaded(page, () => page.keyboard.press("F12"));
    assert.equal(name, "gridcast.png");
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [160, 100]);
  }));

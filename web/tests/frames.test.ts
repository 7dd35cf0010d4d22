import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { Rig, assertShowsRender, drop, frames, state } from "./support/game";
import { testData } from "./support/places";
import { until } from "./support/waiting";

/** The width is no multiple of a block of pixels, nor of a row's padding on a GPU. */
const SIZE = "322x200";
const EXACT = `size=${SIZE}&no-hud&mute`;

const BUILT_IN = [
  { query: "level=1", args: [] },
  { query: "level=3&look=classic", args: ["--level", "3", "--look", "classic"] },
  { query: "episode=2&level=1", args: ["--episode", "2"] },
  { query: "level=1&view=crawler", args: ["--view", "crawler"] },
  { query: "level=1&map=highkeep", args: ["highkeep"] },
  { query: "level=1&map=highkeep&look=classic", args: ["highkeep", "--look", "classic"] },
];

function testFrames(rig: Rig, renderer: "cpu" | "gpu"): void {
  for (const { query, args } of BUILT_IN) {
    test(`${query} has the desktop's bytes`, () =>
      rig.play(`${query}&renderer=${renderer}&${EXACT}`, async (page) => {
        assert.equal(await page.getAttribute("body", "data-renderer"), renderer);
        await assertShowsRender(page, [...args, "--size", SIZE]);
      }));
  }

  test("Wolfenstein 3D has the desktop's bytes, when dropped and on the next visit", () =>
    rig.play(`level=2&look=classic&renderer=${renderer}&${EXACT}`, async (page) => {
      const data = testData("wolf3d-shareware");
      await drop(page, data);
      await assertShowsRender(page, [data, "--level", "2", "--size", SIZE]);

      await rig.reopen(page, `level=1&look=enhanced&renderer=${renderer}&${EXACT}`);
      assert.equal(await page.getAttribute("body", "data-renderer"), renderer);
      await assertShowsRender(page, [data, "--look", "enhanced", "--size", SIZE]);
    }));
}

describe("without WebGPU", () => {
  const rig = new Rig("no-webgpu");
  testFrames(rig, "cpu");

  test("an exact frame keeps its pixels on a dense touch screen", () =>
    rig.play(`level=1&${EXACT}`, (page) => assertShowsRender(page, ["--size", SIZE]), {
      deviceScaleFactor: 2,
      hasTouch: true,
    }));

  test("asking for the GPU is refused, and not answered with the CPU", () =>
    rig.play("renderer=gpu", async (page) => {
      assert.equal(await page.getAttribute("body", "data-mode"), "failed");
      assert.match(await page.innerText("#curtain-text"), /GPU|adapter/);
    }));
});

describe("with WebGPU", () => {
  const rig = new Rig("webgpu");
  testFrames(rig, "gpu");

  test("a software adapter is passed over for the CPU", () =>
    rig.play(`level=1&${EXACT}`, async (page) => {
      assert.equal(await page.getAttribute("body", "data-renderer"), "cpu");
    }));

  /** Lets the test lose the device, and leaves no adapter to open another. */
  function prelude(): void {
    // It also runs in a new tab's blank page, which has no WebGPU.
    if (location.href === "about:blank") return;
    type Request = (...args: unknown[]) => Promise<{ destroy(): void }>;
    const { GPU, GPUAdapter } = globalThis as unknown as {
      GPU: { prototype: { requestAdapter: () => Promise<null> } };
      GPUAdapter: { prototype: { requestDevice: Request } };
    };
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (...args) {
      const device = await requestDevice.apply(this, args);
      addEventListener("lose", () => {
        GPU.prototype.requestAdapter = () => Promise.resolve(null);
        device.destroy();
      });
      return device;
    };
  }

  test("the CPU carries on from a lost device", () =>
    rig.play(
      `level=1&look=classic&renderer=gpu&${EXACT}`,
      async (page) => {
        await frames(page, 2);
        await page.evaluate(() => dispatchEvent(new Event("lose")));
        await state(page, "[data-renderer=cpu][data-mode=play]");
        assert.match((await page.textContent("#log")) ?? "", /lost.*now drawing on/s);
        // The game's own word of it fades.
        await until("the plain frame", () =>
          assertShowsRender(page, ["--look", "classic", "--size", SIZE]).then(
            () => true,
            () => page.waitForTimeout(1000),
          ),
        );
      },
      { prelude },
    ));
});

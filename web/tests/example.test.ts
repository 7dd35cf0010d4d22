import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";

import type { Page } from "playwright-core";

import { visit } from "./support/browser";
import { desktop, differingPixels, scratchFolder } from "./support/desktop";
import { Rig } from "./support/game";
import { REPOSITORY } from "./support/places";

const PAGE = "examples/canvas/index.html";
const MAP = join(REPOSITORY, "examples", "canvas", "hall.map");

/** Runs some steps once the example has drawn, or has said why not. */
async function open(rig: Rig, steps: (page: Page) => Promise<void>): Promise<void> {
  const viewport = { width: 700, height: 500 };
  const visitor = await visit(rig.browser, rig.site.url(PAGE), { viewport });
  try {
    await visitor.page.locator("output", { hasNotText: "Loading" }).waitFor();
    await steps(visitor.page);
  } finally {
    await visitor.close();
  }
}

describe("the example `canvas`, with WebGPU", () => {
  const rig = new Rig("webgpu");

  test("draws the reference's bytes, and again when it is turned", () =>
    open(rig, async (page) => {
      const folder = scratchFolder();
      const [shown, expected] = [join(folder, "page.png"), join(folder, "reference.png")];
      for (const degrees of [0, 125]) {
        if (degrees !== 0) await page.getByRole("slider").fill(String(-degrees));
        assert.equal(await page.innerText("output"), `${-degrees}°`);
        await page.locator("canvas").screenshot({ path: shown });
        const view = [`--at=4.5,3.5,${degrees}`, "--size=640x400"];
        desktop(["render", MAP, ...view, "--renderer=reference", "-o", expected]);
        assert.equal(differingPixels(expected, shown), 0);
      }
    }));
});

describe("the example `canvas`, without WebGPU", () => {
  const rig = new Rig("no-webgpu");

  test("says so", () =>
    open(rig, async (page) => {
      assert.equal(await page.innerText("output"), "this browser offers no WebGPU adapter");
    }));
});

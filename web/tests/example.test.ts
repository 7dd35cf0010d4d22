import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import type { Page } from "playwright-core";

import { visit } from "./support/browser";
import { desktop, differingPixels, scratchFolder } from "./support/desktop";
import { Rig } from "./support/game";
import { REPOSITORY } from "./support/places";
import { until } from "./support/waiting";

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

/** The top of the canvas, or of a PNG. In the tutorial it shows the ceiling, which keeps still. */
function topRows(page: Page, png?: number[]): Promise<string> {
  return page.evaluate(async (png) => {
    const source = png ? new Blob([new Uint8Array(png)]) : document.querySelector("canvas");
    const context = new OffscreenCanvas(640, 8).getContext("2d");
    if (!source || !context) throw new Error("there is no canvas");
    context.drawImage(await createImageBitmap(source), 0, 0);
    return String(context.getImageData(0, 0, 640, 8).data);
  }, png);
}

describe("the tutorial's page", () => {
  const rig = new Rig("no-webgpu");

  test("draws the level's start, and walks on a key", async () => {
    const expected = join(scratchFolder(), "reference.png");
    const map = join(REPOSITORY, "examples", "tutorial", "vault.map");
    desktop(["render", map, "--size=640x400", "--renderer=reference", "-o", expected]);
    const visitor = await visit(rig.browser, rig.site.url("examples/tutorial/index.html"));
    const { page } = visitor;
    try {
      await until("the first frame", async () => (await topRows(page)).endsWith(",255"));
      const first = await topRows(page);
      assert.equal(first, await topRows(page, [...readFileSync(expected)]));
      await page.keyboard.down("ArrowUp");
      await until("a step", async () => (await topRows(page)) !== first);
    } finally {
      await visitor.close();
    }
  });
});

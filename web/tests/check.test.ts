import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";

import type { Locator, Page } from "playwright-core";

import { visit, type VisitOptions } from "./support/browser";
import { desktop, desktopRefusal, differingPixels, scratchFolder } from "./support/desktop";
import { Rig, downloaded, state } from "./support/game";
import { SITE } from "./support/places";

const WORKER = "js/check-worker.js";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const MARKUP = "<img src=x onerror=alert(1)>";

/** As much of WebGPU as the faulty drivers below need. */
interface Device {
  destroy(): void;
  createCommandEncoder: (...args: unknown[]) => unknown;
  createRenderPipeline: (descriptor: { fragment: { targets: object[] } }) => unknown;
}
declare const GPUDevice: { prototype: Device };
declare const GPUAdapterInfo: { prototype: object };

/** A graphics card that never writes blue, and whose name is markup. */
function colourBlindDriver(name: string): void {
  const ALL_BUT_BLUE = 0b1011;
  const create = GPUDevice.prototype.createRenderPipeline;
  GPUDevice.prototype.createRenderPipeline = function (descriptor) {
    Object.assign(descriptor.fragment.targets[0] ?? {}, { writeMask: ALL_BUT_BLUE });
    return create.call(this, descriptor);
  };
  Object.defineProperties(GPUAdapterInfo.prototype, {
    description: { value: name },
    isFallbackAdapter: { value: false },
  });
}

function driverThatLosesItsDevice(): void {
  const create = GPUDevice.prototype.createCommandEncoder;
  GPUDevice.prototype.createCommandEncoder = function (...args) {
    this.destroy();
    return create.apply(this, args);
  };
}

interface Options extends VisitOptions {
  /** Runs in the worker before its own script, where a prelude does not reach. */
  driver?: (name: string) => void;
}

async function open(
  rig: Rig,
  query: string,
  steps: (page: Page) => Promise<void>,
  { driver, ...options }: Options = {},
): Promise<void> {
  const fault = driver ? `(${driver.toString()})(${JSON.stringify(MARKUP)});` : "";
  rig.site.extras.set(WORKER, fault + readFileSync(join(SITE, WORKER), "utf8"));
  const visitor = await visit(rig.browser, rig.site.url(`check.html?${query}`), options);
  try {
    await steps(visitor.page);
  } finally {
    await visitor.close();
  }
}

/** Waits for the check to end, and gives its state and its verdict. */
async function outcome(page: Page): Promise<(string | undefined)[]> {
  await state(page, "[data-state]:not([data-state=running])");
  return page.evaluate(() => [document.body.dataset.state, document.body.dataset.verdict]);
}

/** Waits for so many results, or a fault. Each gets its own patience, as each compiles shaders. */
async function rounds(page: Page, list: string, count: number): Promise<void> {
  for (let round = 1; round <= count; round++) {
    await page.waitForSelector(`${list} > :nth-child(${round}), #fault:not(:empty)`);
  }
}

function cellsOf(rows: Locator): Promise<string[][]> {
  return rows.evaluateAll((found) =>
    found.map((row) => Array.from(row.children, (cell) => cell.textContent)),
  );
}

/** Writes the pictures within an element to files. */
async function savePictures(holder: Locator): Promise<string[]> {
  const files = await holder.locator("img").evaluateAll((pictures: HTMLImageElement[]) =>
    Promise.all(
      pictures.map(async (picture) => {
        await picture.decode();
        return [...new Uint8Array(await (await fetch(picture.src)).arrayBuffer())];
      }),
    ),
  );
  return files.map((bytes) => {
    const path = join(scratchFolder(), "shown.png");
    writeFileSync(path, Uint8Array.from(bytes));
    return path;
  });
}

async function assertFitsItsWidth(page: Page): Promise<void> {
  assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
}

describe("Check my GPU, with WebGPU", () => {
  const rig = new Rig("webgpu");

  test("finds no difference in any round, times each pass, and gives a report", () =>
    open(
      rig,
      "poses=1&frames=2&size=64x40",
      async (page) => {
        await rounds(page, "#trials", 7);
        await rounds(page, "#races", 2);
        assert.deepEqual(await outcome(page), ["done", "exact"], await page.innerText("#report"));
        assert.equal(await page.innerText("h2"), "This software adapter draws the exact bytes");
        assert.match(await page.innerText("#adapter"), /swiftshader.* on WebGPU/i);
        assert.ok(await page.isVisible("#software"));
        assert.deepEqual(await cellsOf(page.locator("#trials tr")), [
          ["Sample: plain floors", "3", "0"],
          ["Sample: an open sky", "3", "0"],
          ["Emberkeep, mixed effects", "1", "0"],
          ["Emberkeep, all effects", "1", "0"],
          ["Sample: heights", "3", "0"],
          ["Highkeep, mixed effects", "1", "0"],
          ["Highkeep, all effects", "1", "0"],
        ]);
        const passes = await cellsOf(page.locator("#races .pass"));
        const names = ["rays", "light", "world", "sprites", "overlay"].map((it) => `${it} pass`);
        assert.deepEqual(
          passes.map(([name]) => name),
          [...names, ...names],
        );
        assert.ok(passes.some(([, median]) => Number(median) > 0));
        await assertFitsItsWidth(page);

        await page.tap("#copy");
        await page.getByText("Copied.").waitFor();
        const report = await page.evaluate(() => navigator.clipboard.readText());
        assert.match(report, /Chrome.*In all, 0 pixels differ in 13 views.*pass: world.*complete/s);
        const [, file] = await downloaded(page, () => page.tap("#download"));
        assert.equal(file.toString(), report);
      },
      { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] },
    ));

  test("shows a faulty driver's difference, with a command that draws the view again", () =>
    open(
      rig,
      "poses=1&frames=0&size=64x40",
      async (page) => {
        await rounds(page, "#trials", 2);
        const failure = page.locator("#failures article:has(pre)").first();
        await failure.waitFor();
        await page.click("#run");
        assert.deepEqual(await outcome(page), ["stopped", "differs"]);
        assert.equal(await page.innerText("h2"), "Some pixels differ");
        assert.equal(await page.innerText("#adapter"), `${MARKUP} on WebGPU`);
        assert.ok(await page.isHidden("#software"));
        await assertFitsItsWidth(page);

        const command = await failure.locator("pre").innerText();
        assert.ok((await page.innerText("#report")).includes(command));
        const folder = scratchFolder();
        desktop(command.replace("=gpu", "=reference").split(" ").slice(1), folder);
        const [reference = "", drawn = ""] = await savePictures(failure);
        assert.equal(differingPixels(join(folder, "view.png"), reference), 0);
        assert.ok(differingPixels(reference, drawn) > 0);
      },
      { ...PHONE, driver: colourBlindDriver },
    ));

  test("says that a device is lost, and gives no verdict", () =>
    open(
      rig,
      "",
      async (page) => {
        assert.deepEqual(await outcome(page), ["failed", "none"]);
        assert.match(await page.innerText("#fault"), /could not finish: .* on WebGPU was lost/);
        assert.match(await page.innerText("#report"), /was lost/);
      },
      { driver: driverThatLosesItsDevice },
    ));

  test("the keyboard stops it, and starts it again", () =>
    open(rig, "poses=100000", async (page) => {
      await page.waitForSelector("#adapter-line");
      const [worker] = page.workers();
      const isClosed = new Promise((resolve) => worker?.once("close", resolve));
      for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      assert.deepEqual(await outcome(page), ["stopped", "none"]);
      await isClosed;
      await page.keyboard.press("Enter");
      await state(page, "[data-state=running]");
      assert.doesNotMatch(await page.innerText("#report"), /stopped/);
    }));

  test("a bad value in the address is named", () =>
    open(rig, "size=big", async (page) => {
      assert.deepEqual(await outcome(page), ["failed", "none"]);
      assert.match(await page.innerText("#fault"), /'big' for '--size/);
    }));
});

describe("Check my GPU, without WebGPU", () => {
  const rig = new Rig("no-webgpu");
  const folder = scratchFolder();
  const file = (name: string): string => join(folder, name);
  const [shut, ajar, small] = [file("shut.png"), file(`${MARKUP}.png`), file("small.png")];

  before(() => {
    writeFileSync(file("door.map"), "#####\n#>.D#\n#####");
    const render = ["render", file("door.map"), "--renderer=cpu", "--look=classic", "--size"];
    desktop([...render, "96x60", "-o", shut]);
    desktop([...render, "96x60", "--door=3,1,0.5", "-o", ajar]);
    desktop([...render, "8x5", "-o", small]);
  });

  /** Waits for the page's answer to some files, and gives its kind and its words. */
  async function answer(page: Page): Promise<[string | null, string]> {
    await page.waitForSelector("#pair[data-state]:not([data-state=working])");
    return [await page.getAttribute("#pair", "data-state"), await page.innerText("#pair-text")];
  }

  async function pick(page: Page, ...files: string[]): ReturnType<typeof answer> {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.click("#pick-button"),
    ]);
    await page.evaluate(() => document.getElementById("pair")?.removeAttribute("data-state"));
    await chooser.setFiles(files);
    return answer(page);
  }

  test("the game's page leads to it, and it says that there is no WebGPU", () =>
    rig.play("size=160x100&mute", async (page) => {
      await page.getByRole("link", { name: "Check my GPU" }).click();
      assert.deepEqual(await outcome(page), ["unavailable", "none"]);
      assert.equal(await page.innerText("h2"), "There is no WebGPU to check");
    }));

  test("two dropped pictures get the desktop's difference", () =>
    open(rig, "", async (page) => {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [ajar, shut], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"] as const) {
        await session.send("Input.dispatchDragEvent", { type, x: 50, y: 80, data });
      }
      const [kind, text] = await answer(page);
      const start = `Between ${MARKUP}.png and shut.png, ${differingPixels(ajar, shut)} pixels differ`;
      assert.deepEqual([kind, text.slice(0, start.length)], ["differs", start]);
      assert.throws(() => desktop(["diff", ajar, shut, "-o", file("marks.png")]));
      const [, , marks = ""] = await savePictures(page.locator("#pair"));
      assert.equal(differingPixels(file("marks.png"), marks), 0);
    }));

  test("pictures are picked one at a time, and bad ones get the desktop's message", () =>
    open(rig, "", async (page) => {
      assert.equal((await pick(page, shut))[0], "waiting");
      const alike = "Between shut.png and shut.png, 0 pixels differ.";
      assert.deepEqual(await pick(page, shut), ["alike", alike]);
      for (const names of [
        ["shut.png", "small.png"],
        ["door.map", "shut.png"],
      ]) {
        const refusal = desktopRefusal(["diff", ...names], folder);
        assert.deepEqual(await pick(page, ...names.map(file)), ["failed", refusal]);
      }
      assert.match((await pick(page, shut, ajar, small))[1], /3 files/);
    }));
});

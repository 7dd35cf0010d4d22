// The editor's 3D view on WebGPU.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { differingPixels, scratchFolder } from "./support/desktop";
import { EditorRig, drag, takeTool } from "./support/editor";
import { frames } from "./support/game";

const ONLY_THE_FRAME = "#view-marks, .pad, #toasts, #readout { visibility: hidden }";

const rig = new EditorRig("webgpu");

test("an edit shows on WebGPU with the CPU's bytes", async () => {
  const folder = scratchFolder();
  const picture = (name: string): string => join(folder, `${name}.png`);
  for (const renderer of ["gpu", "cpu"]) {
    await rig.edit(`?renderer=${renderer}`, async (page) => {
      const photograph = async (name: string): Promise<void> => {
        await frames(page, 4);
        const view = page.locator("#view-frame canvas");
        await view.screenshot({ path: picture(name), style: ONLY_THE_FRAME });
      };
      await photograph(`${renderer}-before`);
      assert.equal(await page.getAttribute("body", "data-renderer"), renderer);
      await takeTool(page, "Room");
      await drag(page, [6, 5], [15, 11]);
      await photograph(renderer);
    });
  }
  assert.notEqual(differingPixels(picture("gpu-before"), picture("gpu")), 0);
  assert.equal(differingPixels(picture("cpu"), picture("gpu")), 0);
});

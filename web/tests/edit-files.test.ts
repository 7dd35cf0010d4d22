// What the level editor opens, keeps and gives out.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { unzipSync } from "fflate";
import type { Page } from "playwright-core";

import { visit } from "./support/browser";
import { desktop, scratchFolder } from "./support/desktop";
import { EditorRig, alertText, choose, click, drag, fillField, findings } from "./support/editor";
import { mapText, openTab, press, ready, saved } from "./support/editor";
import { downloaded, dropFiles, loaded } from "./support/game";
import { REPOSITORY } from "./support/places";
import { Site } from "./support/site";

const MARKUP = "<img src=x onerror=window.wasRun=1>";

const rig = new EditorRig("no-webgpu");

async function reload(page: Page): Promise<void> {
  await page.reload();
  await ready(page);
}

async function putDown(page: Page, name: string): Promise<string> {
  await page.bringToFront();
  await choose(page, "Scenery", name);
  await click(page, [7, 7]);
  await saved(page);
  return mapText(page);
}

test("two tabs that edit one level both keep their work, and so does one that crashes", () =>
  rig.edit("", async (first) => {
    await drag(first, [9, 5], [15, 11]);
    await saved(first);
    const second = await first.context().newPage();
    await second.goto(first.url());
    await ready(second);
    assert.equal(await mapText(second), await mapText(first));

    const withBarrel = await putDown(first, "barrel");
    const withUrn = await putDown(second, "urn");
    await second.getByText("Another tab has changed this level").waitFor();
    await first.bringToFront();
    await reload(first);
    assert.equal(await mapText(first), withBarrel);
    await press(first, "Open");
    await first.locator("#opening").waitFor();
    assert.equal(await first.locator("#drafts li").count(), 2);
    await first.close();

    const session = await second.context().newCDPSession(second);
    session.send("Page.crash").catch(() => undefined);
    await second.waitForEvent("crash");
    const third = await second.context().newPage();
    await third.goto(rig.site.url("edit.html"));
    await ready(third);
    assert.equal(await mapText(third), withUrn);
  }));

function forbidStorage(): void {
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

test("forbidden storage is said, and the download is offered", () =>
  rig.edit(
    "",
    async (page) => {
      assert.match((await alertText(page)) ?? "", /not being saved.*cannot be used/);
      await drag(page, [9, 5], [15, 11]);
      await page.locator("#saved", { hasText: "Not saved" }).waitFor();
      const [, map] = await downloaded(page, () => press(page, "Download it"));
      assert.equal(map.toString(), await mapText(page));
    },
    { prelude: forbidStorage },
  ));

test("full storage is said, and leaves the last draft whole", () =>
  rig.edit("", async (page) => {
    const kept = await putDown(page, "barrel");
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await click(page, [7, 9]);
    assert.match((await alertText(page)) ?? "", /storage is full/);
    const asked = page
      .waitForEvent("dialog")
      .then((dialog) => dialog.accept().then(() => dialog.type()));
    await reload(page);
    assert.equal(await asked, "beforeunload");
    assert.equal(await mapText(page), kept);
  }));

test("a stranger's link stays text, is refused if damaged, and leaves the visitor's work", async () => {
  const map = `version = 2\nname = ${MARKUP}\n[grid]\n#####\n#>..#\n#####\n[places]\n2,1 = marker spot note="${MARKUP}"\n0,1 = switch target="${MARKUP}"\n`;
  rig.site.extras.set("maps/strange.map", map);
  let hash = "";
  await rig.edit("?map=maps/strange.map", async (page) => {
    const [name, bytes] = await downloaded(page, () => press(page, "Download"));
    assert.deepEqual([name, bytes.toString()], ["strange.map", map]);
    await press(page, "Share");
    hash = new URL(await page.getByLabel("The link").inputValue()).hash;
  });

  await rig.edit("", async (page) => {
    const own = await putDown(page, "barrel");
    const follow = (hash: string): Promise<unknown> =>
      page.evaluate((hash) => (location.hash = hash), hash);
    for (const damaged of [
      hash.slice(0, -20),
      `#level=${MARKUP}`,
      `#level=${"A".repeat(1_500_000)}`,
    ]) {
      await follow(damaged);
      assert.match((await alertText(page)) ?? "", /^The link cannot be opened: ./);
      await press(page, "Dismiss");
      assert.equal(await mapText(page), own);
    }

    await follow(hash);
    await page.getByText("This level was shared with you").waitFor();
    await press(page, "Dismiss");
    await click(page, [3, 1]);
    await saved(page);
    await page.waitForFunction(() => editor.checker.isCurrent);
    for (const tab of ["Level", "Check", "Campaign"]) await openTab(page, tab);
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    await press(page, "Open");
    await page.locator("#drafts").getByText(MARKUP).waitFor();
    assert.deepEqual(await page.evaluate(() => [document.images.length, "wasRun" in window]), [
      0,
      false,
    ]);
    await page.locator("#drafts").getByRole("button", { name: "Edit" }).click();
    await page.waitForFunction(() => editor.work.name() === "Level 1");
    assert.equal(await mapText(page), own);
  });
});

test("a Tiled map is imported, gains a picture and a level, and is published", async () => {
  const folder = scratchFolder();
  const picture = join(folder, "my wall.png");
  writeFileSync(picture, readFileSync(join(REPOSITORY, "assets/art/walls/gears.png")));
  const room = join(folder, "room.tmx");
  const start = '<object id="1" type="start" x="96" y="96"><point/></object>';
  const size = 'width="4" height="4" tilewidth="64" tileheight="64"';
  writeFileSync(
    room,
    `<map version="1.10" orientation="orthogonal" ${size}><objectgroup id="1" name="things">${start}</objectgroup></map>`,
  );

  let site: Record<string, Uint8Array> = {};
  await rig.edit("", async (page) => {
    await dropFiles(page, room);
    await page.locator("#size", { hasText: "4 × 4" }).waitFor();
    assert.match(await mapText(page), /\[grid\]/);
    await dropFiles(page, picture);
    await page.locator("#swatches [aria-pressed=true]", { hasText: "my" }).waitFor();
    await drag(page, [0, 0], [3, 3]);

    await openTab(page, "Campaign");
    await press(page, "Add a level");
    await press(page, "Play it earlier");
    await fillField(page, "Campaign", "name", "Two <Floors>");
    const [name, zip] = await downloaded(page, () => press(page, "Download"));
    writeFileSync(join(folder, name), zip);
    desktop(
      ["render", name, "--level", "2", "--size", "32x20", "--renderer", "cpu", "-o", "a.png"],
      folder,
    );
    const toml = Object.entries(unzipSync(zip)).find(([path]) =>
      path.endsWith("campaign.toml"),
    )?.[1];
    assert.match(Buffer.from(toml ?? []).toString(), /\.map",\s*"room\.map"/);

    site = unzipSync((await downloaded(page, () => press(page, "Publish")))[1]);
  });

  const host = await Site.serve({ folder: "/html/123/", root: scratchFolder() });
  for (const [path, bytes] of Object.entries(site)) host.extras.set(path, Buffer.from(bytes));
  try {
    const visitor = await visit(rig.browser, host.url("index.html?level=2&size=160x100&mute"));
    await loaded(visitor.page);
    assert.equal(await visitor.page.title(), "Two <Floors>");
    assert.match(
      (await visitor.page.evaluate(() => gridcast.game?.whereabouts)) ?? "",
      /^--level 2 --at 1\.50*,1\.50*,/,
    );
    await visitor.close();
  } finally {
    host.close();
  }
});

test("the check follows passages, so the built-in dungeon has no fault", () =>
  rig.edit("?map=undercroft", async (page) => {
    assert.equal(await page.locator("#levels option").count(), 3);
    assert.deepEqual(await findings(page), []);
  }));

import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { scratchFolder } from "./support/desktop";
import { DesktopWindow } from "./support/desktop-window";
import {
  QUICK,
  Rig,
  alerts,
  assertShowsRender,
  downloaded,
  drop,
  hold,
  openGames,
  state,
  whereabouts,
} from "./support/game";
import { REPOSITORY } from "./support/places";
import { until } from "./support/waiting";

const rig = new Rig("no-webgpu");

/** Turns, makes a quick save, and returns where that is. */
async function turnAndSave(page: Page): Promise<string> {
  const before = await whereabouts(page);
  await hold(page, "ArrowLeft");
  await page.keyboard.press("F5");
  const place = await whereabouts(page);
  assert.notEqual(place, before);
  return place;
}

/** Where the desktop's last screenshot was taken. */
function lastPlace(messages: string): string | undefined {
  return messages.match(/--level \d+ --at [^)]+/g)?.at(-1);
}

test("a save survives a reload, and the site's move to another path", () =>
  rig.play(QUICK, async (page) => {
    const place = await turnAndSave(page);
    await rig.reopen(page, QUICK);
    assert.notEqual(await whereabouts(page), place);
    await page.keyboard.press("F9");
    assert.equal(await whereabouts(page), place);

    rig.site.folder = "/html/12345/";
    await rig.reopen(page, "size=160x100&mute&utm_source=elsewhere");
    await page.keyboard.press("F9");
    await state(page, "[data-mode=play]");
    assert.equal(await whereabouts(page), place);
  }));

test("a setting survives a reload", () =>
  rig.play("size=160x100&mute", async (page) => {
    const toOptions = ["ArrowUp", "ArrowUp", "ArrowUp", "Enter"];
    const toClassicLook = ["ArrowRight", "Escape"];
    for (const key of [...toOptions, ...toClassicLook]) await page.keyboard.press(key);
    await rig.reopen(page, `${QUICK}&no-hud`);
    await assertShowsRender(page, ["--look", "classic", "--size", "160x100"]);
  }));

test("a save moves from the desktop to the page, and back", async (t) => {
  const home = scratchFolder();
  const args = ["--level", "1", "--size", "160x100", "--renderer", "cpu", "--mute"];
  const desktop = await DesktopWindow.open(args, home);
  t.after(() => desktop.close());
  const desktopPlace = (): Promise<string> => {
    desktop.said = "";
    desktop.send("key", "F12");
    return until("a screenshot", () => lastPlace(desktop.said));
  };

  const start = await desktopPlace();
  await until("the desktop's player to turn", async () => {
    desktop.send("keydown", "Right", "sleep", "0.3", "keyup", "Right", "sleep", "0.3");
    return (await desktopPlace()) !== start;
  });
  desktop.send("key", "F5");
  const savedOnDesktop = await desktopPlace();
  const save = join(home, "saves", readdirSync(join(home, "saves"))[0] ?? "", "quick.save");
  assert.ok(existsSync(save));

  await rig.play(QUICK, async (page) => {
    await drop(page, save);
    assert.equal(await whereabouts(page), savedOnDesktop);

    const savedInPage = await turnAndSave(page);
    await openGames(page);
    const [name, bytes] = await downloaded(page, () =>
      page.getByLabel(/Download .*quick.save/).click(),
    );
    assert.equal(name, "quick.save");
    writeFileSync(save, bytes);
    desktop.send("key", "F9");
    assert.equal(await desktopPlace(), savedInPage);
  });
});

test("full storage is said, offers the new save, and keeps the older one", () =>
  rig.play(QUICK, async (page) => {
    const place = await turnAndSave(page);
    // A shorter save could take an older one's room, so this leaves less than none.
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("no room", "QuotaExceededError");
      };
    });
    await turnAndSave(page);
    assert.deepEqual(await alerts(page), [
      "quick.save was not stored: the browser's storage is full",
    ]);
    await page.keyboard.press("F9");
    assert.equal(await whereabouts(page), place);

    await page.evaluate(() => document.exitPointerLock());
    await state(page, "[data-mode=menu]");
    const [, bytes] = await downloaded(page, () => page.getByText("Download it").click());
    assert.match(bytes.toString("latin1"), /^gridcast save \d+\n/);
  }));

test("the browser's own quota is told as full storage", () =>
  rig.play(QUICK, async (page) => {
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(`another game ${key}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await page.keyboard.press("F5");
    assert.match((await alerts(page)).join(), /quick.save .* storage is full/);

    const session = await page.context().newCDPSession(page);
    const { origin } = new URL(page.url());
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await drop(page, join(REPOSITORY, "assets/maps/starter"));
    assert.match((await alerts(page)).join(), /starter will not be here .* storage is full/);
  }));

function forbidStorage(): void {
  const get = (): never => {
    throw new DOMException("The operation is insecure.", "SecurityError");
  };
  for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
}

function removeStorage(): void {
  for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { value: undefined });
  }
}

for (const prelude of [forbidStorage, removeStorage]) {
  test(`after ${prelude.name}, the game says so, and saves last for the visit`, () =>
    rig.play(
      QUICK,
      async (page) => {
        assert.match((await alerts(page)).join(), /cannot save past this visit/);
        await drop(page, join(REPOSITORY, "assets/maps/starter"));
        assert.match((await alerts(page)).join(), /starter will not be here on your next visit/);

        const place = await turnAndSave(page);
        await hold(page, "ArrowLeft");
        await page.keyboard.press("F9");
        assert.equal(await whereabouts(page), place);
        await openGames(page);
        await page.getByLabel(/Download .*quick.save/).waitFor();
      },
      { prelude },
    ));
}

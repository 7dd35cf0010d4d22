// Plays the page as a visitor would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";

import type { Browser, Frame, Page } from "playwright-core";

import { launch, visit, type VisitOptions } from "./browser";
import { desktop, differingPixels, scratchFolder } from "./desktop";
import { Site } from "./site";

/** A small, silent game that is already under way. */
export const QUICK = "level=1&size=160x100&mute";
const SOME_TICKS_MS = 120;

/** A site and a browser for all the tests of one file or suite. */
export class Rig {
  site!: Site;
  browser!: Browser;

  constructor(...how: Parameters<typeof launch>) {
    before(async () => {
      [this.site, this.browser] = await Promise.all([Site.serve(), launch(...how)]);
    });
    after(async () => {
      this.site.close();
      await this.browser.close();
    });
  }

  /** Runs some steps as a new visitor, once the page has a game or has said why not. */
  async play(
    query: string,
    steps: (page: Page) => Promise<void>,
    options?: VisitOptions,
  ): Promise<void> {
    const visitor = await visit(this.browser, this.site.url(`?${query}`), options);
    try {
      await loaded(visitor.page);
      await steps(visitor.page);
    } finally {
      await visitor.close();
    }
  }

  async reopen(page: Page, query: string): Promise<void> {
    await page.goto(this.site.url(`?${query}`));
    await loaded(page);
  }
}

export async function loaded(page: Page | Frame): Promise<void> {
  await page.waitForSelector("#curtain-progress[hidden]", { state: "attached" });
}

/** Waits until the body matches, as in `[data-mode=menu]`. */
export async function state(page: Page | Frame, selector: string): Promise<void> {
  await page.waitForSelector(`body${selector}`, { state: "attached" });
}

export async function frames(page: Page | Frame, count: number): Promise<void> {
  await page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits until the page has done what it was last asked. */
export async function settled(page: Page): Promise<void> {
  await frames(page, 1);
  await state(page, "[aria-busy=false]");
  await frames(page, 2);
}

/** Drops files and folders of this machine on the page. */
export async function dropFiles(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 50, y: 80, data });
  }
}

/** Drops files, and waits until the game's page has taken them. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  await dropFiles(page, ...files);
  await settled(page);
}

export function alerts(page: Page): Promise<string[]> {
  return page.locator("#notices [role=alert] p").allTextContents();
}

/** The name and the bytes of what an act downloads. */
export async function downloaded(page: Page, act: () => Promise<void>): Promise<[string, Buffer]> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

export async function whereabouts(page: Page): Promise<string> {
  const place = await page.evaluate(() => gridcast.game?.whereabouts);
  assert.ok(place, "there is a player");
  return place;
}

/** Waits for a frame that has played some ticks of the game, however long frames take. */
export async function ticks(page: Page): Promise<void> {
  await page.evaluate(async (ms) => {
    const end = performance.now() + ms;
    while (performance.now() < end) await new Promise(requestAnimationFrame);
  }, SOME_TICKS_MS);
  await frames(page, 2);
}

export async function hold(page: Page, key: string): Promise<void> {
  await page.keyboard.down(key);
  await ticks(page);
  await page.keyboard.up(key);
  await ticks(page);
}

/** The pages between a title and play: the game, its skill and its briefing. */
const PAGES_BEFORE_PLAY = 3;

/** Takes the first answer on each of those pages, with Enter or with some other press. */
export async function beginGame(
  page: Page,
  press = (): Promise<void> => page.keyboard.press("Enter"),
): Promise<void> {
  for (let step = 0; step < PAGES_BEFORE_PLAY; step++) await press();
  await state(page, "[data-mode=play]");
}

/** Answers the page's question, which comes before another game takes the place of unsaved play. */
export async function leaveUnsaved(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Leave without saving" }).click();
  await settled(page);
}

/** Frees the pointer, as Esc does, and opens the list of games. */
export async function openGames(page: Page): Promise<void> {
  await page.evaluate(() => document.exitPointerLock());
  await page.waitForFunction(() => !document.pointerLockElement);
  await page.getByRole("button", { name: "Games" }).click();
}

/** Fails unless the screen shows, where the canvas is, the very bytes that `render` writes. */
export async function assertShowsRender(page: Page, args: string[]): Promise<void> {
  const folder = scratchFolder();
  const [shown, expected] = [join(folder, "page.png"), join(folder, "desktop.png")];
  const clip = await (await page.$("#screen canvas"))?.boundingBox();
  assert.ok(clip, `there is no canvas: ${await page.textContent("#curtain-text")}`);
  await page.screenshot({ path: shown, clip });
  desktop(["render", ...args, "--renderer", "cpu", "-o", expected]);
  assert.equal(differingPixels(expected, shown), 0);
}

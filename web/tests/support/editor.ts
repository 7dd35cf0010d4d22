// Works the level editor as a user would.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import type { Point } from "../../src/edit/protocol";
import { visit, type VisitOptions } from "./browser";
import { Rig, frames, loaded } from "./game";

export const DESK = { viewport: { width: 1280, height: 720 } };

export class EditorRig extends Rig {
  /** Runs some steps as a new visitor. `rest` is the address's query and fragment. */
  async edit(
    rest: string,
    steps: (page: Page) => Promise<void>,
    options?: VisitOptions,
  ): Promise<void> {
    const visitor = await visit(this.browser, this.site.url(`edit.html${rest}`), {
      ...DESK,
      ...options,
    });
    try {
      await ready(visitor.page);
      await steps(visitor.page);
    } finally {
      await visitor.close();
    }
  }
}

export async function ready(page: Page): Promise<void> {
  await loaded(page);
  assert.ok(await page.isHidden("#curtain"), (await page.textContent("#curtain-text")) ?? "");
  await frames(page, 2);
}

/** The pixel of the page at which the plan shows a place. A whole number is a cell's middle. */
export function pixelOf(page: Page, place: Point): Promise<Point> {
  const exact = place.map((at) => (Number.isInteger(at) ? at + 0.5 : at)) as Point;
  return page.evaluate((at): Point => {
    const { left, top } = editor.plan.element.getBoundingClientRect();
    const [x, y] = editor.plan.viewport.toScreen(at);
    return [left + x, top + y];
  }, exact);
}

export async function dragPixels(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await dragPixels(page, await pixelOf(page, from), await pixelOf(page, to));
}

export async function click(page: Page, place: Point): Promise<void> {
  await page.mouse.click(...(await pixelOf(page, place)));
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export function takeTool(page: Page, name: string): Promise<void> {
  return page.locator("#tools").getByRole("button", { name, exact: true }).click();
}

export function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

/** Chooses something from the palette. */
export async function choose(page: Page, shelf: string, name: string): Promise<void> {
  await openTab(page, shelf);
  await page.locator("#swatches").getByRole("button", { name, exact: true }).click();
}

export async function fillField(
  page: Page,
  card: string,
  name: string,
  value: string,
): Promise<void> {
  const field = page
    .getByRole("group", { name: card, exact: true })
    .getByLabel(name, { exact: true });
  await field.fill(value);
  await field.press("Enter");
}

export function mapText(page: Page): Promise<string> {
  return page.evaluate(() => editor.work.ask({ op: "text" }));
}

export async function saved(page: Page): Promise<void> {
  await page.locator("#saved", { hasText: "Saved in this browser" }).waitFor();
}

/** What `check` has found in the level as it now is. */
export async function findings(page: Page): Promise<string[]> {
  await page.waitForFunction(() => editor.checker.isCurrent);
  return page.locator("#findings span").allTextContents();
}

export function alertText(page: Page): Promise<string | null> {
  return page.locator("#toasts [role=alert] p").first().textContent();
}

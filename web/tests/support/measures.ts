import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import type { Site } from "./site";

export interface Opening {
  /** The gzipped size of all that the page asked for before its first frame. */
  bytes: number;
  /** From when the last of that had arrived, to the first frame. */
  startMs: number;
}

/** For a page's prelude. A browser otherwise lists only its first 250 requests. */
export function listAllRequests(): void {
  performance.setResourceTimingBufferSize(10_000);
}

export async function measureOpening(page: Page, site: Site): Promise<Opening> {
  const { urls, startMs } = await page.evaluate(() => {
    const appeared = performance.getEntriesByName("gridcast appeared")[0]?.startTime ?? NaN;
    const all = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    const needed = all.filter(({ startTime }) => startTime < appeared);
    const arrived = Math.max(...needed.map(({ responseEnd }) => responseEnd));
    return { urls: needed.map(({ name }) => name), startMs: appeared - arrived };
  });
  const paths = urls.map((url) => decodeURIComponent(url.slice(site.url("").length)));
  const sizes = ["index.html", ...paths].map((path) => {
    const file = site.sent.get(path);
    if (!file) throw new Error(`the page asked for ${path}, which the site lacks`);
    return gzipSync(file).length;
  });
  return { bytes: sizes.reduce((sum, size) => sum + size), startMs };
}

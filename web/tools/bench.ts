// Measures the page against the desktop program, in one run: `npm run bench -- [WxH]`.
// GRIDCAST must name a release build.

import { execFileSync } from "node:child_process";

import type { Browser, Page } from "playwright-core";

import { launch, visit } from "../tests/support/browser";
import { desktop, scratchFolder } from "../tests/support/desktop";
import { loaded, ticks, whereabouts } from "../tests/support/game";
import { listAllRequests, measureOpening, type Opening } from "../tests/support/measures";
import { DESKTOP } from "../tests/support/places";
import { Site } from "../tests/support/site";

const SIZE = process.argv[2] ?? "1280x720";
/** The start is timed on a small frame, so that writing the desktop's PNG counts for little. */
const START_SIZE = "320x200";
const RUNS = 5;
const WARM_UP_FRAMES = 60;
const TIMED_FRAMES = 120;
/** A small movement of the mouse, which shows how far one count turns the player. */
const TRIAL_COUNTS = 50;

interface BenchResults {
  median_ms: { cpu_one_thread: number };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

async function inPage<Result>(
  browser: Browser,
  url: string,
  measure: (page: Page) => Promise<Result>,
): Promise<Result> {
  const visitor = await visit(browser, url, { prelude: listAllRequests });
  await loaded(visitor.page);
  const result = await measure(visitor.page);
  await visitor.close();
  return result;
}

/** With no display, `play` opens the game, draws its first view and exits. */
function desktopStartMs(): number {
  const cwd = scratchFolder();
  const env = { ...process.env, DISPLAY: "", WAYLAND_DISPLAY: "", GRIDCAST_HOME: cwd };
  const args = ["play", "--renderer", "cpu", "--size", START_SIZE];
  const start = performance.now();
  execFileSync(DESKTOP, args, { cwd, env, stdio: "ignore" });
  return performance.now() - start;
}

/** The same view as the page's, drawn into memory and not shown. */
function desktopFrameMs(look: string): number {
  const args = ["bench", "--renderer", "cpu", "--frames", "1", "--size", SIZE, "--look", look];
  const results = JSON.parse(desktop([...args, "--json"])) as BenchResults;
  return results.median_ms.cpu_one_thread;
}

/** `gridcast bench` begins at the level's start, facing east. */
async function faceEast(page: Page): Promise<void> {
  const heading = async (): Promise<number> => Number((await whereabouts(page)).split(",")[2]);
  const turn = async (counts: number): Promise<void> => {
    await page.evaluate((counts) => gridcast.game?.look(counts, 0), counts);
    await ticks(page);
  };
  const before = await heading();
  await turn(TRIAL_COUNTS);
  const after = await heading();
  await turn(((360 - after) * TRIAL_COUNTS) / (after - before));
}

/** Times the call that runs the game, draws a frame and puts it on the canvas. */
async function pageFrameMs(page: Page): Promise<number> {
  await faceEast(page);
  const times = await page.evaluate(async (count) => {
    const { game } = gridcast;
    if (!game) throw new Error("the game did not open");
    const times: number[] = [];
    const frame = game.frame.bind(game);
    game.frame = (width, height) => {
      const start = performance.now();
      const hasDrawn = frame(width, height);
      if (hasDrawn) times.push(performance.now() - start);
      return hasDrawn;
    };
    while (times.length < count) await new Promise(requestAnimationFrame);
    return times;
  }, WARM_UP_FRAMES + TIMED_FRAMES);
  return median(times.slice(WARM_UP_FRAMES));
}

function row(what: string, page: number, desktop: number, must: string, goal: string): void {
  const times = `${page.toFixed(1)} ms against ${desktop.toFixed(1)} ms`;
  console.log(`${what}: ${(page / desktop).toFixed(2)}x (${times}; must ${must}, goal ${goal})`);
}

const site = await Site.serve();
const browser = await launch("no-webgpu");
try {
  const openings: Opening[] = [];
  const starts: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const url = site.url(`?size=${START_SIZE}`);
    openings.push(await inPage(browser, url, (page) => measureOpening(page, site)));
    starts.push(desktopStartMs());
  }
  const megabytes = median(openings.map(({ bytes }) => bytes)) / 1e6;
  console.log(`Download before the first menu: ${megabytes.toFixed(2)} MB (must 8, goal 3)`);
  const startMs = median(openings.map(({ startMs }) => startMs));
  row("From loaded to the first frame", startMs, median(starts), "3x", "1.5x");

  for (const look of ["classic", "enhanced"]) {
    const url = site.url(`?level=1&no-hud&mute&renderer=cpu&size=${SIZE}&look=${look}`);
    const frameMs = await inPage(browser, url, pageFrameMs);
    const desktopMs = median(Array.from({ length: RUNS }, () => desktopFrameMs(look)));
    row(`A CPU frame, ${look}, ${SIZE}`, frameMs, desktopMs, "4x", "2x");
  }
} finally {
  await browser.close();
  site.close();
}

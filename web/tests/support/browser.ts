import assert from "node:assert/strict";

import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";

import { findProgram } from "./places";
import { PATIENCE_MS } from "./waiting";

/** WebGPU on SwiftShader, a software adapter that comes with Chromium. */
const WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const NO_WEBGPU_FLAGS = ["--disable-gpu", "--disable-software-rasterizer"];

export function launch(kind: "webgpu" | "no-webgpu", flags: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: [...(kind === "webgpu" ? WEBGPU_FLAGS : NO_WEBGPU_FLAGS), "--disable-quic", ...flags],
  });
}

export interface Visit {
  page: Page;
  /** Uncaught errors, and requests to other hosts. */
  problems: string[];
  /** Ends the visit, and fails if it had any problem. */
  close(): Promise<void>;
}

export interface VisitOptions extends BrowserContextOptions {
  /** Runs in each page and frame before its own scripts. */
  prelude?: () => void;
  /** Origins that the page may ask, besides its own. */
  otherOrigins?: string[];
}

/** Opens a page as a new visitor, who has nothing stored. */
export async function visit(
  browser: Browser,
  url: string,
  { prelude, otherOrigins = [], ...options }: VisitOptions = {},
): Promise<Visit> {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  if (prelude) await context.addInitScript(prelude);

  const problems: string[] = [];
  const origins = [new URL(url).origin, ...otherOrigins];
  context.on("weberror", (fault) => problems.push(fault.error().stack ?? fault.error().message));
  context.on("request", (request) => {
    const { origin, protocol, href } = new URL(request.url());
    if (protocol !== "data:" && !origins.includes(origin)) problems.push(`asked for ${href}`);
  });

  const page = await context.newPage();
  await page.goto(url);
  const close = async (): Promise<void> => {
    await context.close();
    assert.deepEqual(problems, []);
  };
  return { page, problems, close };
}

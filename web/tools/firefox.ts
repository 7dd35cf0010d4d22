// Opens the site in Firefox, and compares its frames with the desktop's: `npm run firefox`.
// Playwright cannot drive a stock Firefox, so a page around the game posts each frame here.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { desktop, differingPixels, scratchFolder } from "../tests/support/desktop";
import { findProgram } from "../tests/support/places";
import { Site } from "../tests/support/site";
import { until } from "../tests/support/waiting";

const SIZE = "320x200";
const LOOKS = ["enhanced", "classic"];
/** Firefox otherwise calls its maker's servers as it starts. This sends all of that nowhere. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
};

/** Runs in Firefox. */
async function postFrames(looks: string[], size: string): Promise<void> {
  for (const look of looks) {
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.src = `./?level=1&no-hud&size=${size}&look=${look}`;
    const find = (selector: string): Element | null | undefined =>
      frame.contentDocument?.querySelector(selector);
    while (!find("#curtain-progress[hidden]")) await new Promise(requestAnimationFrame);
    const canvas = find("#screen canvas") as HTMLCanvasElement | null;
    const body = canvas
      ? await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))
      : find("#curtain-text")?.textContent;
    await fetch(canvas ? look : "fault", { method: "POST", body });
    frame.remove();
  }
}

const folder = scratchFolder();
const site = await Site.serve();
const call = `(${postFrames.toString()})(${JSON.stringify(LOOKS)}, "${SIZE}")`;
site.extras.set("firefox.html", `<!doctype html><body><script>${call}</script>`);
const posted = new Map<string, Buffer>();
site.onPost = (path, body) => posted.set(path, body);

const preferences = Object.entries(PREFERENCES).map(([key, is]) => `user_pref("${key}", ${is});\n`);
writeFileSync(join(folder, "user.js"), preferences.join(""));
const args = ["--headless", "--no-remote", "--profile", folder, site.url("firefox.html")];
const firefox = spawn(findProgram("firefox-esr", "firefox"), args, { stdio: "ignore" });
try {
  for (const look of LOOKS) {
    const png = await until(`the ${look} frame`, () => posted.get(look) ?? posted.get("fault"));
    if (posted.has("fault")) throw new Error(`the page said: ${png.toString()}`);
    const [shown, expected] = [join(folder, "page.png"), join(folder, "desktop.png")];
    writeFileSync(shown, png);
    desktop(["render", "--size", SIZE, "--look", look, "--renderer", "cpu", "-o", expected]);
    const count = differingPixels(expected, shown);
    console.log(`${look}: ${count} pixels differ from the desktop's`);
    if (count > 0) process.exitCode = 1;
  }
} finally {
  site.close();
  if (firefox.kill()) await once(firefox, "exit");
}

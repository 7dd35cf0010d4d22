// Copies the built-in art into the site, and writes the manifest that says what to fetch first.

import { readFileSync } from "node:fs";
import { cp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { join, sep } from "node:path";

import type { ArtList } from "../src/common/art";
import type { Page, Wasm } from "../src/common/wasm";
import { REPOSITORY, SITE } from "../tests/support/places";

const ART = join(SITE, "art");
const WASM = join(SITE, "wasm", "gridcast_bg.wasm");

/** A page that shows nothing, and has no files. */
const BLANK_PAGE: Page = {
  newCanvas: () => ({}) as HTMLCanvasElement,
  present: () => undefined,
  fetchNow: () => undefined,
  load: () => undefined,
  store: () => undefined,
  offer: () => undefined,
};

async function listArt(): Promise<ArtList> {
  const names = await readdir(ART, { recursive: true });
  const paths = names.filter((name) => name.endsWith(".png")).sort();
  const entries = paths.map((path) => {
    const entry = { bytes: readFileSync(join(ART, path)).length, first: false };
    return [path.replaceAll(sep, "/"), entry] as const;
  });
  return Object.fromEntries(entries);
}

/** Opens the game at its first menu, and marks each picture that it asks for on the way. */
async function markFirst(art: ArtList, code: Uint8Array<ArrayBuffer>): Promise<void> {
  // The site may lie outside any package, where Node takes a `.js` file for a plain script.
  const glue = await readFile(join(SITE, "wasm", "gridcast.js"), "base64");
  const wasm = (await import(`data:text/javascript;base64,${glue}`)) as Wasm;
  const headers = { "Content-Type": "application/wasm" };
  await wasm.default({ module_or_path: new Response(code, { headers }) });
  wasm.connect({
    tell: () => undefined,
    panicked: (message) => console.error(message),
    art: (path) => {
      const entry = art[path];
      if (entry === undefined) return undefined;
      entry.first = true;
      return readFileSync(join(ART, path));
    },
  });
  const game = await wasm.play(BLANK_PAGE, ["renderer=cpu", "mute"], []);
  game.frame(320, 200);
}

await rm(ART, { recursive: true, force: true });
await cp(join(REPOSITORY, "assets", "art"), ART, { recursive: true });
const [art, code] = await Promise.all([listArt(), readFile(WASM)]);
await markFirst(art, code);
await writeFile(join(SITE, "manifest.json"), JSON.stringify({ wasmBytes: code.length, art }));

// Writes the pages, their styles and their scripts into the site, beside the WebAssembly.

import { cp, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { build } from "esbuild";

import { SITE, WEB } from "../tests/support/places";

async function filesIn(folder: string, ending: string): Promise<string[]> {
  const names = await readdir(join(WEB, folder));
  return names.filter((name) => name.endsWith(ending)).map((name) => join(WEB, folder, name));
}

const options = { bundle: true, minify: true, logLevel: "warning" } as const;

await cp(join(WEB, "public"), SITE, { recursive: true });
await build({
  ...options,
  entryPoints: await filesIn("styles", ".css"),
  outdir: join(SITE, "css"),
  external: ["*.jpg", "*.svg"],
});
await build({
  ...options,
  entryPoints: await filesIn("src", ".ts"),
  outdir: join(SITE, "js"),
  format: "esm",
  target: "es2022",
});

// The editor's Publish copies these, and the art.
const within = async (folder: string): Promise<string[]> =>
  (await readdir(join(SITE, folder))).map((name) => `${folder}/${name}`);
const built = (await Promise.all(["css", "js", "wasm"].map(within))).flat();
const files = [...(await readdir(join(WEB, "public"))), ...built, "manifest.json", "files.json"];
await writeFile(join(SITE, "files.json"), JSON.stringify(files));

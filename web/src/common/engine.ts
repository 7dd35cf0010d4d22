// Loads the WebAssembly module and its art, in a page or in a worker.

import { Art, type ArtList } from "./art";
import { addressOf, fetchCounted } from "./fetching";
import type { Services, Wasm } from "./wasm";

interface Manifest {
  wasmBytes: number;
  art: ArtList;
}

export interface Engine {
  wasm: Wasm;
  art: Art;
}

export interface EngineOptions extends Omit<Services, "art"> {
  /** How much of the art to wait for. */
  art: "none" | "first" | "all";
  /** Takes counts of bytes. */
  onProgress(loaded: number, total: number): void;
}

async function startWasm(onBytes: (count: number) => void): Promise<Wasm> {
  const [wasm, code] = await Promise.all([
    import(addressOf("wasm/gridcast.js").href) as Promise<Wasm>,
    fetchCounted(addressOf("wasm/gridcast_bg.wasm"), onBytes),
  ]);
  // A browser compiles while it downloads only under this type, which some hosts do not send.
  const headers = { "Content-Type": "application/wasm" };
  await wasm.default({ module_or_path: new Response(code.body, { headers }) });
  return wasm;
}

export async function loadEngine(options: EngineOptions): Promise<Engine> {
  const listed = await fetchCounted(addressOf("manifest.json"), () => undefined);
  const manifest = (await listed.json()) as Manifest;
  const art = new Art(manifest.art);
  const paths = options.art === "none" ? [] : art.paths(options.art);

  const total = manifest.wasmBytes + art.size(paths);
  let loaded = 0;
  const count = (bytes: number): void => {
    loaded += bytes;
    options.onProgress(loaded, total);
  };
  const [wasm] = await Promise.all([startWasm(count), art.fetch(paths, count)]);

  wasm.connect({
    tell: (message) => options.tell(message),
    panicked: (message) => options.panicked(message),
    art: (path) => art.get(path),
  });
  return { wasm, art };
}

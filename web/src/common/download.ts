import { element } from "./dom";

/** How long the browser may take to begin a download. */
const ADDRESS_LIFE_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function download(name: string, contents: Uint8Array | Blob): void {
  const blob = contents instanceof Blob ? contents : new Blob([contents.slice()]);
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
}

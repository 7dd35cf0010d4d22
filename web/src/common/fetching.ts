// Reads files from the site, and from no other host.

import { messageOf } from "./errors";

/** The site's own folder. Every script is bundled into js/ within it. */
export const SITE = new URL("..", import.meta.url);

/** A storage bucket answers "forbidden" for a file that it lacks. */
const MISSING = [403, 404];

/** The address of a path, in which `#`, `?` and `%` are only letters. */
export function addressOf(path: string, folder: URL = SITE): URL {
  return new URL(path.split("/").map(encodeURIComponent).join("/"), folder);
}

/** Fetches a file, and counts its bytes as they are read. */
export async function fetchCounted(url: URL, onBytes: (count: number) => void): Promise<Response> {
  const response = await fetch(url, { mode: "same-origin" }).catch((cause: unknown) => {
    throw new Error(`${url.pathname}: ${messageOf(cause)}`);
  });
  if (!response.ok) throw new Error(`${url.pathname}: the site answered ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      onBytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), { headers: response.headers });
}

export async function bytesOf(source: Response | Blob): Promise<Uint8Array> {
  return new Uint8Array(await source.arrayBuffer());
}

/** Many hosts answer for a missing file or a folder with a page, and say that all is well. */
export function isPage(contentType: string | null): boolean {
  return contentType?.startsWith("text/html") ?? false;
}

/** Fetches a file for a loader that cannot wait. A missing one is `undefined`. */
export function fetchNow(url: URL): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // A request that blocks can only give text. This encoding puts each byte in a letter's low half.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch {
    throw new Error("the site did not answer");
  }
  if (MISSING.includes(request.status)) return undefined;
  if (new URL(request.responseURL).origin !== url.origin) throw new Error("it is on another site");
  if (request.status !== 200) throw new Error(`the site answered ${request.status}`);
  if (isPage(request.getResponseHeader("Content-Type"))) return undefined;
  return lowBytes(request.responseText);
}

/** The low byte of each letter. */
export function lowBytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

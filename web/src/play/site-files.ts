// The files that a query names, such as `map=maps/keep.zip`, and all that those name in turn.

import { SITE, addressOf, bytesOf, fetchCounted, fetchNow, isPage } from "../common/fetching";
import { MOST_BYTES, MOST_MIB } from "../common/gathering";
import type { Given } from "../common/wasm";
import type { Flags } from "./flags";

const PATH_FLAGS = ["map", "pack", "pieces", "demo"];
const WHOLE_ADDRESS = /^([a-z][a-z\d+.-]*:|\/\/)/i;
/** A file, or a zip that the rest of the path leads into. */
const FILE_TO_FETCH = /^.*?\.zip(?=\/)|^.*\.\w+$/i;

class TooLarge extends Error {}

function resolve(name: string, path: string): URL {
  const url = WHOLE_ADDRESS.test(path) ? new URL(path, SITE) : addressOf(path);
  if (url.origin !== SITE.origin) throw new Error(`${name}=${path}: it must be on this site`);
  return url;
}

export class SiteFiles {
  /** With each path made plain, and relative to the root. */
  readonly flags: Flags;
  /** The site's folder, or the top of its host if a path leads out of that. */
  private readonly root: URL;
  private readonly fetched = new Map<string, Uint8Array | undefined>();

  constructor(flags: Flags, given: Given[]) {
    const urls = PATH_FLAGS.flatMap((name) => {
      const path = flags.get(name);
      const isElsewhere = !path || /^\d+$/.test(path) || given.some((file) => file.path === path);
      return isElsewhere ? [] : [{ name, url: resolve(name, path) }];
    });
    const isInside = urls.every(({ url }) => url.href.startsWith(SITE.href));
    this.root = isInside ? SITE : new URL("/", SITE);
    const paths = urls.map(({ name, url }) => {
      return [name, decodeURIComponent(url.pathname.slice(this.root.pathname.length))] as const;
    });
    this.flags = flags.with(Object.fromEntries(paths));
  }

  /** Fetches the map's own file ahead, as a zip may be large and `read` stops the page. */
  async fetchMap(onProgress: (loaded: number) => void): Promise<void> {
    const path = FILE_TO_FETCH.exec(this.flags.get("map") ?? "")?.[0];
    if (path === undefined) return;
    let loaded = 0;
    const checkSize = (size: number): void => {
      if (size > MOST_BYTES) throw new TooLarge();
    };
    try {
      const response = await fetchCounted(addressOf(path, this.root), (count) => {
        loaded += count;
        checkSize(loaded);
        onProgress(loaded);
      });
      checkSize(Number(response.headers.get("Content-Length")));
      if (!isPage(response.headers.get("Content-Type"))) {
        this.fetched.set(path, await bytesOf(response));
      }
    } catch (cause) {
      // Any other failure is met again by `read`, and the loader then words it.
      if (cause instanceof TooLarge || loaded > MOST_BYTES) {
        throw new Error(`${path}: the page takes at most ${MOST_MIB} MiB`, { cause });
      }
    }
  }

  read(path: string): Uint8Array | undefined {
    if (!this.fetched.has(path)) this.fetched.set(path, fetchNow(addressOf(path, this.root)));
    return this.fetched.get(path);
  }
}

import { addressOf, bytesOf, fetchCounted, fetchNow } from "./fetching";

/** By path. `first` marks what the first menu and the level behind it need. */
export type ArtList = Record<string, { bytes: number; first: boolean }>;

/** The built-in pictures, which are fetched apart from the code so that the page opens sooner. */
export class Art {
  private readonly arrived = new Map<string, Uint8Array>();
  private readonly asked = new Map<string, Promise<void>>();

  constructor(private readonly list: ArtList) {}

  paths(which: "first" | "all"): string[] {
    return Object.keys(this.list).filter((path) => which === "all" || this.list[path]?.first);
  }

  size(paths: string[]): number {
    return paths.reduce((sum, path) => sum + (this.list[path]?.bytes ?? 0), 0);
  }

  /** Fetches those of the pictures that have not been asked for, and waits for them all. */
  async fetch(paths: string[], onBytes: (count: number) => void = () => undefined): Promise<void> {
    const fetchOne = async (path: string): Promise<void> => {
      try {
        const response = await fetchCounted(addressOf(`art/${path}`), onBytes);
        this.arrived.set(path, await bytesOf(response));
      } catch {
        // `get` tries again, and its failure reaches the player with the name of the level.
        this.asked.delete(path);
      }
    };
    const missing = paths.filter((path) => !this.asked.has(path) && !this.arrived.has(path));
    for (const path of missing) this.asked.set(path, fetchOne(path));
    await Promise.all(paths.flatMap((path) => this.asked.get(path) ?? []));
  }

  /** A picture's file. One that has not arrived is fetched at once. */
  get(path: string): Uint8Array | undefined {
    if (!Object.hasOwn(this.list, path)) return undefined;
    const bytes = this.arrived.get(path) ?? fetchNow(addressOf(`art/${path}`));
    if (bytes === undefined) throw new Error(`the site lacks art/${path}`);
    this.arrived.set(path, bytes);
    return bytes;
  }
}

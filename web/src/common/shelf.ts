import { lowBytes } from "./fetching";
import { storageFault } from "./storage-fault";

/** Keys hold our name and not our address, which may change, on a domain that others may share. */
const PREFIX = "gridcast:";

function openLocalStorage(): Storage | undefined {
  try {
    localStorage.getItem(PREFIX);
    return localStorage;
  } catch {
    return undefined;
  }
}

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Small files by name: saves, settings and recordings. They are kept in `localStorage`, which
 * writes a value whole or not at all, and says which at once. Where the browser forbids that, they
 * last only as long as the page.
 */
export class Shelf {
  private storage = openLocalStorage();
  private readonly inMemory = new Map<string, Uint8Array>();

  get isLasting(): boolean {
    return this.storage !== undefined;
  }

  /** A shelf that begins with the files of one folder, and lasts only as long as the page. */
  scratchCopy(folder: string): Shelf {
    const copy = new Shelf();
    copy.storage = undefined;
    for (const name of this.names().filter((each) => each.startsWith(folder))) {
      copy.store(name, this.load(name) ?? new Uint8Array());
    }
    return copy;
  }

  names(): string[] {
    if (!this.storage) return [...this.inMemory.keys()];
    const ours = Object.keys(this.storage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  }

  load(name: string): Uint8Array | undefined {
    if (!this.storage) return this.inMemory.get(name);
    const text = this.storage.getItem(PREFIX + name);
    if (text === null) return undefined;
    try {
      return lowBytes(atob(text));
    } catch {
      // Whoever reads these bytes says that the file is damaged, and leaves it as it is.
      return lowBytes(text);
    }
  }

  /** A failure throws its reason, and leaves the older file as it was. */
  store(name: string, bytes: Uint8Array): void {
    try {
      if (this.storage) this.storage.setItem(PREFIX + name, toBase64(bytes));
      else this.inMemory.set(name, bytes.slice());
    } catch (cause) {
      throw storageFault(cause);
    }
  }

  remove(name: string): void {
    this.storage?.removeItem(PREFIX + name);
    this.inMemory.delete(name);
  }
}

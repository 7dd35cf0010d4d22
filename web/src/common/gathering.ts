// Reads the files that the player drops or picks.

import { messageOf } from "./errors";
import { bytesOf } from "./fetching";
import type { Given } from "./wasm";

/** The same limits as a zip has. */
const MOST_FILES = 10_000;
export const MOST_MIB = 256;
export const MOST_BYTES = MOST_MIB * 2 ** 20;

/** What systems and version control leave in folders, such as .DS_Store and .git. */
const LITTER = /\/(\.|__MACOSX(\/|$)|Thumbs\.db$|desktop\.ini$)/i;

/** Files that are counted as they are found, so that too many are refused before any is read. */
class Gathering {
  private readonly found: { path: string; file: File }[] = [];
  private size = 0;

  add(path: string, file: File): void {
    if (LITTER.test(path)) return;
    this.found.push({ path, file });
    this.size += file.size;
    const top = path.split("/")[0] ?? path;
    if (this.found.length > MOST_FILES) {
      throw new Error(`${top}: the page takes at most ${MOST_FILES.toLocaleString("en")} files`);
    }
    if (this.size > MOST_BYTES) throw new Error(`${top}: the page takes at most ${MOST_MIB} MiB`);
  }

  async addEntry(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1);
    if (LITTER.test(path)) return;
    if (entry.isFile) {
      const file = new Promise<File>((resolve, reject) => {
        (entry as FileSystemFileEntry).file(resolve, reject);
      });
      this.add(path, await blaming(path, file));
      return;
    }
    // A folder gives its entries in batches, and then an empty one.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> =>
      blaming(path, new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      await Promise.all(batch.map((child) => this.addEntry(child)));
    }
  }

  read(): Promise<Given[]> {
    const sorted = this.found.sort((one, other) => one.path.localeCompare(other.path, "en"));
    return Promise.all(
      sorted.map(async ({ path, file }) => ({ path, bytes: await blaming(path, bytesOf(file)) })),
    );
  }
}

function blaming<Result>(path: string, reading: Promise<Result>): Promise<Result> {
  return reading.catch((cause: unknown) => {
    throw new Error(`${path}: ${messageOf(cause)}`);
  });
}

/** The files and folders of a drop. Call it within the event, after which the browser hides them. */
export async function readDropped(transfer: DataTransfer): Promise<Given[]> {
  const items = Array.from(transfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const gathering = new Gathering();
  for (const item of items) {
    if (item instanceof File) gathering.add(item.name, item);
    else if (item) await gathering.addEntry(item);
  }
  return gathering.read();
}

/** The files of a picker, which may have picked a folder. */
export async function readPicked(files: Iterable<File>): Promise<Given[]> {
  const gathering = new Gathering();
  for (const file of files) gathering.add(file.webkitRelativePath || file.name, file);
  return gathering.read();
}

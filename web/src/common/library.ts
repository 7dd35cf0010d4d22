import { storageFault } from "./storage-fault";
import type { Given } from "./wasm";

const DATABASE = "gridcast";
const STORE = "bundles";
/** Some versions of Safari never answer a request to open a database. */
const PATIENCE_MS = 10_000;

export interface Label {
  kind: "game" | "recording";
  name: string;
}

/** Files that the player gave together. */
export interface Bundle extends Label {
  files: Given[];
}

type Key = [Label["kind"], string];

function keyOf({ kind, name }: Label): Key {
  return [kind, name];
}

/** Opens a database, and gives it these stores if it is new. */
export function openDatabase(name: string, stores: string[]): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      for (const store of stores) request.result.createObjectStore(store);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("it did not open"));
    setTimeout(() => reject(new Error("it does not answer")), PATIENCE_MS);
  });
}

/** Makes one request, and waits until all of it is done or none of it. */
async function transact<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  let database: IDBDatabase | undefined;
  try {
    database = await openDatabase(DATABASE, [STORE]);
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new Error("it gave up"));
    });
  } catch (cause) {
    throw storageFault(cause);
  } finally {
    database?.close();
  }
}

/** The player's own games and recordings, in IndexedDB. Whatever fails throws its reason. */
export const library = {
  async labels(): Promise<Label[]> {
    const keys = (await transact("readonly", (store) => store.getAllKeys())) as Key[];
    return keys.map(([kind, name]) => ({ kind, name }));
  },

  async load(label: Label): Promise<Bundle> {
    const files: unknown = await transact("readonly", (store) => store.get(keyOf(label)));
    if (files === undefined) throw new Error(`${label.name} is no longer in this browser`);
    return { ...label, files: files as Given[] };
  },

  /** Replaces any bundle with the same label. */
  async store(bundle: Bundle): Promise<void> {
    await transact("readwrite", (store) => store.put(bundle.files, keyOf(bundle)));
  },

  async remove(label: Label): Promise<void> {
    await transact("readwrite", (store) => store.delete(keyOf(label)));
  },
};

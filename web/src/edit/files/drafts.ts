// The user's projects in IndexedDB.
//
// Each write takes a new key, and removes only the draft that it was made from. So two tabs that
// edit one project end with a draft each, and neither can overwrite the other's work.

import { openDatabase } from "../../common/library";
import { storageFault } from "../../common/storage-fault";

const DATABASE = "gridcast-editor";
/** Labels are kept apart, so that a list of them reads no pictures. */
const LABELS = "labels";
const SNAPSHOTS = "snapshots";

export interface Label {
  key: string;
  name: string;
  /** In milliseconds since 1970. */
  savedAt: number;
}

/** Whatever fails throws its reason. */
export class Drafts {
  /** It stays open, so that a write can begin while the page is closing. */
  private database: IDBDatabase | undefined;

  /** The newest first. */
  async labels(): Promise<Label[]> {
    const labels = await this.transact("readonly", (store) => store(LABELS).getAll());
    return (labels as Label[]).sort((one, other) => other.savedAt - one.savedAt);
  }

  async load({ key, name }: Label): Promise<Uint8Array> {
    const snapshot: unknown = await this.transact("readonly", (store) => store(SNAPSHOTS).get(key));
    if (!(snapshot instanceof Uint8Array)) throw new Error(`${name} is no longer in this browser`);
    return snapshot;
  }

  /** Stores a draft and removes those that it follows, all at once or not at all. */
  async store(label: Label, snapshot: Uint8Array, earlier: string[]): Promise<void> {
    await this.transact("readwrite", (store) => {
      for (const key of earlier) for (const name of [LABELS, SNAPSHOTS]) store(name).delete(key);
      store(SNAPSHOTS).put(snapshot, label.key);
      return store(LABELS).put(label, label.key);
    });
  }

  async remove(key: string): Promise<void> {
    await this.transact("readwrite", (store) => {
      store(SNAPSHOTS).delete(key);
      return store(LABELS).delete(key);
    });
  }

  private async open(): Promise<IDBDatabase> {
    const database = await openDatabase(DATABASE, [LABELS, SNAPSHOTS]);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.database = undefined;
    };
    return database;
  }

  private async transact<Result>(
    mode: IDBTransactionMode,
    ask: (store: (name: string) => IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result> {
    let transaction: IDBTransaction | undefined;
    try {
      this.database ??= await this.open();
      const begun = (transaction = this.database.transaction([LABELS, SNAPSHOTS], mode));
      const request = ask((name) => begun.objectStore(name));
      begun.commit();
      transaction = undefined;
      return await new Promise((resolve, reject) => {
        begun.oncomplete = () => resolve(request.result);
        begun.onabort = () => reject(begun.error ?? new Error("it gave up"));
      });
    } catch (cause) {
      // What was asked before the failure would otherwise be done.
      transaction?.abort();
      throw storageFault(cause);
    }
  }
}

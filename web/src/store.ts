import type { Bytes } from "./core";

const TABLE = "files";
/** A browser can leave a database unopened for ever, and the game must still start. */
const OPEN_TIMEOUT_MS = 5000;

/**
 * Named bytes, all held in memory and copied to IndexedDB. It works on if that cannot be done.
 * Each change goes to the other tabs too, so that they add to it and do not write over it.
 */
export class Store {
  readonly entries = new Map<string, Bytes>();
  /** Told of the first failure in a row, in words for the user. */
  onFailure: (message: string) => void = () => undefined;
  /** Another tab has set that entry. */
  onShared: (key: string, bytes: Bytes) => void = () => undefined;
  private tabs: BroadcastChannel | undefined;
  private database: IDBDatabase | undefined;
  /** Changes that the browser does not have. They are tried again with the next. */
  private readonly unwritten = new Set<string>();
  private failure: string | undefined;

  static async open(name: string): Promise<Store> {
    const store = new Store();
    store.listen(name);
    const timeout = new Promise((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MS, undefined));
    const found = await Promise.race([read(name), timeout as Promise<undefined>]).catch(
      () => undefined,
    );
    store.database = found?.database;
    found?.entries.forEach((bytes, key) => store.entries.set(key, store.entries.get(key) ?? bytes));
    return store;
  }

  /** With no bytes, removes the entry. */
  set(key: string, bytes?: Bytes): void {
    if (bytes) this.entries.set(key, bytes);
    else this.entries.delete(key);
    this.unwritten.add(key);
    this.tabs?.postMessage([key, bytes]);
  }

  /** Writes all changes or none, and gives the cause of a failure. */
  async flush(): Promise<string | undefined> {
    if (this.unwritten.size === 0) return undefined;
    const keys = [...this.unwritten];
    this.unwritten.clear();
    try {
      await this.write(keys);
      this.failure = undefined;
    } catch (error) {
      keys.forEach((key) => this.unwritten.add(key));
      if (!this.failure) this.onFailure(storageProblem(error));
      this.failure = storageProblem(error);
    }
    return this.failure;
  }

  private listen(name: string): void {
    try {
      this.tabs = new BroadcastChannel(name);
    } catch {
      // Storage is blocked, so the tabs have nothing to write over.
      return;
    }
    this.tabs.onmessage = ({ data: [key, bytes] }: MessageEvent<[string, Bytes | undefined]>) => {
      if (bytes) this.entries.set(key, bytes);
      else this.entries.delete(key);
      if (bytes) this.onShared(key, bytes);
    };
  }

  private write(keys: string[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.database) throw new Error("there is no database");
      const transaction = this.database.transaction(TABLE, "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the write was stopped"));
      for (const key of keys) {
        const bytes = this.entries.get(key);
        if (bytes) transaction.objectStore(TABLE).put(bytes, key);
        else transaction.objectStore(TABLE).delete(key);
      }
      // The page may be closing.
      transaction.commit();
    });
  }
}

export function storageProblem(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "This browser's storage is full" : "This browser blocks storage";
}

async function read(name: string): Promise<{ database: IDBDatabase; entries: Map<string, Bytes> }> {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const database = await resultOf(opening);
  const table = database.transaction(TABLE).objectStore(TABLE);
  const [keys, values] = await Promise.all([
    resultOf(table.getAllKeys()),
    resultOf(table.getAll()),
  ]);
  return {
    database,
    entries: new Map(keys.map((key, index) => [key as string, values[index] as Bytes])),
  };
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the request failed"));
  });
}

/** A small choice, such as muting. Losing one is not worth a message. */
export const preference = {
  get(name: string): string | null {
    try {
      return localStorage.getItem(`typein/${name}`);
    } catch {
      return null;
    }
  },
  set(name: string, value: string | boolean): void {
    try {
      localStorage.setItem(`typein/${name}`, String(value));
    } catch {
      // It holds for this visit.
    }
  },
};

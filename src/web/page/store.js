// Keeps the program's folder of saved work in the browser's IndexedDB.

const FOLDER = "/state";
const TABLE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Whether no other tab has the saved state. This one then keeps it until it closes.
 * @returns {Promise<boolean>}
 */
export function isFirstTab() {
  if (!navigator.locks) return Promise.resolve(true); // Only secure pages have locks.
  return new Promise((resolve) => {
    navigator.locks.request("lifescope", { ifAvailable: true }, (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    }).catch(() => resolve(true));
  });
}

export class Store {
  /**
   * @param {import("./program.js").Files} files
   * @param {(message: string) => void} complain
   */
  constructor(files, complain) {
    this.files = files;
    this.complain = complain;
    /** @type {IDBDatabase | undefined} */
    this.database = undefined;
    /** @type {Map<string, number>} The time of each file as it is stored. */
    this.stored = new Map();
    this.isFailing = false;
  }

  /**
   * Fills the folder. It rejects if the browser keeps nothing for this page.
   * @returns {Promise<void>}
   */
  async load() {
    this.files.mkdirTree(FOLDER);
    const opening = indexedDB.open("lifescope", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "path" });
    const database = await resultOf(opening);
    for (const { path, time, bytes } of await resultOf(database.transaction(TABLE).objectStore(TABLE).getAll())) {
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(path, bytes);
      this.files.utime(path, time, time);
      this.stored.set(path, time);
    }
    this.database = database;
  }

  /**
   * @param {string} folder
   * @returns {[string, number][]} Each file below it with its time, but for unfinished ones.
   */
  list(folder) {
    return this.files.readdir(folder).filter((name) => !name.startsWith(".")).flatMap((name) => {
      const path = `${folder}/${name}`;
      const { mode, mtime } = this.files.stat(path);
      return this.files.isDir(mode) ? this.list(path) : [[path, mtime.getTime()]];
    });
  }

  /**
   * Stores what has changed, all or nothing. It needs no later event, so it works as the page closes.
   * @returns {void}
   */
  write() {
    const before = this.stored;
    const now = new Map(this.list(FOLDER));
    const changed = [...now].filter(([path, time]) => before.get(path) !== time);
    const removed = [...before.keys()].filter((path) => !now.has(path));
    if (!this.database || changed.length + removed.length === 0) return;
    /** @param {unknown} cause */
    const fail = (cause) => {
      this.stored = before;
      if (!this.isFailing) this.complain(`the browser did not keep your work (${cause}); export it to be safe`);
      this.isFailing = true;
    };
    try {
      const transaction = this.database.transaction(TABLE, "readwrite");
      transaction.onabort = () => fail(transaction.error?.name);
      transaction.oncomplete = () => (this.isFailing = false);
      const table = transaction.objectStore(TABLE);
      for (const [path, time] of changed) table.put({ path, time, bytes: this.files.readFile(path) });
      for (const path of removed) table.delete(path);
      this.stored = now;
      transaction.commit();
    } catch (error) {
      fail(error);
    }
  }
}

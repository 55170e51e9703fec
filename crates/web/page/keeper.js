// Keeps the emulator's files in IndexedDB.
//
// A write never replaces a record. It adds a new one, and removes only those that this tab has
// seen. So two tabs that save to one file leave two records, and the next visit offers both. A write
// also needs no answer from the database first, so it can be made as the page closes.

import { causeOf, nameOf } from "./dom.js";

/** @import { Files } from "./ayocpc_web.js" */

/** @typedef {{id: string, path: string, bytes: Uint8Array, modified: number, game: string}} StoredFile */
/**
 * @typedef {object} KeptFile
 * @property {number} modified
 * @property {string} game What was running when it was written.
 * @property {string[]} ids The records that the next write takes the place of.
 * @property {"writing" | "stored" | "refused"} state
 */

/** Of the database's layout. Every release reads all earlier versions. */
const VERSION = 1;
const STORE = "files";
/** Two versions of these hold nothing to lose, so the newest simply wins. */
const REPLACEABLE = /^(settings\.toml|recent\.txt|roms\/.*|games\/.*(?<!\.state))$/;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Keeper {
  /** @type {Map<string, KeptFile>} */
  kept = new Map();
  /** Why nothing can be stored, if that is so. */
  refusal = "";
  /** @type {IDBDatabase | undefined} */
  #database;
  #files;
  #report;

  /**
   * @param {Files} files
   * @param {{changed(): void, refused(path: string, cause: string): void, tell(text: string): void}} report
   */
  constructor(files, report) {
    this.#files = files;
    this.#report = report;
  }

  /**
   * Puts everything that is stored among the files.
   * @param {string} name The database's.
   * @returns {Promise<void>}
   */
  async load(name) {
    try {
      const opening = indexedDB.open(name, VERSION);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore(STORE, { keyPath: "id" }).createIndex("path", "path");
      };
      const database = await answer(opening);
      database.onversionchange = () => database.close();
      const records = await answer(database.transaction(STORE).objectStore(STORE).getAll());
      this.#database = database;
      this.#adopt(records);
    } catch (error) {
      const isLater = error instanceof DOMException && error.name === "VersionError";
      this.refusal = isLater
        ? "this browser's files are from a later release of ayocpc"
        : "this browser does not let the page store files";
    }
  }

  /**
   * @param {StoredFile[]} records
   * @returns {void}
   */
  #adopt(records) {
    /** @type {StoredFile[]} */
    const rivals = [];
    for (const record of records.sort((a, b) => b.modified - a.modified)) {
      const { id, path, bytes, modified, game } = record;
      const newer = this.kept.get(path);
      if (!newer) {
        this.#files.put(path, bytes);
        this.kept.set(path, { modified, game, ids: [id], state: "stored" });
      } else if (REPLACEABLE.test(path)) {
        newer.ids.push(id);
      } else {
        rivals.push(record);
      }
    }
    for (const { id, path, bytes, modified, game } of rivals) {
      const beside = this.#files.unusedPath(path);
      this.#files.put(beside, bytes);
      this.kept.set(beside, { modified, game, ids: [id], state: "stored" });
      this.store(beside, game, modified);
      this.#report.tell(
        `Two tabs saved to ${nameOf(path)}. The older version is ${nameOf(beside)}`,
      );
    }
  }

  /** @returns {boolean} Whether closing the page now would lose something of the user's. */
  hasRefusedFiles() {
    return [...this.kept].some(
      ([path, file]) => file.state === "refused" && !REPLACEABLE.test(path),
    );
  }

  /**
   * Stores one of the files as it now is, or deletes it if it has gone.
   * @param {string} path
   * @param {string} game
   * @param {number} modified
   * @returns {void}
   */
  store(path, game, modified = Date.now()) {
    const bytes = this.#files.get(path);
    if (!bytes) {
      this.remove(path);
      return;
    }
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const earlier = this.kept.get(path);
    /** @type {KeptFile} */
    const file = { modified, game, ids: [...(earlier?.ids ?? []), id], state: "writing" };
    this.kept.set(path, file);
    /** @type {(error: unknown) => void} */
    const refuse = (error) => {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      file.state = "refused";
      if (!REPLACEABLE.test(path)) {
        this.#report.refused(path, isFull ? "this browser's storage is full" : causeOf(error));
      }
      this.#report.changed();
    };
    try {
      const store = this.#write();
      for (const old of earlier?.ids ?? []) store.delete(old);
      store.add({ id, path, bytes, modified, game });
      const versions = store.index("path").count(path);
      store.transaction.onabort = () => refuse(store.transaction.error);
      store.transaction.oncomplete = () => {
        Object.assign(file, { ids: [id], state: "stored" });
        if (versions.result > 1 && !REPLACEABLE.test(path)) {
          this.#report.tell(`Another tab has saved to ${nameOf(path)} too. Both versions are kept`);
        }
        this.#report.changed();
      };
      store.transaction.commit();
    } catch (error) {
      refuse(error);
    }
  }

  /**
   * Deletes a file. That may make room for those that did not fit.
   * @param {string} path
   * @returns {void}
   */
  remove(path) {
    try {
      for (const id of this.#database ? (this.kept.get(path)?.ids ?? []) : []) {
        this.#write().delete(id);
      }
    } catch (error) {
      this.#report.tell(`${nameOf(path)} cannot be deleted: ${causeOf(error)}`);
      return;
    }
    this.kept.delete(path);
    this.#files.forget(path);
    for (const [other, file] of this.kept) {
      if (file.state === "refused" && this.#database) this.store(other, file.game, file.modified);
    }
    this.#report.changed();
  }

  /** @returns {IDBObjectStore} */
  #write() {
    if (!this.#database) throw new Error(this.refusal);
    return this.#database.transaction(STORE, "readwrite").objectStore(STORE);
  }
}

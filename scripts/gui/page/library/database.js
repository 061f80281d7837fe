/** @file The page's IndexedDB database: the library's records, and items too large for `Saved`. */

import { VERSION } from "../storage.js";

/** Of the stores and of the records in them. A newer page raises it, which locks this one out. */
const SCHEMA = 2;

/** @type {Promise<IDBDatabase> | null} It stays open, so that a write can begin at once. */
let connection = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open("crownhead", SCHEMA);
  opening.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion < 1) opening.result.createObjectStore("items");
    if (oldVersion < 2) {
      const records = opening.result.createObjectStore("records", { keyPath: "id" });
      records.createIndex("source", "content.source");
    }
  };
  const database = await answer(opening);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Gives the result of `work` once all that it did is stored. It may await only `answer`.
 * @template T
 * @param {"items" | "records"} name
 * @param {(store: IDBObjectStore) => Promise<T>} work
 */
export async function transact(name, work) {
  connection ??= connect().catch((error) => {
    connection = null;
    throw error;
  });
  const transaction = (await connection).transaction(name, "readwrite");
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore(name)), stored]);
  return result;
}

/** @param {string} name */
export async function readLarge(name) {
  const stored = await transact("items", (store) => answer(store.get(name))).catch(() => null);
  return stored?.version === VERSION ? stored.data : null;
}

/**
 * @param {string} name
 * @param {object} data
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export function writeLarge(name, data) {
  const written = transact("items", async (store) => {
    if ((await answer(store.get(name)))?.version > VERSION) return false;
    store.put({ version: VERSION, data }, name);
    return true;
  });
  return written.catch(() => false);
}

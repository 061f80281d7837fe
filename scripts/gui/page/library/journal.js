/**
 * @file The changes that the database has not yet confirmed. A page that closes cuts its writes to
 * IndexedDB short, so each change is first put in localStorage, where the next visit finds it.
 */

/** @import { Change } from "./records.js" */

import { readItem, VERSION, withStorage } from "../storage.js";

const PREFIX = "crownhead.unsaved.";

/** @type {Map<string, Change>} The latest for each tab and record. It serves if storage is full. */
export const journal = new Map();

for (const key of withStorage("localStorage", Object.keys) ?? []) {
  const item = key.startsWith(PREFIX) ? readItem("localStorage", key) : null;
  if (item?.version === VERSION && item.data?.record?.revision) journal.set(key, item.data);
}

/** @param {Change} change */
const keyOf = ({ tab, record }) => `${PREFIX}${tab} ${record.id}`;
/** @param {Change} data */
const textOf = (data) => JSON.stringify({ version: VERSION, data });

/** @param {Change} change */
export function note(change) {
  journal.set(keyOf(change), change);
  withStorage("localStorage", (storage) => storage.setItem(keyOf(change), textOf(change)));
}

/** @param {Change} change  A later one of the same record stays. */
export function strikeOut(change) {
  const key = keyOf(change);
  if (journal.get(key) === change) journal.delete(key);
  withStorage("localStorage", (storage) => {
    if (storage.getItem(key) === textOf(change)) storage.removeItem(key);
  });
}

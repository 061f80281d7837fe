/** @file The library: one record for each game played and each study edited, shared by all tabs. */

import { go } from "../address.js";
import { notice } from "../notices.js";
import { answer, transact } from "./database.js";
import { journal, note, strikeOut } from "./journal.js";

/**
 * @typedef {{tab: string, count: number}} Revision  Which edit made a record's content.
 *
 * @typedef {object} Stored
 * @property {string} id
 * @property {"game" | "study"} kind
 * @property {Record<string, unknown>} content  The user's work.
 * @property {Record<string, unknown>} view  The rest, such as which way up the board is.
 * @property {Revision} revision
 * @property {number} changed  The time of that edit.
 *
 * @typedef {object} Change
 * @property {string} tab
 * @property {Stored} record
 * @property {Revision | null} base  What the tab last knew to be stored; null for a new record.
 */

/** @type {Record<string, string>} By the name of the browser's error. */
const CAUSES = {
  QuotaExceededError: "the browser's storage is full",
  VersionError: "a newer version of this page has taken over the storage; reload to use it",
};

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const TAB = newId();
let edits = 0;
let askedToPersist = false;

export const nextRevision = () => ({ tab: TAB, count: ++edits });

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Writes a change, unless that would lose what another tab has written since.
 * @param {IDBObjectStore} store
 * @param {Change} change
 * @returns {Promise<string | null>} The id that it went under; null if it was out of date.
 */
async function commit(store, { tab, record, base }) {
  /** @type {Stored | undefined} */
  const stored = await answer(store.get(record.id));
  const { revision } = record;
  if (isSame(revision, base) && !isSame(stored?.revision, base)) return null;
  if (stored?.revision.tab === revision.tab) {
    // A tab that has just started may find a change in the journal that is already overtaken.
    if (stored.revision.count > revision.count) return record.id;
  } else if (stored && !isSame(stored.revision, base) && !isSame(stored.content, record.content)) {
    return commit(store, { tab, record: { ...record, id: `${record.id}+${tab}` }, base });
  }
  store.put(record);
  return record.id;
}

/**
 * @param {string} what
 * @param {unknown} error
 */
export function reportFailure(what, error) {
  const cause = CAUSES[Object(error).name] ?? "the browser refuses to store it";
  const action = { label: "My games", run: () => go("games") };
  notice("storage", `${what}: ${cause}. Export what you want to keep.`, action);
}

/**
 * @param {Change} change
 * @returns {Promise<string | null>} As `commit` does, and null if it failed.
 */
async function settle(change) {
  try {
    const id = await transact("records", (store) => commit(store, change));
    strikeOut(change);
    if (journal.size === 0) notice("storage", "");
    return id;
  } catch (error) {
    reportFailure("Your work is not being saved", error);
    return null;
  }
}

/** Stores what an earlier visit, or a failure, has left unsaved. */
export const settleJournal = () => Promise.all([...journal.values()].map(settle));

/**
 * @param {Stored} record
 * @param {Revision | null} base
 */
export function saveRecord(record, base) {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
  const change = { tab: TAB, record, base };
  note(change);
  return settle(change);
}

const unsavedRecords = () => [...journal.values()].map(({ record }) => record);

/**
 * @param {string} id
 * @returns {Promise<Stored | undefined>}
 */
export async function readRecord(id) {
  const unsaved = unsavedRecords().findLast((record) => record.id === id);
  return unsaved ?? transact("records", (store) => answer(store.get(id)));
}

/**
 * The latest of the studies that began as `source`.
 * @param {string} source
 */
export async function recordFrom(source) {
  const found = transact("records", (store) => answer(store.index("source").getAll(source)));
  const unsaved = unsavedRecords().filter(({ content }) => content.source === source);
  return latestFirst([...(await found.catch(() => [])), ...unsaved]).at(0);
}

export async function listRecords() {
  await settleJournal();
  const stored = await transact("records", (store) => answer(store.getAll())).catch((error) => {
    reportFailure("Your games cannot be read", error);
    return [];
  });
  return latestFirst([...stored, ...unsavedRecords()]);
}

/** @param {Stored[]} records  Of two with one id, the later is kept. */
function latestFirst(records) {
  const byId = new Map(records.map((record) => [record.id, record]));
  return [...byId.values()].sort((a, b) => b.changed - a.changed);
}

/**
 * @param {string} id
 * @returns {Promise<Stored | undefined>} The record as it was, to be saved again by an undo.
 */
export async function deleteRecord(id) {
  const record = await readRecord(id);
  for (const change of journal.values()) if (change.record.id === id) strikeOut(change);
  await transact("records", (store) => answer(store.delete(id)));
  return record;
}

/** @file Version 1 kept one game, one study and a shelf of studies. This moves them to the library. */

/** @import { Area } from "../storage.js" */
/** @import { Stored } from "./records.js" */
/** @import { Slot } from "./slot.js" */

import { savedGame } from "../game/record.js";
import { readItem, withStorage } from "../storage.js";
import { savedStudy } from "../study/work.js";
import { answer, transact } from "./database.js";
import { isSame, reportFailure } from "./records.js";

/** @type {Area[]} A tab's own copy comes last, so that it is the one left open. */
const AREAS = ["localStorage", "sessionStorage"];

/**
 * Each tab had a copy of the same work, and all of them may be moving theirs at once.
 * @param {Stored} record
 */
function addOnce(record) {
  return transact("records", async (store) => {
    /** @type {Stored[]} */
    const held = await answer(store.getAll());
    const twin = held.find(({ content }) => isSame(content, record.content));
    if (!twin) store.add(record);
    return twin ?? record;
  });
}

/**
 * An item is removed only once `move` has stored it.
 * @param {string} name
 * @param {(data: any) => Promise<void>} move
 */
async function moveItem(name, move) {
  const key = `crownhead.${name}`;
  for (const area of AREAS) {
    const item = readItem(area, key);
    if (item?.version !== 1) continue;
    await move(item.data);
    withStorage(area, (storage) => storage.removeItem(key));
  }
}

/**
 * @template {object} T
 * @param {Slot<T>} slot
 * @param {unknown} data
 * @param {boolean} holdsWork
 */
async function reopen(slot, data, holdsWork) {
  const value = slot.repair(data);
  if (holdsWork) slot.open(await addOnce(slot.newRecord(value)));
  else slot.begin(value);
}

export async function migrate() {
  try {
    await moveItem("shelf", async (shelf) => {
      for (const item of Array.isArray(shelf?.items) ? shelf.items : []) {
        const record = savedStudy.newRecord(savedStudy.repair(item?.work));
        await addOnce({ ...record, changed: Number(item?.time) || record.changed });
      }
    });
    await moveItem("study", (work) => reopen(savedStudy, work, work?.edited || work?.review));
    await moveItem("game", (game) => {
      const played = game?.moves?.length > (game?.preset?.length ?? 0) || game?.resigned;
      return reopen(savedGame, game, played);
    });
  } catch (error) {
    reportFailure("Your earlier games cannot be moved to My games yet", error);
  }
}

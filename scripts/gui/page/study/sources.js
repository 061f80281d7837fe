/** @file The games that the explorer can look through. */

/** @import { Shelf } from "../engine/types.js" */
/** @import { Stored } from "../library/records.js" */
/** @import { Opener } from "./opener.js" */

import { engine } from "../engine/engine.js";
import { ifRefused } from "../engine/process.js";
import { listRecords, readRecord } from "../library/records.js";
import { summarise } from "../library/summary.js";
import { study } from "./study.js";

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {string} title
 * @property {() => Promise<Shelf | null>} shelf  Null for the database, which the engine has.
 * @property {(id: number) => Promise<void>} open  Puts a game on the board.
 */

/** @param {string} pdn */
const openPdn = async (pdn) => study.openGame(await engine.ask("tree", { text: pdn }), {});

/** @type {Map<string, string>} The PDN of each record, by its revision. */
const pdnOfRevision = new Map();

/** @param {Stored} record  A damaged one gives no text. */
async function pdnOf(record) {
  const key = JSON.stringify([record.id, record.revision]);
  const write = () => summarise(record).then(({ pdn }) => pdn());
  const pdn = pdnOfRevision.get(key) ?? (await write().catch(ifRefused(() => "")));
  pdnOfRevision.set(key, pdn);
  return pdn;
}

/**
 * The library as it is now. Later edits, as in exploring itself, do not change its counts.
 * @returns {Source}
 */
function ownGames() {
  /** @type {Stored[]} */
  let records = [];
  /** @type {Promise<Shelf> | undefined} */
  let shelf;
  const read = async () => {
    records = await listRecords();
    return { name: "mine", games: await Promise.all(records.map(pdnOf)) };
  };
  /** @param {number} id */
  const open = async (id) => {
    const record = records[id - 1];
    if (record.kind === "study") study.openRecord((await readRecord(record.id)) ?? record);
    else await openPdn(await pdnOf(record));
  };
  return { name: "mine", title: "My games", shelf: () => (shelf ??= read()), open };
}

/** @type {WeakMap<object, Shelf>} */
const shelfOfCollection = new WeakMap();

/**
 * Those that there are now, the largest first.
 * @param {Opener} opener
 * @param {string | undefined} database  Its name.
 */
export async function listSources(opener, database) {
  /** @type {Source[]} */
  const sources = [];
  if (database) {
    /** @param {number} id */
    const open = async (id) => openPdn(await engine.ask("dbgame", { id }));
    sources.push({ name: "database", title: database, shelf: async () => null, open });
  }
  const collection = await opener.collection();
  if (collection) {
    const { name: title, games } = collection;
    const shelf = async () => {
      if (shelfOfCollection.get(games)?.games.length !== games.length) {
        shelfOfCollection.set(games, {
          name: "collection",
          games: games.map(({ pdn }) => pdn ?? ""),
        });
      }
      return shelfOfCollection.get(games) ?? null;
    };
    sources.push({ name: "collection", title, shelf, open: (id) => opener.open(games[id - 1]) });
  }
  return [...sources, ownGames()];
}

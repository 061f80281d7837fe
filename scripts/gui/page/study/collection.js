/** @file A file of games. The engine reads and searches it, a piece at a time. */

/** @import { Entry } from "../engine/types.js" */

import { inPieces } from "../engine/commands.js";
import { engine } from "../engine/engine.js";
import { Refusal } from "../engine/process.js";
import { counted, sentence } from "../text.js";

/**
 * @typedef {Entry & {number: number}} Listed
 * @typedef {{name: string, games: Listed[], remarks: string[]}} Collection
 */

const MOST_MEGABYTES = 64;
const MOST_GAMES = 100_000;
const SAMPLE_BYTES = 32_000;
const SAMPLE_LEAD = 1000;

/**
 * The engine names the encoding, and the browser decodes it. `remarks` names a code page.
 * @param {Blob} file
 */
export async function textOf(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal(`the page opens files of up to ${MOST_MEGABYTES} MB`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A sample of plain ASCII would tell nothing.
  const telling = bytes.findIndex((byte) => byte > 127 || byte === 0);
  const start = Math.max(0, telling - SAMPLE_LEAD);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const encoding = await engine.ask("encoding", { bytes: [...sample] });
  let text;
  try {
    text = new TextDecoder(encoding).decode(bytes);
  } catch {
    throw new Refusal(`this browser cannot read ${encoding}; save the file as UTF-8`);
  }
  const remarks = encoding.startsWith("UTF") ? [] : [`Read as ${encoding}.`];
  if (text.includes("\ufffd")) remarks.push("Some letters could not be read.");
  return { text, remarks };
}

/**
 * The indices of the texts that have every word of the query.
 * @param {string} query
 * @param {string[]} texts
 * @param {AbortSignal} signal
 */
export async function matching(query, texts, signal) {
  const found = [];
  for (const { first, piece } of inPieces(texts)) {
    const indices = await engine.ask("find", { query, texts: piece });
    signal.throwIfAborted();
    for (const index of indices) found.push(first + index);
  }
  return found;
}

/** One search of a list of games that may still be growing. */
export class Search {
  /** @type {Listed[]} */
  #found = [];
  #searched = 0;

  /**
   * @param {Listed[]} games
   * @param {string} query
   */
  constructor(games, query) {
    this.games = games;
    this.query = query;
  }

  /**
   * The games that match. The engine is asked only about those that it has not yet seen.
   * @param {AbortSignal} signal
   */
  async results(signal) {
    const { games, query } = this;
    if (query.trim() === "") return games;
    while (this.#searched < games.length) {
      const unseen = games.slice(this.#searched);
      const texts = unseen.map(({ white, black, event, date, result }) =>
        [white, black, event, date, result].join(" "),
      );
      for (const index of await matching(query, texts, signal)) this.#found.push(unseen[index]);
      this.#searched += unseen.length;
    }
    return this.#found;
  }
}

/**
 * Yields the collection each time that it has grown.
 * @param {{name: string, text: string, remarks: string[], variant: string | null}} file
 */
export async function* readCollection({ name, text, remarks, variant }) {
  /** @type {Collection} */
  const collection = { name, games: [], remarks };
  const { games } = collection;
  let skipped = 0;
  /** @param {number} places */
  const onSkipped = (places) => {
    skipped += places;
  };
  try {
    for await (const piece of engine.readPdnPieces(text, { variant, onSkipped })) {
      if (games.length >= MOST_GAMES) {
        remarks.push("The rest was not read.");
        break;
      }
      for (const game of piece) games.push({ ...game, number: games.length + 1 });
      yield collection;
    }
  } catch (error) {
    if (!(error instanceof Refusal) || games.length === 0) throw error;
    remarks.push(sentence(error.message));
  }
  const bad = games.filter(({ error }) => error).length;
  if (bad > 0) remarks.push(`${counted(bad, "game")} cannot be read.`);
  if (skipped > 0)
    remarks.push(`Text between games was passed over in ${counted(skipped, "place")}.`);
  yield collection;
}

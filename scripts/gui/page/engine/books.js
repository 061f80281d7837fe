/** @file The opening books, which the WebAssembly engine does not have built in. */

/** @import { Line } from "./types.js" */

import { sleep } from "../time.js";
import { fetchFile, fileNames } from "./files.js";

/** The engine plays well without a book, so it waits only once, and briefly. */
const PATIENCE_MS = 2000;
/** No book reaches a position with so few pieces. */
const ENDING_PIECES = 10;

/** @type {Map<string, Blob>} By variant. Every worker is given them all. */
export const fetchedBooks = new Map();

/** @type {Map<string, Promise<void>>} */
const waits = new Map();

/** @param {string} variant */
async function download(variant) {
  try {
    fetchedBooks.set(variant, await fetchFile(`books/${variant}.book`, {}));
  } catch {
    waits.delete(variant);
  }
}

/**
 * Fetches the book of a game that may pass through it, if the page has to.
 * @param {Line} line
 */
export async function awaitBook({ variant, rules, fen }) {
  const isOpening = !fen || (!fen.includes("K") && fen.split(",").length > ENDING_PIECES);
  if (!isOpening || rules || !fileNames.includes(`books/${variant}.book`)) return;
  if (!waits.has(variant))
    waits.set(variant, Promise.race([download(variant), sleep(PATIENCE_MS)]));
  await waits.get(variant);
}

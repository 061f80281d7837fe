/** @file A file of games. The engine reads it; the page only cuts it up and searches the result. */

/** @import { Engine } from "../engine/engine.js" */
/** @import { Entry } from "../engine/types.js" */

import { Refusal } from "../engine/process.js";
import { SavedLarge } from "../storage.js";
import { counted } from "../words.js";

/**
 * @typedef {Entry & {number: number, words: string}} Listed  `words` is what a search looks through.
 * @typedef {{name: string, games: Listed[], remarks: string[]}} Collection
 */

const MOST_MEGABYTES = 64;
const MOST_GAMES = 100_000;
/** Even if every character needs a six-byte escape, a piece fits in one line of the protocol. */
const PIECE_LENGTH = 128_000;
const SAMPLE_BYTES = 32_000;
const SAMPLE_LEAD = 1000;

/** @type {SavedLarge<Collection>} */
export const savedCollection = new SavedLarge("collection");

/**
 * The engine names the encoding, and the browser decodes it. `remarks` names a code page.
 * @param {Engine} engine
 * @param {Blob} file
 */
export async function textOf(engine, file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal(`the page opens files of up to ${MOST_MEGABYTES} MB`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A sample of plain ASCII would tell nothing.
  const telling = bytes.findIndex((byte) => byte > 127 || byte === 0);
  const start = Math.max(0, telling - SAMPLE_LEAD);
  const encoding = await engine.encoding([...bytes.subarray(start, start + SAMPLE_BYTES)]);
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
 * Without capitals or accents, so that "muller" finds Müller.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase().toLowerCase();
}

/**
 * The games that hold every word of `query`.
 * @param {Listed[]} games
 * @param {string} query
 */
export function search(games, query) {
  const wanted = plain(query).split(/[\s,]+/);
  return games.filter(({ words }) => wanted.every((word) => words.includes(word)));
}

/**
 * Yields the collection each time that it has grown.
 * @param {Engine} engine
 * @param {{name: string, text: string, remarks: string[], variant: string | null}} file
 */
export async function* readCollection(engine, { name, text, remarks, variant }) {
  /** @type {Collection} */
  const collection = { name, games: [], remarks };
  const { games } = collection;
  /** @param {string} part */
  const lineEnds = (part) => part.split("\n").length - 1;
  const whole = text.replace(/\r\n?/g, "\n");
  let [at, lines, skipped, rest] = [0, 0, 0, ""];
  while (at < whole.length && games.length < MOST_GAMES) {
    // A piece may not end between the two halves of a character.
    const end =
      at + PIECE_LENGTH + Number(Number(whole.codePointAt(at + PIECE_LENGTH - 1)) > 0xffff);
    const piece = rest + whole.slice(at, end);
    let answer;
    try {
      answer = await engine.games({ text: piece, partial: end < whole.length, variant });
    } catch (error) {
      if (!(error instanceof Refusal) || games.length === 0) throw error;
      remarks.push(`Reading stopped at line ${lines + 1}: ${error.message}.`);
      break;
    }
    for (const game of answer.games) {
      const words = plain([game.white, game.black, game.event, game.date, game.result].join(" "));
      games.push({ ...game, line: lines + game.line, number: games.length + 1, words });
    }
    skipped += answer.skipped.length;
    rest = answer.rest;
    lines += lineEnds(piece) - lineEnds(rest);
    at = end;
    yield collection;
  }
  if (at < whole.length && games.length >= MOST_GAMES) remarks.push("The rest was not read.");
  const bad = games.filter(({ error }) => error).length;
  if (bad > 0) remarks.push(`${counted(bad, "game")} cannot be read.`);
  if (skipped > 0)
    remarks.push(`Text between games was passed over in ${counted(skipped, "place")}.`);
  yield collection;
}

/** @file What is saved of a study. */

/** @import { Line, Review, Side, Tree } from "../engine/types.js" */
/** @import { Cards } from "./repertoire.js" */

import { engine } from "../engine/engine.js";
import { Slot } from "../library/slot.js";
import { between, oneOf } from "../storage.js";
import { areCards } from "./repertoire.js";

/**
 * @typedef {object} Work
 * @property {Tree} tree
 * @property {Review | null} review
 * @property {Cards} cards  The progress of its drill.
 * @property {string} source  The tree as it was opened, in JSON, by which the study is found again.
 * @property {number[]} path  The way to the position shown, as each node's rank.
 * @property {Side} bottom
 * @property {{collection: string, number: number} | null} listed  Its place in a collection.
 */

/**
 * Books print White at the bottom, in every variant.
 * @type {Work}
 */
export const BLANK = {
  tree: { variant: "english", size: 0, rows: 0, fen: null, moves: [] },
  review: null,
  cards: {},
  source: "",
  path: [],
  bottom: "white",
  listed: null,
};

/** @type {(branch: any) => boolean} */
const isBranch = (branch) =>
  Array.isArray(branch?.moves) &&
  branch.moves.every(
    (/** @type {any} */ step) =>
      typeof (step?.move ?? step?.fen) === "string" &&
      Array.isArray(step.variations ?? []) &&
      (step.variations ?? []).every(isBranch),
  );

export const savedStudy = new Slot(
  "study",
  BLANK,
  {
    tree: isBranch,
    path: (value) => Array.isArray(value) && value.every(between(0, Infinity)),
    bottom: oneOf("white", "black"),
    review: (value) => Array.isArray(value?.moves) && value.white && value.black,
    cards: areCards,
    listed: (value) => between(1, Infinity)(value?.number),
  },
  ["tree", "review", "cards", "source"],
);

/**
 * A game with no moves, from one position.
 * @param {Omit<Line, "moves">} place  Its FEN may be as a user typed it.
 * @returns {Promise<Tree>}
 */
export async function treeAt(place) {
  const board = { ...place, fen: null, moves: [] };
  const start = place.fen && (await engine.ask("readfen", { text: place.fen }, board));
  const { variant, rules, size, rows, fen } = await engine.state({ ...board, fen: start });
  return { variant, ...(rules && { rules }), size, rows, fen, moves: [] };
}

/**
 * @file What the engine tells the page; docs/page-protocol.md describes each field.
 *
 * @typedef {"white" | "black"} Side  The page shows White's pieces in red.
 * @typedef {"numeric" | "algebraic"} Notation
 * @typedef {{number: number, name: string, file: number, rank: number}} Square
 * @typedef {{square: number, side: Side, king: boolean}} Piece
 * @typedef {{text: string, path: number[], victims: number[]}} Move
 * @typedef {{winner: Side | null, reason: string}} Result
 *
 * @typedef {object} State
 * @property {string} variant
 * @property {number} size
 * @property {number} rows
 * @property {number} max_rows
 * @property {Notation} notation
 * @property {Square[]} squares
 * @property {Piece[]} pieces
 * @property {Side} first
 * @property {Side} turn
 * @property {string} fen
 * @property {Move[]} moves
 * @property {Move[]} history
 * @property {Record<Side, {men: number, kings: number}>} taken
 * @property {Record<Side, number>} points
 * @property {Result | null} result
 *
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {number} size
 * @property {number} min_size
 * @property {number} max_size
 *
 * @typedef {object} Line  A position, and the way to it.
 * @property {string} variant
 * @property {number} size  0 for the variant's usual board.
 * @property {number} rows  0 for the usual number of starting rows.
 * @property {string | null} fen  Null for the usual start.
 * @property {string[]} moves
 *
 * @typedef {{level: string, depth: number, seed: number, milliseconds: number}} Search
 * @typedef {{white?: string, black?: string, date?: string, resigned?: Side | null}} Players
 */

export {};

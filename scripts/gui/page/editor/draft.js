/** @file A position that is being set up. It need not be a possible one, and it outlasts its board. */

/** @import { Piece, Side, State } from "../engine/types.js" */
/** @import { Start } from "../game/record.js" */

import { engine } from "../engine/engine.js";
import { ifRefused } from "../engine/process.js";
import { START_CHECKS, USUAL_START } from "../game/record.js";
import { between, oneOf } from "../storage.js";

/**
 * @typedef {object} Placed
 * @property {string} [variant]
 * @property {number} size  With the variant, of the board that numbers the squares.
 * @property {Side} turn
 * @property {Piece[] | null} pieces  Null for those of the usual start, on whatever board.
 *
 * @typedef {Start & {variant: string, rules?: string, placed: Placed | null}} Draft  A `fen`, which is as it was
 *   typed, outranks what was placed.
 *
 * @typedef {object} Outcome
 * @property {State} usual  The usual start on the draft's board.
 * @property {Side} turn
 * @property {Piece[]} pieces
 * @property {number} cutOff  How many more pieces lie beyond this board.
 * @property {string | null} fen  Clean if it could be read. Null for the usual start.
 * @property {boolean} read  Whether it could.
 * @property {string} problem  Why no game can start there, if so.
 */

/** @type {Draft} */
export const NEW_DRAFT = { ...USUAL_START, variant: "", rules: "", placed: null };

const isSide = oneOf("white", "black");
/** @param {any} piece */
const isPiece = (piece) => between(1, Infinity)(piece?.square) && isSide(piece.side);

export const DRAFT_CHECKS = {
  ...START_CHECKS,
  placed: (/** @type {any} */ value) =>
    START_CHECKS.size(value?.size) &&
    isSide(value.turn) &&
    (value.pieces === null || value.pieces?.every?.(isPiece)),
};

/**
 * @param {State} usual
 * @param {{turn: Side, pieces: Piece[]}} position
 * @returns {Placed | null}
 */
export function placedOn(usual, { turn, pieces }) {
  const moved = JSON.stringify(pieces) !== JSON.stringify(usual.pieces);
  return moved || turn !== usual.turn
    ? { variant: usual.variant, size: usual.size, turn, pieces: moved ? pieces : null }
    : null;
}

/** @type {(state: State) => boolean} */
const usesEverySquare = ({ squares, size }) => squares.length === size * size;

/**
 * The pieces keep their files and ranks on a board of another size or kind.
 * @param {Placed} placed
 * @param {State} usual
 */
async function piecesOn({ variant, size, pieces }, usual) {
  if (!pieces || (size === usual.size && variant === usual.variant)) return pieces ?? usual.pieces;
  const own = await engine.state({ variant: variant ?? usual.variant, size });
  // On a mirrored board they keep their numbers, since their own squares are not played on.
  const isAlike = usesEverySquare(own) === usesEverySquare(usual);
  if (isAlike && size === usual.size) return pieces;
  const { squares } = isAlike ? await engine.state({ variant: usual.variant, size }) : own;
  return pieces.flatMap((piece) => {
    const there = usual.squares.find(({ name }) => name === squares[piece.square - 1]?.name);
    return there ? [{ ...piece, square: there.number }] : [];
  });
}

/**
 * Asks the engine what a draft comes to. It is refused only if there is no such board.
 * @param {Draft} draft
 * @returns {Promise<Outcome>}
 */
export async function resolve({ variant, rules, size, rows, fen: typed, placed }) {
  const board = { variant, rules, size, rows, fen: null, moves: [] };
  const usual = await engine.state(board);
  const pieces = placed ? await piecesOn(placed, usual) : usual.pieces;
  const position = { turn: placed?.turn ?? usual.turn, pieces };
  const cutOff = typed === null ? (placed?.pieces ?? pieces).length - pieces.length : 0;
  const text = typed ?? (placed && (await engine.ask("writefen", position, board)));
  /** @param {string} problem */
  const unread = (problem) => ({ usual, ...position, cutOff, fen: text, read: false, problem });
  if (text?.trim() === "") return unread("paste a FEN, or place pieces on the board");
  const readText = async () => {
    const fen = text && (await engine.ask("readfen", { text }, board));
    const { turn, pieces, unplayable } = fen ? await engine.state({ ...board, fen }) : usual;
    return { usual, turn, pieces, cutOff, fen, read: true, problem: unplayable ?? "" };
  };
  return readText().catch(ifRefused(unread));
}

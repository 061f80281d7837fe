/** @file How the page names what the engine tells it. */

/** @import { Move, Notation, Piece, Side, Square, State } from "./engine/types.js" */

/** @type {Record<Side, string>} */
export const COLOUR = { white: "Red", black: "Black" };

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {Pick<Piece, "side" | "king">} piece */
export function pieceName({ side, king }) {
  return `${COLOUR[side].toLowerCase()} ${king ? "king" : "man"}`;
}

/**
 * @param {Square} square
 * @param {Notation} notation
 */
export function squareName(square, notation) {
  return notation === "algebraic" ? square.name : String(square.number);
}

/**
 * @param {Move} move
 * @param {Square[]} squares
 * @param {Notation} notation
 */
export function moveName(move, squares, notation) {
  const names = move.path.map((number) => squareName(squares[number - 1], notation));
  return names.join(move.victims.length > 0 ? "×" : "-");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * One of the engine's messages, as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`;
}

/**
 * One of the engine's remarks about a side, in the colours on the screen.
 * @param {string} message
 */
export function inPageColours(message) {
  return sentence(message.replace(/\bWhite\b/g, "Red").replace(/\bwhite\b/g, "red"));
}

/**
 * A FEN as people paste it: over several lines, quoted, or inside its PDN tag.
 * @param {string} text
 */
export function pastedFen(text) {
  const tagged = text.match(/\[\s*FEN\s*["“]([^"”]*)/i);
  return (tagged?.[1] ?? text)
    .replace(/^\s*fen\b:?/i, "")
    .replace(/(\d)\s+(?=\w)/g, "$1,") // Or else squares 1 and 2 would become square 12.
    .replace(/[\s\p{C}"“”]/gu, "");
}

/**
 * @param {Side} turn
 * @param {Piece[]} pieces
 * @param {State} board
 */
export function writeFen(turn, pieces, board) {
  /** @param {Side} side */
  const letter = (side) => side[0].toUpperCase();
  /** @param {Side} side */
  const list = (side) =>
    pieces
      .filter((piece) => piece.side === side)
      .sort((a, b) => a.square - b.square)
      .map(
        ({ square, king }) =>
          (king ? "K" : "") + squareName(board.squares[square - 1], board.notation),
      );
  return `${letter(turn)}:W${list("white")}:B${list("black")}`;
}

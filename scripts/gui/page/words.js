/** @file How the page names what the engine tells it. */

/** @import { Ballot, Move, Notation, Piece, Side, Square, State } from "./engine/types.js" */

/**
 * The casual game has red and black pieces. In books Red is the other side, the one that starts, so
 * wherever people study the sides are White and Black.
 */
const COLOURS = {
  casual: { white: "Red", black: "Black" },
  study: { white: "White", black: "Black" },
};
let colours = COLOURS.casual;

/** @param {keyof typeof COLOURS} set  Those of the screen that is shown. */
export function useColours(set) {
  colours = COLOURS[set];
}

/** @param {Side} side */
export function colourName(side) {
  return colours[side];
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {Pick<Piece, "side" | "king">} piece */
export function pieceName({ side, king }) {
  return `${colourName(side).toLowerCase()} ${king ? "king" : "man"}`;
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
 * A move as the engine wrote it, in the notation that the page shows.
 * @param {string} text
 * @param {Square[]} squares
 * @param {Notation} notation
 */
export function moveLabel(text, squares, notation) {
  const names = text.split(/[-x:]/).map((written) => {
    const square = squares.find(({ name }) => name === written) ?? squares[Number(written) - 1];
    return square ? squareName(square, notation) : written;
  });
  return names.join(text.includes("-") ? "-" : "×");
}

/** @param {Ballot} ballot */
export function ballotName({ number, name, barred }) {
  return `Ballot ${number}${name ? `, ${name}` : ""}${barred ? " (barred)" : ""}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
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
  const name = colourName("white");
  return sentence(message.replace(/\bWhite\b/g, name).replace(/\bwhite\b/g, name.toLowerCase()));
}

/** Far more than a full 12×12 board needs. */
export const LONGEST_FEN = 2000;

/**
 * A FEN as people paste it: over several lines, quoted, with a `#` comment, or inside its PDN tag.
 * @param {string} text
 */
export function pastedFen(text) {
  const tagged = text.match(/\[\s*FEN\s*["“]([^"”]*)/i);
  return (tagged?.[1] ?? text)
    .replace(/#.*/g, "")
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

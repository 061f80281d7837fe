/** @file How the page names what the engine tells it. */

/** @import { Ballot, Move, Notation, Piece, Side, Square } from "./engine/types.js" */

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

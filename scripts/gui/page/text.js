/** @file How the page names what the engine tells it. */

/** @import { Ballot, Notation, Piece, Side, Square, State } from "./engine/types.js" */

import { isStudyInAddress } from "./address.js";
import { notationOf } from "./settings.js";

/**
 * The casual game has red and black pieces. In books Red is the other side, the one that starts, so
 * wherever people study the sides are White and Black.
 * @param {Side} side
 */
export function colourName(side) {
  if (side === "black") return "Black";
  return isStudyInAddress() ? "White" : "Red";
}

/** @param {Side} side */
export const other = (side) => (side === "white" ? "black" : "white");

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
 * Rewrites the engine's moves in the notation that the page shows.
 * @param {State} state  Any position on their board.
 * @returns {(move: string) => string}
 */
export function moveLabeller(state) {
  const { squares } = state;
  const notation = notationOf(state);
  /** @param {string} written */
  const renamed = (written) => {
    const square = squares.find(({ name }) => name === written) ?? squares[Number(written) - 1];
    return square ? squareName(square, notation) : written;
  };
  return (move) => move.replace(/[x:]/g, "×").replace(/[^-×]+/g, renamed);
}

/** @param {number} score  In hundredths of a man. */
export function signedScore(score) {
  return ["−", "", "+"][Math.sign(score) + 1] + Math.abs(score / 100).toFixed(2);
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

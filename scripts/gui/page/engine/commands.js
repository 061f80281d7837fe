/** @file The protocol's lines, to and from values. */

/** @import { Info, Line, Position } from "./types.js" */

export const FULL_SKILL = 20;

/** Even if every character needs a six-byte escape, so many fit in one line of the protocol. */
export const PIECE_LENGTH = 128_000;

const FULL_STRENGTH = {
  Level: "master",
  Skill: FULL_SKILL,
  OwnBook: false,
  MultiPV: 1,
  Threads: 1,
};

/**
 * @param {string} name
 * @param {string | number | boolean} value
 */
export function option(name, value) {
  return `setoption name ${name} value ${value}`;
}

/**
 * Sets these options, and puts back any that an earlier search changed.
 * @param {Record<string, string | number | boolean>} changes
 */
export function searchOptions(changes) {
  const options = Object.entries({ ...FULL_STRENGTH, ...changes });
  return options.map(([name, value]) => option(name, value));
}

/**
 * @param {Position} position
 * @returns {Line}
 */
export function lineOf({
  variant = "english",
  rules = "",
  size = 0,
  rows = 0,
  fen = null,
  moves = [],
}) {
  return { variant, rules, size, rows, fen, moves };
}

/** @param {Line} line */
export function positionCommand({ fen, moves }) {
  const start = fen === null ? "startpos" : `fen ${fen}`;
  return moves.length > 0 ? `position ${start} moves ${moves.join(" ")}` : `position ${start}`;
}

/**
 * In ASCII, as the bridge passes only printable text and a file may hold anything.
 * @param {string} name
 * @param {object} argument
 */
export function jsonCommand(name, argument) {
  /** @param {string} unit */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${name} ${JSON.stringify(argument).replace(/[^ -~]/g, escaped)}`;
}

/**
 * Runs of texts that each fit in one command. There is always at least one.
 * @param {string[]} texts
 */
export function* inPieces(texts) {
  let end = 0;
  do {
    const first = end;
    // The quotes and the comma count too, as a text may be empty.
    for (let length = 0; length < PIECE_LENGTH && end < texts.length; end++) {
      length += texts[end].length + 1;
    }
    yield { first, piece: texts.slice(first, end) };
  } while (end < texts.length);
}

/**
 * @param {string} line
 * @returns {Info}
 */
export function parseInfo(line) {
  const [figures, moves] = line.split(" pv ");
  const words = figures.split(" ");
  /** @param {string} key */
  const after = (key) => Number(words[words.indexOf(key) + 1]);
  const unit = words.includes("mate") ? "mate" : "cp";
  return {
    depth: after("depth"),
    rank: after("multipv"),
    nodes: after("nodes"),
    unit,
    score: after(unit),
    moves: moves?.split(" ") ?? [],
  };
}

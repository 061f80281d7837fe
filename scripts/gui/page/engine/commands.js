/** @file The protocol's lines, to and from values. */

/** @import { Info, Line } from "./types.js" */

export const FULL_SKILL = 20;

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
    unit,
    score: after(unit),
    moves: moves?.split(" ") ?? [],
  };
}

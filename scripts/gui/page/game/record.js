/** @file A game as it is saved: everything that the engine cannot work out again. */

/** @import { Line, Players, Search, Side } from "../engine/types.js" */

import { between, isBoolean, isText, isTextList, oneOf, Saved } from "../storage.js";
import { COLOUR, other } from "../words.js";
import { LEVELS, LONGEST_THOUGHT_MS, THINKING_TIMES } from "./levels.js";

/**
 * @typedef {object} Choices  What the intro screen asks.
 * @property {Side | "random"} colour
 * @property {boolean} computer
 * @property {string} level
 * @property {number} depth  0 for the level's usual.
 * @property {number} thinkingTime
 * @property {string} variant
 *
 * @typedef {object} Progress
 * @property {boolean} started  False only while nothing has been saved.
 * @property {Side} player  The side of the person who chose the colour.
 * @property {Side} bottom
 * @property {string} date  The day it began, as PDN writes it.
 * @property {number} seed
 * @property {number} ply  How many of `moves` stand on the board; the rest can be redone.
 * @property {string[]} faced  Each level that has moved against the player; "person" for a person.
 * @property {Side | null} resigned  Who resigned after the last of `moves`.
 * @property {number | null} bestBefore  The level's best score as this game ended, if it has.
 *
 * @typedef {Choices & Line & Progress} GameRecord
 * @typedef {Pick<Line, "size" | "rows" | "fen">} Start
 */

const SEEDS = 1_000_000_000;

/** @type {Start} */
export const USUAL_START = { size: 0, rows: 0, fen: null };

/** @type {Choices} */
const FIRST_CHOICES = {
  colour: "black",
  computer: true,
  level: "medium",
  depth: 0,
  thinkingTime: 1000,
  variant: "english",
};

const CHOICE_CHECKS = {
  colour: oneOf("white", "black", "random"),
  computer: isBoolean,
  level: oneOf(...Object.keys(LEVELS)),
  depth: between(0, 64),
  thinkingTime: oneOf(...THINKING_TIMES),
  variant: isText,
};

export const START_CHECKS = { size: between(0, 64), rows: between(0, 64), fen: isText };

export const savedChoices = new Saved("choices", FIRST_CHOICES, CHOICE_CHECKS);

/** @type {Saved<GameRecord>} */
export const savedGame = new Saved(
  "game",
  { ...newGame(FIRST_CHOICES, USUAL_START), started: /** @type {boolean} */ (false) },
  {
    ...CHOICE_CHECKS,
    ...START_CHECKS,
    moves: isTextList,
    faced: isTextList,
    started: isBoolean,
    player: oneOf("white", "black"),
    bottom: oneOf("white", "black"),
    date: isText,
    seed: between(1, SEEDS),
    ply: between(0, Infinity),
    resigned: oneOf("white", "black"),
    bestBefore: between(0, Infinity),
  },
  { perTab: true },
);

/**
 * @param {Choices} choices
 * @param {Start} start
 * @returns {GameRecord}
 */
export function newGame(choices, { size, rows, fen }) {
  const drawn = Math.random() < 0.5 ? "white" : "black";
  const player = choices.colour === "random" ? drawn : choices.colour;
  return {
    ...choices,
    size,
    rows,
    fen,
    moves: [],
    started: true,
    player,
    bottom: player,
    date: today(),
    seed: 1 + Math.floor(Math.random() * SEEDS),
    ply: 0,
    faced: [],
    resigned: null,
    bestBefore: null,
  };
}

function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * The moves that stand on the board.
 * @param {GameRecord} game
 * @returns {Line}
 */
export function currentLine(game) {
  return { ...game, moves: game.moves.slice(0, game.ply) };
}

/**
 * @param {GameRecord} game
 * @param {Side} side
 */
export function isComputer(game, side) {
  return game.computer && side !== game.player;
}

/**
 * A level's best score is only for games that it played from the start.
 * @param {GameRecord} game
 */
export function countsForBest(game) {
  return game.computer && game.faced.every((opponent) => opponent === game.level);
}

/**
 * @param {GameRecord} game
 * @param {Side} side
 */
export function playerName(game, side) {
  if (isComputer(game, side)) return `Crownhead ${LEVELS[game.level].title}`;
  return game.computer ? "You" : COLOUR[side];
}

/**
 * @param {GameRecord} game
 * @returns {Players}
 */
export function players(game) {
  /** @param {Side} side */
  const name = (side) => (isComputer(game, side) ? playerName(game, side) : "Player");
  return { white: name("white"), black: name("black"), date: game.date, resigned: game.resigned };
}

/**
 * @param {Side} first
 * @param {number} ply
 */
export function sideAt(first, ply) {
  return ply % 2 === 0 ? first : other(first);
}

/**
 * The computer's next search. Its seed follows from the game's, so a reload changes nothing.
 * @param {GameRecord} game
 * @returns {Search}
 */
export function nextSearch(game) {
  const level = LEVELS[game.level];
  return {
    level: game.level,
    depth: level.depth ? game.depth : 0,
    seed: game.seed + game.ply,
    milliseconds: level.timed ? game.thinkingTime : LONGEST_THOUGHT_MS,
  };
}

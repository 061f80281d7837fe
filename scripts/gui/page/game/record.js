/** @file What is saved of casual games: everything that the engine cannot work out again. */

/** @import { Line, Side } from "../engine/types.js" */

import { FULL_SKILL } from "../engine/commands.js";
import { engine } from "../engine/engine.js";
import { Slot } from "../library/slot.js";
import { between, isText, oneOf, Saved } from "../storage.js";
import { counted } from "../text.js";
import { LEVELS, THINKING_TIMES } from "./levels.js";

/**
 * @typedef {object} Choices  What the intro screen asks.
 * @property {Side | "random"} colour
 * @property {boolean} computer
 * @property {string} level
 * @property {number} depth  0 for the level's usual.
 * @property {number} thinkingTime
 * @property {number} skill  The master's.
 * @property {boolean} watch  The computer plays both sides, at `levels`.
 * @property {Record<Side, string>} levels
 * @property {number} ballot  Its number; 0 for none, or RANDOM_BALLOT.
 * @property {string} variant
 * @property {string} rules  House rules, as a Line has them.
 *
 * @typedef {object} Progress
 * @property {boolean} started  False only while nothing has been saved.
 * @property {Side} player  The side of the person who chose the colour.
 * @property {Side} bottom
 * @property {string} date  The day it began, as PDN writes it.
 * @property {number} seed
 * @property {number} undone  How many of the last `moves` were taken back. The others stand.
 * @property {number} ply  How many of those that stand are on the board; fewer when looking back.
 * @property {string[]} movers  Who made each of `moves`, where that is known.
 * @property {string[]} faced  Everyone who has moved against the player, as `casual` names them.
 * @property {boolean} paused  Only a game that is watched can be.
 * @property {Side | null} resigned  Who resigned after the last move that stands.
 * @property {number | null} bestBefore  The level's best score as this game ended, if it has.
 * @property {Partial<Choices>} next  What was changed after the end, for the rematch.
 *
 * @typedef {object} Opening
 * @property {string[]} preset  The moves that the game begins with. They cannot be undone.
 * @property {boolean} practice  It was taken from the analysis board, and sets no best score.
 *
 * @typedef {Pick<Line, "size" | "rows" | "fen">} Start
 * @typedef {Choices & Line & Opening & Progress} GameRecord
 */

const SEEDS = 1_000_000_000;

export const RANDOM_BALLOT = -1;

/** @type {Start} */
export const USUAL_START = { size: 0, rows: 0, fen: null };

/** @type {Choices} */
const FIRST_CHOICES = {
  colour: "black",
  computer: true,
  level: "medium",
  depth: 0,
  thinkingTime: 1000,
  skill: FULL_SKILL,
  watch: false,
  levels: { black: "expert", white: "club" },
  ballot: 0,
  variant: "english",
  rules: "",
};

const isLevel = oneOf(...Object.keys(LEVELS));

const CHOICE_CHECKS = {
  colour: oneOf("white", "black", "random"),
  level: isLevel,
  skill: between(1, FULL_SKILL),
  levels: (/** @type {any} */ value) => isLevel(value?.black) && isLevel(value?.white),
  ballot: between(RANDOM_BALLOT, Infinity),
  depth: between(0, 64),
  thinkingTime: oneOf(...THINKING_TIMES),
};

export const START_CHECKS = { size: between(0, 64), rows: between(0, 64), fen: isText };

export const savedChoices = new Saved("choices", FIRST_CHOICES, CHOICE_CHECKS);

/** @type {Slot<GameRecord>} */
export const savedGame = new Slot(
  "game",
  { ...newGame(FIRST_CHOICES, USUAL_START), started: /** @type {boolean} */ (false) },
  {
    ...CHOICE_CHECKS,
    ...START_CHECKS,
    player: oneOf("white", "black"),
    bottom: oneOf("white", "black"),
    seed: between(1, SEEDS),
    ply: between(0, Infinity),
    undone: between(0, Infinity),
    next: (value) => value instanceof Object,
    resigned: oneOf("white", "black"),
    bestBefore: between(0, Infinity),
  },
  [
    "variant",
    "rules",
    "size",
    "rows",
    "fen",
    "seed",
    "moves",
    "undone",
    "resigned",
    "movers",
    "faced",
  ],
);

/** What finished games leave behind: the best scores, and the unlocked custom board. */
export const progress = new Saved(
  "progress",
  { finishedOne: false, best: /** @type {Record<string, number>} */ ({}) },
  { best: (value) => value instanceof Object && Object.values(value).every(between(0, Infinity)) },
);

/** @param {string} level */
export function bestScore(level) {
  return progress.value.best[level] ?? 0;
}

/**
 * @param {Choices} choices
 * @param {Start & Partial<Opening>} start
 * @returns {GameRecord}
 */
export function newGame(choices, { size, rows, fen, preset = [], practice = false }) {
  const drawn = Math.random() < 0.5 ? "white" : "black";
  const player = choices.colour === "random" ? drawn : choices.colour;
  return {
    ...choices,
    size,
    rows,
    fen,
    preset,
    practice,
    moves: preset,
    started: true,
    player,
    bottom: player,
    date: today(),
    seed: 1 + Math.floor(Math.random() * SEEDS),
    ply: preset.length,
    undone: 0,
    movers: [],
    next: {},
    paused: false,
    faced: [],
    resigned: null,
    bestBefore: null,
  };
}

/** As PDN writes a date. */
export function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * The game as it is on record, without the moves that were taken back.
 * @param {GameRecord} game
 * @returns {Line}
 */
export function standingLine(game) {
  return { ...game, moves: game.moves.slice(0, game.moves.length - game.undone) };
}

/**
 * The moves that are on the board.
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
  return game.watch || (game.computer && side !== game.player);
}

/**
 * Whether one person plays the computer.
 * @param {GameRecord} game
 */
export function isSolo(game) {
  return game.computer && !game.watch;
}

/**
 * @param {Choices} choices
 * @param {Side} side  One that the computer plays.
 */
export function levelOf(choices, side) {
  return choices.watch ? choices.levels[side] : choices.level;
}

/**
 * Whether the master is chosen, so that its time and skill matter.
 * @param {Choices} choices
 */
export function hasMaster(choices) {
  const levels = [levelOf(choices, "black"), levelOf(choices, "white")];
  return levels.some((level) => LEVELS[level].timed);
}

/**
 * "Expert", or "Expert at 1 ply" if it was weakened.
 * @param {Choices} choices
 * @param {string} level
 */
export function levelTitle({ skill, depth, watch }, level) {
  const { title, timed, depth: depths } = LEVELS[level];
  if (timed && skill < FULL_SKILL) return `${title} at skill ${skill}`;
  const shallow = !watch && depths && depth > 0 && depth < depths.usual;
  return shallow ? `${title} at ${counted(depth, "ply", "plies")}` : title;
}

/**
 * "Against Expert", and the like.
 * @param {Choices} choices
 */
export function pairing(choices) {
  const { computer, watch, level, levels } = choices;
  if (!watch) return computer ? `Against ${levelTitle(choices, level)}` : "Two players";
  return `${levelTitle(choices, levels.black)} against ${levelTitle(choices, levels.white)}`;
}

/**
 * How the computer is set up to play a side.
 * @param {Choices} choices
 * @param {Side} side
 */
export function seatOf(choices, side) {
  const level = levelOf(choices, side);
  const depth = LEVELS[level].depth && !choices.watch ? choices.depth : 0;
  return { level, depth, skill: choices.skill };
}

/**
 * Has the engine work out the names, the undo stops, the best score and the PDN.
 * @param {GameRecord} game
 * @param {number} best  The level's best score before this game.
 */
export function askCasual(game, best) {
  const { player: person, faced, movers, undone, practice, preset, resigned, date } = game;
  /** @param {Side} side */
  const seat = (side) => (isComputer(game, side) ? seatOf(game, side) : null);
  const computers = { white: seat("white"), black: seat("black") };
  const facts = { person, computers, faced, movers, undone, practice, resigned, date, best };
  return engine.ask("casual", { ...facts, opening: preset.length }, game);
}

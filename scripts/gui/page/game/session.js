/** @import { Casual, Move, Search, Side, State } from "../engine/types.js" */
/** @import { GameRecord } from "./record.js" */

import { FULL_SKILL } from "../engine/commands.js";
import { engine } from "../engine/engine.js";
import { ifRefused, Refusal } from "../engine/process.js";
import { other } from "../text.js";
import { Latest, sleep } from "../time.js";
import { LEVELS, LONGEST_THOUGHT_MS } from "./levels.js";
import { bestScore, currentLine, isComputer, levelOf, progress, savedGame } from "./record.js";

const HINT = { level: "master", depth: 0, skill: FULL_SKILL, seed: 1, milliseconds: 400 };

/** The time between the hops of a player's capture, when only its last square was given. */
const OWN_JUMP_MS = 200;

/**
 * @typedef {"busy" | "player" | "thinking" | "reviewing" | "paused" | "over"} Phase
 *   While "reviewing" it is the computer's turn, but it waits, as there are moves to redo.
 *
 * @typedef {object} View
 * @property {(state: State) => void} onPosition
 * @property {() => void} onChange  Anything else that is shown may have changed.
 * @property {(move: Move, timing: {from: number, gap: number}, signal: AbortSignal) => Promise<void>} animate
 * @property {(why: string) => void} onRefusal  The engine will not have this game.
 */

/**
 * The flow of one game, with no knowledge of the document. Every action aborts the work of the one
 * before, and nothing is touched after an abort: so a late answer never lands on another position.
 */
export class Session {
  game = savedGame.value;
  /** @type {State | null} The position on the board. */
  state = null;
  /** @type {State | null} The position after the last move, which may have been undone. */
  latest = null;
  /** @type {Phase} */
  phase = "busy";
  /** @type {Move | null} */
  hint = null;
  /** @type {Casual | null} What the engine says of the whole game. */
  casual = null;

  #view;
  #work = new Latest();

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /** Takes up the saved game. */
  start() {
    this.state = this.latest = this.casual = null;
    this.change(savedGame.value);
  }

  /** @param {Partial<GameRecord>} changes */
  change(changes) {
    this.#save(changes);
    this.#run((signal) => this.#refresh(null, signal));
  }

  stop() {
    this.#work.cancel();
  }

  /**
   * @param {Move} move
   * @param {number} hopsShown
   */
  play(move, hopsShown) {
    this.#run((signal) => this.#move(move, { from: hopsShown, gap: OWN_JUMP_MS }, signal));
  }

  get canUndo() {
    return this.#resignationStands || this.#previousStop !== undefined;
  }

  get canRedo() {
    return this.game.ply < this.game.moves.length;
  }

  /** Takes back a resignation, or else goes back to a person's last turn. */
  undo() {
    const ply = this.#previousStop;
    if (this.#resignationStands) this.change({ resigned: null, bestBefore: null });
    else if (ply !== undefined) this.goTo(ply);
  }

  redo() {
    const { ply, moves } = this.game;
    if (this.canRedo) this.goTo(this.casual?.stops.find((stop) => stop > ply) ?? moves.length);
  }

  /** @param {number} ply */
  goTo(ply) {
    const { preset, moves } = this.game;
    this.change({ ply: Math.min(Math.max(ply, preset.length), moves.length) });
  }

  /** @param {number} plies  Negative to go back. It stops at either end of the game. */
  step(plies) {
    const ply = Math.max(0, Math.min(this.game.ply + plies, this.game.moves.length));
    if (ply !== this.game.ply) this.goTo(ply);
  }

  /** Forgets the moves that could be redone. */
  playFromHere() {
    this.change({ ...this.#endingWith([]), paused: false });
  }

  togglePause() {
    if (this.game.watch) this.change({ paused: !this.game.paused });
  }

  /** The side that would resign now. */
  get resigner() {
    const { computer, player } = this.game;
    return computer || !this.state ? player : this.state.turn;
  }

  resign() {
    this.change({ ...this.#endingWith([]), resigned: this.resigner });
  }

  flip() {
    this.#save({ bottom: other(this.game.bottom) });
    this.#view.onChange();
  }

  askForHint() {
    if (this.phase !== "player") return;
    this.#run(async (signal) => {
      this.hint = await this.#search(HINT, signal);
      this.#view.onChange();
    });
  }

  get #resignationStands() {
    return this.game.resigned !== null && !this.canRedo;
  }

  get #previousStop() {
    return this.casual?.stops.findLast((stop) => stop < this.game.ply);
  }

  /**
   * The changes that replace whatever could be redone with `more`.
   * @param {string[]} more
   */
  #endingWith(more) {
    const moves = [...currentLine(this.game).moves, ...more];
    return { moves, ply: moves.length, resigned: null, bestBefore: null };
  }

  /** @param {Partial<GameRecord>} changes */
  #save(changes) {
    this.game = { ...this.game, ...changes };
    savedGame.update(this.game);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #run(work) {
    this.#work.run(work).catch(ifRefused(this.#view.onRefusal));
  }

  /**
   * @param {Move} move
   * @param {{from: number, gap: number}} timing
   * @param {AbortSignal} signal
   */
  async #move(move, timing, signal) {
    const faced = new Set(this.game.faced);
    if (this.casual && this.state?.turn !== this.game.player) faced.add(this.casual.opponent);
    this.#save({ ...this.#endingWith([move.text]), faced: [...faced] });
    await this.#refresh(this.#view.animate(move, timing, signal), signal);
  }

  /**
   * Asks the engine about the saved game, shows it, and lets the computer move if it should.
   * @param {Promise<void> | null} animation  To be seen to its end first.
   * @param {AbortSignal} signal
   */
  async #refresh(animation, signal) {
    const { game } = this;
    this.phase = "busy";
    this.hint = null;
    this.#view.onChange();
    const best = game.bestBefore ?? bestScore(game.level);
    const [latest, earlier, casual] = await Promise.all([
      engine.state(game, game.resigned),
      this.canRedo ? engine.state(currentLine(game)) : null,
      askCasual(game, best),
      animation,
    ]);
    signal.throwIfAborted();
    const state = earlier ?? latest;
    this.state = state;
    this.latest = latest;
    this.casual = casual;
    this.phase = this.#phaseAt(state);
    if (state.result && game.bestBefore === null) this.#finish(state, casual, best);
    this.#view.onPosition(state);
    this.#view.onChange();
    if (this.phase === "thinking") await this.#computerMove(state, signal);
  }

  /**
   * @param {State} state
   * @returns {Phase}
   */
  #phaseAt(state) {
    if (state.result) return "over";
    if (!isComputer(this.game, state.turn)) return "player";
    if (this.canRedo) return "reviewing";
    return this.game.paused ? "paused" : "thinking";
  }

  /**
   * @param {State} state
   * @param {Casual} casual
   * @param {number} bestBefore
   */
  #finish({ points }, casual, bestBefore) {
    const { level, player, watch } = this.game;
    this.#save({ bestBefore });
    const { best } = progress.value;
    if (casual.new_best) best[level] = points[player];
    if (!watch) progress.update({ finishedOne: true, best });
  }

  /**
   * @param {State} state
   * @param {AbortSignal} signal
   */
  async #computerMove(state, signal) {
    const { game } = this;
    const level = levelOf(game, state.turn);
    const { pause, jump, depth: depths, timed } = LEVELS[level];
    const depth = depths && !game.watch ? game.depth : 0;
    // It follows from the game's seed, so a reload changes nothing.
    const seed = game.seed + game.ply;
    const milliseconds = timed ? game.thinkingTime : LONGEST_THOUGHT_MS;
    const thought = this.#search({ level, depth, skill: game.skill, seed, milliseconds }, signal);
    const [move] = await Promise.all([thought, sleep(pause, signal)]);
    signal.throwIfAborted();
    await this.#move(move, { from: 0, gap: jump }, signal);
  }

  /**
   * @param {Search} search
   * @param {AbortSignal} signal
   */
  async #search(search, signal) {
    const text = await engine.bestMove(currentLine(this.game), search, signal);
    signal.throwIfAborted();
    const move = this.state?.moves.find((legal) => legal.text === text);
    if (!move) throw new Refusal(`the engine's move ${text} is not legal`);
    return move;
  }
}

/**
 * Has the engine work out the names, the undo stops and the best score.
 * @param {GameRecord} game
 * @param {number} best  The level's best score before this game.
 */
function askCasual(game, best) {
  const { player: person, faced, practice, preset, resigned, date, skill } = game;
  /** @param {Side} side */
  const seat = (side) => (isComputer(game, side) ? { level: levelOf(game, side), skill } : null);
  const computers = { white: seat("white"), black: seat("black") };
  const facts = { person, computers, faced, practice, resigned, date, best };
  return engine.ask("casual", { ...facts, opening: preset.length }, game);
}

/** @import { Casual, Move, Search, State } from "../engine/types.js" */
/** @import { Choices, GameRecord } from "./record.js" */

import { FULL_SKILL } from "../engine/commands.js";
import { engine } from "../engine/engine.js";
import { ifRefused, Refusal } from "../engine/process.js";
import { other } from "../text.js";
import { Latest, sleep } from "../time.js";
import { LEVELS, LONGEST_THOUGHT_MS } from "./levels.js";
import {
  askCasual,
  bestScore,
  currentLine,
  isComputer,
  progress,
  savedGame,
  seatOf,
  standingLine,
} from "./record.js";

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
 * @property {() => void} onBranch  Play has left the game, which stays in the library as it was.
 */

/**
 * The flow of one game, with no knowledge of the document. Every action aborts the work of the one
 * before, and nothing is touched after an abort: so a late answer never lands on another position.
 */
export class Session {
  /** @type {State | null} The position on the board. */
  state = null;
  /** @type {State | null} The position after the last move that stands. */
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

  get game() {
    return savedGame.value;
  }

  get isOver() {
    return Boolean(this.latest?.result);
  }

  /** Takes up the saved game. */
  start() {
    this.state = this.latest = this.casual = null;
    this.#run((signal) => this.#refresh(null, signal));
  }

  /**
   * A game that is over keeps its players, so the changes wait for the next.
   * @param {Partial<Choices>} changes
   */
  changeOpponent(changes) {
    if (!this.isOver) return this.#change(changes);
    savedGame.update({ next: { ...this.game.next, ...changes } });
    this.#view.onChange();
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
    return this.game.ply < this.#lastPly;
  }

  /** Takes back a resignation, or else the moves since a person's last turn. */
  undo() {
    const ply = this.#previousStop;
    const { moves, watch } = this.game;
    if (this.#resignationStands) this.#change(this.#resumed);
    else if (ply === undefined) return;
    else if (watch || this.#isLookingBack) this.goTo(ply);
    else this.#change({ ...this.game.next, next: {}, ply, undone: moves.length - ply });
  }

  redo() {
    const next = this.casual?.stops.find((stop) => stop > this.game.ply);
    if (this.canRedo) this.goTo(next ?? this.#lastPly);
  }

  /** @param {number} wanted  Going forward makes any moves that were taken back stand again. */
  goTo(wanted) {
    const { preset, moves, undone } = this.game;
    const ply = Math.min(Math.max(wanted, preset.length), this.#lastPly);
    if (ply !== this.game.ply) this.#change({ ply, undone: Math.min(undone, moves.length - ply) });
  }

  playFromHere() {
    this.#endWith(null);
    this.#change({ paused: false });
  }

  togglePause() {
    if (this.game.watch) this.#change({ paused: !this.game.paused });
  }

  /** The side that would resign now. */
  get resigner() {
    const { computer, player } = this.game;
    return computer || !this.latest ? player : this.latest.turn;
  }

  /** It comes after the last move, wherever the player is looking. */
  resign() {
    this.#change({ ply: standingLine(this.game).moves.length, resigned: this.resigner });
  }

  flip() {
    savedGame.update({ bottom: other(this.game.bottom) });
    this.#view.onChange();
  }

  askForHint() {
    if (this.phase !== "player") return;
    this.#run(async (signal) => {
      this.hint = await this.#search(HINT, signal);
      this.#view.onChange();
    });
  }

  get #isLookingBack() {
    return this.game.ply < standingLine(this.game).moves.length;
  }

  /** Nothing can be redone after a resignation. */
  get #lastPly() {
    const { moves, undone, resigned } = this.game;
    return moves.length - (resigned ? undone : 0);
  }

  get #resignationStands() {
    return this.game.resigned !== null && !this.#isLookingBack;
  }

  get #previousStop() {
    return this.casual?.stops.findLast((stop) => stop < this.game.ply);
  }

  /** The changes that let a game go on, if it had ended. */
  get #resumed() {
    return { ...this.game.next, next: {}, resigned: null, bestBefore: null };
  }

  /**
   * Makes the position on the board the game's last, and then plays `move` if there is one.
   * @param {Move | null} move
   */
  #endWith(move) {
    const { game, state, casual } = this;
    if (this.#isLookingBack) {
      savedGame.update({ ply: standingLine(game).moves.length });
      savedGame.begin(game);
      this.#view.onBranch();
    }
    const moves = currentLine(game).moves;
    const movers = moves.map((_, ply) => game.movers[ply] ?? "");
    const faced = new Set(game.faced);
    if (move && state && casual) {
      moves.push(move.text);
      movers.push(casual.seats[state.turn]);
      if (state.turn !== game.player) faced.add(casual.opponent);
    }
    const ply = moves.length;
    savedGame.update({ ...this.#resumed, moves, movers, ply, undone: 0, faced: [...faced] });
  }

  /** @param {Partial<GameRecord>} changes */
  #change(changes) {
    savedGame.update(changes);
    this.#run((signal) => this.#refresh(null, signal));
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
    this.#endWith(move);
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
      engine.state(standingLine(game), game.resigned),
      this.#isLookingBack ? engine.state(currentLine(game)) : null,
      askCasual(game, best),
      animation,
    ]);
    signal.throwIfAborted();
    const state = earlier ?? latest;
    this.state = state;
    this.latest = latest;
    this.casual = casual;
    this.phase = this.#phaseAt(state);
    if (latest.result && game.bestBefore === null) this.#finish(latest, casual, best);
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
    savedGame.update({ bestBefore });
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
    const seat = seatOf(game, state.turn);
    const { pause, jump, timed } = LEVELS[seat.level];
    // It follows from the game's seed, so a reload changes nothing.
    const seed = game.seed + game.ply;
    const milliseconds = timed ? game.thinkingTime : LONGEST_THOUGHT_MS;
    const thought = this.#search({ ...seat, seed, milliseconds }, signal);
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

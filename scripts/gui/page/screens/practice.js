/** @import { Ending, Line, Move, Outcome, Side, State } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */

import { placeInAddress } from "../address.js";
import { variants } from "../app.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, onButtons, pieceImage, select, setProse, setText } from "../dom.js";
import { engine } from "../engine/engine.js";
import { USUAL_START } from "../game/record.js";
import { Saved } from "../storage.js";
import { study } from "../study/study.js";
import { treeAt } from "../study/work.js";
import { colourName, moveLabeller, other, sentence } from "../text.js";
import { Latest, sleep } from "../time.js";
import { JUMP_MS, REPLY_MS, WRONG_MS } from "./drill.js";
import { explain, showStudy } from "./study.js";

const SECONDS_TO_PROVE = 120;
/** A draw has no end to reach, so it counts as held after this many of the player's moves. */
const MOVES_TO_HOLD = 20;

/** @type {Outcome[]} */
const WORST_FIRST = ["loss", "draw", "win"];
const TASKS = { win: "wins. Show how", draw: "draws. Hold on", loss: "is lost. Make it last" };

/** `done` has the title of each ending that was won or held without a slip or a hint. */
const saved = new Saved("practice", { current: "", done: /** @type {string[]} */ ([]) });

/**
 * @typedef {object} Proven  For the player.
 * @property {Outcome | null} outcome
 * @property {boolean} mayWin
 * @property {string} [best]  The move of the side to move.
 */

/**
 * The player takes one side of a solved position, and the engine answers with proven moves.
 * @implements {Screen}
 */
export class PracticeScreen {
  root = byId("practice");

  #board = new Board(byId("practice-board"));
  #entry = new MoveEntry(this.#board, "practice-cancel", (move, hopsShown) =>
    this.#run((signal) => this.#try(move, hopsShown, signal)),
  );
  #list = select("practice-ending");
  #work = new Latest();
  /** @type {Ending[]} */
  #endings = [];
  /** @type {Ending | undefined} None for a position from the analysis board. */
  #ending;
  /** @type {Line} */
  #line = { ...USUAL_START, variant: "english", moves: [] };
  /** @type {State | null} */
  #state = null;
  /** @type {Side} */
  #side = "white";
  /** @type {Outcome} What the player has to keep. */
  #goal = "draw";
  #unaided = true;
  #hinted = "";
  #remark = "";

  constructor() {
    this.#list.addEventListener("change", () => {
      saved.update({ current: this.#list.value });
      history.replaceState(null, "", "#practice");
      this.enter();
    });
    onButtons({
      "practice-hint": () => this.#run((signal) => this.#hint(signal)),
      "practice-undo": () => this.#run((signal) => this.#undo(signal)),
      "practice-retry": () => this.#run((signal) => this.#begin(this.#side, signal)),
      "practice-swap": () => this.#run((signal) => this.#begin(other(this.#side), signal)),
      "practice-study": () => this.#analyse(),
    });
  }

  enter() {
    const place = placeInAddress(variants);
    this.#run(async (signal) => {
      if (this.#endings.length === 0) this.#endings = await engine.ask("practice");
      const chosen = this.#endings.find(({ title }) => title === saved.value.current);
      const ending = chosen ?? this.#endings[0];
      const { variant, rules, size, rows, fen } = await treeAt(
        place ?? { ...USUAL_START, ...ending },
      );
      signal.throwIfAborted();
      this.#ending = place ? undefined : ending;
      this.#line = { variant, rules, size, rows, fen, moves: [] };
      await this.#begin(null, signal);
    });
  }

  leave() {
    this.#work.cancel();
  }

  draw() {
    const state = this.#state;
    if (!state) return;
    const { phase } = this.root.dataset;
    this.#board.setLayout(state, this.#side);
    const hints = state.moves.filter(({ text }) => text === this.#hinted);
    this.#board.setArrows(hints.map(({ path }) => path));
    byId("practice-piece").replaceChildren(pieceImage(this.#side, phase === "over"));
    setText("practice-title", this.#ending?.title ?? "Play it out");
    setText("practice-status", this.#remark || `${colourName(this.#side)} ${TASKS[this.#goal]}`);
    setProse("practice-note", this.#ending?.note ?? "");
    setProse("practice-moves", this.#line.moves.map(moveLabeller(state)).join(" "));
    button("practice-hint").disabled = phase !== "player";
    button("practice-undo").disabled = phase === "busy" || this.#movesMade === 0;
    this.#drawList();
  }

  #drawList() {
    const { done } = saved.value;
    const isDone = this.#endings.map(({ title }) => done.includes(title));
    const count = `${isDone.filter(Boolean).length} of ${isDone.length} endings done`;
    setText("practice-count", this.#ending ? count : "");
    if (this.#list.length === 0) {
      this.#list.append(...this.#endings.map(({ title }) => new Option(title, title)));
    }
    for (const [i, option] of [...this.#list.options].entries()) {
      option.text = isDone[i] ? `${option.value} ✓` : option.value;
    }
    this.#list.value = this.#ending?.title ?? "";
  }

  get #movesMade() {
    const plies = this.#line.moves.length;
    return Math.floor((plies + (this.#state?.first === this.#side ? 1 : 0)) / 2);
  }

  /**
   * No moves are taken while `work` runs.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  #run(work) {
    this.root.dataset.phase = "busy";
    this.#hinted = "";
    this.#entry.close();
    this.draw();
    this.#work.run(work).catch(explain);
  }

  /**
   * @param {Side | null} side  Null for the winner, or else the side to move.
   * @param {AbortSignal} signal
   */
  async #begin(side, signal) {
    this.#remark = "Proving the position…";
    this.#unaided = true;
    const { turn } = await this.#load([], signal);
    this.#side = side ?? turn;
    this.draw();
    const { outcome, best } = await this.#prove([], turn, signal);
    if (!outcome) return this.#settle("over", "The engine could not solve this position");
    this.#goal = outcome;
    if (!side && outcome === "loss") [this.#side, this.#goal] = [other(turn), "win"];
    if (turn !== this.#side) await this.#reply(best, signal);
    this.#goOn();
  }

  /**
   * @param {string[]} moves
   * @param {Side} turn  After them.
   * @param {AbortSignal} signal
   * @returns {Promise<Proven>}
   */
  async #prove(moves, turn, signal) {
    /** @param {{seconds: number}} progress */
    const show = ({ seconds }) => {
      if (seconds >= 1) setText("practice-status", `Proving… ${Math.floor(seconds)} s`);
    };
    const request = { seconds: SECONDS_TO_PROVE, keys: false, plies: 1 };
    const found = await engine.solve({ ...this.#line, moves }, request, show, signal);
    const own = turn === this.#side;
    /** @param {Outcome} outcome */
    const forPlayer = (outcome) => (own ? outcome : WORST_FIRST[2 - WORST_FIRST.indexOf(outcome)]);
    return {
      outcome: found.outcome && forPlayer(found.outcome),
      mayWin: forPlayer(own ? found.at_most : found.at_least) === "win",
      best: found.line[0],
    };
  }

  /**
   * @param {Move} move
   * @param {number} hopsShown
   * @param {AbortSignal} signal
   */
  async #try(move, hopsShown, signal) {
    const before = this.#line.moves;
    const moves = [...before, move.text];
    await this.#board.play(move, { from: hopsShown, gap: JUMP_MS }, signal);
    const { turn, result } = await this.#load(moves, signal);
    // The solver takes a position by itself, so only the game's state knows of a repetition.
    const isDrawn = result && !result.winner;
    /** @type {Proven} */
    const proven = isDrawn
      ? { outcome: "draw", mayWin: false }
      : await this.#prove(moves, turn, signal);
    const fault = this.#faultOf(proven);
    if (fault) {
      this.#unaided = false;
      this.#remark = fault;
      this.draw();
      await sleep(WRONG_MS, signal);
      await this.#load(before, signal);
      return this.#settle("player", fault);
    }
    if (!result) await this.#reply(proven.best, signal);
    this.#goOn();
  }

  /** @param {Proven} proven  After a move of the player's. */
  #faultOf({ outcome, mayWin }) {
    if (outcome === this.#goal || (outcome && this.#goal === "loss")) return "";
    if (outcome === "loss") return "That loses. Try again";
    if (this.#goal === "win" && !mayWin) return "That lets the win go. Try again";
    return "The engine could not prove that move. Try another";
  }

  /**
   * @param {string | undefined} text
   * @param {AbortSignal} signal
   */
  async #reply(text, signal) {
    const move = this.#state?.moves.find((legal) => legal.text === text);
    if (!move) return;
    await sleep(REPLY_MS, signal);
    await this.#board.play(move, { from: 0, gap: JUMP_MS }, signal);
    await this.#load([...this.#line.moves, move.text], signal);
  }

  #goOn() {
    const { result, turn } = this.#state ?? {};
    const isHeld = this.#goal === "draw" && this.#movesMade >= MOVES_TO_HOLD;
    if (!result && !isHeld) {
      if (turn === this.#side) return this.#settle("player", "");
      return this.#settle("over", "The engine could not prove a reply");
    }
    const winner = result?.winner;
    if (winner === this.#side || (this.#goal === "draw" && !winner)) this.#credit();
    if (winner) return this.#settle("over", winner === this.#side ? "You won!" : "The engine wins");
    this.#settle("over", result ? `Drawn. ${sentence(result.reason)}` : "You held the draw!");
  }

  /** Only the side that the ending is about counts. */
  #credit() {
    const title = this.#ending?.title;
    const isHero = this.#goal === "win" || this.#side === this.#state?.first;
    if (title && isHero && this.#unaided) {
      saved.update({ done: [...new Set([...saved.value.done, title])] });
    }
  }

  /** @param {AbortSignal} signal */
  async #hint(signal) {
    this.#unaided = false;
    this.#hinted = (await this.#prove(this.#line.moves, this.#side, signal)).best ?? "";
    this.#settle("player", "");
  }

  /** @param {AbortSignal} signal */
  async #undo(signal) {
    this.#unaided = false;
    await this.#load(this.#line.moves.slice(0, this.#state?.turn === this.#side ? -2 : -1), signal);
    this.#settle("player", "");
  }

  /** An ending opens with its own line, and the moves that were played are added to that. */
  async #analyse() {
    const { moves, ...place } = this.#line;
    const steps = (this.#ending?.line ?? []).map((move) => ({ move }));
    const tree = { ...place, comment: this.#ending?.note, moves: steps };
    await study.openGame(tree, { bottom: this.#side });
    study.goTo(study.root);
    study.play(moves);
    showStudy({ review: false });
  }

  /**
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async #load(moves, signal) {
    const state = await engine.state({ ...this.#line, moves });
    signal.throwIfAborted();
    this.#line = { ...this.#line, moves };
    this.#state = state;
    this.draw();
    this.#entry.show(state, false);
    this.root.classList.add("ready");
    return state;
  }

  /**
   * @param {"player" | "over"} phase
   * @param {string} remark  Empty for the task.
   */
  #settle(phase, remark) {
    this.root.dataset.phase = phase;
    this.#remark = remark;
    if (this.#state) this.#entry.show(this.#state, phase === "player");
    this.draw();
  }
}

/** @import { Move, State } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */
/** @import { Card, DrillLine } from "../study/repertoire.js" */
/** @import { MoveNode } from "../study/tree.js" */

import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, onButtons, pieceImage, setProse, setText } from "../dom.js";
import { engine } from "../engine/engine.js";
import { isKnown, playersOf } from "../library/summary.js";
import {
  afterMiss,
  afterSuccess,
  inOrderOfNeed,
  isWaiting,
  linesFor,
} from "../study/repertoire.js";
import { study } from "../study/study.js";
import { savedStudy } from "../study/work.js";
import { colourName, counted, moveLabeller } from "../text.js";
import { Latest, sleep } from "../time.js";
import { JUMP_MS, REPLY_MS, WRONG_MS } from "./drill.js";
import { explain, showStudy } from "./study.js";

/**
 * The player repeats the lines of the open study from memory, for the side at the bottom.
 * @implements {Screen}
 */
export class RepertoireScreen {
  root = byId("repertoire");

  #board = new Board(byId("repertoire-board"));
  #entry = new MoveEntry(this.#board, "repertoire-cancel", (move, hopsShown) =>
    this.#run((signal) => this.#try(move, hopsShown, signal)),
  );
  #work = new Latest();
  /** @type {DrillLine[]} */
  #lines = [];
  /** @type {DrillLine | undefined} */
  #line;
  /** @type {Set<string>} The lines that were not due, and have been asked for all the same. */
  #extra = new Set();
  /** The tree as it was on entering. Another tab may replace the study's own. */
  #start = study.root;
  #node = study.root;
  /** @type {State | null} */
  #state = null;
  #missed = false;
  #showsAnswer = false;
  #remark = "";

  constructor() {
    onButtons({
      "repertoire-hint": () =>
        this.root.dataset.phase === "player" && this.#miss("Play the move shown"),
      "repertoire-next": () => this.#run((signal) => this.#beginLine(signal)),
      "repertoire-swap": () => {
        study.flip();
        this.enter();
      },
      "repertoire-study": () => {
        if (study.root === this.#start) study.goTo(this.#node);
        showStudy({ review: false });
      },
    });
  }

  enter() {
    this.#run(async (signal) => {
      this.#line = undefined;
      this.#extra.clear();
      this.#start = study.root;
      const { turn } = await this.#goTo(this.#start, signal);
      this.#lines = linesFor(this.#start, study.bottom, turn);
      if (this.#lines.length === 0) {
        this.#settle("over", `This study has no move for ${colourName(study.bottom)}`);
      } else if (this.#waiting(this.#lines).length === 0) {
        this.#settle("over", "No line is due");
      } else {
        await this.#beginLine(signal);
      }
    });
  }

  leave() {
    this.#work.cancel();
  }

  draw() {
    const state = this.#state;
    if (!state) return;
    const { phase } = this.root.dataset;
    const { heading, bottom } = study;
    this.#board.setLayout(state, bottom);
    const answer = this.#showsAnswer ? this.#legal(this.#expected) : undefined;
    this.#board.setArrows(answer ? [answer.path] : []);
    byId("repertoire-piece").replaceChildren(pieceImage(bottom, phase === "over"));
    setText("repertoire-title", [playersOf(heading), heading.tags?.Event].find(isKnown) ?? "Drill");
    setText("repertoire-status", this.#remark || `Play ${colourName(bottom)}'s move`);
    setProse("repertoire-note", this.#node.step.comment ?? "");
    const moves = this.#node.path.map(({ step }) => String(step.move));
    setProse("repertoire-moves", moves.map(moveLabeller(state)).join(" "));
    setText("repertoire-count", this.#progress());
    button("repertoire-hint").disabled = phase !== "player";
    button("repertoire-next").disabled = this.#lines.length === 0;
    button("repertoire-next").classList.toggle("primary", phase === "over");
  }

  #progress() {
    const [lines, cards] = [this.#lines, savedStudy.value.cards];
    const waiting = this.#waiting(lines).length;
    if (lines.length === 0) return "";
    if (waiting > 0) return `${waiting} of ${counted(lines.length, "line")} to do`;
    const [soonest] = inOrderOfNeed(lines, cards, Date.now());
    const day = new Date(cards[soonest.key].due).toLocaleDateString([], { dateStyle: "medium" });
    return `${counted(lines.length, "line")} done. The next is due on ${day}`;
  }

  /** @param {DrillLine[]} lines */
  #waiting(lines) {
    const [{ cards }, now] = [savedStudy.value, Date.now()];
    return inOrderOfNeed(lines, cards, now).filter(({ key }) => isWaiting(cards[key], now));
  }

  get #expected() {
    return this.#line?.nodes[this.#node.path.length];
  }

  /** @param {MoveNode | undefined} node */
  #legal(node) {
    return this.#state?.moves.find(({ text }) => text === node?.step.move);
  }

  /**
   * No moves are taken while `work` runs.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  #run(work) {
    this.root.dataset.phase = "busy";
    this.#showsAnswer = false;
    this.#entry.close();
    this.draw();
    this.#work.run(work).catch(explain);
  }

  /** @param {AbortSignal} signal */
  async #beginLine(signal) {
    const waiting = this.#waiting(this.#lines);
    this.#line = waiting.find((line) => line !== this.#line) ?? waiting[0] ?? this.#extraLine();
    this.#missed = false;
    this.#remark = "";
    await this.#goTo(this.#start, signal);
    await this.#goOn(signal);
  }

  /** With nothing due, the lines take turns. */
  #extraLine() {
    if (this.#extra.size >= this.#lines.length) this.#extra.clear();
    const lines = inOrderOfNeed(this.#lines, savedStudy.value.cards, Date.now());
    const line = lines.find(({ key }) => !this.#extra.has(key));
    if (line) this.#extra.add(line.key);
    return line;
  }

  /**
   * Plays the opponent's move, if it is that side's turn.
   * @param {AbortSignal} signal
   */
  async #goOn(signal) {
    const next = this.#expected;
    if (!next) return this.#finishLine();
    const reply = this.#state?.turn !== study.bottom && this.#legal(next);
    if (reply) {
      await sleep(REPLY_MS, signal);
      await this.#board.play(reply, { from: 0, gap: JUMP_MS }, signal);
      await this.#goTo(next, signal);
    }
    this.#settle("player", "");
  }

  /**
   * @param {Move} move
   * @param {number} hopsShown
   * @param {AbortSignal} signal
   */
  async #try(move, hopsShown, signal) {
    const ply = this.#node.path.length;
    await this.#board.play(move, { from: hopsShown, gap: JUMP_MS }, signal);
    const through = this.#lines.filter(
      ({ nodes }) => nodes[ply]?.parent === this.#node && nodes[ply].step.move === move.text,
    );
    // A repertoire may have two moves here. The other will do if one of its lines is waiting.
    const line = through.find((each) => each === this.#line) ?? this.#waiting(through)[0];
    if (line) {
      this.#line = line;
      await this.#goTo(line.nodes[ply], signal);
      return this.#goOn(signal);
    }
    await sleep(WRONG_MS, signal);
    await this.#goTo(this.#node, signal);
    if (through.length > 0) this.#settle("player", "You know that one. Play your other move");
    else this.#miss("That is not your move. Play the one shown");
  }

  /** @param {string} remark */
  #miss(remark) {
    this.#missed = true;
    this.#showsAnswer = true;
    this.#grade(afterMiss);
    this.#settle("player", remark);
  }

  #finishLine() {
    if (!this.#missed) this.#grade(afterSuccess);
    this.#settle("over", this.#missed ? "This line will come back soon" : "You know this line!");
  }

  /** @param {(card: Card | undefined, now: number) => Card} next */
  #grade(next) {
    if (!this.#line) return;
    const { cards } = savedStudy.value;
    const { key } = this.#line;
    // The cards of lines that have left the study would be due for ever.
    const current = new Set(this.#lines.map((line) => line.key));
    const kept = Object.entries(cards).filter(
      ([other]) => current.has(other) || !other.startsWith(study.bottom),
    );
    savedStudy.update({
      cards: { ...Object.fromEntries(kept), [key]: next(cards[key], Date.now()) },
    });
  }

  /**
   * @param {MoveNode} node
   * @param {AbortSignal} signal
   */
  async #goTo(node, signal) {
    const state = await engine.state(study.lineTo(node));
    signal.throwIfAborted();
    this.#node = node;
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

/** @import { Move, Puzzle, State } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */

import { variantNamed } from "../app.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, element, onButtons, pieceImage, select, setProse, setText } from "../dom.js";
import { engine } from "../engine/engine.js";
import { today, USUAL_START } from "../game/record.js";
import { oneOf, Saved } from "../storage.js";
import { study } from "../study/study.js";
import { colourName, moveLabeller, sentence } from "../text.js";
import { Latest, sleep } from "../time.js";
import { JUMP_MS, REPLY_MS, WRONG_MS } from "./drill.js";
import { showStudy } from "./study.js";

const VARIANTS = ["english", "international", "russian"];

/**
 * A puzzle counts as solved only in an attempt with no wrong move, on a day when it had no help.
 * `helped` has the last day on which each did.
 */
const saved = new Saved(
  "puzzles",
  {
    variant: "english",
    current: "",
    solved: /** @type {string[]} */ ([]),
    helped: /** @type {Record<string, string>} */ ({}),
  },
  { variant: oneOf(...VARIANTS), helped: (value) => value instanceof Object },
);

/**
 * Sets the engine's puzzles one at a time, and plays the defence.
 * @implements {Screen}
 */
export class PuzzleScreen {
  root = byId("puzzles");

  #board = new Board(byId("puzzle-board"));
  #entry = new MoveEntry(this.#board, "puzzle-cancel", (move, hopsShown) =>
    this.#work.run((signal) => this.#try(move, hopsShown, signal)),
  );
  #grade = select("puzzle-grade");
  #variants = select("puzzle-variant");
  /** That of `#puzzles`. */
  #variant = "";
  #work = new Latest();
  /** @type {Puzzle[]} */
  #puzzles = [];
  /** @type {{puzzle: Puzzle, state: State} | null} */
  #now = null;
  #faultless = true;
  #hinted = false;
  #remark = "";

  constructor() {
    this.#variants.append(...VARIANTS.map((name) => new Option(variantNamed(name)?.title, name)));
    this.#variants.addEventListener("change", () => {
      saved.update({ variant: this.#variants.value });
      this.#hold();
      this.enter();
    });
    this.#grade.addEventListener("change", () => {
      const graded = this.#puzzles.filter(({ grade }) => grade === Number(this.#grade.value));
      this.#setFirstUnsolved(graded);
    });
    onButtons({
      "puzzle-hint": () => this.#hint(),
      "puzzle-solution": () => this.#giveUp(),
      "puzzle-retry": () => this.#now && this.#set(this.#now.puzzle),
      "puzzle-next": () => this.#next(),
      "puzzle-study": () => this.#analyse(),
    });
  }

  enter() {
    this.#work.run(async (signal) => {
      const { variant } = saved.value;
      this.#variants.value = variant;
      if (variant !== this.#variant) {
        const puzzles = await engine.ask("puzzles", { variant });
        signal.throwIfAborted();
        [this.#variant, this.#puzzles, this.#now] = [variant, puzzles, null];
      }
      const grades = [...new Set(this.#puzzles.map(({ grade }) => String(grade)))];
      this.#grade.replaceChildren(...grades.map((grade) => new Option(`Grade ${grade}`, grade)));
      const current = this.#puzzles.filter(({ id }) => id === saved.value.current);
      this.#setFirstUnsolved(current.length > 0 ? current : this.#puzzles);
    });
  }

  leave() {
    this.#work.cancel();
  }

  draw() {
    if (!this.#now) return;
    const { puzzle, state } = this.#now;
    const { phase } = this.root.dataset;
    this.#board.setLayout(state, state.first);
    const hint = this.#hinted && phase === "player" ? this.#wanted : undefined;
    this.#board.setArrows(hint ? [hint.path] : []);
    byId("puzzle-piece").replaceChildren(pieceImage(state.first, phase === "over"));
    setText("puzzle-status", this.#remark || `${colourName(state.first)} to move and win`);
    setProse("puzzle-reason", phase === "over" ? sentence(puzzle.reason) : "");
    const played = state.history.map(({ text }) => text).map(moveLabeller(state));
    setProse("puzzle-moves", played.join(" "));
    button("puzzle-hint").disabled = phase !== "player";
    button("puzzle-solution").disabled = phase !== "player";
    button("puzzle-next").classList.toggle("primary", phase === "over");
    this.#drawProgress(puzzle);
  }

  /** @param {Puzzle} puzzle */
  #drawProgress(puzzle) {
    const solved = new Set(saved.value.solved);
    const count = this.#puzzles.filter(({ id }) => solved.has(id)).length;
    setText("puzzle-title", `Puzzle ${this.#puzzles.indexOf(puzzle) + 1}`);
    setText("puzzle-count", `${count} of ${this.#puzzles.length} solved`);
    this.#grade.value = String(puzzle.grade);
    const graded = this.#puzzles.filter(({ grade }) => grade === puzzle.grade);
    const pips = graded.map(({ id }) =>
      element("span", `${solved.has(id) ? "solved" : ""} ${id === puzzle.id ? "current" : ""}`),
    );
    byId("puzzle-pips").replaceChildren(...pips);
  }

  /** The solution's next move. */
  get #wanted() {
    const text = this.#now?.puzzle.solution[this.#now.state.history.length];
    return this.#now?.state.moves.find((move) => move.text === text);
  }

  /** @param {Puzzle[]} puzzles  If all are solved, the first is set again. */
  #setFirstUnsolved(puzzles) {
    const { solved } = saved.value;
    const puzzle = puzzles.find(({ id }) => !solved.includes(id)) ?? puzzles[0];
    if (puzzle) this.#set(puzzle);
  }

  /** @param {Puzzle} puzzle */
  #set(puzzle) {
    saved.update({ current: puzzle.id });
    this.#faultless = true;
    this.#remark = "";
    this.#hold();
    this.#work.run(async (signal) => {
      await this.#load(puzzle, 0, signal);
      this.#settle("player");
    });
  }

  #next() {
    const after = this.#puzzles.findIndex(({ id }) => id === saved.value.current) + 1;
    this.#setFirstUnsolved([...this.#puzzles.slice(after), ...this.#puzzles.slice(0, after - 1)]);
  }

  #hint() {
    if (this.root.dataset.phase !== "player") return;
    this.#noteHelp();
    this.#hinted = true;
    this.draw();
  }

  #noteHelp() {
    if (this.#now)
      saved.update({ helped: { ...saved.value.helped, [this.#now.puzzle.id]: today() } });
  }

  /**
   * Counts a puzzle whose last move has been found, if it deserves that, and says which it was.
   * @param {Puzzle} puzzle
   * @param {boolean} faultless
   */
  #credit({ id }, faultless) {
    const { solved, helped } = saved.value;
    if (solved.includes(id)) return "Solved!";
    if (helped[id] === today()) return "That wins. After help, it can count tomorrow";
    if (!faultless) return "That wins. Retry without a slip to count it";
    saved.update({ solved: [...solved, id] });
    return "Solved!";
  }

  #giveUp() {
    this.#noteHelp();
    this.#entry.cancel();
    this.#remark = "The solution";
    this.#hold();
    this.#work.run(async (signal) => {
      while (this.#wanted) await this.#advance(signal);
      this.#settle("over");
    });
  }

  async #analyse() {
    if (!this.#now) return;
    this.#noteHelp();
    const { puzzle, state } = this.#now;
    const moves = puzzle.solution.map((move) => ({ move }));
    const tree = { ...USUAL_START, variant: state.variant, fen: puzzle.fen, moves };
    await study.openGame(tree, { bottom: state.first });
    showStudy({ review: false });
  }

  /**
   * @param {Move} move
   * @param {number} hopsShown
   * @param {AbortSignal} signal
   */
  async #try(move, hopsShown, signal) {
    const wanted = this.#wanted;
    if (!this.#now || !wanted) return;
    const { puzzle, state } = this.#now;
    const faultless = this.#faultless;
    this.#hold();
    // The two ways round a circular capture are one move, so the positions are compared.
    const played = puzzle.solution.slice(0, state.history.length);
    const [reached, solved] = await Promise.all(
      [move, wanted].map(({ text }) => this.#stateAfter(puzzle, [...played, text])),
    );
    const right = reached.fen === solved.fen;
    // It counts even if the player has already gone on to the next.
    const verdict =
      right && played.length + 2 >= puzzle.solution.length && this.#credit(puzzle, faultless);
    signal.throwIfAborted();
    this.#faultless &&= right;
    this.#remark = right ? "Right. Keep going" : "That lets the win go. Try again";
    this.draw();
    await this.#board.play(move, { from: hopsShown, gap: JUMP_MS }, signal);
    if (!right) await sleep(WRONG_MS, signal);
    await this.#load(puzzle, state.history.length + Number(right), signal);
    if (right && this.#wanted) await this.#advance(signal);
    if (!verdict) return this.#settle("player");
    this.#remark = verdict;
    this.#settle("over");
  }

  /**
   * Shows the solution's next move.
   * @param {AbortSignal} signal
   */
  async #advance(signal) {
    const move = this.#wanted;
    if (!this.#now || !move) return;
    await sleep(REPLY_MS, signal);
    await this.#board.play(move, { from: 0, gap: JUMP_MS }, signal);
    await this.#load(this.#now.puzzle, this.#now.state.history.length + 1, signal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {number} plies  Of its solution.
   * @param {AbortSignal} signal
   */
  async #load(puzzle, plies, signal) {
    const state = await this.#stateAfter(puzzle, puzzle.solution.slice(0, plies));
    signal.throwIfAborted();
    this.#now = { puzzle, state };
    this.draw();
    this.#entry.show(state, false);
    this.root.classList.add("ready");
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} moves
   */
  #stateAfter({ fen }, moves) {
    return engine.state({ ...USUAL_START, variant: this.#variant, fen, moves });
  }

  /** Takes no moves until `#settle`. */
  #hold() {
    this.root.dataset.phase = "busy";
    this.#hinted = false;
    this.#entry.close();
    this.draw();
  }

  /** @param {"player" | "over"} phase */
  #settle(phase) {
    this.root.dataset.phase = phase;
    if (this.#now) this.#entry.show(this.#now.state, phase === "player");
    this.draw();
  }
}

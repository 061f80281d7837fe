/** @import { Move, State } from "../engine/types.js" */
/** @import { Board } from "./board.js" */

import { button, onButtons } from "../dom.js";
import { toast } from "../notices.js";
import { colourName } from "../text.js";
import { listenToBoard } from "./input.js";

const COMPULSORY = "A capture is compulsory.";

/** Lets a player pick one of the engine's legal moves on a board, hop by hop. */
export class MoveEntry {
  #board;
  #cancelButton;
  #onMove;
  /** A piece was picked up or put down, or made a hop. */
  onChange = () => {};
  /** @type {State | null} */
  #state = null;
  #open = false;
  /** @type {number[]} The chosen piece's square, then each square it has hopped to. */
  #path = [];
  /** A second tap puts a piece down, but not until it ends, since it may become a drag. */
  #putDownOnRelease = false;

  /**
   * @param {Board} board
   * @param {string} cancelId  The button that is shown in mid-jump.
   * @param {(move: Move, hopsShown: number) => void} onMove
   */
  constructor(board, cancelId, onMove) {
    this.#board = board;
    this.#cancelButton = button(cancelId);
    this.#onMove = onMove;
    onButtons({ [cancelId]: () => this.cancel() });
    listenToBoard(board, {
      press: (square) => this.#press(square),
      canDrag: (square) => this.#path.at(-1) === square,
      release: () => this.#putDownOnRelease && this.cancel(),
      drop: (from, to) => this.#drop(from, to),
      cancel: () => this.cancel(),
    });
  }

  get inMidJump() {
    return this.#path.length > 1;
  }

  /**
   * Shows a position.
   * @param {State} state
   * @param {boolean} open  Whether the player may move in it.
   */
  show(state, open) {
    this.#state = state;
    this.#open = open;
    this.#path = [];
    this.#board.setPieces(state.pieces);
    this.#mark();
  }

  /** Takes no more input, and leaves the pieces where they are. */
  close() {
    this.#open = false;
    this.#path = [];
    this.#mark();
  }

  /** Puts the piece back where it started. */
  cancel() {
    if (!this.#state || this.#path.length === 0) return;
    this.show(this.#state, this.#open);
    this.onChange();
  }

  /** The legal moves that begin with the path so far. */
  get #candidates() {
    return this.#onPath(this.#open && this.#state ? this.#state.moves : []);
  }

  get #mustCapture() {
    return this.#open && Boolean(this.#state?.must_capture);
  }

  /** @param {number | null} square */
  #press(square) {
    this.#putDownOnRelease = false;
    if (!this.#open || this.#goTo(square)) return;
    if (square === this.#path.at(-1)) this.#putDownOnRelease = !this.inMidJump;
    else if (this.inMidJump) this.#refuseDestination(square);
    else this.#pickUp(square);
  }

  /**
   * @param {number} from
   * @param {number | null} to
   */
  #drop(from, to) {
    if (from === this.#path.at(-1) && from !== to && !this.#goTo(to)) this.#refuseDestination(to);
  }

  /** @param {number | null} square */
  #pickUp(square) {
    const state = /** @type {State} */ (this.#state);
    const piece = state.pieces.find((candidate) => candidate.square === square);
    const movable = state.moves.some((move) => move.path[0] === square);
    const held = this.#path.length > 0;
    if (held && this.#mustCapture && piece?.side !== state.turn) {
      this.#refuseDestination(square);
      return;
    }
    this.#path = piece && movable ? [piece.square] : [];
    this.#mark();
    this.onChange();
    if (!piece || movable) return;
    if (piece.side !== state.turn) {
      if (!held) toast(`It is ${colourName(state.turn)}'s move.`);
    } else if (this.#mustCapture)
      toast(`${this.#rule(square) ?? COMPULSORY} Jump with a marked piece.`);
    else toast("That piece is blocked.");
  }

  /** @param {number | null} square */
  #refuseDestination(square) {
    const rule = this.#rule(square);
    if (this.inMidJump) toast(`${rule ?? "The jump must go on."} Pick a dot, or cancel.`);
    else if (this.#mustCapture || rule) toast(`${rule ?? COMPULSORY} Jump to a dot.`);
  }

  /**
   * The rule on choosing a capture, if it is all that forbids going on to `square`.
   * @param {number | null} square
   */
  #rule(square) {
    const { rule, moves = [] } = this.#state?.outranked ?? {};
    const hops = this.#path.length;
    /** @param {Move} move */
    const goesThere = ({ path }) => path[hops] === square || (hops > 0 && path.at(-1) === square);
    return this.#onPath(moves).some(goesThere) ? rule : undefined;
  }

  /** @param {Move[]} moves */
  #onPath(moves) {
    return moves.filter((move) => this.#path.every((square, i) => move.path[i] === square));
  }

  /**
   * Moves the piece to `square` if that is its next hop, or the end of just one of its moves.
   * @param {number | null} square
   */
  #goTo(square) {
    const hops = this.#path.length - 1;
    if (square === null || hops < 0) return false;
    const hopping = this.#candidates.filter((move) => move.path[hops + 1] === square);
    const ending = this.#candidates.filter((move) => move.path.at(-1) === square);
    const complete = hopping.find((move) => move.path.length === hops + 2);
    if (hopping.length > 0 && !complete) {
      this.#board.hop(hopping[0], hops);
      this.#path.push(square);
      this.#mark();
      this.onChange();
      return true;
    }
    // A king's round trip ends where it stands, yet a tap there means "put it down".
    const shortcut = ending.length === 1 && square !== this.#path[hops] ? ending[0] : undefined;
    const move = complete ?? shortcut;
    if (!move) return false;
    this.close();
    this.#onMove(move, hops);
    return true;
  }

  #mark() {
    const starts = this.#open ? (this.#state?.moves.map((move) => move.path[0]) ?? []) : [];
    const next = this.#path.length;
    const moves = next > 0 ? this.#candidates : [];
    const target = moves.map((move) => move.path[next]);
    const onward = moves.flatMap((move) => move.path.slice(next + 1));
    this.#cancelButton.hidden = !this.inMidJump;
    this.#board.setMarks({
      last: this.#state?.history.at(-1)?.path ?? [],
      selected: this.#path.slice(-1),
      movable: this.inMidJump ? this.#path.slice(-1) : starts,
      forced: this.#mustCapture && !this.inMidJump ? starts : [],
      target,
      onward: onward.filter((square) => !target.includes(square)),
      victim: moves.flatMap((move) => move.victims.slice(next - 1)),
    });
  }
}

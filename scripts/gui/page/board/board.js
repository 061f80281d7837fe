/** @import { Move, Notation, Piece, Side, Square, State } from "../engine/types.js" */

import { element, pieceImage } from "../dom.js";
import { notationOf, settings } from "../settings.js";
import { pieceName, squareName } from "../text.js";
import { sleep } from "../time.js";

/** The time a piece takes to slide to the next square; board.css has the same figure. */
const SLIDE_MS = 180;

/** Each way to mark a square: its CSS class, and what a screen reader hears. */
const MARKS = {
  last: "last move",
  selected: "selected",
  movable: "",
  forced: "must capture",
  target: "can move here",
  onward: "reached by a further jump",
  victim: "can be captured",
};

/**
 * @typedef {Partial<Record<keyof typeof MARKS, number[]>>} Marks
 * @typedef {{square: Square, node: HTMLElement, column: number, row: number}} Cell
 */

/** Draws a board of any size. It knows where squares are, and nothing about how pieces move. */
export class Board {
  root;
  /** @type {Map<number, Cell>} */
  cells = new Map();

  #interactive;
  #grid = element("div", "squares layer");
  #layer = element("div", "pieces layer");
  #arrow = element("div", "arrows layer");
  /** @type {Map<number, {piece: Piece, node: HTMLElement}>} */
  #pieces = new Map();
  /** @type {Marks} */
  #marks = {};
  /** @type {Notation} */
  #notation = "numeric";
  #size = 8;
  #layout = "";

  /** @param {HTMLElement} root  A fieldset, or else the board is a picture with no coordinates. */
  constructor(root) {
    this.root = root;
    this.#interactive = this.root instanceof HTMLFieldSetElement;
    this.root.classList.add("board");
    this.root.append(this.#grid, this.#layer, this.#arrow);
  }

  /**
   * @param {State} state  Any position on the board.
   * @param {Side} bottom
   */
  setLayout(state, bottom) {
    const { size, squares } = state;
    const coordinates = this.#interactive && settings.value.coordinates !== "off";
    this.#notation = notationOf(state);
    const layout = JSON.stringify([size, squares, bottom, this.#notation, coordinates]);
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#size = size;
    this.root.style.setProperty("--size", String(size));
    this.#buildSquares(squares, bottom);
    if (coordinates) this.#addCoordinates();
    const pieces = [...this.#pieces.values()].map(({ piece }) => piece);
    this.#pieces.clear();
    this.#layer.replaceChildren();
    this.setPieces(pieces.filter((piece) => this.cells.has(piece.square)));
    this.setMarks(this.#marks);
  }

  /**
   * Pieces that are already in place are kept, so that a slide under way is not cut short.
   * @param {Piece[]} pieces
   */
  setPieces(pieces) {
    const before = this.#pieces;
    this.#pieces = new Map();
    for (const piece of pieces) {
      const old = before.get(piece.square);
      const kept = old?.piece.side === piece.side ? old : undefined;
      if (kept) before.delete(piece.square);
      const node = kept?.node ?? this.#layer.appendChild(element("div", "piece"));
      if (kept?.piece.king !== piece.king) node.replaceChildren(pieceImage(piece.side, piece.king));
      if (kept && piece.king && !kept.piece.king) node.classList.add("crowned");
      node.classList.remove("jumped");
      node.dataset.side = piece.side;
      this.#put(piece, node);
    }
    for (const { node } of before.values()) node.remove();
    this.#label();
  }

  /** @param {Marks} marks */
  setMarks(marks) {
    this.#marks = marks;
    for (const [number, { node }] of this.cells) {
      const present = this.#marksOn(number);
      for (const name of Object.keys(MARKS)) node.classList.toggle(name, present.includes(name));
      const ringed = present.includes("victim") || present.includes("forced");
      this.pieceNode(number)?.classList.toggle("ringed", ringed);
    }
    this.#label();
  }

  /**
   * Draws an arrow along each path. The first is the boldest.
   * @param {number[][]} paths
   */
  setArrows(paths) {
    const routes = paths.map((path) => {
      const cells = path.flatMap((number) => this.cells.get(number) ?? []);
      return element("div", "route layer", ...cells.slice(1).map((to, i) => arrow(cells[i], to)));
    });
    this.#arrow.replaceChildren(...routes);
  }

  /**
   * Slides a piece over one hop of a move. A jumped piece stays, faded, until `setPieces`.
   * @param {Move} move
   * @param {number} index  0 for the first hop.
   */
  hop(move, index) {
    const mover = this.#pieces.get(move.path[index]);
    if (!mover) return;
    const to = move.path[index + 1];
    this.#pieces.get(move.victims[index])?.node.classList.add("jumped");
    // Some rules lift a captured piece at once, and let the mover land where it stood.
    this.#pieces.get(to)?.node.remove();
    this.#pieces.delete(move.path[index]);
    this.#layer.querySelector(".moving")?.classList.remove("moving");
    mover.node.classList.add("moving");
    const crowned = move.crowned_at === index + 1;
    if (crowned) mover.node.replaceChildren(pieceImage(mover.piece.side, true));
    mover.node.classList.toggle("crowned", crowned);
    this.#put({ ...mover.piece, square: to, king: mover.piece.king || crowned }, mover.node);
    this.#label();
  }

  /**
   * Shows a move hop by hop.
   * @param {Move} move
   * @param {{from: number, gap: number}} timing  The first hop to show, and the time between hops.
   * @param {AbortSignal} signal
   */
  async play(move, { from, gap }, signal) {
    for (let index = from; index < move.path.length - 1; index++) {
      if (index > from) await sleep(gap, signal);
      this.hop(move, index);
    }
    await sleep(SLIDE_MS, signal);
  }

  /** @param {number} square */
  pieceNode(square) {
    return this.#pieces.get(square)?.node;
  }

  /**
   * Where a point of the window lies, in squares from the board's top left corner.
   * @param {{clientX: number, clientY: number}} point
   */
  locate({ clientX, clientY }) {
    const box = this.#grid.getBoundingClientRect();
    const side = box.width / this.#size;
    return { x: (clientX - box.left) / side, y: (clientY - box.top) / side };
  }

  /**
   * The playing square under a point, if there is one.
   * @param {{clientX: number, clientY: number}} point
   */
  squareAt(point) {
    const { x, y } = this.locate(point);
    const under = (/** @type {Cell} */ cell) =>
      cell.column === Math.floor(x) && cell.row === Math.floor(y);
    return [...this.cells.values()].find(under)?.square.number ?? null;
  }

  /**
   * @param {Square[]} squares
   * @param {Side} bottom
   */
  #buildSquares(squares, bottom) {
    const size = this.#size;
    const last = size - 1;
    const focused = [...this.cells].find(([, cell]) => cell.node === document.activeElement)?.[0];
    /** @type {HTMLElement[]} */
    const nodes = Array.from({ length: size * size }, () => element("div", "square light"));
    this.cells = new Map();
    for (const square of squares) {
      const column = bottom === "white" ? square.file : last - square.file;
      const row = bottom === "white" ? last - square.rank : square.rank;
      const node = element(
        this.#interactive ? "button" : "div",
        `square ${square.dark ? "dark" : "light"}`,
      );
      node.dataset.square = String(square.number);
      if (this.#interactive) node.tabIndex = -1;
      nodes[row * size + column] = node;
      this.cells.set(square.number, { square, node, column, row });
    }
    this.#grid.replaceChildren(...nodes);
    // The board is one stop for the Tab key, and arrow keys move within it.
    const entry = nodes.findLast((node) => node instanceof HTMLButtonElement);
    if (entry) entry.tabIndex = 0;
    if (focused) this.cells.get(focused)?.node.focus();
  }

  #addCoordinates() {
    const size = this.#size;
    const cells = [...this.cells.values()];
    if (this.#notation === "numeric") {
      for (const { node, square } of cells) addLabel(node, "number", String(square.number));
      return;
    }
    const nodes = this.#grid.children;
    for (let i = 0; i < size; i++) {
      const file = cells.find((cell) => cell.column === i)?.square.name.slice(0, 1);
      const rank = cells.find((cell) => cell.row === i)?.square.name.slice(1);
      addLabel(nodes[(size - 1) * size + i], "file", file ?? "");
      addLabel(nodes[i * size], "rank", rank ?? "");
    }
  }

  /**
   * @param {Piece} piece
   * @param {HTMLElement} node
   */
  #put(piece, node) {
    const cell = this.cells.get(piece.square);
    if (cell) position(node, cell);
    node.dataset.on = String(piece.square);
    this.#pieces.set(piece.square, { piece, node });
  }

  /** @param {number} square */
  #marksOn(square) {
    const marks = Object.entries(this.#marks);
    return marks.filter(([, squares]) => squares.includes(square)).map(([name]) => name);
  }

  #label() {
    if (!this.#interactive) return;
    for (const [number, { square, node }] of this.cells) {
      const piece = this.#pieces.get(number)?.piece;
      const words = [
        `Square ${squareName(square, this.#notation)}`,
        piece ? pieceName(piece) : "empty",
        ...this.#marksOn(number).map((name) => MARKS[/** @type {keyof typeof MARKS} */ (name)]),
      ];
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
  }
}

/**
 * @param {HTMLElement} node
 * @param {Cell} cell
 */
function position(node, { column, row }) {
  node.style.setProperty("--column", String(column));
  node.style.setProperty("--row", String(row));
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function arrow(from, to) {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const node = element("div", "arrow");
  position(node, from);
  node.style.setProperty("--length", String(Math.hypot(across, down)));
  node.style.setProperty("--angle", `${Math.atan2(down, across)}rad`);
  return node;
}

/**
 * @param {Element} square
 * @param {string} kind
 * @param {string} text
 */
function addLabel(square, kind, text) {
  const label = element("span", `coordinate ${kind}`);
  label.dataset.text = text;
  label.setAttribute("aria-hidden", "true");
  square.append(label);
}

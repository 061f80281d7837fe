/** @file Turns taps, clicks, drags and keys on a board into squares. */

/** @import { Board, Cell } from "./board.js" */

/**
 * @typedef {object} Handler
 * @property {(square: number | null) => void} press  A square is chosen; null is a light one.
 * @property {(square: number) => boolean} canDrag  Asked just after `press`.
 * @property {(square: number) => void} [release]  The press ended without becoming a drag.
 * @property {(from: number, to: number | null) => void} drop
 * @property {() => void} [cancel]
 */

/** A press that wanders less than this is still a tap. */
const DRAG_PIXELS = 6;

/**
 * @param {Board} board
 * @param {Handler} handler
 */
export function listenToBoard(board, handler) {
  const { root } = board;
  /** @param {Event} event */
  const cellOf = ({ target }) => [...board.cells.values()].find(({ node }) => node === target);
  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const square = board.squareAt(event);
    handler.press(square);
    if (square !== null) followPointer(board, handler, square, event);
  });
  // A square that took the focus from a click would keep the arrow keys from stepping through moves.
  root.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  // Enter, Space and screen readers click without any pointer.
  root.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (event.detail > 0 || !cell) return;
    handler.press(cell.square.number);
    handler.release?.(cell.square.number);
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") handler.cancel?.();
    const cell = cellOf(event);
    if (!cell || !event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    neighbour(board, cell, event.key)?.node.focus();
  });
  root.addEventListener("focusin", (event) => {
    for (const { node } of board.cells.values()) node.tabIndex = node === event.target ? 0 : -1;
  });
}

/**
 * Up and down keep to the same pair of columns, so that one undoes the other.
 * @param {Board} board
 * @param {Cell} from
 * @param {string} key
 */
function neighbour(board, from, key) {
  /** @param {number} row */
  const cellsIn = (row) =>
    [...board.cells.values()].filter((c) => c.row === row).sort((a, b) => a.column - b.column);
  const place = cellsIn(from.row).indexOf(from);
  if (key === "ArrowLeft") return cellsIn(from.row)[place - 1];
  if (key === "ArrowRight") return cellsIn(from.row)[place + 1];
  const row = cellsIn(from.row + (key === "ArrowUp" ? -1 : 1));
  return row[place] ?? row.at(-1);
}

/**
 * Follows one press until it ends as a tap or a drop.
 * @param {Board} board
 * @param {Handler} handler
 * @param {number} square
 * @param {PointerEvent} start
 */
function followPointer(board, handler, square, start) {
  const piece = handler.canDrag(square) ? board.pieceNode(square) : undefined;
  const listening = new AbortController();
  let dragging = false;

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} react
   */
  const on = (type, react) =>
    window.addEventListener(type, (event) => event.pointerId === start.pointerId && react(event), {
      signal: listening.signal,
    });
  /** @param {number | null} over */
  const hover = (over) => {
    for (const [number, { node }] of board.cells) node.classList.toggle("hover", number === over);
  };
  const finish = () => {
    listening.abort();
    piece?.classList.remove("dragged");
    hover(null);
  };

  on("pointermove", (event) => {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!piece || !(dragging || distance >= DRAG_PIXELS)) return;
    dragging = true;
    const { x, y } = board.locate(event);
    piece.classList.add("dragged");
    piece.style.setProperty("--drag-column", String(x - 0.5));
    piece.style.setProperty("--drag-row", String(y - 0.5));
    hover(board.squareAt(event));
  });
  on("pointerup", (event) => {
    finish();
    if (dragging) handler.drop(square, board.squareAt(event));
    else handler.release?.(square);
  });
  on("pointercancel", finish);
}

/** @file Turns taps, clicks, drags and keys on a board into squares. */

/** @import { Board, Cell } from "./board.js" */

/**
 * @typedef {object} Handler
 * @property {(square: number | null) => void} press  A square is chosen; null is a light one.
 * @property {(square: number) => boolean} canDrag  Asked just after `press`, or of a resting finger.
 * @property {(square: number) => void} [release]  The press ended without becoming a drag.
 * @property {(from: number, to: number | null) => void} drop
 * @property {() => void} [cancel]
 */

/** A press that wanders less than this is still a tap. */
const DRAG_PIXELS = 6;
/** A finger that rests this long does not mean to scroll. */
const HOLD_MS = 300;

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
    if (mayScroll(event)) awaitTapOrHold(board, handler, event);
    else press(board, handler, event);
  });
  // Only a listener that is there when a touch begins can keep it from scrolling.
  const holdStill = (/** @type {Event} */ event) => root.matches(".held") && event.preventDefault();
  root.addEventListener("touchmove", holdStill, { passive: false });
  root.addEventListener("contextmenu", holdStill);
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

/** @param {PointerEvent} event  The style sheet says on which squares a finger drags at once. */
function mayScroll({ pointerType, target }) {
  const drags = target instanceof Element && getComputedStyle(target).touchAction === "none";
  return pointerType !== "mouse" && !drags;
}

/** @type {(event: PointerEvent, start: PointerEvent) => boolean} */
const hasMoved = (event, start) =>
  Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= DRAG_PIXELS;

/**
 * Listens to one pointer until it ends, or until the function that this returns is called.
 * @param {PointerEvent} start
 * @param {Record<"move" | "up" | "cancel", (event: PointerEvent) => void>} reactions
 */
function track(start, reactions) {
  const listening = new AbortController();
  for (const step of /** @type {const} */ (["move", "up", "cancel"])) {
    /** @param {PointerEvent} event */
    const react = (event) => {
      if (event.pointerId !== start.pointerId) return;
      if (step !== "move") listening.abort();
      reactions[step](event);
    };
    window.addEventListener(`pointer${step}`, react, { signal: listening.signal });
  }
  return () => listening.abort();
}

/**
 * Does nothing until it is clear that a finger is not scrolling the page.
 * @param {Board} board
 * @param {Handler} handler
 * @param {PointerEvent} start
 */
function awaitTapOrHold(board, handler, start) {
  const square = board.squareAt(start);
  const hold = () => {
    if (square === null || !handler.canDrag(square) || !board.pieceNode(square)) return;
    stop();
    press(board, handler, start);
  };
  const timer = setTimeout(hold, HOLD_MS);
  const cancel = () => clearTimeout(timer);
  const stop = track(start, {
    move: (event) => hasMoved(event, start) && cancel(),
    cancel,
    up: (event) => {
      cancel();
      if (board.squareAt(event) !== square) return;
      handler.press(square);
      if (square !== null) handler.release?.(square);
    },
  });
}

/**
 * Follows one press until it ends as a tap or a drop.
 * @param {Board} board
 * @param {Handler} handler
 * @param {PointerEvent} start
 */
function press(board, handler, start) {
  const square = board.squareAt(start);
  handler.press(square);
  if (square === null) return;
  const piece = handler.canDrag(square) ? board.pieceNode(square) : undefined;
  let dragging = false;

  /** @param {number | null} over */
  const hover = (over) => {
    for (const [number, { node }] of board.cells) node.classList.toggle("hover", number === over);
  };
  /** @param {boolean} held */
  const show = (held) => {
    for (const node of piece ? [piece, board.root] : []) node.classList.toggle("held", held);
    piece?.classList.remove("dragged");
    hover(null);
  };
  show(true);
  track(start, {
    move: (event) => {
      if (!piece || !(dragging || hasMoved(event, start))) return;
      dragging = true;
      const { x, y } = board.locate(event);
      piece.classList.add("dragged");
      piece.style.setProperty("--drag-column", String(x - 0.5));
      piece.style.setProperty("--drag-row", String(y - 0.5));
      hover(board.squareAt(event));
    },
    up: (event) => {
      show(false);
      if (dragging) handler.drop(square, board.squareAt(event));
      else handler.release?.(square);
    },
    cancel: () => show(false),
  });
}

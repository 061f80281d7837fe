/** @import { Side } from "../engine/types.js" */
/** @import { Study } from "./study.js" */
/** @import { MoveNode } from "./tree.js" */

import { element, prose, reveal } from "../dom.js";

/** The usual glyphs, by their numbers in PDN. */
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!", "□"];

/** @type {Record<string, string>} */
const TONES = { "?!": "inaccuracy", "?": "mistake", "??": "blunder", "!": "only_move" };

/**
 * @typedef {object} Style
 * @property {(move: string) => string} label
 * @property {Side} first  The side whose moves open each numbered pair.
 * @property {string} key  Changes when the labels do.
 */

/**
 * Half-moves since the start of move 1, before the next step from `node`.
 * @param {Study} study
 * @param {MoveNode} node
 * @param {Side} first
 */
export function countAt(study, node, first) {
  const { fen, first_move_number: number = 1 } = study.heading;
  const start = aligned(2 * (number - 1), fen, first);
  return node.path.reduce((count, next) => countAfter(count, next, first), start);
}

/**
 * @param {number} count
 * @param {MoveNode} node
 * @param {Side} first
 */
function countAfter(count, { step }, first) {
  return step.fen ? aligned(count, step.fen, first) : count + 1;
}

/**
 * @param {number} count
 * @param {string | null} fen  As the engine writes it, with the side to move first.
 * @param {Side} first
 */
function aligned(count, fen, first) {
  const replying = fen !== null && fen[0].toLowerCase() !== first[0];
  return count - (count % 2) + Number(replying);
}

/** @param {number} count */
export function moveNumber(count) {
  return `${Math.floor(count / 2) + 1}${count % 2 === 0 ? "." : "…"}`;
}

/** The game as in a book: the main line in bold, with comments and indented variations. */
export class TreeView {
  #root;
  /** @type {Map<MoveNode, HTMLButtonElement>} */
  #buttons = new Map();
  #written = "";
  /** @type {MoveNode | null} */
  #shown = null;
  #onChoose;

  /**
   * @param {HTMLElement} root
   * @param {(node: MoveNode) => void} onChoose
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
  }

  /**
   * @param {Study} study
   * @param {Style} style
   */
  show(study, style) {
    const focused = this.#root.contains(document.activeElement);
    const key = `${study.revision} ${style.key}`;
    if (key === this.#written && study.current === this.#shown) return;
    if (key !== this.#written) {
      const { root } = study;
      this.#buttons.clear();
      const line = this.#line(root.continuation, countAt(study, root, style.first), style);
      this.#root.replaceChildren(...comment(root.step.comment), ...line);
    }
    this.#written = key;
    this.#shown = study.current;
    const stop = this.#buttons.get(study.current) ?? this.#buttons.get(study.root.children[0]);
    for (const [node, move] of this.#buttons) {
      // However long the game, the tree is one stop for the Tab key.
      move.tabIndex = move === stop ? 0 : -1;
      move.ariaCurrent = String(node === study.current);
    }
    if (stop) reveal(this.#root, stop);
    if (focused) stop?.focus({ preventScroll: true });
  }

  /**
   * @param {MoveNode[]} nodes
   * @param {number} start  Half-moves before the first.
   * @param {Style} style
   * @returns {HTMLElement[]}
   */
  #line(nodes, start, style) {
    let [count, interrupted] = [start, true];
    return nodes.flatMap((node) => {
      const others = node.rank === 0 ? (node.parent?.children.slice(1) ?? []) : [];
      const variations = others.map((first) => {
        const moves = this.#line([first, ...first.continuation], count, style);
        return element(
          "div",
          "variation",
          ...comment(first.before),
          ...moves,
          ...comment(first.after),
        );
      });
      const remarks = [...comment(node.step.comment), ...variations];
      const number = interrupted || count % 2 === 0 ? moveNumber(count) : "";
      count = countAfter(count, node, style.first);
      interrupted = remarks.length > 0 || !node.step.move;
      return [this.#button(node, number, style), ...remarks];
    });
  }

  /**
   * @param {MoveNode} node
   * @param {string} number
   * @param {Style} style
   */
  #button(node, number, { label }) {
    const { move, mark = "", nags = [] } = node.step;
    const glyphs = mark + nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join("");
    const text = element("span", "", move ? label(move) + glyphs : "New position");
    const chooser = element("button", `step ${TONES[glyphs] ?? ""}`, text);
    if (number && move) chooser.prepend(element("small", "", `${number} `));
    chooser.addEventListener("click", () => this.#onChoose(node));
    this.#buttons.set(node, chooser);
    return chooser;
  }
}

/** @param {string | undefined} text */
function comment(text) {
  return text ? [element("span", "comment", ...prose(text))] : [];
}

/** @import { State } from "../engine/types.js" */
/** @import { MoveNode } from "./tree.js" */

import { variantNamed } from "../app.js";
import { byId, element, prose, reveal } from "../dom.js";
import { notationOf } from "../settings.js";
import { moveLabeller } from "../text.js";
import { study } from "./study.js";

/** The usual glyphs, by their numbers in PDN. */
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!", "□"];

/** @type {Record<string, string>} */
const TONES = { "?!": "inaccuracy", "?": "mistake", "??": "blunder", "!": "only_move" };

/**
 * Half-moves since the start of move 1, before the next step from `node`.
 * @param {MoveNode} node
 */
export function countAt(node) {
  const { fen, first_move_number: number = 1 } = study.heading;
  return node.path.reduce(countAfter, aligned(2 * (number - 1), fen));
}

/**
 * @param {number} count
 * @param {MoveNode} node
 */
function countAfter(count, { step }) {
  return step.fen ? aligned(count, step.fen) : count + 1;
}

/**
 * @param {number} count
 * @param {string | null} fen  As the engine writes it, with the side to move first.
 */
function aligned(count, fen) {
  const first = variantNamed(study.heading.variant)?.first ?? "white";
  const replying = fen !== null && fen[0].toLowerCase() !== first[0];
  return count - (count % 2) + Number(replying);
}

/** @param {number} count */
export function moveNumber(count) {
  return `${Math.floor(count / 2) + 1}${count % 2 === 0 ? "." : "…"}`;
}

/** The game as in a book: the main line in bold, with comments and indented variations. */
export class TreeView {
  #root = byId("tree");
  /** @type {Map<MoveNode, HTMLButtonElement>} */
  #buttons = new Map();
  #written = "";
  /** @type {MoveNode | null} */
  #shown = null;

  /** @param {State} state */
  show(state) {
    const focused = this.#root.contains(document.activeElement);
    const key = `${study.revision} ${state.variant} ${state.size} ${notationOf(state)}`;
    if (key === this.#written && study.current === this.#shown) return;
    if (key !== this.#written) {
      const { root } = study;
      this.#buttons.clear();
      const line = this.#line(root.continuation, countAt(root), moveLabeller(state));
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
   * @param {(move: string) => string} label
   * @returns {HTMLElement[]}
   */
  #line(nodes, start, label) {
    let [count, interrupted] = [start, true];
    return nodes.flatMap((node) => {
      const others = node.rank === 0 ? (node.parent?.children.slice(1) ?? []) : [];
      const variations = others.map((first) => {
        const moves = this.#line([first, ...first.continuation], count, label);
        const parts = [...comment(first.before), ...moves, ...comment(first.after)];
        return element("div", "variation", ...parts);
      });
      const remarks = [...comment(node.step.comment), ...variations];
      const number = interrupted || count % 2 === 0 ? moveNumber(count) : "";
      count = countAfter(count, node);
      interrupted = remarks.length > 0 || !node.step.move;
      return [this.#button(node, number, label), ...remarks];
    });
  }

  /**
   * @param {MoveNode} node
   * @param {string} number
   * @param {(move: string) => string} label
   */
  #button(node, number, label) {
    const { move, mark = "", nags = [] } = node.step;
    const glyphs = mark + nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join("");
    const text = element("span", "", move ? label(move) + glyphs : "New position");
    const chooser = element("button", `step ${TONES[glyphs] ?? ""}`, text);
    if (number && move) chooser.prepend(element("small", "", `${number} `));
    chooser.addEventListener("click", () => study.goTo(node));
    this.#buttons.set(node, chooser);
    return chooser;
  }
}

/** @param {string | undefined} text */
function comment(text) {
  return text ? [element("span", "comment", ...prose(text))] : [];
}

/** @import { Heading, Line, Review, Side, Tree } from "../engine/types.js" */

import { engine } from "../engine/engine.js";
import { between, oneOf, Saved } from "../storage.js";
import { other } from "../text.js";
import { MoveNode, readTree, writeTree } from "./tree.js";

/**
 * @typedef {object} Work  Everything that is saved of a study.
 * @property {Tree} tree
 * @property {number[]} path  The way to the position shown, as each node's rank.
 * @property {Side} bottom
 * @property {Review | null} review
 * @property {boolean} edited  It holds something that exists nowhere else.
 */

const MOST_UNDOS = 100;
const MOST_SHELVED = 20;

/** @type {Work} */
const BLANK = {
  tree: { variant: "english", size: 0, rows: 0, fen: null, moves: [] },
  path: [],
  bottom: "black",
  review: null,
  edited: false,
};

/** @type {(branch: any) => boolean} */
const isBranch = (branch) =>
  Array.isArray(branch?.moves) &&
  branch.moves.every(
    (/** @type {any} */ step) =>
      typeof (step?.move ?? step?.fen) === "string" &&
      Array.isArray(step.variations ?? []) &&
      (step.variations ?? []).every(isBranch),
  );

const CHECKS = {
  tree: isBranch,
  path: (/** @type {any} */ value) => Array.isArray(value) && value.every(between(0, Infinity)),
  bottom: oneOf("white", "black"),
  review: (/** @type {any} */ value) => Array.isArray(value?.moves) && value.white && value.black,
};

const saved = new Saved("study", BLANK, CHECKS, { perTab: true });

/** Edited studies that another has replaced, newest first. */
export const shelf = new Saved(
  "shelf",
  { items: /** @type {{time: number, work: Work}[]} */ ([]) },
  { items: (value) => Array.isArray(value) && value.every((item) => isBranch(item?.work?.tree)) },
);

/**
 * A new study of one position, with the side to move at the bottom.
 * @param {Omit<Line, "moves">} place  Its FEN may be as a user typed it.
 * @returns {Promise<Partial<Work>>}
 */
export async function studyAt(place) {
  const board = { ...place, fen: null, moves: [] };
  const start = place.fen && (await engine.ask("readfen", { text: place.fen }, board));
  const { variant, size, rows, fen, turn } = await engine.state({ ...board, fen: start });
  return { tree: { variant, size, rows, fen, moves: [] }, bottom: turn };
}

/** The game on the analysis board. Every change is saved at once, and can be undone. */
class Study {
  /** @type {Heading} */
  heading = BLANK.tree;
  root = new MoveNode({});
  current = this.root;
  bottom = BLANK.bottom;
  /** Changes whenever the tree does. */
  revision = 0;
  onChange = () => {};

  /** @type {Review | null} */
  #review = null;
  #edited = false;
  /** @type {Work[]} */
  #undos = [];
  /** @type {MoveNode | null} Typing in one comment is one change to undo. */
  #commenting = null;

  constructor() {
    this.#take(saved.value);
  }

  /** @returns {Tree} */
  get tree() {
    return { ...this.heading, ...writeTree(this.root) };
  }

  /** The moves of the main line, without any set-ups. */
  get mainLine() {
    return this.root.continuation.filter(({ step }) => step.move);
  }

  /** The review, for as long as the main line begins with the game that was reviewed. */
  get review() {
    const line = this.mainLine;
    const stands = this.#review?.moves.every(({ move }, i) => line[i]?.step.move === move);
    return stands ? this.#review : null;
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  /**
   * @param {MoveNode} node
   * @returns {Line}
   */
  lineTo(node) {
    const steps = node.path.map(({ step }) => step);
    const setUp = steps.findLastIndex(({ fen }) => fen);
    const moves = steps.slice(setUp + 1).map(({ move }) => String(move));
    const { variant, size, rows, fen } = this.heading;
    return { variant, size, rows, fen: steps[setUp]?.fen ?? fen, moves };
  }

  /**
   * Replaces the study. One that was edited goes on the shelf.
   * @param {Partial<Work>} work
   */
  open(work) {
    this.#remember();
    if (this.#edited) {
      const same = JSON.stringify(this.tree);
      const others = shelf.value.items.filter((item) => JSON.stringify(item.work.tree) !== same);
      const items = [{ time: Date.now(), work: this.#work }, ...others];
      shelf.update({ items: items.slice(0, MOST_SHELVED) });
    }
    this.#take({ ...BLANK, bottom: this.bottom, ...work });
    this.#changed();
  }

  undo() {
    const work = this.#undos.pop();
    if (!work) return;
    this.#take(work);
    this.#changed();
  }

  /** @param {MoveNode | null | undefined} node  Nothing stays put. */
  goTo(node) {
    if (!node || node === this.current) return;
    this.current = node;
    this.#changed();
  }

  /**
   * Goes to the next or the previous alternative at the nearest fork.
   * @param {number} step
   */
  switchLine(step) {
    const fork = this.current.path.findLast(({ parent }) => parent && parent.children.length > 1);
    this.goTo(fork?.parent?.children[fork.rank + step]);
  }

  flip() {
    this.bottom = other(this.bottom);
    this.#changed();
  }

  /**
   * Follows moves from the current position, and adds those that are new.
   * @param {string[]} moves
   */
  play(moves) {
    let node = this.current;
    let added = false;
    for (const move of moves) {
      const known = node.children.find(({ step }) => step.move === move);
      if (!known && !added) this.#beginEdit();
      added ||= !known;
      node = known ?? node.add({ move });
    }
    this.goTo(node);
  }

  promote() {
    const { branch } = this.current;
    if (!branch) return;
    this.#beginEdit();
    branch.promote();
    this.#changed();
  }

  remove() {
    const { parent } = this.current;
    if (!parent) return;
    this.#beginEdit();
    this.current.remove();
    this.goTo(parent);
  }

  /** @param {string} comment */
  setComment(comment) {
    if (this.#commenting === this.current) this.revision++;
    else this.#beginEdit();
    this.#commenting = this.current;
    this.current.step.comment = comment;
    this.#changed();
  }

  /** @param {string} mark */
  setMark(mark) {
    this.#beginEdit();
    this.current.step.mark = mark;
    this.#changed();
  }

  /** @param {Pick<Heading, "tags" | "result">} details */
  setDetails(details) {
    this.#beginEdit();
    this.heading = { ...this.heading, ...details };
    this.#changed();
  }

  /**
   * Takes the annotated game in place of the plain one.
   * @param {Review & {tree: Tree}} answer
   */
  setReview({ tree, ...review }) {
    this.#remember();
    this.#take({ ...this.#work, tree, review });
    this.#changed();
  }

  /** @returns {Work} */
  get #work() {
    const path = this.current.path.map(({ rank }) => rank);
    const { tree, bottom } = this;
    return { tree, path, bottom, review: this.#review, edited: this.#edited };
  }

  /** @param {Work} work */
  #take({ tree, path, bottom, review, edited }) {
    const { variant, size, rows, fen, tags, result, first_move_number } = {
      ...BLANK.tree,
      ...tree,
    };
    this.heading = { variant, size, rows, fen, tags, result, first_move_number };
    this.root = readTree(tree);
    this.current = path.reduce((node, rank) => node.children[rank] ?? node, this.root);
    this.bottom = bottom;
    this.#review = review;
    this.#edited = edited;
    this.revision++;
  }

  #remember() {
    this.#undos = [...this.#undos.slice(1 - MOST_UNDOS), this.#work];
    this.#commenting = null;
  }

  #beginEdit() {
    this.#remember();
    this.#edited = true;
    this.revision++;
  }

  #changed() {
    saved.update(this.#work);
    this.onChange();
  }
}

export const study = new Study();

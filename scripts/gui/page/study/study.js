/** @import { Heading, Review, Tree } from "../engine/types.js" */
/** @import { Stored } from "../library/records.js" */
/** @import { Work } from "./work.js" */

import { recordFrom } from "../library/records.js";
import { other } from "../text.js";
import { lineTo, MoveNode, nodeAt, readTree, writeTree } from "./tree.js";
import { BLANK, savedStudy } from "./work.js";

/** @typedef {Pick<Work, "tree" | "review" | "path">} Stage  What an undo puts back. */

const MOST_UNDOS = 100;

/** The game on the analysis board. Every change is saved at once, and can be undone. */
class Study {
  /** @type {Heading} */
  heading = BLANK.tree;
  root = new MoveNode({});
  current = this.root;
  /** Changes whenever the tree does. */
  revision = 0;
  onChange = () => {};
  /** @type {(() => void) | null} It is there while a game shows the notes that it was given before. */
  openOriginal = null;

  /** @type {Review | null} */
  #review = null;
  /** @type {Stage[]} */
  #undos = [];
  /** @type {Stage[]} */
  #redos = [];
  /** @type {MoveNode | null} Typing in one comment is one change to undo. */
  #commenting = null;

  constructor() {
    savedStudy.onReplaced = () => this.load();
  }

  get bottom() {
    return savedStudy.value.bottom;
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

  get canRedo() {
    return this.#redos.length > 0;
  }

  /** @param {MoveNode} node */
  lineTo(node) {
    return lineTo(this.heading, node);
  }

  /** Takes up the saved study. */
  load() {
    this.#undos = [];
    this.#redos = [];
    this.#take(savedStudy.value);
    this.openOriginal = null;
    this.onChange();
  }

  /** @param {Partial<Work>} work  It joins the library when it is first edited. */
  open(work) {
    savedStudy.begin({ ...BLANK, ...work });
    this.load();
  }

  /** @param {Stored} record */
  openRecord(record) {
    savedStudy.open(record);
    this.load();
  }

  /**
   * Opens a game with the user's notes on it, if the library has any.
   * @param {Tree} tree
   * @param {Partial<Pick<Work, "bottom" | "listed">>} view
   */
  async openGame(tree, view) {
    const source = JSON.stringify(tree);
    const openOriginal = () => this.open({ tree, source, ...view });
    const record = await recordFrom(source);
    if (!record) return openOriginal();
    this.openRecord(record);
    savedStudy.update(view);
    this.openOriginal = openOriginal;
    this.onChange();
  }

  undo() {
    this.#travel(this.#undos, this.#redos);
  }

  redo() {
    this.#travel(this.#redos, this.#undos);
  }

  /** @param {MoveNode | null | undefined} node  Nothing stays put. */
  goTo(node) {
    if (!node || node === this.current) return;
    this.current = node;
    savedStudy.update({ path: this.#path });
    this.onChange();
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
    savedStudy.update({ bottom: other(this.bottom) });
    this.onChange();
  }

  /**
   * Follows moves from the current position, and adds those that are new.
   * @param {string[]} moves
   * @returns {MoveNode[]} The position after each.
   */
  add(moves) {
    let node = this.current;
    let added = false;
    const nodes = moves.map((move) => {
      const known = node.children.find(({ step }) => step.move === move);
      if (!known && !added) this.#beginEdit();
      added ||= !known;
      node = known ?? node.add({ move });
      return node;
    });
    if (added) savedStudy.update(this.#stage);
    return nodes;
  }

  /** @param {string[]} moves */
  play(moves) {
    this.goTo(this.add(moves).at(-1));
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
    this.current = parent;
    this.#changed();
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
    this.#beginEdit();
    this.#take({ tree, review, path: this.#path });
    this.#changed();
  }

  get #path() {
    return this.current.path.map(({ rank }) => rank);
  }

  /** @returns {Stage} */
  get #stage() {
    return { tree: this.tree, review: this.#review, path: this.#path };
  }

  /** @param {Stage} stage */
  #take({ tree, path, review }) {
    const { variant, rules, size, rows, fen, tags, result, first_move_number } = {
      ...BLANK.tree,
      ...tree,
    };
    this.heading = { variant, rules, size, rows, fen, tags, result, first_move_number };
    this.root = readTree(tree);
    this.current = nodeAt(this.root, path);
    this.#review = review;
    this.revision++;
  }

  /**
   * @param {Stage[]} from
   * @param {Stage[]} to
   */
  #travel(from, to) {
    const stage = from.pop();
    if (!stage) return;
    to.push(this.#stage);
    this.#take(stage);
    this.#changed();
  }

  #beginEdit() {
    this.#undos = [...this.#undos.slice(1 - MOST_UNDOS), this.#stage];
    this.#redos = [];
    this.#commenting = null;
    this.revision++;
  }

  #changed() {
    savedStudy.update(this.#stage);
    this.onChange();
  }
}

export const study = new Study();

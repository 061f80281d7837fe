/** @file A game with its variations, as nodes that can be walked and edited. */

/** @import { Branch, Heading, Line, Step } from "../engine/types.js" */

/** A position: the start, or the one after a step. */
export class MoveNode {
  /** @type {MoveNode | null} */
  parent = null;
  /** @type {MoveNode[]} The first carries on this node's line; the rest are variations. */
  children = [];
  /** @type {Omit<Step, "variations">} */
  step;
  /** If this node opens a variation, the comments before its moves and after its end. */
  before = "";
  after = "";

  /** @param {Omit<Step, "variations">} step */
  constructor(step) {
    this.step = step;
  }

  /** Every node from the start's child down to this one. */
  get path() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent)
      nodes.push(node);
    return nodes.reverse();
  }

  /** The nodes that follow in this node's line. */
  get continuation() {
    const nodes = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** Its place among the steps that can follow its parent. */
  get rank() {
    return this.parent?.children.indexOf(this) ?? 0;
  }

  /** The node that opens the variation which holds this one; none on the main line. */
  get branch() {
    return this.path.findLast((node) => node.rank > 0);
  }

  /** @param {Omit<Step, "variations">} step */
  add(step) {
    const child = new MoveNode(step);
    child.parent = this;
    this.children.push(child);
    return child;
  }

  /** Removes this node and all that follows it. */
  remove() {
    this.parent?.children.splice(this.rank, 1);
    this.parent?.children[0]?.stopBeingVariation();
  }

  /** Puts this variation in the place of the line that it left. */
  promote() {
    this.parent?.children.splice(this.rank, 1);
    this.parent?.children.unshift(this);
    this.stopBeingVariation();
  }

  /** Only a variation has room for comments around it, so the move's own comment takes them. */
  stopBeingVariation() {
    this.step.comment = joined(this.before, this.step.comment, this.after);
    this.before = "";
    this.after = "";
  }
}

/** @param {...(string | undefined)} comments */
function joined(...comments) {
  return comments.filter(Boolean).join(" ");
}

/**
 * @param {Branch} game
 * @returns {MoveNode} The start.
 */
export function readTree(game) {
  const root = new MoveNode({ comment: game.comment });
  addSteps(root, game.moves);
  return root;
}

/**
 * @param {MoveNode} root
 * @param {number[]} ranks  Of each node on the way.
 */
export function nodeAt(root, ranks) {
  return ranks.reduce((node, rank) => node.children[rank] ?? node, root);
}

/**
 * @param {Heading} heading
 * @param {MoveNode} node
 * @returns {Line}
 */
export function lineTo({ variant, rules, size, rows, fen }, node) {
  const steps = node.path.map(({ step }) => step);
  const setUp = steps.findLastIndex((step) => step.fen);
  const moves = steps.slice(setUp + 1).map(({ move }) => String(move));
  return { variant, rules, size, rows, fen: steps[setUp]?.fen ?? fen, moves };
}

/**
 * @param {MoveNode} start
 * @param {Step[]} steps
 */
function addSteps(start, steps) {
  let parent = start;
  for (const { variations = [], ...step } of steps) {
    const node = parent.add(step);
    for (const { moves, comment = "", comment_after: after = "" } of variations) {
      const rank = parent.children.length;
      addSteps(parent, moves);
      if (moves.length > 0) Object.assign(parent.children[rank], { before: comment, after });
      else step.comment = joined(step.comment, comment, after);
    }
    parent = node;
  }
}

/**
 * @param {MoveNode} root
 * @returns {Branch}
 */
export function writeTree(root) {
  return { comment: root.step.comment, moves: root.continuation.map(writeStep) };
}

/**
 * @param {MoveNode} node
 * @returns {Step}
 */
function writeStep(node) {
  const others = node.rank === 0 ? (node.parent?.children.slice(1) ?? []) : [];
  const variations = others.map((first) => ({
    comment: first.before,
    moves: [first, ...first.continuation].map(writeStep),
    comment_after: first.after,
  }));
  return variations.length > 0 ? { ...node.step, variations } : { ...node.step };
}

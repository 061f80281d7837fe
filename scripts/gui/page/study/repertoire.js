/** @file The lines of a study that one side has to remember, and when each is next asked for. */

/** @import { Side } from "../engine/types.js" */
/** @import { MoveNode } from "./tree.js" */

/**
 * @typedef {object} Card  What SM-2 keeps of a line.
 * @property {number} repeats  The times in a row that it was known; 0 after a miss.
 * @property {number} days  The last interval.
 * @property {number} ease  How fast the intervals grow.
 * @property {number} due  A time.
 *
 * @typedef {Record<string, Card>} Cards  By the side and the moves of each line.
 * @typedef {{key: string, nodes: MoveNode[]}} DrillLine  It ends with a move of the side's own.
 */

const FIRST_EASE = 2.5;
const LEAST_EASE = 1.3;
/** SM-2's changes for a perfect answer, and for a wrong one that was easy to put right. */
const EASE_GAINED = 0.1;
const EASE_LOST = 0.32;
const FIRST_INTERVALS = [1, 6];
/** A missed line waits this long, unless nothing else is left. */
const RELEARN_MS = 60_000;
/** The glyphs for ?, ?? and ?!. */
const BAD_NAGS = [2, 4, 6];

/** @param {MoveNode} node */
const isMarkedBad = ({ step }) =>
  step.mark?.startsWith("?") || step.nags?.some((nag) => BAD_NAGS.includes(nag));

/**
 * In the order of the tree. The side's own moves that are marked as bad are not part of it.
 * @param {MoveNode} root
 * @param {Side} side
 * @param {Side} first  The side to move at the root.
 */
export function linesFor(root, side, first) {
  /** @type {MoveNode[]} */
  const ends = [];
  const waiting = [{ node: root, ownTurn: side === first }];
  /** @type {(node: MoveNode, own: boolean) => MoveNode[]} */
  const movesAfter = ({ children }, own) =>
    children.filter((child) => child.step.move && !(own && isMarkedBad(child)));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, ownTurn } = next;
    const children = movesAfter(node, ownTurn);
    const goesOn = ownTurn || children.some((reply) => movesAfter(reply, true).length > 0);
    if (!goesOn && node !== root) ends.push(node);
    waiting.push(...children.reverse().map((child) => ({ node: child, ownTurn: !ownTurn })));
  }
  return ends.map(({ path: nodes }) => {
    return { key: [side, ...nodes.map(({ step }) => step.move)].join(" "), nodes };
  });
}

/** @type {(card: Card | undefined, now: number) => boolean} */
export const isWaiting = (card, now) => !card || card.repeats === 0 || card.due <= now;

/**
 * The overdue first, then the new, then those just missed, and last those that are not yet due.
 * @param {DrillLine[]} lines
 * @param {Cards} cards
 * @param {number} now
 */
export function inOrderOfNeed(lines, cards, now) {
  /** @param {DrillLine} line */
  const due = ({ key }) => cards[key]?.due ?? now;
  return lines.toSorted((a, b) => due(a) - due(b));
}

/**
 * @param {Card | undefined} card
 * @param {number} now
 * @returns {Card}
 */
export function afterMiss(card, now) {
  // Misses in one sitting count once.
  const ease = (card?.ease ?? FIRST_EASE) - (card?.repeats === 0 ? 0 : EASE_LOST);
  return { repeats: 0, days: 0, ease: Math.max(ease, LEAST_EASE), due: now + RELEARN_MS };
}

/**
 * Knowing a line before it is due proves little, so that changes nothing.
 * @param {Card | undefined} card
 * @param {number} now
 * @returns {Card}
 */
export function afterSuccess(card, now) {
  if (card && !isWaiting(card, now)) return card;
  const { repeats = 0, days: last = 0, ease = FIRST_EASE } = card ?? {};
  const days = FIRST_INTERVALS[repeats] ?? Math.ceil(last * ease);
  const due = new Date(now);
  due.setHours(0, 0, 0, 0);
  due.setDate(due.getDate() + days);
  const gain = card?.repeats === 0 ? 0 : EASE_GAINED;
  return { repeats: repeats + 1, days, ease: ease + gain, due: due.getTime() };
}

/** @param {any} cards  As they were stored. */
export const areCards = (cards) =>
  cards?.constructor === Object &&
  Object.values(cards).every((card) =>
    ["repeats", "days", "ease", "due"].every((field) => Number.isFinite(card?.[field])),
  );

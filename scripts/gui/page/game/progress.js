/** @file What finished games leave behind: the best scores, and the unlocked custom board. */

import { between, isBoolean, Saved } from "../storage.js";

export const progress = new Saved(
  "progress",
  { finishedOne: false, best: /** @type {Record<string, number>} */ ({}) },
  {
    finishedOne: isBoolean,
    best: (value) => value instanceof Object && Object.values(value).every(between(0, Infinity)),
  },
);

/** @param {string} level */
export function bestScore(level) {
  return progress.value.best[level] ?? 0;
}

/** @param {Record<string, number>} newBest  By level; empty if the game set none. */
export function recordFinish(newBest) {
  progress.update({ finishedOne: true, best: { ...progress.value.best, ...newBest } });
}

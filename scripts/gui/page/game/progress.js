/** @file What finished games leave behind: the best scores, and the key to the custom board. */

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

/**
 * @param {string | null} level  Null for a game that sets no best score.
 * @param {number} points
 */
export function recordFinish(level, points) {
  const { best } = progress.value;
  if (level && points > bestScore(level)) best[level] = points;
  progress.update({ finishedOne: true, best });
}

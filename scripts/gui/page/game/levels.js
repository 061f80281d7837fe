/**
 * @typedef {object} Level
 * @property {string} title
 * @property {string} summary
 * @property {number} pause  The least time before its move appears, in ms. It thinks meanwhile.
 * @property {number} jump  The time between the hops of its captures, in ms.
 * @property {{usual: number, most: number}} [depth]  For a level whose depth can be set.
 * @property {boolean} [timed]  Whether the player chooses its thinking time.
 */

/**
 * The engine's levels, weakest first, by their names in the protocol.
 * @type {Record<string, Level>}
 */
export const LEVELS = {
  easy: { title: "Easy", summary: "Moves at random.", pause: 350, jump: 220 },
  medium: {
    title: "Medium",
    summary: "Grabs what it can, with no thought for your reply.",
    pause: 550,
    jump: 320,
  },
  hard: {
    title: "Hard",
    summary: "Weighs each of your replies before it moves.",
    pause: 750,
    jump: 380,
  },
  club: {
    title: "Club",
    summary: "Looks a little way ahead, and likes good squares.",
    pause: 450,
    jump: 300,
    depth: { usual: 3, most: 12 },
  },
  expert: {
    title: "Expert",
    summary: "Looks far ahead, and punishes loose play.",
    pause: 450,
    jump: 300,
    depth: { usual: 8, most: 12 },
  },
  master: {
    title: "Master",
    summary: "The full engine. A draw is an achievement.",
    pause: 450,
    jump: 300,
    timed: true,
  },
};

/** The choices for the master's thinking time, in ms. */
export const THINKING_TIMES = [100, 250, 500, 1000, 2000, 5000, 10_000, 30_000];

/** @param {number} milliseconds */
export const inSeconds = (milliseconds) => `${milliseconds / 1000} s`;

/** The other levels stop by themselves; this only bounds a deep search on a crowded board. */
export const LONGEST_THOUGHT_MS = 30_000;

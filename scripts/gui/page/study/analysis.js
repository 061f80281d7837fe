/** @file Live analysis of one position, with no use of the document. */

/** @import { Info, Knowledge, Line, State } from "../engine/types.js" */

import { engine } from "../engine/engine.js";
import { signedScore } from "../text.js";
import { Latest } from "../time.js";

/** A search that nobody asked to go on should not drain a battery. */
const USUAL_MS = 15_000;
/** The most that the bridge allows. */
const MOST_LINES = 64;
/** Scores beyond this are proven; see docs/protocol.md. */
const GREATEST_ESTIMATE = 15_000;

const OUTCOMES = { win: "Win", draw: "Draw", loss: "Loss" };

/** The scores at which the engine is asked for the winning chances. */
const CURVE_STEP = 4;
const CURVE = Array.from({ length: 151 }, (_, i) => i * CURVE_STEP);

export class Analysis {
  /** @type {Info[]} Best first, all from one depth. */
  lines = [];
  /** @type {Knowledge} */
  knowledge = { book: [], probe: null, offer: null };
  running = false;

  #onChange;
  #work = new Latest();
  /** @type {number[]} */
  #curve = [];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Stops, and forgets the position. */
  clear() {
    this.#work.cancel();
    this.lines = [];
    this.knowledge = { book: [], probe: null, offer: null };
    this.running = false;
  }

  /**
   * What is known of the position is kept until the search has passed it.
   * @param {Line} line
   * @param {{lines: number, endless: boolean}} wanted  0 lines is one for every move.
   */
  start(line, { lines, endless }) {
    return this.#work.run(async (signal) => {
      this.running = true;
      if (this.#curve.length === 0) this.#curve = await engine.ask("chances", { scores: CURVE });
      const knowledge = await engine.knowledge(line);
      signal.throwIfAborted();
      this.knowledge = knowledge;
      this.#onChange();
      const wanted = {
        lines: lines || MOST_LINES,
        milliseconds: endless ? undefined : USUAL_MS,
        signal,
      };
      /** @type {Info[]} */
      let arriving = [];
      for await (const info of engine.analyse(line, wanted)) {
        arriving = info.rank === 1 ? [info] : [...arriving, info];
        const complete = arriving.length >= this.lines.length;
        if (!complete || info.depth < (this.lines[0]?.depth ?? 0)) continue;
        this.lines = arriving;
        this.#onChange();
      }
      signal.throwIfAborted();
      this.running = false;
      this.#onChange();
    });
  }

  /**
   * White's expected share of the point, if anything is known.
   * @param {State} state
   */
  chances({ result, turn }) {
    if (result) return { white: 1, black: 0, draw: 0.5 }[result.winner ?? "draw"];
    const [best] = this.lines;
    if (!best) return null;
    const size = isProven(best) ? Infinity : Math.abs(best.score);
    const leader = this.#curve[Math.round(size / CURVE_STEP)] ?? 1;
    return best.score > 0 === (turn === "white") ? leader : 1 - leader;
  }

  /**
   * A line's worth to the side that plays it: "+0.35", "Draw" or "Win in 5".
   * @param {Info} info
   */
  verdict(info) {
    const { unit, score, moves } = info;
    const known = this.knowledge.probe?.moves.find(({ move }) => move === moves[0]);
    const word = score > 0 ? "Win" : "Loss";
    if (unit === "mate") return `${word} in ${Math.abs(score)}`;
    if (known?.outcome) return OUTCOMES[known.outcome];
    if (known) return `${OUTCOMES[known.theory]} in theory`;
    if (isProven(info)) return word;
    return signedScore(score);
  }
}

/** @param {Info} info */
export function isProven({ unit, score }) {
  return unit === "mate" || Math.abs(score) > GREATEST_ESTIMATE;
}

/** @import { Solution, Solving, State } from "../engine/types.js" */

import { addressOf, go } from "../address.js";
import { button, byId, dialog, onButtons, setProse, setText } from "../dom.js";
import { engine } from "../engine/engine.js";
import { moveLabeller, sentence } from "../text.js";
import { Latest } from "../time.js";
import { study } from "./study.js";

const SECONDS = 60;

/** Has the engine prove the position on the analysis board, and shows what it established. */
export class SolvePanel {
  #work = new Latest();
  /** @type {Map<string, Solution>} By the rules and the FEN. */
  #solved = new Map();
  /** @type {State | null} */
  #state = null;

  constructor() {
    dialog("solving").addEventListener("close", () => this.#work.cancel());
    onButtons({
      "solution-line": () => study.goTo(study.add(this.#solution?.line ?? [])[0]),
      "solution-play": () => this.#state && go(addressOf("practice", this.#state)),
    });
  }

  get #key() {
    return `${this.#state?.variant} ${this.#state?.rules} ${this.#state?.size} ${this.#state?.fen}`;
  }

  get #solution() {
    return this.#solved.get(this.#key);
  }

  /** The outcome comes first, so that it is kept if the search for the other keys is stopped. */
  start() {
    const [key, line] = [this.#key, study.lineTo(study.current)];
    /** @param {Pick<Solving, "activity" | "seconds">} progress */
    const show = ({ activity, seconds }) => {
      byId("solving-progress").setAttribute("value", String(seconds / SECONDS));
      setText("solving-activity", `${this.#solved.get(key)?.text ?? ""} ${sentence(activity)}`);
    };
    this.#solved.delete(key);
    show({ activity: "starting", seconds: 0 });
    dialog("solving").showModal();
    return this.#work.run(async (signal) => {
      try {
        for (const keys of [false, true]) {
          const solution = await engine.solve(line, { seconds: SECONDS, keys }, show, signal);
          this.#solved.set(key, solution);
          if (this.#state) this.draw(this.#state);
          if (!solution.outcome || solution.undecided.length === 0) break;
        }
      } finally {
        if (!signal.aborted) dialog("solving").close();
      }
    });
  }

  stop() {
    dialog("solving").close();
  }

  /** @param {State} state */
  draw(state) {
    this.#state = state;
    const solution = this.#solution;
    byId("solution").hidden = !solution;
    button("study-solve").disabled = Boolean(state.result);
    if (!solution) return;
    const { text, keys, undecided, line, outcome, theory } = solution;
    /** @type {(label: string, moves: string[]) => string} */
    const listed = (label, moves) =>
      moves.length > 0 ? `${label}: ${moves.map(moveLabeller(state)).join(", ")}` : "";
    setText("solution-verdict", text);
    setProse("solution-keys", listed(keys.length === 1 ? "Key" : "Keys", keys));
    setProse("solution-open", listed("Undecided", outcome || theory ? undecided : []));
    button("solution-line").disabled = line.length === 0;
    button("solution-play").disabled = !outcome;
  }
}

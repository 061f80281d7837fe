/** @import { Judgement, Review, Side, State } from "../engine/types.js" */

import { button, byId, dialog, element, input, pieceImage, setProse, setText } from "../dom.js";
import { engine } from "../engine/engine.js";
import { colourName, moveLabeller, sentence } from "../text.js";
import { Latest } from "../time.js";
import { study } from "./study.js";
import { countAt, moveNumber } from "./tree-view.js";

const VERDICTS = {
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
  only_move: "Only move",
};

/** @param {Judgement} judgement */
const isError = ({ verdict }) => verdict !== null && verdict !== "only_move";

/** Shows the engine's judgement of a game: a graph, each side's tally, and the mistakes. */
export class ReviewPanel {
  #work = new Latest();
  #slider = input("graph-move");
  /** @type {Review | null} */
  #drawn = null;

  constructor() {
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    dialog("reviewing").addEventListener("close", () => this.#work.cancel());
    button("review-next").addEventListener("click", () => {
      const errors = study.review?.moves.filter(isError) ?? [];
      this.#goTo((errors.find(({ ply }) => ply > this.#ply) ?? errors[0]).ply);
    });
  }

  /** The engine has time for nothing else meanwhile, so a dialog holds the screen still. */
  start() {
    /** @param {number} share */
    const showProgress = (share) => byId("review-progress").setAttribute("value", String(share));
    showProgress(0);
    dialog("reviewing").showModal();
    return this.#work.run(async (signal) => {
      try {
        const { root } = study;
        const review = await engine.review(study.tree, showProgress, signal);
        // Another tab may have changed the study meanwhile.
        if (study.root !== root) return;
        study.setReview(review);
        const turningPoint =
          review.moves.find(({ losing }) => losing) ?? review.moves.find(isError);
        if (turningPoint) this.#goTo(turningPoint.ply);
      } finally {
        if (!signal.aborted) dialog("reviewing").close();
      }
    });
  }

  stop() {
    dialog("reviewing").close();
  }

  /** @param {State} state */
  draw(state) {
    const { review, mainLine, current } = study;
    byId("review").hidden = !review;
    button("study-review").hidden = review?.moves.length === mainLine.length;
    button("study-review").disabled = mainLine.length === 0;
    if (!review) return;
    if (review !== this.#drawn) this.#drawGame(review);
    const ply = this.#ply;
    this.#slider.valueAsNumber = ply;
    byId("graph").style.setProperty("--at", String(Math.min(1, ply / review.moves.length)));
    const judgement = current.branch || !current.step.move ? undefined : review.moves[ply - 1];
    const number = moveNumber(countAt(current) - 1);
    const label = moveLabeller(state);
    const name = judgement ? `${number} ${label(judgement.move)}` : "";
    this.#slider.ariaValueText = name || `Ply ${ply}`;
    const verdict = judgement?.verdict;
    const title = judgement?.losing ? "The losing move" : verdict && VERDICTS[verdict];
    setText("review-move", title ? `${name}: ${title}` : name);
    byId("review-move").className = verdict ?? "";
    const wrong = judgement !== undefined && isError(judgement);
    const reason = judgement?.reason ? `${sentence(judgement.reason)} ` : "";
    const better = wrong ? `Better was ${label(judgement.best)}.` : "";
    setProse("review-reason", reason + better);
    button("review-retry").disabled = !wrong;
    button("review-next").disabled = !review.moves.some(isError);
  }

  /** How many moves of the main line lead to the position shown. */
  get #ply() {
    const { current } = study;
    const fork = current.path.find(({ rank }) => rank > 0)?.parent;
    return (fork ?? current).path.filter(({ step }) => step.move).length;
  }

  /** @param {number} ply */
  #goTo(ply) {
    study.goTo(study.mainLine[ply - 1] ?? study.root);
  }

  /** @param {Review} review */
  #drawGame(review) {
    this.#drawn = review;
    const { moves } = review;
    this.#slider.max = String(moves.length);
    /** @type {(ply: number, chances: number) => string[]} */
    const place = (ply, chances) => [`${(100 * ply) / moves.length}%`, `${96 - 92 * chances}%`];
    const points = [{ ply: 0, chances: review.chances }, ...moves].map(({ ply, chances }) =>
      place(ply, chances).join(" "),
    );
    byId("graph-area").style.clipPath = `polygon(0 100%, ${points.join()}, 100% 100%)`;
    const dots = moves.filter(isError).map(({ ply, chances, verdict }) => {
      const dot = element("span", `dot ${verdict}`);
      [dot.style.left, dot.style.top] = place(ply, chances);
      return dot;
    });
    byId("graph-dots").replaceChildren(...dots);
    const sides = /** @type {Side[]} */ (["black", "white"]);
    byId("review-tally").replaceChildren(...sides.map((side) => tally(review, side)));
  }
}

/**
 * @param {Review} review
 * @param {Side} side
 */
function tally(review, side) {
  const { accuracy, inaccuracies, mistakes, blunders } = review[side];
  const share = accuracy === null ? "–" : `${Math.round(accuracy)}%`;
  const name = element("th", "", pieceImage(side, false), colourName(side));
  name.scope = "row";
  const cells = [share, inaccuracies, mistakes, blunders].map((n) => element("td", "", String(n)));
  return element("tr", "", name, ...cells);
}

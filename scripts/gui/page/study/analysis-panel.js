/** @import { Board } from "../board/board.js" */
/** @import { Info, Line, State } from "../engine/types.js" */

import { button, byId, element, icon, input, select, setText } from "../dom.js";
import { oneOf, Saved } from "../storage.js";
import { colourName, moveLabeller, other, sentence } from "../text.js";
import { Latest, sleep } from "../time.js";
import { Analysis, isProven } from "./analysis.js";
import { EndgameOffer } from "./endgame-offer.js";
import { study } from "./study.js";

const choices = new Saved("analysis", { on: true, lines: 0 }, { lines: oneOf(0, 1, 3, 5) });

/** When every move has a score, this many have their lines shown too. */
const USUAL_LINES = 3;
const MOST_ARROWS = 3;
/** A move that is worse than the best by more than this gets no arrow. */
const ARROW_MARGIN = 30;
const PLAY_THROUGH_MS = 800;
const REDRAW_MS = 80;

/** The engine's lines, its arrows on the board, and the evaluation bar. */
export class AnalysisPanel {
  #analysis = new Analysis(() => {
    this.#redraw ||= setTimeout(() => this.draw(), REDRAW_MS);
  });
  onDraw = () => {};
  #board;
  #label = (/** @type {string} */ move) => move;
  #lines = select("analysis-count");
  /** @type {{line: Line, state: State} | null} */
  #position = null;
  #redraw = 0;
  /** @type {Set<string>} The first move of each line that is shown whole. */
  #expanded = new Set();
  #playing = new Latest();
  #offer = new EndgameOffer(() => this.#restart());

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    input("analysis-on").addEventListener("change", () => this.toggle());
    this.#lines.addEventListener("change", () => {
      choices.update({ lines: Number(this.#lines.value) });
      this.#restart();
    });
    button("analysis-deeper").addEventListener("click", () => this.#start(true));
    // On the press, since a deeper line may replace the button before the click ends.
    for (const type of /** @type {const} */ (["mousedown", "click"])) {
      byId("analysis-moves").addEventListener(type, ({ target, detail, button: pressed }) => {
        const node = target instanceof Element ? target.closest("button") : null;
        const chosen = type === "click" ? detail === 0 : pressed === 0;
        if (node && chosen && this.#position) this.#choose(node);
      });
    }
  }

  /** @param {HTMLButtonElement} node  Its value is a line of moves. */
  #choose({ name, value }) {
    const moves = value.split(" ");
    if (name === "step") study.play(moves);
    else if (name === "through") this.#playThrough(moves);
    else if (!this.#expanded.delete(value)) this.#expanded.add(value);
    this.draw();
  }

  /** @param {string[]} moves  They are shown one by one, until the user goes elsewhere. */
  #playThrough(moves) {
    this.#playing.run(async (signal) => {
      for (const node of study.add(moves)) {
        if (study.current !== node.parent) return;
        study.goTo(node);
        await sleep(PLAY_THROUGH_MS, signal);
      }
    });
  }

  toggle() {
    choices.update({ on: !choices.value.on });
    this.#restart();
  }

  /** @param {string} move  Empty while it has no line. */
  worthOf(move) {
    const info = this.#analysis.lines.find(({ moves }) => moves[0] === move);
    return info ? this.#analysis.verdict(info) : "";
  }

  playBest() {
    byId("analysis-moves").querySelector("button")?.click();
  }

  /**
   * @param {Line} line
   * @param {State} state
   */
  show(line, state) {
    this.#position = { line, state };
    this.#expanded.clear();
    this.#restart();
  }

  stop() {
    this.#position = null;
    this.#offer.stop();
    this.#analysis.clear();
    this.#board.setArrows([]);
  }

  draw() {
    clearTimeout(this.#redraw);
    this.#redraw = 0;
    if (!this.#position) return;
    const { line, state } = this.#position;
    this.#label = moveLabeller(state);
    const { on, lines: wanted } = choices.value;
    const { lines, running, knowledge } = this.#analysis;
    input("analysis-on").checked = on;
    this.#lines.value = String(wanted);
    this.#lines.hidden = !on;
    button("analysis-deeper").hidden = running || lines.length === 0;
    setText("analysis-verdict", this.#headline(state));
    setText("analysis-depth", this.#progress(state));
    this.#drawMoves(wanted || USUAL_LINES);
    this.#drawArrows(state);
    this.#offer.draw(line, knowledge.offer);
    this.onDraw();
    const chances = this.#analysis.chances(state);
    byId("bar").classList.toggle("idle", !on && chances === null);
    if (chances === null) return;
    byId("bar").style.setProperty("--white", String(chances));
    byId("bar").ariaLabel = `White expects ${Math.round(100 * chances)}% of the point`;
  }

  #restart() {
    this.#analysis.clear();
    this.#start(false);
  }

  /** @param {boolean} endless */
  #start(endless) {
    const { on, lines } = choices.value;
    if (on && this.#position && !this.#position.state.result) {
      this.#analysis.start(this.#position.line, { lines, endless });
    }
    this.draw();
  }

  /** @param {State} state */
  #headline({ result, turn }) {
    const { lines, knowledge, running } = this.#analysis;
    const [best] = lines;
    if (result) return result.winner ? `${colourName(result.winner)} has won` : "Drawn";
    if (!best) return running ? "Analysing…" : "Analysis is off";
    if (knowledge.probe?.outcome === "draw") return "Draw";
    const leader = colourName(best.score > 0 ? turn : other(turn));
    if (isProven(best)) return `${leader} wins`;
    if (knowledge.probe?.outcome === null) return `${leader} wins in theory`;
    return best.score === 0 ? "Level" : `${leader} +${Math.abs(best.score / 100).toFixed(2)}`;
  }

  /** @param {State} state */
  #progress({ result, turn }) {
    const { lines, knowledge } = this.#analysis;
    if (result) return sentence(result.reason);
    const depth = lines[0] ? `depth ${lines[0].depth}` : "";
    const source = knowledge.probe ? "database" : depth;
    return [`${colourName(turn)} to move`, source].filter(Boolean).join(" · ");
  }

  /** @param {number} inFull  How many lines to write out. */
  #drawMoves(inFull) {
    const root = byId("analysis-moves");
    const { lines, knowledge } = this.#analysis;
    const buttons = () => [...root.querySelectorAll("button")];
    /** @param {HTMLButtonElement} [node] */
    const keyOf = (node) => `${node?.name} ${node?.value.split(" ")[0]}`;
    const focused = keyOf(buttons().find((node) => node === document.activeElement));
    const rows = lines.slice(0, inFull).map((info) => this.#line(info));
    const chips = lines.slice(inFull).map((info) => {
      const chip = this.#move(info.moves, 0);
      chip.append(" ", this.#score(info));
      return chip;
    });
    const unscored = knowledge.book.filter((move) => !lines.some(({ moves }) => moves[0] === move));
    chips.push(...unscored.map((move) => this.#move([move], 0)));
    root.replaceChildren(...rows, element("div", "others", ...chips));
    root.classList.toggle("open", choices.value.on);
    root.style.setProperty("--lines", String(inFull));
    root.classList.toggle("every", choices.value.lines === 0);
    buttons()
      .find((node) => keyOf(node) === focused)
      ?.focus({ preventScroll: true });
  }

  /** @param {Info} info */
  #line(info) {
    const { moves } = info;
    const expanded = this.#expanded.has(moves[0]);
    const steps = element("div", "plies row", ...moves.map((_, i) => this.#move(moves, i)));
    const through = Object.assign(element("button", "through", icon("play")), {
      name: "through",
      value: moves.join(" "),
      title: "Play through the line",
      hidden: !expanded,
    });
    const expander = Object.assign(element("button", "expander plain", icon("down")), {
      name: "expand",
      value: moves[0],
      ariaLabel: `The whole line of ${this.#label(moves[0] ?? "")}`,
      ariaExpanded: String(expanded),
    });
    const tools = element("div", "stack", expander, through);
    return element("div", `line ${expanded ? "expanded" : ""}`, this.#score(info), steps, tools);
  }

  /**
   * A button that plays a line up to one of its moves.
   * @param {string[]} moves
   * @param {number} index
   */
  #move(moves, index) {
    const move = element("button", index === 0 ? "step lead" : "step", this.#label(moves[index]));
    Object.assign(move, { name: "step", value: moves.slice(0, index + 1).join(" ") });
    if (index > 0) move.tabIndex = -1;
    if (index === 0 && this.#analysis.knowledge.book.includes(moves[0])) {
      move.append(" ", element("small", "book", "book"));
    }
    return move;
  }

  /** @param {Info} info */
  #score(info) {
    const score = element("span", "worth", this.#analysis.verdict(info));
    const known = this.#analysis.knowledge.probe?.moves.find(({ move }) => move === info.moves[0]);
    if (known?.distance) score.title = `${known.distance} plies to a capture or a man's move`;
    return score;
  }

  /** @param {State} state */
  #drawArrows(state) {
    const { lines } = this.#analysis;
    const close = lines.slice(0, MOST_ARROWS).filter(({ unit, score }, rank) => {
      const rival = unit === "cp" && lines[0].unit === "cp";
      return rank === 0 || (rival && lines[0].score - score <= ARROW_MARGIN);
    });
    const moves = close.flatMap((info) => state.moves.filter(({ text }) => text === info.moves[0]));
    this.#board.setArrows(moves.map(({ path }) => path));
  }
}

/** @import { Side, State } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */
/** @import { MoveNode } from "../study/tree.js" */

import { addressOf, go, placeInAddress } from "../address.js";
import { ballots, isUnlocked, startGame, variants } from "../app.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, isForScreen, onButtons, onKeys, setText, typed } from "../dom.js";
import { engine } from "../engine/engine.js";
import { ifRefused, Refusal } from "../engine/process.js";
import { newGame, savedChoices } from "../game/record.js";
import { detailsOf, playersOf } from "../library/summary.js";
import { announce, toast } from "../notices.js";
import { AnalysisPanel } from "../study/analysis-panel.js";
import { editDetails } from "../study/details.js";
import { ExplorerPanel } from "../study/explorer-panel.js";
import { Opener } from "../study/opener.js";
import { ReviewPanel } from "../study/review-panel.js";
import { SolvePanel } from "../study/solve-panel.js";
import { study } from "../study/study.js";
import { TreeView } from "../study/tree-view.js";
import { treeAt } from "../study/work.js";
import { ballotName, moveLabeller, sentence } from "../text.js";
import { Latest } from "../time.js";
import { openShare } from "./share.js";

const BALLOT_PLIES = 3;
/** A notch of a mouse's wheel is more than this; a touchpad sends many smaller turns. */
const WHEEL_PIXELS = 40;

let reviewOnEntering = false;

/** @param {{review: boolean}} options  A review is made only if the study has none. */
export function showStudy({ review }) {
  reviewOnEntering = review && study.review?.moves.length !== study.mainLine.length;
  go("study");
}

/**
 * @param {string} pdn
 * @param {Side} bottom
 */
export async function reviewPdn(pdn, bottom) {
  await study.openGame(await engine.ask("tree", { text: pdn }), { bottom });
  showStudy({ review: true });
}

/** Tells the user if the engine refuses some work. */
export const explain = ifRefused((why) => toast(sentence(why)));

/**
 * The analysis board.
 * @implements {Screen}
 */
export class StudyScreen {
  root = byId("study");

  #board = new Board(byId("study-board"));
  #entry = new MoveEntry(this.#board, "study-cancel", (move) => study.play([move.text]));
  #tree = new TreeView();
  #comment = typed("study-comment", HTMLTextAreaElement);
  #marks = [...byId("study-marks").querySelectorAll("button")];
  #analysis = new AnalysisPanel(this.#board);
  #review = new ReviewPanel();
  #solver = new SolvePanel();
  #opener = new Opener();
  #explorer = new ExplorerPanel(this.#opener, (move) => this.#analysis.worthOf(move));
  #loading = new Latest();
  /** @type {{node: MoveNode, state: State} | null} What the board shows, which may lag the study. */
  #shown = null;
  /** @type {MoveNode | null} What the board shows, or is about to. */
  #asked = null;

  constructor() {
    study.load();
    study.onChange = () => this.#refresh();
    this.#analysis.onDraw = () => this.#explorer.drawEngineValues();
    this.#comment.addEventListener("input", () => study.setComment(this.#comment.value));
    for (const mark of this.#marks) {
      mark.onclick = () => study.setMark(study.current.step.mark === mark.value ? "" : mark.value);
    }
    this.#listenToControls();
    this.#listenToWheel();
    this.#listenToFiles();
  }

  enter() {
    const place = placeInAddress(variants);
    this.#refresh();
    if (reviewOnEntering) this.#review.start().catch(explain);
    reviewOnEntering = false;
    if (!place) return;
    // Or else a reload would open the link again, in place of the work done since.
    history.replaceState(null, "", "#study");
    treeAt(place).then((tree) => study.open({ tree }), explain);
  }

  leave() {
    this.#loading.cancel();
    this.#analysis.stop();
    this.#review.stop();
    this.#solver.stop();
    this.#explorer.leave();
    this.#opener.close();
    this.#asked = null;
  }

  draw() {
    if (!this.#shown) return;
    const { state } = this.#shown;
    const { bottom, current, heading } = study;
    this.#board.setLayout(state, bottom);
    byId("bar").dataset.bottom = bottom;
    this.#tree.show(state);
    this.#review.draw(state);
    this.#solver.draw(state);
    this.#analysis.draw();
    this.#drawControls();
    const comment = current.step.comment ?? "";
    if (this.#comment.value !== comment) this.#comment.value = comment;
    this.#opener.draw();
    byId("study-notes").hidden = !study.openOriginal;
    setText("study-title", playersOf(heading) || "Analysis board");
    setText("study-about", detailsOf(heading));
  }

  #drawControls() {
    const { current, canUndo, canRedo } = study;
    for (const id of ["study-first", "study-back", "study-delete"]) {
      button(id).disabled = !current.parent;
    }
    for (const id of ["study-next", "study-last"]) button(id).disabled = !current.children[0];
    button("study-promote").disabled = !current.branch;
    button("study-drill").disabled = study.root.children.length === 0;
    button("study-undo").disabled = !canUndo;
    button("study-redo").disabled = !canRedo;
    for (const mark of this.#marks) {
      mark.disabled = !current.step.move;
      mark.ariaPressed = String(mark.value === current.step.mark);
    }
  }

  /** Brings the screen up to date with the study, asking the engine if the position has changed. */
  #refresh() {
    const node = study.current;
    if (this.root.hidden) return;
    if (node === this.#asked) return this.draw();
    this.#asked = node;
    this.#entry.close();
    this.#analysis.stop();
    this.#explorer.stop();
    this.root.classList.add("busy");
    const loading = this.#loading.run(async (signal) => {
      const line = study.lineTo(node);
      const [state, ballot] = await Promise.all([engine.state(line), this.#ballot(node)]);
      signal.throwIfAborted();
      this.#show(node, state);
      setText("study-ballot", ballot ? ballotName(ballot) : "");
      this.#explorer.show(line, state);
      this.#analysis.show(line, state);
    });
    // Only damaged saved data can hold a move that the engine refuses.
    loading.catch((error) => {
      explain(error);
      if (node.parent) study.goTo(node.parent);
      else study.open({});
    });
  }

  /**
   * @param {MoveNode} node
   * @param {State} state
   */
  #show(node, state) {
    const move = state.history.at(-1);
    if (move && node.parent === this.#shown?.node) {
      for (let hop = 0; hop < move.path.length - 1; hop++) this.#board.hop(move, hop);
    }
    this.#shown = { node, state };
    this.#board.setLayout(state, study.bottom);
    this.#entry.show(state, true);
    this.root.classList.add("ready");
    this.root.classList.remove("busy");
    this.draw();
    announce(move ? `${moveLabeller(state)(move.text)}. ${node.step.comment ?? ""}` : "The start.");
  }

  /**
   * The ballot that the line to `node` began with, by whatever order of moves.
   * @param {MoveNode} node
   */
  async #ballot(node) {
    if (study.heading.variant !== "english" || study.heading.rules) return undefined;
    const states = [study.root, node.path[BALLOT_PLIES - 1]]
      .filter(Boolean)
      .map((early) => engine.state(study.lineTo(early)));
    const fens = (await Promise.all(states)).map(({ fen }) => fen);
    return ballots.find(({ fen }) => fens.includes(fen));
  }

  /**
   * Starts a game against the computer, with the side that is to move at `node`.
   * @param {MoveNode | null} node
   */
  async #playFrom(node) {
    if (!node) return;
    const line = study.lineTo(node);
    const { turn, result } = await engine.state(line);
    if (result) throw new Refusal("the game is over here");
    const { variant, rules = "", moves } = line;
    const choices = {
      ...savedChoices.value,
      variant,
      rules,
      colour: turn,
      computer: true,
      watch: false,
    };
    startGame(newGame(choices, { ...line, preset: moves, practice: true }));
  }

  async #share() {
    const pdn = await engine.ask("treepdn", study.tree);
    if (this.#shown) openShare(this.#shown.state, pdn, study.heading);
  }

  #listenToControls() {
    onButtons({
      "study-first": () => study.goTo(study.root),
      "study-back": () => study.goTo(study.current.parent),
      "study-next": () => study.goTo(study.current.children[0]),
      "study-last": () => study.goTo(study.current.continuation.at(-1)),
      "study-flip": () => study.flip(),
      "study-promote": () => study.promote(),
      "study-delete": () => study.remove(),
      "study-undo": () => study.undo(),
      "study-redo": () => study.redo(),
      "study-original": () => study.openOriginal?.(),
      "study-open": () => this.#opener.show(),
      "study-edit": () => this.#shown && go(addressOf("edit", this.#shown.state)),
      "study-details": editDetails,
      "study-share": () => this.#share().catch(explain),
      "study-review": () => this.#review.start().catch(explain),
      "study-solve": () => this.#solver.start().catch(explain),
      "study-drill": () => go("repertoire"),
      "review-retry": () => this.#playFrom(study.current.parent).catch(explain),
      "study-play": () => {
        if (isUnlocked()) this.#playFrom(study.current).catch(explain);
        else toast("Finish one game to unlock play from any position.");
      },
    });
    onKeys(this.root, {
      ArrowUp: () => study.switchLine(-1),
      ArrowDown: () => study.switchLine(+1),
      a: () => this.#analysis.toggle(),
      b: () => this.#analysis.playBest(),
      c: () => this.#comment.focus(),
      e: () => this.#explorer.toggle(),
    });
  }

  #listenToWheel() {
    let turned = 0;
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const { deltaY, deltaMode } = event;
      turned += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL_PIXELS;
      if (Math.abs(turned) < WHEEL_PIXELS) return;
      const { parent, children } = study.current;
      study.goTo(turned > 0 ? children[0] : parent);
      turned = 0;
    };
    this.#board.root.addEventListener("wheel", onWheel, { passive: false });
  }

  /** A file may be dropped on any screen, where the browser would otherwise leave the page. */
  #listenToFiles() {
    window.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    window.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      if (this.root.hidden) go("study");
      this.#review.stop();
      this.#opener.read(file);
    });
    document.addEventListener("paste", (event) => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
      if (!source || !isForScreen(this.root, event)) return;
      event.preventDefault();
      this.#opener.read(source);
    });
  }
}

/** @import { Side, State, Tree } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */
/** @import { MoveNode } from "../study/tree.js" */

import { addressOf, go, placeInAddress } from "../address.js";
import { ballots, isUnlocked, startGame, variantNamed, variants } from "../app.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, isForScreen, onButtons, onKeys, select, setText, typed } from "../dom.js";
import { engine } from "../engine/engine.js";
import { ifRefused, Refusal } from "../engine/process.js";
import { newGame, savedChoices } from "../game/record.js";
import { announce, toast } from "../notices.js";
import { AnalysisPanel } from "../study/analysis-panel.js";
import { editDetails } from "../study/details.js";
import { Library, playersOf } from "../study/library.js";
import { ReviewPanel } from "../study/review-panel.js";
import { study, studyAt } from "../study/study.js";
import { TreeView } from "../study/tree-view.js";
import { ballotName, moveLabeller, sentence } from "../text.js";
import { Latest } from "../time.js";
import { openShare } from "./share.js";

/** @typedef {{tree: Tree, bottom: Side, review?: boolean}} Visit  A game that another screen hands over. */

const BALLOT_PLIES = 3;
/** A notch of a mouse's wheel is more than this; a touchpad sends many smaller turns. */
const WHEEL_PIXELS = 40;

/** @type {Visit | null} To be opened on entering. */
let expected = null;

/** @param {Visit} visit */
export function openStudy(visit) {
  expected = visit;
  go("study");
}

/** Tells the user if the engine refuses some work. */
const explain = ifRefused((why) => toast(sentence(why)));

/**
 * The analysis board.
 * @implements {Screen}
 */
export class StudyScreen {
  root = byId("study");

  #board = new Board("study-board");
  #entry = new MoveEntry(this.#board, "study-cancel", (move) => study.play([move.text]));
  #tree = new TreeView();
  #comment = typed("study-comment", HTMLTextAreaElement);
  #mark = select("study-mark");
  #analysis = new AnalysisPanel(this.#board);
  #review = new ReviewPanel();
  #library = new Library();
  #loading = new Latest();
  /** @type {{node: MoveNode, state: State} | null} What the board shows, which may lag the study. */
  #shown = null;
  /** @type {MoveNode | null} What the board shows, or is about to. */
  #asked = null;

  constructor() {
    study.onChange = () => this.#refresh();
    this.#comment.addEventListener("input", () => study.setComment(this.#comment.value));
    this.#mark.addEventListener("change", () => study.setMark(this.#mark.value));
    this.#listenToControls();
    this.#listenToWheel();
    this.#listenToFiles();
  }

  enter() {
    const visit = expected;
    const place = placeInAddress(variants);
    expected = null;
    if (visit) study.open({ tree: visit.tree, bottom: visit.bottom });
    this.#refresh();
    if (visit?.review) this.#review.start().catch(explain);
    if (!place) return;
    // Or else a reload would open the link again, in place of the work done since.
    history.replaceState(null, "", "#study");
    studyAt(place).then((work) => study.open(work), explain);
  }

  leave() {
    this.#loading.cancel();
    this.#analysis.stop();
    this.#review.stop();
    this.#library.close();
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
    this.#analysis.draw();
    this.#drawControls();
    const comment = current.step.comment ?? "";
    if (this.#comment.value !== comment) this.#comment.value = comment;
    this.#mark.value = current.step.mark ?? "";
    const rules = variantNamed(heading.variant);
    const about = [heading.tags?.Event, heading.tags?.Date, heading.result, rules?.title];
    setText("study-title", playersOf(heading) || "Analysis board");
    setText("study-about", about.filter((part) => /[\p{L}\d]/u.test(part ?? "")).join(" · "));
  }

  #drawControls() {
    const { current, canUndo } = study;
    for (const id of ["study-first", "study-back", "study-delete"]) {
      button(id).disabled = !current.parent;
    }
    for (const id of ["study-next", "study-last"]) button(id).disabled = !current.children[0];
    button("study-promote").disabled = !current.branch;
    button("study-undo").disabled = !canUndo;
    this.#mark.disabled = !current.step.move;
  }

  /** Brings the screen up to date with the study, asking the engine if the position has changed. */
  #refresh() {
    const node = study.current;
    if (this.root.hidden) return;
    if (node === this.#asked) return this.draw();
    this.#asked = node;
    this.#entry.close();
    this.#analysis.stop();
    this.root.classList.add("busy");
    const loading = this.#loading.run(async (signal) => {
      const line = study.lineTo(node);
      const [state, ballot] = await Promise.all([engine.state(line), this.#ballot(node)]);
      signal.throwIfAborted();
      this.#show(node, state);
      setText("study-ballot", ballot ? ballotName(ballot) : "");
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
    if (study.heading.variant !== "english") return undefined;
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
    const { variant, moves } = line;
    const choices = { ...savedChoices.value, variant, colour: turn, computer: true, watch: false };
    startGame(newGame(choices, { ...line, preset: moves, practice: true }));
  }

  async #share() {
    const pdn = await engine.ask("treepdn", study.tree);
    if (this.#shown) openShare(this.#shown.state, pdn);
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
      "study-open": () => this.#library.show(),
      "study-edit": () => this.#shown && go(addressOf("edit", this.#shown.state)),
      "study-details": editDetails,
      "study-share": () => this.#share().catch(explain),
      "study-review": () => this.#review.start().catch(explain),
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
      this.#library.read(file);
    });
    document.addEventListener("paste", (event) => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
      if (!source || !isForScreen(this.root, event)) return;
      event.preventDefault();
      this.#library.read(source);
    });
  }
}
